#include "tests/support/command.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "base/text.h"

namespace ridge::test {
namespace {

namespace fs = std::filesystem;

// Apart from Ridge's own scanner, so that the two cannot share a mistake.
std::vector<std::string> split_csv_line(const std::string& line) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') {
      quoted = !quoted;
      if (quoted && i != 0 && line[i - 1] == '"') fields.back() += '"';
    } else if (line[i] == ',' && !quoted) {
      fields.emplace_back();
    } else {
      fields.back() += line[i];
    }
  }
  return fields;
}

// Only the lines that have `needle` in them: splitting all would take most of a test's time.
std::vector<Row> parse_csv(const Result& result, std::string_view needle) {
  if (result.status != 0) throw std::runtime_error("the command failed: " + result.err);
  std::istringstream lines(result.out);
  std::string line;
  std::getline(lines, line);
  const std::vector<std::string> header = split_csv_line(line);
  std::vector<Row> rows;
  while (std::getline(lines, line)) {
    if (line.find(needle) == std::string::npos) continue;
    const std::vector<std::string> fields = split_csv_line(line);
    if (fields.size() != header.size()) throw std::runtime_error("a row does not fit the header: " + line);
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < header.size(); ++i) row[header[i]] = fields[i];
  }
  return rows;
}

}  // namespace

std::vector<Row> Result::rows() const {
  return parse_csv(*this, "");
}

std::vector<std::string> Result::column(const std::string& name) const {
  std::vector<std::string> cells;
  for (const Row& row : rows()) cells.push_back(row.at(name));
  return cells;
}

Row Result::metric(std::string_view key, std::string_view stat, std::string_view kernel) const {
  for (const Row& row : parse_csv(*this, key)) {
    if (row.at("key") == key && row.at("stat") == stat && row.at("kernel").find(kernel) != std::string::npos)
      return row;
  }
  throw std::runtime_error(fmt::format("there is no {} of {}", stat, key));
}

double Result::value(std::string_view key, std::string_view stat, std::string_view kernel) const {
  const Row row = metric(key, stat, kernel);
  if (row.at("value").empty()) throw std::runtime_error(fmt::format("the {} of {} is missing", stat, key));
  return std::stod(row.at("value"));
}

std::string Result::status_of(std::string_view key, std::string_view stat, std::string_view kernel) const {
  return metric(key, stat, kernel).at("status");
}

void expect_refusal(const Result& result, int status, std::string_view text) {
  EXPECT_EQ(result.status, status) << result.err;
  EXPECT_EQ(result.out, "");
  EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
  EXPECT_THAT(result.err, HasSubstr(std::string(text)));
}

CommandTest::CommandTest() {
  std::string pattern = fs::temp_directory_path() / "ridge-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
}

CommandTest::~CommandTest() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

Result CommandTest::sh(const std::string& command) const {
  const std::string line = fmt::format(
      "cd {0} && export SOURCE={1} BUILD={2} && export PATH=\"$BUILD/bin:$PATH\" "
      "DEMO=\"$SOURCE/examples/jacobi-mi250x\" "
      "XDG_CONFIG_HOME={0}/.config COLUMNS=120 && bash -e -o pipefail -c {3} </dev/null >.out 2>.err",
      shell_word(folder_.string()), shell_word(RIDGE_SOURCE_DIR), shell_word(RIDGE_BUILD_DIR),
      shell_word(command));
  const int status =
      std::system(line.c_str());  // NOLINT(bugprone-command-processor): a shell is what users have.
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

void CommandTest::prepare(const std::string& command) const {
  if (const Result result = sh(command); result.status != 0)
    throw std::runtime_error(command + " failed: " + result.err);
}

void CommandTest::write(const std::string& name, std::string_view text) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << text;
}

std::string CommandTest::read(const std::string& name) const {
  return read_file(folder_ / name);
}

fs::path source_folder() {
  return RIDGE_SOURCE_DIR;
}

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace ridge::test
