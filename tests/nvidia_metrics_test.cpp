// NVIDIA's metrics, and the vocabulary that they share with AMD's, on constructed exports.
#include <fmt/format.h>

#include <set>

#include "tests/support/command.h"

namespace ridge::test {
namespace {

using testing::ElementsAre;

class NvidiaMetrics : public CommandTest {
 protected:
  // Each of `metrics` is a name, its unit, and its value in each dispatch of one kernel.
  Result analyze(std::string_view capability, std::vector<std::vector<std::string>> metrics,
                 const std::string& options = "") const {
    std::string text =
        "ID,Process ID,Process Name,Host Name,Kernel Name,Context,Stream,Block Size,Grid Size,Device,CC,"
        "Section Name,Metric Name,Metric Unit,Metric Value\n";
    for (std::size_t id = 0; id + 2 < metrics.front().size(); ++id) {
      for (const std::vector<std::string>& it : metrics) {
        text += fmt::format(
            "{},1,app,host,softmax,1,7,\"(256, 1, 1)\",\"(1024, 1, 1)\",0,{},Command line profiler "
            "metrics,{},{},{}\n",
            id, capability, it[0], it[1], it[id + 2]);
      }
    }
    write("export.csv", text);
    return csv("analyze export.csv " + options);
  }
};

// The figures are those of a softmax kernel on an H800.
TEST_F(NvidiaMetrics, SharedLoadsAreNotThoseOfClusterMemory) {
  const Result result =
      analyze("9.0", {{"smsp__sass_inst_executed_op_shared_ld.sum", "inst", "2815564"},
                      {"smsp__sass_inst_executed_op_dshared_ld.sum", "inst", "0"},
                      {"l1tex__t_requests_pipe_lsu_mem_dshared_op_ld.sum", "request", "0"}});
  EXPECT_EQ(result.value("shared.loads"), 2'815'564);
  EXPECT_EQ(
      analyze("9.0", {{"smsp__sass_inst_executed_op_dshared_ld.sum", "inst", "0"}}).status_of("shared.loads"),
      "missing");
}

TEST_F(NvidiaMetrics, AMetricTakesTheNameThatTheChipAndTheReportHave) {
  const auto fp16 = [&](std::string_view capability, const std::string& name) {
    return analyze(capability, {{name + ".avg.pct_of_peak_sustained_active", "%", "12.5"}})
        .value("pipe.fp16");
  };
  EXPECT_EQ(fp16("8.0", "sm__inst_executed_pipe_fp16"), 12.5);
  EXPECT_EQ(fp16("8.0", "smsp__inst_executed_pipe_fp16"), 12.5);
  EXPECT_EQ(fp16("9.0", "sm__inst_executed_pipe_fma_type_fp16"), 12.5);
}

TEST_F(NvidiaMetrics, StoredRatiosAreWeightedWhenAveraged) {
  const Result result = analyze("9.0", {{"gpu__time_duration.sum", "ns", "1000", "9000"},
                                        {"dram__bytes_read.sum.per_second", "byte/s", "1e12", "2e12"},
                                        {"l1tex__t_sectors.sum", "sector", "1", "99"},
                                        {"l1tex__t_sector_hit_rate.pct", "%", "100", "0"}});
  EXPECT_DOUBLE_EQ(result.value("l1.hit_rate"), 1);
  EXPECT_DOUBLE_EQ(result.value("dram.read_bytes"), (1e6 + 18e6) / 2);
  EXPECT_DOUBLE_EQ(result.value("dram.read_bandwidth"), 1.9e12);
  EXPECT_DOUBLE_EQ(result.value("dram.read_bandwidth", "max"), 2e12);
}

TEST_F(NvidiaMetrics, WithoutItsWeightAnAverageGoesByTimeAndIsAnEstimate) {
  const Result result = analyze("9.0", {{"gpu__time_duration.sum", "ns", "9000", "1000"},
                                        {"l1tex__t_sector_hit_rate.pct", "%", "90", "10"}});
  EXPECT_DOUBLE_EQ(result.value("l1.hit_rate"), 82);
  EXPECT_EQ(result.status_of("l1.hit_rate"), "estimated");
  EXPECT_EQ(result.status_of("l1.hit_rate", "max"), "ok");
  EXPECT_EQ(csv("analyze export.csv -d 0").status_of("l1.hit_rate"), "ok");
}

TEST_F(NvidiaMetrics, TheTensorPeakIsThatOfTheAccumulatorInUse) {
  const std::string ops = "sm__ops_path_tensor_src_fp16_dst_";
  const Result result = analyze("8.9", {{"gpu__time_duration.sum", "ns", "1000000"},
                                        {"sm__cycles_elapsed.avg.per_second", "hz", "1000000000"},
                                        {ops + "fp16.sum", "", "0"},
                                        {ops + "fp32.sum", "", "800000000"},
                                        {ops + "fp16.sum.peak_sustained", "", "2000"},
                                        {ops + "fp32.sum.peak_sustained", "", "1000"}});
  EXPECT_NEAR(result.value("matrix.f16_rate", "pct_of_peak"), 80, 1e-6);
}

TEST_F(NvidiaMetrics, RoundedBytesGiveWayToSectorsAndAreNeverZero) {
  EXPECT_EQ(analyze("9.0", {{"dram__bytes_read.sum", "Gbyte", "1.07"},
                            {"dram__sectors_read.sum", "sector", "33555080"}})
                .value("dram.read_bytes"),
            33'555'080.0 * 32);
  EXPECT_EQ(analyze("9.0", {{"dram__bytes_read.sum", "Gbyte", "0.00"}}).status_of("dram.read_bytes"),
            "missing");
  EXPECT_EQ(analyze("9.0", {{"dram__bytes_read.sum", "Gbyte", "0"}}).value("dram.read_bytes"), 0);
}

TEST_F(NvidiaMetrics, APeakThatRestsOnARoundedPercentageIsAnEstimate) {
  const Result result =
      analyze("7.5", {{"gpu__time_duration.sum", "ns", "1000"},
                      {"dram__bytes.sum", "byte", "46"},
                      {"gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed", "%", "0.01"}});
  EXPECT_EQ(result.status_of("dram.bandwidth"), "ok");
  EXPECT_EQ(result.status_of("dram.bandwidth", "peak"), "estimated");
  EXPECT_EQ(result.status_of("dram.bandwidth", "pct_of_peak"), "estimated");
}

TEST_F(NvidiaMetrics, CoalescingComesFromTheIdealSectors) {
  const Result result = analyze("8.0", {{"memory_l2_theoretical_sectors_global", "sectors", "800"},
                                        {"memory_l2_theoretical_sectors_global_ideal", "sectors", "100"}});
  EXPECT_EQ(result.value("l1.coalescing"), 12.5);
  EXPECT_EQ(result.status_of("l1.coalescing"), "ok");
}

TEST_F(NvidiaMetrics, TensorLoadIsOnlyABoundWhereItsPeakDependsOnThePrecision) {
  const std::vector<std::string> pipe = {"sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed",
                                         "%", "43"};
  EXPECT_EQ(analyze("8.9", {pipe}).status_of("matrix.utilization"), "estimated");
  EXPECT_EQ(analyze("9.0", {pipe}).status_of("matrix.utilization"), "ok");
}

TEST_F(NvidiaMetrics, AnImpossibleValueIsSuspect) {
  EXPECT_EQ(analyze("7.5", {{"sm__warps_active.avg.pct_of_peak_sustained_active", "%", "104.7"}})
                .status_of("occupancy.achieved"),
            "suspect");
}

TEST_F(NvidiaMetrics, ALeanReportNamesTheCountersThatWouldFillTheRest) {
  EXPECT_EQ(analyze("8.9", {{"gpu__time_duration.sum", "ns", "1000"}}).status_of("stall.barrier"), "missing");
  EXPECT_THAT(sh("ridge analyze export.csv -b stall.barrier").out, HasSubstr("issue_stalled_barrier"));
}

TEST_F(NvidiaMetrics, TheMemoryChartIsDrawn) {
  analyze("9.0", {{"dram__bytes_read.sum", "Gbyte", "1.07"}});
  const std::string chart = sh("ridge analyze export.csv -b memchart").out;
  EXPECT_THAT(chart, HasSubstr("─ DRAM ─"));
  EXPECT_THAT(chart, HasSubstr("1.07GB"));
}

TEST_F(NvidiaMetrics, TextSaysWarpsAndCsvKeepsTheSharedUnit) {
  EXPECT_EQ(
      analyze("9.0", {{"sm__warps_launched.sum", "warp", "8192"}}).metric("launch.waves_run").at("unit"),
      "waves");
  EXPECT_THAT(sh("ridge analyze export.csv -b launch.waves_run").out, HasSubstr("8192  warps"));
}

TEST_F(NvidiaMetrics, ACounterOfTheUsersOwnIsNotBuriedUnderAttributes) {
  std::vector<std::vector<std::string>> metrics = {{"sm__rare_event.sum", "", "7"}};
  for (int i = 0; i < 100; ++i) metrics.push_back({fmt::format("device__attribute_{}", i), "", "1"});
  EXPECT_EQ(analyze("9.0", metrics, "-b raw").value("device__attribute_99"), 1);
  const std::string text = sh("ridge analyze export.csv").out;
  EXPECT_THAT(text, HasSubstr("sm__rare_event.sum"));
  EXPECT_THAT(text, HasSubstr("Not shown: 100 counters"));
}

TEST_F(NvidiaMetrics, AnUnknownChipGivesItsCounters) {
  const Result result = analyze("15.0", {{"sm__new_thing.sum", "inst", "7"}});
  EXPECT_EQ(result.value("sm__new_thing.sum"), 7);
  EXPECT_THAT(result.err, HasSubstr("no metrics for sm_150"));
}

using Vocabulary = NvidiaMetrics;

TEST_F(Vocabulary, HasTheSameKeysAndUnitsOnBothVendors) {
  const Result amd = csv("metrics list -b vocabulary --arch gfx950");
  const Result nvidia = csv("metrics list -b vocabulary --arch gb100");
  EXPECT_GE(amd.rows().size(), 40U);
  EXPECT_EQ(amd.column("key"), nvidia.column("key"));
  EXPECT_EQ(amd.column("unit"), nvidia.column("unit"));
  const std::vector<std::string> compares = amd.column("compares");
  EXPECT_THAT(std::set(compares.begin(), compares.end()), ElementsAre("exactly", "roughly"));
}

TEST_F(Vocabulary, EveryReportOpensWithTheSameSummary) {
  analyze("9.0", {{"gpu__time_duration.sum", "ns", "1000"}});
  const auto first_table = [&](const std::string& path) {
    return sh("ridge analyze " + path +
              " -k 0 | sed -n '/Counts are per/,$p' | sed -n '3,/^$/p' | grep -v '^ ' | cut -d' ' -f1")
        .out;
  };
  EXPECT_THAT(first_table("export.csv"), testing::StartsWith("Summary\nId\nkernel.duration\n"));
  EXPECT_EQ(first_table("export.csv"), first_table("\"$DEMO\""));
}

TEST_F(Vocabulary, AMetricFileIsUsedWithTheVendorsThatItSuits) {
  write(
      "both.toml",
      "[metric.\"my.rate\"]\nformula = 'dram.read_bytes / kernel.duration'\nunit = 'B/s'\ndescription = 'd'");
  write("amd.toml", "[metric.\"my.waves\"]\nformula = 'SQ_WAVES'\nunit = 'wave'\ndescription = 'd'");
  const std::string files = " --metrics both.toml --metrics amd.toml";
  const Result result = analyze(
      "9.0", {{"gpu__time_duration.sum", "ns", "1000"}, {"dram__bytes_read.sum", "byte", "500"}}, files);
  EXPECT_EQ(result.value("my.rate"), 5e8);
  EXPECT_THAT(result.err, HasSubstr("amd.toml is for another vendor"));
  EXPECT_GT(csv("analyze \"$DEMO\"" + files).value("my.waves"), 0);
}

TEST_F(Vocabulary, TheBuildFailsIfAVendorLacksAKey) {
  prepare(
      R"(cp -r "$SOURCE/metrics" .; printf '%s\n' '[[shared]]' 'key = "vmem.utilization"' 'title = "t"' 'unit = "%"' \
             'compares = "roughly"' 'meaning = "m"' >>metrics/vocabulary.toml)");
  const Result result = sh("ridge-catalog out.cpp metrics");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("vmem.utilization"));
}

}  // namespace
}  // namespace ridge::test
