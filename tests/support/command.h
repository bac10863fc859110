// Runs the built program as a user would, in a folder of the test's own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ridge::test {

using ::testing::HasSubstr;
using ::testing::Not;

using Row = std::map<std::string, std::string>;

struct Result {
  int status = -1;
  std::string out;
  std::string err;

  // The output as CSV. A failed command fails the test.
  std::vector<Row> rows() const;
  std::vector<std::string> column(const std::string& name) const;
  // The first row of `analyze` with that key and statistic, for the first kernel whose name has `kernel` in
  // it.
  Row metric(std::string_view key, std::string_view stat = "avg", std::string_view kernel = "") const;
  double value(std::string_view key, std::string_view stat = "avg", std::string_view kernel = "") const;
  std::string status_of(std::string_view key, std::string_view stat = "avg",
                        std::string_view kernel = "") const;
};

// Nothing on standard output, and one line with `text` in it on standard error.
void expect_refusal(const Result& result, int status, std::string_view text);

class CommandTest : public ::testing::Test {
 protected:
  CommandTest();
  ~CommandTest() override;

  // A bash command line. `ridge` is on the PATH, $SOURCE and $BUILD are the project's folders, and $DEMO is
  // the bundled capture.
  Result sh(const std::string& command) const;
  // For steps that only prepare files: they must succeed.
  void prepare(const std::string& command) const;
  // `ridge ARGUMENTS --format csv`.
  Result csv(const std::string& arguments) const { return sh("ridge " + arguments + " --format csv"); }

  void write(const std::string& name, std::string_view text) const;
  std::string read(const std::string& name) const;
  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
};

std::filesystem::path source_folder();
std::string read_file(const std::filesystem::path& path);

}  // namespace ridge::test
