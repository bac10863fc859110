// Options, and the formats of results.
#include <sstream>

#include "tests/support/amd.h"

namespace ridge::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

class Commands : public AmdTest {
 protected:
  Commands() {
    workload("run", "GPU_ID,TCC_HIT_sum",
             "1,dispatch(int),64,0,100,2,1\n2,void "
             "ns::combine<dispatch>(),64,0,700,2,2.5\n3,dispatch(int),64,0,300,3,3\n4,dispatch(int),64,0,200,"
             "3,4\n");
  }

  std::vector<std::string> selected(const std::string& options) const {
    return csv("counters " + options).column("dispatch");
  }
};

TEST_F(Commands, StatsHasRocprofv3sColumns) {
  EXPECT_EQ(csv("stats run").out,
            "Name,Calls,TotalDurationNs,AverageNs,Percentage,MinNs,MaxNs,StdDev\n"
            "void ns::combine<dispatch>(),1,700,700,53.84615384615385,700,700,0\n"
            "dispatch(int),3,600,200,46.15384615384615,100,300,100\n");
}

TEST_F(Commands, CountersAreGivenAsStored) {
  EXPECT_EQ(csv("counters run -d 2").out,
            "dispatch,kernel,counter,value,unit\n2,void ns::combine<dispatch>(),TCC_HIT_sum,2.5,req\n");
  EXPECT_THAT(csv("counters \"$DEMO\" -d 5 -c 'tcc_hit[[]3?]' SQ_LEVEL_WAVES_ACCUM").column("counter"),
              ElementsAre("TCC_HIT[30]", "TCC_HIT[31]", "SQ_LEVEL_WAVES_ACCUM"));
}

TEST_F(Commands, AnalyzeKeepsItsContract) {
  EXPECT_EQ(csv("analyze run -k 1 -b 17.3.8").out,
            "kernel,table_id,table,title,key,stat,value,unit,status\n"
            "dispatch(int),17.3,L2 requests,Hits,l2.hits,avg,2.6666666666666665,req,ok\n"
            "dispatch(int),17.3,L2 requests,Hits,l2.hits,min,1,req,ok\n"
            "dispatch(int),17.3,L2 requests,Hits,l2.hits,max,4,req,ok\n");
  EXPECT_EQ(csv("analyze run -b l2").out, csv("analyze run -b 17").out);
  EXPECT_THAT(csv("analyze run -b 17.2").column("table_id"), testing::Each("17.2"));
  EXPECT_THAT(csv("analyze run -b 'l2.hit*'").column("key"), testing::Each(StartsWith("l2.hit")));
  EXPECT_THAT(csv("analyze run --list-stats --gpu-id 3").column("duration_ns"), ElementsAre("300", "200"));
}

TEST_F(Commands, KernelsAreChosenByNumberNameOrGlob) {
  EXPECT_THAT(selected("run -k 0"), ElementsAre("2"));
  EXPECT_THAT(selected("run -k dispatch"), ElementsAre("1", "3", "4"));
  EXPECT_THAT(selected("run -k 'ns::comb*'"), ElementsAre("2"));
  EXPECT_THAT(selected("run -k '*<dispatch>*'"), ElementsAre("2"));
  EXPECT_THAT(selected("-k 0 1 run"), ElementsAre("1", "2", "3", "4"));
  EXPECT_THAT(selected("-p run -k 1 --gpu-id 2"), ElementsAre("1"));
}

TEST_F(Commands, DispatchesAreChosenAsTheCaptureNumbersThem) {
  EXPECT_THAT(selected("run -d 1 4"), ElementsAre("1", "4"));
  EXPECT_THAT(selected("run -d 1,3-4"), ElementsAre("1", "3", "4"));
  EXPECT_THAT(selected("run -d 2:3"), ElementsAre("2", "3"));
  EXPECT_THAT(selected("run -d '> 2'"), ElementsAre("3", "4"));
}

TEST_F(Commands, WrongUsageGetsOneLineAndStatus2) {
  const std::map<std::string, std::string> cases = {{"analyze", "give the path"},
                                                    {"analyse run", "is not a command"},
                                                    {"analyze run --frobnicate", "--frobnicate"},
                                                    {"analyze run -k 2", "none of the capture's 2 kernels"},
                                                    {"analyze run -d 0", "numbers from 1 to 4"},
                                                    {"analyze run -d 4-2", "expected a number or a range"},
                                                    {"analyze run -k 0 -d 1", "no dispatch meets"},
                                                    {"analyze run -b 99", "17 l2"},
                                                    {"analyze run -b 17.2.99", "selects nothing"},
                                                    {"analyze run -n per_day", "per_wave"},
                                                    {"counters run -c SQ_WAVES", "matches none"},
                                                    {"stats run -o no/where.txt", "there is no folder"}};
  for (const auto& [arguments, message] : cases) {
    SCOPED_TRACE(arguments);
    expect_refusal(sh("ridge " + arguments), 2, message);
  }
}

TEST_F(Commands, TextTakesATimeUnitAndDecimalsButCsvDoesNot) {
  EXPECT_THAT(sh("ridge analyze \"$DEMO\" -d 5 -b 7.2 -t ms --decimal 4").out,
              testing::ContainsRegex("Kernel Time +0.5030  ms"));
  EXPECT_EQ(csv("analyze \"$DEMO\" -b 7.2 -t ms --decimal 0").out, csv("analyze \"$DEMO\" -b 7.2").out);
}

TEST_F(Commands, TheMemoryChartIsDrawn) {
  const std::string chart = sh("ridge analyze \"$DEMO\" -d 5 -b memchart").out;
  EXPECT_THAT(chart, HasSubstr("│ read lat    809     write lat   337     hit         49% │"));
  EXPECT_THAT(chart, HasSubstr("▼ read     6.29M    ▼ write    4.15M"));
}

TEST_F(Commands, TextFitsTheTerminal) {
  for (const std::string command : {"analyze \"$DEMO\" -k 0", "stats \"$DEMO\" --full-names",
                                    "metrics show l2.bandwidth \"$DEMO\" -k 0"}) {
    const Result widest = sh("COLUMNS=80 ridge " + command + " | LC_ALL=C.UTF-8 wc -L");
    EXPECT_THAT(std::stoi(widest.out), testing::AllOf(testing::Gt(60), testing::Le(80))) << command;
  }
}

TEST_F(Commands, TextFromACaptureStaysText) {
  workload("run", "SQ_WAVES",
           "0,\"=cmd|'/C "
           "calc'!A0\",64,0,3,1\n1,\"\x1b[2Ja\"\"b\nc\xff\",64,0,2,1\n2,[x](http://y)|<b>,64,0,1,1\n");
  EXPECT_THAT(csv("stats run").column("Name"),
              ElementsAre("'=cmd|'/C calc'!A0", R"(\x1b[2Ja"b\x0ac\xff)", "[x](http://y)|<b>"));
  EXPECT_THAT(sh("ridge stats run --format json").out, HasSubstr(R"("name":"\u001b[2Ja\"b\u000ac\\xff")"));
  EXPECT_THAT(sh("ridge stats run --full-names --format markdown").out,
              HasSubstr(R"(\[x\](http://y)\|\<b\>)"));
  for (const std::string command :
       {"analyze", "analyze --list-stats", "stats", "counters", "metrics show l2.hits"}) {
    const Result result = sh("ridge " + command + " run --full-names");
    EXPECT_THAT(result.out, HasSubstr(R"(\x1b[2J)")) << command;
    EXPECT_THAT(result.out + result.err, Not(HasSubstr("\x1b"))) << command;
  }
}

TEST_F(Commands, AFailureLeavesAnEarlierResultInPlace) {
  prepare("ridge counters run --format csv -o result.csv");
  const std::string good = read("result.csv");
  EXPECT_EQ(good, csv("counters run").out);
  workload("run", "TCC_HIT_sum", "0,k,64,0,1,oops\n");
  expect_refusal(sh("ridge counters run --format csv -o result.csv"), 3, "oops");
  EXPECT_EQ(read("result.csv"), good);
  EXPECT_EQ(sh("ls").out, "result.csv\nrun\n");
  expect_refusal(sh("ridge stats run >/dev/full"), 3, "No space left");
}

TEST_F(Commands, JsonFollowsThePublishedSchemas) {
  const std::map<std::string, std::string> schemas = {
      {"analyze \"$DEMO\" -k 0 1 -b 2 18.2", "analyze"},
      {"analyze run --pool -b 17.1", "analyze"},
      {"stats run", "stats"},
      {"analyze run --list-stats", "stats"},
      {"counters run", "counters"},
      {"metrics list -b 2", "metrics-list"},
      {"metrics check <(echo SQ_WAVES) --arch gfx942", "metrics-check"},
      {"metrics show l2.bandwidth run", "metrics-show"}};
  for (const auto& [command, schema] : schemas) {
    const Result result = sh(std::string("ridge ")
                                 .append(command)
                                 .append(" --format json >out.json; /usr/bin/python3 -m jsonschema -i "
                                         "out.json \"$SOURCE/docs/schemas/")
                                 .append(schema)
                                 .append(".json\""));
    EXPECT_EQ(result.status, 0) << command << ": " << result.err.substr(0, 1000);
  }
}

TEST_F(Commands, EveryHelpHasAnExample) {
  for (const std::string command :
       {"", "analyze", "stats", "counters", "metrics", "metrics list", "metrics show", "metrics check"}) {
    EXPECT_THAT(sh("ridge " + command + " --help").out, HasSubstr("\n  ridge " + command)) << command;
  }
}

TEST_F(Commands, AnInstalledTreeRunsOutsideTheCheckout) {
  prepare("cmake --install \"$BUILD\" --prefix tree; mv tree moved");
  EXPECT_THAT(sh("moved/bin/ridge analyze moved/share/ridge/examples/jacobi-mi250x -d 5 -b sol").out,
              HasSubstr("800.45"));
}

}  // namespace
}  // namespace ridge::test
