// Layouts on disk, the joining of passes, and ranks.
#include "tests/support/amd.h"

namespace ridge::test {
namespace {

using synthetic::GpuModel;
using synthetic::Layout;
using testing::ElementsAre;

class EveryLayout : public AmdTest, public testing::WithParamInterface<std::string_view> {
 protected:
  static Layout layout() {
    return std::ranges::find(synthetic::kLayouts, GetParam(), &synthetic::NamedLayout::name)->layout;
  }
};

TEST_P(EveryLayout, GivesTheSameReportAsTheWideOne) {
  for (const GpuModel gpu : {GpuModel::kMi250x, GpuModel::kMi300x}) {
    prepare("rm -rf wide other");
    generate("wide", {.gpu = gpu, .dispatches = 9});
    generate("other", {.layout = layout(), .gpu = gpu, .dispatches = 9});
    // Omniperf 1.x does not record AGPRs.
    const Result difference =
        sh("report() { ridge analyze $1 -k 0 1 --format csv | grep -v launch.agprs; }; report wide >a; "
           "report other >b; diff a b; wc -l <b");
    ASSERT_EQ(difference.status, 0) << difference.out.substr(0, 2000) << difference.err;
    EXPECT_GT(std::stoi(difference.out), 5000);
    EXPECT_EQ(csv("stats other").out, csv("stats wide").out);
  }
}

INSTANTIATE_TEST_SUITE_P(Amd, EveryLayout,
                         testing::Values("omniperf1", "long", "per_pass", "per_pass_gz", "rocprofv3",
                                         "rocpd"),
                         [](const auto& test) { return std::string(test.param); });

using Layouts = AmdTest;

TEST_F(Layouts, TheDemoIsWhatTheGeneratorWrites) {
  generate("fresh", {});
  EXPECT_EQ(sh("diff -r -x README.md fresh \"$DEMO\"").status, 0);
}

TEST_F(Layouts, RocpdReadsTheSameThroughItsViewAlone) {
  generate("tables", {.layout = Layout::kRocpd, .dispatches = 7, .per_channel = false});
  prepare(R"(cp -r tables view; for db in $(find view -name '*.db'); do
               sqlite3 $db 'CREATE TABLE t AS SELECT * FROM counters_collection; DROP VIEW counters_collection;
                            DROP VIEW rocpd_pmc_event; CREATE VIEW counters_collection AS SELECT * FROM t'; gzip $db; done)");
  EXPECT_EQ(csv("analyze view -b 2 7").out, csv("analyze tables -b 2 7").out);
  EXPECT_EQ(csv("analyze view -d 6").value("kernel.duration"), 503043);
}

TEST_F(Layouts, TheResultDependsNeitherOnRowOrderNorOnThreads) {
  for (const Layout layout : {Layout::kWide, Layout::kLong}) {
    prepare("rm -rf run shuffled");
    generate("run",
             {.layout = layout, .dispatches = layout == Layout::kWide ? 400U : 30U, .per_channel = false});
    prepare(R"(mkdir shuffled; for f in run/*.csv; do
                 { head -1 $f; tail -n +2 $f | shuf --random-source=run/pmc_perf.csv; } >shuffled/${f#run/}; done)");
    const Result one_thread = csv("analyze run --threads 1");
    ASSERT_EQ(one_thread.status, 0);
    EXPECT_TRUE(csv("analyze run --threads 4").out == one_thread.out);
    EXPECT_TRUE(csv("analyze shuffled").out == one_thread.out);
  }
}

TEST_F(Layouts, ARunHeldInSeveralFormatsCountsOnce) {
  generate("raw", {.layout = Layout::kRocprofv3, .dispatches = 6, .per_channel = false});
  const std::string once = csv("stats raw").out;
  generate("raw", {.layout = Layout::kRocpd, .dispatches = 6, .per_channel = false});
  prepare("gzip -k raw/pmc_1/*/*collection.csv");
  EXPECT_EQ(csv("stats raw raw").out, once);

  generate("workload", {.dispatches = 6, .per_channel = false});
  generate("workload/out", {.layout = Layout::kRocprofv3, .dispatches = 6, .per_channel = false});
  prepare("cp workload/pmc_perf.csv workload/pmc_perf_0.csv");
  EXPECT_EQ(csv("stats workload").out, once);
}

TEST_F(Layouts, NamesAreDemangledAndLoseTheirSuffix) {
  workload("run", "SQ_WAVES",
           "0,_Z4copyPDF16bi.kd,64,0,1,1\n1,\"copy(std::bfloat16_t*, int) [clone "
           ".kd]\",64,0,1,1\n2,\"copy(std::bfloat16_t*, int) (.kd)\",64,0,1,1\n");
  const Result result = csv("stats run");
  EXPECT_THAT(result.column("Name"), ElementsAre("copy(std::bfloat16_t*, int)"));
  EXPECT_THAT(result.column("Calls"), ElementsAre("3"));
}

class Join : public AmdTest {
 protected:
  Join() { write("run/sysinfo.csv", kMi250x); }

  // "kernel counter=value ..." for each dispatch.
  std::vector<std::string> dispatches(const std::string& path = "run") const {
    std::vector<std::string> lines;
    std::string last;
    for (const Row& row : csv("counters " + path).rows()) {
      const std::string dispatch =
          row.at("dispatch") + row.at("kernel") + (row.contains("rank") ? "@" + row.at("rank") : "");
      if (std::exchange(last, dispatch) != dispatch) lines.push_back(dispatch);
      lines.back() += " " + row.at("counter") + "=" + row.at("value");
    }
    return lines;
  }
};

TEST_F(Join, LaunchesMatchByKernelAndOccurrence) {
  pass("run/pmc_perf_0.csv", "X", "0,A,64,0,10,1\n1,B,64,0,10,2\n2,A,64,0,10,3\n");
  pass("run/pmc_perf_1.csv", "Y", "0,A,64,0,20,1\n1,A,64,0,20,3\n2,B,64,0,20,2\n");
  pass("run/pmc_perf_2.csv", "Z", "0,A,64,0,60,1\n1,B,64,0,60,2\n2,A,64,0,60,3\n3,A,64,0,60,4\n");
  EXPECT_THAT(dispatches(), ElementsAre("0A X=1 Y=1 Z=1", "1B X=2 Y=2 Z=2", "2A X=3 Y=3 Z=3", "3A Z=4"));
  const Result result = csv("analyze run -k B");
  EXPECT_THAT(result.err, HasSubstr("1 dispatch of 4 unmatched in some of the 3 passes (1 of 'A')"));
  EXPECT_EQ(result.value("kernel.duration"), 30);
}

TEST_F(Join, SoDoPassesPutEndToEndInOneFile) {
  pass("run/pmc_perf.csv", "Counter_Name,Counter_Value",
       "1,A,64,10,11,X,1\n2,B,64,20,21,X,2\n"
       "1,A,64,110,111,Y,1\n2,A,64,120,121,Y,3\n3,B,64,130,131,Y,2\n");
  EXPECT_THAT(dispatches(), ElementsAre("1A X=1 Y=1", "2B X=2 Y=2", "2A Y=3"));
}

TEST_F(Join, OneKernelAtTwoGridSizesIsNotMixedUp) {
  pass("run/pmc_perf_0.csv", "X", "0,A,64,0,10,1\n1,A,128,0,10,2\n");
  pass("run/pmc_perf_1.csv", "Y", "1,A,128,0,10,2\n2,A,64,0,10,1\n");
  EXPECT_THAT(dispatches(), ElementsAre("0A X=1 Y=1", "1A X=2 Y=2"));
}

TEST_F(Join, ARowLostFromTheMiddleShiftsNothing) {
  pass("run/pmc_perf.csv", "TCC_HIT_sum", "0,A,64,0,10,1\n1,A,64,0,10,1000\n2,A,64,0,10,3\n");
  pass("run/pmc_perf_1.csv", "TCC_MISS_sum", "0,A,64,0,10,3\n2,A,64,0,10,9\n7,stray,64,0,10,9\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.value("l2.hit_rate"), 25);
  EXPECT_EQ(result.status_of("l2.hit_rate"), "estimated");
  EXPECT_EQ(result.status_of("l2.hits"), "ok");
  EXPECT_THAT(result.err, HasSubstr("pmc_perf_1.csv: left out 1 dispatch unmatched in pmc_perf.csv"));
}

TEST_F(Join, RotatedCountersGiveAnEstimateWithoutExtremes) {
  pass("run/pmc_perf.csv", "Counter_Name,Counter_Value",
       "1,A,64,0,10,TCC_HIT_sum,30\n2,A,64,20,30,TCC_MISS_sum,10\n3,A,64,40,50,TCC_HIT_sum,30\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.value("hotspot.calls"), 3);
  EXPECT_EQ(result.value("l2.hit_rate"), 75);
  EXPECT_EQ(result.status_of("l2.hit_rate"), "estimated");
  EXPECT_EQ(result.status_of("l2.hit_rate", "max"), "missing");
}

TEST_F(Join, RawFilesPairByHostAndGpuNotByProcessId) {
  const auto file = [&](const std::string& name, int agent, const std::string& reading) {
    write("raw/" + name + "_counter_collection.csv",
          "Dispatch_Id,Agent_Id,Kernel_Name,LDS_Block_Size,Counter_Name,Counter_Value\n1,Agent " +
              std::to_string(agent) + ",k,0," + reading + "\n");
  };
  file("pmc_1/gpu01/10", 4, "X,1");
  file("pmc_1/gpu01/11", 5, "X,2");
  file("pmc_1/gpu02/10", 4, "X,3");
  file("pmc_2/gpu01/20", 5, "Y,2");
  file("pmc_2/gpu01/21", 4, "Y,1");
  file("pmc_2/gpu02/25", 4, "Y,3");
  EXPECT_THAT(dispatches("raw"), ElementsAre("1k@0 X=1 Y=1", "1k@1 X=2 Y=2", "1k@2 X=3 Y=3"));
  EXPECT_THAT(dispatches("raw --gpu-id 5"), ElementsAre("1k@1 X=2 Y=2"));
}

TEST_F(Join, ARankThatLostAPassDoesNotTakeAnothers) {
  const auto file = [&](const std::string& name, int agent, const std::string& reading) {
    write(name + "_counter_collection.csv",
          "Dispatch_Id,Agent_Id,Kernel_Name,LDS_Block_Size,Counter_Name,Counter_Value\n1," +
              std::to_string(agent) + ",k,0," + reading + "\n");
  };
  file("by_gpu/pmc_1/10", 4, "X,1");
  file("by_gpu/pmc_1/11", 5, "X,2");
  file("by_gpu/pmc_2/20", 5, "Y,2");
  file("by_rank/rank0/pmc_1/10", 4, "X,1");
  file("by_rank/rank1/pmc_1/11", 4, "X,2");
  file("by_rank/rank1/pmc_2/20", 7, "Y,2");
  for (const std::string folder : {"by_gpu", "by_rank"}) {
    EXPECT_THAT(dispatches(folder), ElementsAre("1k@0 X=1", "1k@1 X=2 Y=2"));
    EXPECT_THAT(csv("stats " + folder).err, HasSubstr("has 1 of the 2 passes"));
  }
  file("before/10", 4, "X,1");
  file("after/20", 4, "X,2\n1,4,k,0,Y,2");
  expect_refusal(sh("ridge analyze before after"), 2, "separate runs");
}

TEST_F(Join, ProcessesInOneFileStayApart) {
  pass("run/pmc_perf.csv", "GPU_ID,Counter_Name,Counter_Value",
       "1,A,64,10,11,2,X,1\n1,A,64,12,13,3,X,2\n1,A,64,14,15,3,X,3\n"
       "1,A,64,20,21,3,Y,2\n1,A,64,22,23,2,Y,1\n1,A,64,24,25,3,Y,3\n");
  EXPECT_THAT(csv("counters run").column("value"), ElementsAre("1", "1", "2", "2", "3", "3"));

  pass("pids/pmc_perf_0.csv", "PID,X", "0,A,64,0,1,70,1\n1,A,64,0,1,70,2\n0,A,64,0,1,71,3\n");
  pass("pids/pmc_perf_1.csv", "PID,Y", "0,A,64,0,1,80,1\n0,A,64,0,1,81,3\n");
  EXPECT_THAT(csv("counters pids").column("value"), ElementsAre("1", "1", "3", "3", "2"));
}

TEST_F(Join, RotationNeverMixesGridSizes) {
  pass("run/pmc_perf.csv", "Counter_Name,Counter_Value",
       "1,A,64,0,10,TCC_HIT_sum,30\n2,A,64,20,30,TCC_MISS_sum,10\n3,A,6400,40,50,TCC_HIT_sum,9000\n"
       "4,B,64,60,70,TCC_HIT_sum,30\n5,B,6400,80,90,TCC_MISS_sum,9000\n");
  EXPECT_EQ(csv("analyze run -k A").value("l2.hit_rate"), 75);
  EXPECT_EQ(csv("analyze run -k B").status_of("l2.hit_rate"), "missing");
}

using Ranks = AmdTest;

TEST_F(Ranks, FoldersByRankOrNodeAreOneCapture) {
  workload("job/0", "SQ_WAVES", "0,k,64,0,100,1\n");
  workload("job/2", "SQ_WAVES", "0,k,64,0,300,1\n");
  EXPECT_THAT(csv("stats job").column("TotalDurationNs"), ElementsAre("400"));
  EXPECT_THAT(csv("stats job/0 job/2 --rank 2").column("TotalDurationNs"), ElementsAre("300"));
  EXPECT_THAT(csv("stats job").err, HasSubstr("no counters for rank 1"));
  expect_refusal(sh("ridge stats job --rank 1"), 2, "--rank 1 selects nothing");
  prepare("mv job/0 job/node-a; mv job/2 job/node-b");
  EXPECT_THAT(csv("stats job --rank 1").column("TotalDurationNs"), ElementsAre("300"));
}

TEST_F(Ranks, SeparateRunsAreRefusedWithTheCommandToType) {
  workload("runs/before", "SQ_WAVES", "0,k,64,0,100,1\n");
  workload("runs/the after", "SQ_WAVES", "0,k,64,0,50,1\n");
  expect_refusal(sh("ridge analyze -p runs/before -p 'runs/the after'"), 2,
                 "ridge diff runs/before 'runs/the after'");
  expect_refusal(sh("ridge stats runs"), 2, "separate runs");
}

TEST_F(Ranks, DifferentGpusAreNeverPooled) {
  workload("job/0", "SQ_WAVES", "0,k,64,0,100,1\n");
  workload("job/1", "SQ_WAVES", "0,k,64,0,100,1\n", "gpu_arch,cu_per_gpu\ngfx90a,104\n");
  expect_refusal(sh("ridge analyze job"), 2, "choose one kind with --gpu-id or --rank");
  EXPECT_EQ(csv("analyze job --rank 1 -b 1").value("cu_per_gpu"), 104);
}

}  // namespace
}  // namespace ridge::test
