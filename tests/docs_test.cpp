// The examples in the manual are real: each "$ command" in a console block succeeds, and prints the lines
// shown.
#include <sstream>

#include "base/text.h"
#include "tests/support/command.h"

namespace ridge::test {
namespace {

class Docs : public CommandTest {
 protected:
  // Returns how many commands it ran.
  int run_examples(const std::filesystem::path& page) const {
    std::istringstream lines(read_file(page));
    int commands = 0;
    bool in_example = false;
    std::string printed;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("```")) {
        in_example = line == "```console";
      } else if (in_example && line.starts_with("$ ")) {
        const Result result = sh("export COLUMNS=100; " + line.substr(2));
        EXPECT_EQ(result.status, 0) << page << ": " << line << '\n' << result.err;
        printed = result.out + result.err;
        ++commands;
      } else if (in_example && trim(line) != "...") {
        EXPECT_NE(printed.find(line), std::string::npos) << page << " shows a line that is not printed:\n"
                                                         << line;
      }
    }
    return commands;
  }
};

TEST_F(Docs, ExamplesPrintWhatTheyShow) {
  prepare("ln -s \"$SOURCE/examples\" examples");
  int commands = run_examples(source_folder() / "README.md");
  for (const auto& page : std::filesystem::directory_iterator(source_folder() / "docs")) {
    if (page.path().extension() == ".md") commands += run_examples(page.path());
  }
  EXPECT_GT(commands, 5);
}

TEST_F(Docs, TheExampleMetricFileLoads) {
  prepare(R"(sed -n '/^```toml/,/^```$/{/^```/d;p}' "$SOURCE/docs/metric-files.md" >mine.toml)");
  EXPECT_NEAR(csv("analyze \"$DEMO\" -d 5 --metrics mine.toml -b 40").value("my.bytes_per_wave"), 2549.7,
              0.1);
}

TEST_F(Docs, TheVocabularyPageIsCurrent) {
  const std::string listed = sh("ridge metrics list -b vocabulary --format markdown | grep '^|'").out;
  EXPECT_THAT(listed, HasSubstr("kernel.duration"));
  EXPECT_EQ(sh("grep '^|' \"$SOURCE/docs/vocabulary.md\"").out, listed) << "run: make docs";
}

}  // namespace
}  // namespace ridge::test
