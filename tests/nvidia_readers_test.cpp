// Nsight Compute's reports and exports. What no command prints whole is checked on the capture itself.

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "base/error.h"
#include "bench/synthetic/ncu_writers.h"
#include "import/importer.h"
#include "tests/support/command.h"

namespace ridge::test {
namespace {

using synthetic::NcuKernel;
using synthetic::NcuReport;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Values = std::vector<std::string>;

NcuKernel kernel(const std::string& name, double duration_ns) {
  return {.name = name,
          .blocks = 10,
          .block_size = 128,
          .metrics = {{"gpu__time_duration.sum", duration_ns},
                      {"dram__bytes_read.sum", std::uint64_t{2'160'000}}},
          .layout_bytes = 20};
}

std::string report(const std::vector<NcuKernel>& kernels) {
  return NcuReport::start() + NcuReport().block(kernels);
}

std::string raw_page(std::string_view time, std::string_view bytes) {
  return fmt::format(R"csv("ID","Host Name","Kernel Name","CC","gpu__time_duration.sum","dram__bytes_read.sum"
"","","","","usecond","Mbyte"
"0","private-host","add(int, int)","8.6","{}","{}"
)csv",
                     time, bytes);
}

constexpr std::string_view kDetails =
    R"csv("ID","Kernel Name","Block Size","Grid Size","Device","CC","Section Name","Metric Name","Metric Unit","Metric Value","Rule Name"
"3","add","(32, 4, 1)","(7, 2, 1)","1","12.0","GPU Speed Of Light Throughput","Duration","us","6.75",
"3","add","(32, 4, 1)","(7, 2, 1)","1","12.0","GPU Speed Of Light Throughput","Memory Throughput","%","19.66"
"3","add","(32, 4, 1)","(7, 2, 1)","1","12.0","SpeedOfLight","","","","SOLBottleneck"
"3","add","(32, 4, 1)","(7, 2, 1)","1","12.0","Memory Workload Analysis","Memory Throughput","Gbyte/s","345.5"
"3","add","(32, 4, 1)","(7, 2, 1)","1","12.0","Launch Statistics","Function Cache Configuration","","CachePreferNone"
"3","add","(32, 4, 1)","(7, 2, 1)","1","12.0","Mine","Widgets","","1,024"
"5","sub","(32, 1, 1)","(1, 1, 1)","1","12.0","GPU Speed Of Light Throughput","Duration","ms","1.5"
"5","sub","(32, 1, 1)","(1, 1, 1)","1","12.0","GPU Speed Of Light","SOL FB","%","n/a"
"5","sub","(32, 1, 1)","(1, 1, 1)","1","12.0","Occupancy","Achieved Occupancy","warp","3"
)csv";

class NvidiaReaders : public CommandTest {
 protected:
  Capture open(const std::string& name, const ImportOptions& options = {}) const {
    return open_capture(std::vector{(folder() / name).string()}, options);
  }

  Values values(const std::string& arguments) const { return csv("counters " + arguments).column("value"); }

  static Values instances(const Capture& capture, DispatchIndex dispatch) {
    Values all;
    for (const Instance& it : capture.instance_source(dispatch)) {
      all.push_back(fmt::format("{} {} {}", capture.counters[it.counter].name, it.id, it.value));
    }
    return all;
  }

  // How many dispatches the bytes give, with all their values read; 0 if they are refused.
  std::size_t try_reading(const std::string& name, std::string_view bytes) const {
    write(name, bytes);
    try {
      const Capture capture = open(name);
      std::vector<CounterColumn> columns;
      for (std::uint32_t i = 0; i < capture.counters.size(); ++i) columns.push_back({i, i});
      ColumnBatch batch;
      batch.reset(columns.size(), 1);
      for (DispatchIndex dispatch = 0; dispatch < capture.dispatches.size(); ++dispatch) {
        capture.counter_source(columns)({&dispatch, 1}, batch);
        if (capture.instance_source) capture.instance_source(dispatch);
      }
      return capture.dispatches.size();
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr(name));
      return 0;
    }
  }
};

TEST_F(NvidiaReaders, ExportsThatWouldBeMisreadAreRefused) {
  const std::string header = "ID,Process ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n";
  write("joined.csv",
        header + "0,71,add,gpu__time_duration.sum,ns,5\n0,72,add,gpu__time_duration.sum,ns,6\n");
  expect_refusal(sh("ridge stats joined.csv"), 3, "ID 0 occurs in two places");
  write("binary.csv", header + "0,71,add,dram__bytes_read.sum,MiB,5\n");
  expect_refusal(sh("ridge counters binary.csv"), 3, "a unit that is not known");
  write("summary.csv",
        "Process ID,Kernel Name,Invocations,Metric Name,Metric Unit,Minimum,Maximum,Average\n"
        "71,add,2,Duration,ns,5,7,6\n");
  expect_refusal(sh("ridge stats summary.csv"), 3, "without --print-summary");
}

TEST_F(NvidiaReaders, AGridStoredInThreadsIsNotMultipliedAgain) {
  NcuKernel old = kernel("fill", 1000);
  old.blocks = 1280;
  old.metrics.push_back({"launch__grid_size", std::uint64_t{10}});
  write("old.nsight-cuprof-report", report({old}));
  EXPECT_THAT(csv("analyze old.nsight-cuprof-report --list-stats").column("grid_size"), ElementsAre("1280"));
}

TEST_F(NvidiaReaders, AReportGivesItsNumbersWithUnits) {
  NcuKernel first = kernel("_Z3addii", 1500);
  first.metrics.insert(first.metrics.end(), {{"launch__func_cache_config", "CachePreferNone"},
                                             {"lts__t_sectors.sum.per_second", 2.5},
                                             {"lts__t_sector_hit_rate.pct", 12.5},
                                             {"sm__inst_executed.avg.per_cycle_active", 0.5},
                                             {"smsp__average_inst_per_widget.ratio", 7.0}});
  write("a.ncu-rep", report({first, kernel("sub()", 500)}));
  const Result result = csv("counters a.ncu-rep -d 0");
  EXPECT_THAT(result.column("value"), ElementsAre("1500", "2160000", "2.5", "12.5", "0.5", "7"));
  EXPECT_THAT(result.column("unit"), ElementsAre("ns", "B", "sectors/s", "%", "instr/cycle", ""));
  EXPECT_THAT(csv("stats a.ncu-rep").column("Name"), ElementsAre("add(int, int)", "sub()"));
  EXPECT_EQ(open("a.ncu-rep", {.counter_values = false}).counter_source, nullptr);

  const Result all = sh("for command in stats counters; do ridge $command a.ncu-rep --format json; done");
  EXPECT_EQ(all.status, 0);
  EXPECT_THAT(all.out + all.err, Not(HasSubstr(std::string(NcuReport::kPrivateText))));
}

TEST_F(NvidiaReaders, AReportDescribesLaunchAndDevice) {
  NcuKernel one = kernel("add", 1500);
  one.metrics.insert(one.metrics.end(), {{"launch__registers_per_thread", 40.0},
                                         {"launch__shared_mem_per_block_static", 100.0},
                                         {"launch__shared_mem_per_block_dynamic", 20.0},
                                         {"device__attribute_device_index", 3.0},
                                         {"device__attribute_display_name", "Some GPU"},
                                         {"device__attribute_compute_capability_major", 8.0},
                                         {"device__attribute_compute_capability_minor", 6.0},
                                         {"device__attribute_max_gpu_frequency_khz", 1'725'000.0},
                                         {"device__attribute_global_memory_bus_width", 256.0}});
  one.pushed_ranges = {"step", "solve"};
  one.started_ranges = {"epoch"};
  write("a.ncu-rep", report({one, kernel("sub", 1)}));
  const Capture capture = open("a.ncu-rep");
  const Launch& launch = capture.launch_of(0);
  EXPECT_THAT(launch.facts,
              ElementsAre(1280, 128, 120, testing::IsNan(), 40, testing::IsNan(), testing::IsNan()));
  EXPECT_EQ(launch.gpu_id, 3);
  EXPECT_THAT(capture.ranges[launch.ranges], ElementsAre("epoch", "step", "solve"));
  EXPECT_EQ(capture.launch_of(1).ranges, 0);
  EXPECT_EQ(capture.devices[launch.device],
            (Device{"sm_86", "Some GPU", {{"max_sclk", {1725}}, {"memory_bus_bytes", {32}}}}));
}

TEST_F(NvidiaReaders, InstancesAreReadInAnyOrderFromEveryForm) {
  NcuKernel first = kernel("add", 1);
  first.metrics.push_back({"inst_executed", 5.0, {{std::uint64_t{0x7f0000000010}, 5.0}}});
  first.layout_bytes = 100'000;
  NcuKernel second = kernel("sub", 2);
  second.metrics.push_back({"per_opcode", {}, {{"IMAD", std::uint64_t{3}}, {std::uint64_t{64}, 4.0}}});
  write("a.ncu-rep", report({first, second}));
  prepare("(head -c 99 a.ncu-rep | zstd; tail -c +100 a.ncu-rep | zstd) >a.ncu-repz; gzip <a.ncu-rep >a.bin");
  for (const char* name : {"a.ncu-rep", "a.ncu-repz", "a.bin"}) {
    const Capture capture = open(name);
    EXPECT_THAT(instances(capture, 1), ElementsAre("per_opcode IMAD 3", "per_opcode 64 4"));
    EXPECT_THAT(instances(capture, 0), ElementsAre("inst_executed 0x7f0000000010 5"));
  }
  EXPECT_THAT(values("<(cat a.ncu-repz) -d 0"), ElementsAre("1", "2160000", "5"));
}

TEST_F(NvidiaReaders, NamesMayComeInALaterBlock) {
  NcuReport writer;
  const std::string early =
      NcuReport::start() + writer.block(std::vector{kernel("add", 7)}, /*with_names=*/false);
  write("a.ncu-rep", early + writer.block({}));
  EXPECT_THAT(csv("stats a.ncu-rep").column("TotalDurationNs"), ElementsAre("7"));
  write("b.ncu-rep", early);
  EXPECT_THAT(open("b.ncu-rep").notes, ElementsAre(HasSubstr("2 values without a name")));
}

TEST_F(NvidiaReaders, FailedKernelsAndRangesAreNoted) {
  write("a.ncu-rep", report({kernel("add", 7), kernel("bad<int>()", NAN)}) + NcuReport::range_block());
  const Result result = csv("stats a.ncu-rep");
  EXPECT_THAT(result.column("TotalDurationNs"), ElementsAre("7", ""));
  EXPECT_THAT(result.err, testing::ContainsRegex("failed for dispatch 1 .*bad"));
  EXPECT_THAT(result.err, HasSubstr("1 result of a range"));
  write("b.ncu-rep", NcuReport::start() + NcuReport::range_block());
  expect_refusal(sh("ridge stats b.ncu-rep"), 3, "export the raw page");
}

TEST_F(NvidiaReaders, WhatIsNoReportGetsOneLine) {
  write("empty.ncu-rep", "");
  write("other.ncu-rep", "version https://example.org/spec\n");
  write("bare.ncu-rep", NcuReport::start());
  write("huge.ncu-rep", NcuReport::start() + "\xff\xff\xff\xffrest");
  expect_refusal(sh("ridge stats empty.ncu-rep"), 3, "the file is empty");
  expect_refusal(sh("ridge stats other.ncu-rep"), 3, "does not start as");
  expect_refusal(sh("ridge stats bare.ncu-rep"), 3, "holds no kernel");
  expect_refusal(sh("ridge stats huge.ncu-rep"), 3, "cut short");
}

TEST_F(NvidiaReaders, ACutAtAnyByteKeepsTheWholeKernels) {
  NcuReport writer;
  const std::string first = NcuReport::start() + writer.block(std::vector{kernel("add", 1)});
  const std::string whole = first + writer.block(std::vector{kernel("sub", 2)});
  for (std::size_t size = 0; size < whole.size(); ++size) {
    ASSERT_EQ(try_reading("a.ncu-rep", whole.substr(0, size)), size < first.size() ? 0 : 1) << size;
    if (size > first.size()) {
      ASSERT_THAT(open("a.ncu-rep").notes, ElementsAre(HasSubstr("cut short"))) << size;
    }
  }
  write("a.ncu-rep", whole + std::string(64, '\0'));
  EXPECT_THAT(open("a.ncu-rep").notes, ElementsAre(HasSubstr("damaged")));
  write("first", first);
  write("second", whole.substr(first.size()));
  prepare("zstd -q first second; cat first.zst second.zst >all; head -c -20 all >cut.ncu-repz");
  EXPECT_THAT(open("cut.ncu-repz").notes, ElementsAre(HasSubstr("cut short: kept its first 1 kernel")));
}

TEST_F(NvidiaReaders, CorruptFilesAreReadOrRefused) {
  NcuKernel one = kernel("add", 1);
  one.metrics.push_back({"inst_executed", 5.0, {{"IMAD", 5.0}}});
  one.pushed_ranges = {"step"};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  for (const std::string& good : {report({one, one}), raw_page("1,234.5", "2.16"), std::string(kDetails)}) {
    int read_count = 0;
    for (int round = 0; round < 1000; ++round) {
      std::string bytes = good;
      for (int i = 0; i <= round % 4; ++i) {
        bytes[random() % bytes.size()] =
            round % 2 == 0 ? static_cast<char>(random()) : good[random() % good.size()];
      }
      read_count += try_reading("corrupt", bytes) != 0 ? 1 : 0;
    }
    EXPECT_GT(read_count, 0);
    EXPECT_LT(read_count, 1000);
  }
}

TEST_F(NvidiaReaders, NumbersFollowTheFilesLanguage) {
  for (const auto& [time, bytes] : std::vector<std::pair<std::string, std::string>>{{"1,024", "2.16"},
                                                                                    {"1.024", "2,16"},
                                                                                    {"1\u202f024", "2,16"},
                                                                                    {"1.024,00", "2,160"},
                                                                                    {"1.024E+03", "2.160"}}) {
    write("a.csv", raw_page(time, bytes));
    EXPECT_THAT(values("a.csv"), ElementsAre("1024000", "2160000")) << time;
  }
  write("a.csv", raw_page("1.024", "2"));
  expect_refusal(sh("ridge stats a.csv"), 3, "a.csv, line 3: '1.024'");
  write("a.csv", raw_page("1.5", "2,16"));
  expect_refusal(sh("ridge stats a.csv"), 3, "does not fit the decimal mark");
  write("a.csv", raw_page("1.5", "1,23,4"));
  expect_refusal(sh("ridge stats a.csv"), 3, "is not a number");
  // Bytes have no fraction.
  write("a.csv", "ID,Kernel Name,dram__bytes.sum\n,,byte\n0,add,1.024\n");
  EXPECT_THAT(values("a.csv"), ElementsAre("1024"));
}

TEST_F(NvidiaReaders, UnitsAreScaledInEverySpelling) {
  const std::vector<std::pair<std::string, double>> factors = {
      {"nsecond", 1},       {"us", 1e3},        {"msecond", 1e6},      {"s", 1e9},
      {"Kbyte/block", 1e3}, {"Tbyte/s", 1e12},  {"Ghz", 1e9},          {"cycle/usecond", 1e6},
      {"sector/ns", 1e9},   {"sector/ms", 1e3}, {"Gbyte/second", 1e9}, {"%/Kbyte", 1e-3},
      {"pass", 1}};
  for (const auto& [unit, factor] : factors) {
    write("a.csv", "ID,Kernel Name,x__y.avg\n,," + unit + "\n0,add,2.5\n");
    EXPECT_DOUBLE_EQ(std::stod(values("a.csv").at(0)), 2.5 * factor) << unit;
  }
  write("a.csv", "ID,Kernel Name,gpu__time_duration.sum\n0,add,2.5\n");
  expect_refusal(sh("ridge stats a.csv"), 3, "the row of units is missing");
}

TEST_F(NvidiaReaders, AnExportReadsTheSameHoweverItWasSaved) {
  write("a.csv", raw_page("1,234.5", "2.16"));
  write("sheet.csv", "Kernel Name;dram__bytes_read.sum;ID\r\n;Mbyte;\r\nadd;2,16;0.0\r\n");
  prepare(R"(mkdir run; (echo ==PROF== Connected; seq -f 'step %g, a 5" "disk" id' 60000; cat a.csv
             printf '3,4\nsaid "so\n==PROF== Disconnected\n') >run/noisy.csv
             (printf '\xef\xbb\xbf'; cat a.csv) >bom.csv; sed 's/$/\r/' a.csv | iconv -t UTF-16 >wide.csv)");
  for (const char* name : {"a.csv", "run", "bom.csv", "wide.csv"}) {
    const Result result = csv(std::string("counters ") + name);
    EXPECT_THAT(result.column("value"), ElementsAre("1234500", "2160000")) << name;
    EXPECT_EQ(result.err, "");
  }
  EXPECT_THAT(values("sheet.csv"), ElementsAre("2160000"));
}

TEST_F(NvidiaReaders, DamagedTablesAreNotedOrRefused) {
  const std::string page = raw_page("1.5", "2.16");
  write("cut.csv", page + R"("1","h","sub","8.6","2.)");
  EXPECT_THAT(open("cut.csv").notes, ElementsAre(HasSubstr("cut short")));
  write("short.csv", page + "\"1\",\"h\"\n\"2\",\"h\",\"sub\",\"8.6\",\"2\",\"2\"\n");
  expect_refusal(sh("ridge stats short.csv"), 3, "line 4: the row has 2 fields");
  write("twice.csv", page + page);
  expect_refusal(sh("ridge stats twice.csv"), 3, "line 4: a second table");
  write("failed.csv", raw_page("nan", "no data"));
  EXPECT_THAT(open("failed.csv").notes, ElementsAre(HasSubstr("failed for dispatch 0")));
}

TEST_F(NvidiaReaders, LabelsOfTheDetailsPageBecomeMetrics) {
  write("a.csv", kDetails);
  const Capture capture = open("a.csv");
  Values names;
  for (const Counter& counter : capture.counters) names.push_back(counter.name);
  EXPECT_THAT(names, ElementsAre("gpu__time_duration.sum",
                                 "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed",
                                 "dram__bytes.sum.per_second", "Mine: Widgets",
                                 "gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed",
                                 "Occupancy: Achieved Occupancy"));
  EXPECT_THAT(values("a.csv -d 3"), ElementsAre("6750", "19.66", "345500000000", "1024"));
  EXPECT_EQ(capture.dispatches.at(1).duration_ns, 1.5e6);
  EXPECT_EQ(capture.launch_of(0).facts[LaunchFact::kGridSize], 128 * 14);
  EXPECT_EQ(capture.launch_of(0).gpu_id, 1);
  EXPECT_EQ(capture.devices.at(0).chip, "sm_120");
  EXPECT_THAT(capture.notes, IsEmpty());
}

TEST_F(NvidiaReaders, ExportsKeepNvtxRanges) {
  write(
      "a.csv",
      R"("ID","thread Domain:Push/Pop_Range:PL_Type","Id:Domain:Start/Stop_Range:PL_Type","Kernel Name","x__y"
"0","42  ""<default domain>:a:b:none:none:none:none:none:none""  ""lib:c:d:none:none:none:none:ASCII:c:d"" ","0:<default domain>:epoch:none:none:none:none:none:none","add","1"
)");
  const Capture capture = open("a.csv");
  EXPECT_THAT(capture.ranges[capture.launch_of(0).ranges], ElementsAre("epoch", "a:b", "c:d"));
}

TEST_F(NvidiaReaders, TheGuiWritesAColumnForEachKernel) {
  write("a.csv", R"csv(ID,0,1
Function Name,add,sub
Demangled Name,"add(int, int)",sub()
Device Name,Some GPU,Some GPU
Grid Size,"   16,    2,    1","    1,    1,    1"
Block Size [block],"  256,    1,    1","   32,    1,    1"
gpu__time_duration.sum [us],741.86,2
breakdown:sm__throughput.avg.pct,"a__b,c__d","a__b,c__d"
launch__tpc_enabled,"0,1","0,1"
inst_executed [inst],171 {929},5 {2}
)csv");
  EXPECT_THAT(values("a.csv"), ElementsAre("741860", "171", "2000", "5"));
  const Capture capture = open("a.csv");
  EXPECT_THAT(capture.kernels, ElementsAre("add(int, int)", "sub()"));
  EXPECT_EQ(capture.launch_of(0).facts[LaunchFact::kGridSize], 32 * 256);
  EXPECT_EQ(capture.devices.at(0).model, "Some GPU");
}

TEST_F(NvidiaReaders, ASourcePageIsOneDispatchWithItsRowsAsInstances) {
  write("a.csv", R"csv(#,Source,Live Registers,Instructions Executed,Address Space,stall_long_sb (Not Issued)
,/home/private/add.cu
1,"#include ""add.h""",,,,
2,"c[i] = f(a, b);",9,40,Global(3),7
3,},,2,,
)csv");
  EXPECT_THAT(values("a.csv"), ElementsAre("42", "7"));
  EXPECT_THAT(
      instances(open("a.csv"), 0),
      ElementsAre("Live Registers add.cu:2 9", "inst_executed add.cu:2 40", "inst_executed add.cu:3 2",
                  "smsp__pcsamp_warps_issue_stalled_long_scoreboard_not_issued add.cu:2 7"));
}

TEST_F(NvidiaReaders, ARunInSeveralFormsCountsOnce) {
  write("run/z.ncu-rep", report({kernel("add(int, int)", 1502)}));
  write("run/a.csv", raw_page("1.50", "2.16"));
  prepare("zstd -q run/z.ncu-rep -o run/z.ncu-repz");
  EXPECT_THAT(csv("stats run").column("TotalDurationNs"), ElementsAre("1502"));
  // The same rounded time, but other counters.
  write("run/b.csv", raw_page("1.50", "2.19"));
  expect_refusal(sh("ridge stats run"), 2, "are separate runs");
  expect_refusal(sh("ridge stats run/a.csv \"$DEMO\""), 2, "different vendors");
}

TEST_F(NvidiaReaders, FilesNamedForRanksAreRanks) {
  NcuKernel other = kernel("add", 30);
  std::ranges::reverse(other.metrics);
  write("job/rank0.ncu-rep", report({kernel("add", 10)}));
  write("job/rank1.ncu-rep", report({kernel("add", 10)}));
  write("job/rank2.ncu-rep", "");
  write("job/rank10.ncu-rep", report({other}));
  const Result result = csv("stats job");
  EXPECT_THAT(result.column("TotalDurationNs"), ElementsAre("50"));
  EXPECT_THAT(result.err, HasSubstr("rank2.ncu-rep: the file is empty"));
  EXPECT_THAT(values("job --rank 10"), ElementsAre("30", "2160000"));
  write("two/gemm_s4.ncu-rep", report({kernel("add", 10)}));
  write("two/gemm_s8.ncu-rep", report({other}));
  expect_refusal(sh("ridge stats two"), 2, "are separate runs");
}

TEST_F(NvidiaReaders, TheBenchmarksThreeFormsAreOneRun) {
  for (const char* layout : {"ncu_rep", "ncu_raw", "ncu_details"})
    synthetic::write_ncu_run(folder() / "run", layout, 3);
  const Capture capture = open("run");
  EXPECT_EQ(capture.dispatches.size(), 3);
  EXPECT_EQ(capture.counters.size(), 1500);
  EXPECT_THAT(capture.notes, ElementsAre(HasSubstr("counts once")));
}

}  // namespace
}  // namespace ridge::test
