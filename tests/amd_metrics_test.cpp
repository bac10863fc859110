// The values themselves, and how far each says it can be trusted.
#include <fmt/core.h>

#include "tests/support/amd.h"

namespace ridge::test {
namespace {

using Metrics = AmdTest;

TEST_F(Metrics, TheDemoGivesThePublishedJacobiFigures) {
  const Result result = csv("analyze \"$DEMO\" -d 5");
  EXPECT_EQ(result.value("kernel.duration"), 503043);
  EXPECT_NEAR(result.value("dram.read_bandwidth"), 800.45e9, 0.01e9);
  EXPECT_NEAR(result.value("dram.write_bandwidth"), 528.23e9, 0.01e9);
  EXPECT_NEAR(result.value("dram.bandwidth", "peak"), 1638.4e9, 1);
  EXPECT_NEAR(result.value("dram.bandwidth", "pct_of_peak"), 48.86 + 32.24, 0.01);
  EXPECT_NEAR(result.value("l2.hit_rate"), 49.03, 0.005);
  EXPECT_NEAR(result.value("occupancy.waves", "pct_of_peak"), 59.74, 0.005);
  EXPECT_THAT(csv("analyze \"$DEMO\"").column("status"), testing::Each(testing::AnyOf("ok", "missing")));
}

TEST_F(Metrics, TheAverageOfARatioIsARatioOfSums) {
  workload("run", "TCC_HIT_sum,TCC_MISS_sum",
           "0,k,64,0,10,1,0\n1,k,64,0,10,0,99\n2,k,64,0,10,0,0\n3,other,64,0,10,100,0\n");
  const Result result = csv("analyze run");
  EXPECT_DOUBLE_EQ(result.value("l2.hit_rate"), 1);
  EXPECT_EQ(result.value("l2.hit_rate", "min"), 0);
  EXPECT_EQ(result.value("l2.hit_rate", "max"), 100);
  EXPECT_EQ(result.value("l2.misses"), 33);
  EXPECT_DOUBLE_EQ(csv("analyze run --pool").value("l2.hit_rate"), 50.5);
  EXPECT_EQ(csv("analyze run -k k -b 17").out, csv("analyze run -d 0-2 -b 17").out);
}

TEST_F(Metrics, NormalizationScalesCountsAndNeverARate) {
  // 1e9 bytes in 1 ms.
  workload("run", "TCC_EA_RDREQ_sum,TCC_EA_RDREQ_32B_sum,SQ_WAVES,GRBM_GUI_ACTIVE",
           "0,k,6400,0,1000000,15625000,0,100,1250000\n");
  const std::map<std::string, std::pair<double, std::string>> reads = {{"per_kernel", {15625000, "req"}},
                                                                       {"per_wave", {156250, "req/wave"}},
                                                                       {"per_cycle", {12.5, "req/cycle"}},
                                                                       {"per_second", {15625e6, "req/s"}}};
  for (const auto& [name, expected] : reads) {
    const Result result = csv("analyze run -b 17 fabric.reads -n " + name);
    EXPECT_DOUBLE_EQ(result.value("fabric.reads"), expected.first);
    EXPECT_EQ(result.metric("fabric.reads").at("unit"), expected.second);
    EXPECT_EQ(result.value("dram.read_bandwidth"), 1e12);
    EXPECT_THAT(sh("ridge analyze run -b 17.2.0 -n " + name).out, HasSubstr("1000.00  GB/s"));
  }
}

TEST_F(Metrics, MissingZeroAndImpossibleAreThreeThings) {
  workload("run", "TCC_HIT_sum,TCC_MISS_sum,TCC_EA_RDREQ_sum,TCC_EA_RDREQ_DRAM_sum,TCC_READ_sum",
           "0,k,64,0,10,0,0,100,103,\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.metric("l2.hits").at("value") + result.status_of("l2.hits"), "0ok");
  for (const char* const key : {"l2.hit_rate", "l2.writes", "l2.reads"}) {
    EXPECT_EQ(result.metric(key).at("value") + result.status_of(key), "missing") << key;
  }
  EXPECT_EQ(result.value("fabric.remote_reads"), -3);
  EXPECT_EQ(result.status_of("fabric.remote_reads"), "suspect");
  EXPECT_EQ(result.status_of("fabric.local_read_share"), "suspect");
  const std::string text = sh("ridge analyze run -b 17").out;
  for (const char* const reason :
       {"not recorded: TCC_WRITE", "not recorded: TCC_READ", "divisor is zero", "negative"})
    EXPECT_THAT(text, HasSubstr(reason));
}

TEST_F(Metrics, AValueOverThePeakIsShownAndSuspect) {
  workload("run", "TCC_EA_RDREQ_sum,TCC_EA_RDREQ_32B_sum", "0,k,64,0,1000,32000,0\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.value("dram.read_bandwidth"), 2048e9);
  EXPECT_EQ(result.status_of("dram.read_bandwidth"), "suspect");
  EXPECT_EQ(result.status_of("dram.read_bandwidth", "pct_of_peak"), "suspect");
  EXPECT_EQ(result.status_of("dram.read_bandwidth", "peak"), "ok");
  EXPECT_THAT(sh("ridge analyze run -b 17.2.0 --format json").out,
              HasSubstr(R"("status":"suspect","reason":"above the hardware's peak")"));
}

TEST_F(Metrics, CoIssueEfficiencyMayPassOneHundredPercent) {
  workload("run", "SQ_ACTIVE_INST_VALU,SQ_ACTIVE_INST_VALU2", "0,k,64,0,1000,100,75\n",
           "gpu_arch,cu_per_gpu\ngfx950,256\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.value("valu.co_issue_efficiency"), 300);
  EXPECT_EQ(result.status_of("valu.co_issue_efficiency"), "ok");
}

TEST_F(Metrics, NoWavefrontsForAGridIsSuspect) {
  workload("run", "SPI_CSN_WAVE,SQ_WAVES",
           "0,bad,16777216,0,500000,0,262144\n1,good,16777216,0,400000,262144,262144\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.value("launch.waves", "avg", "bad"), 0);
  EXPECT_EQ(result.status_of("launch.waves", "avg", "bad"), "suspect");
  EXPECT_EQ(result.status_of("launch.waves", "avg", "good"), "ok");
}

TEST_F(Metrics, AZeroDurationIsSuspectAndGivesNoInfiniteRate) {
  workload("run", "TCC_REQ_sum", "0,all,64,8.1097E+14,8.1097E+14,5\n1,some,64,7,7,5\n2,some,64,7,107,5\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.status_of("kernel.duration", "avg", "all"), "suspect");
  EXPECT_EQ(result.status_of("l2.bandwidth", "avg", "all"), "missing");
  EXPECT_EQ(result.status_of("l2.requests", "avg", "all"), "ok");
  EXPECT_EQ(result.status_of("l2.bandwidth", "avg", "some"), "suspect");
  EXPECT_THAT(result.out, Not(HasSubstr(",inf")));
  EXPECT_THAT(result.err, HasSubstr("lost their last digits"));
}

TEST_F(Metrics, ImpossibleCyclesAreMarkedNotReplaced) {
  workload("run", "GRBM_GUI_ACTIVE,SQ_ACTIVE_INST_VALU", "0,k,64,0,1000,4000,44000\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.value("kernel.cycles"), 4000);
  EXPECT_DOUBLE_EQ(result.value("vector.utilization"), 10);
  EXPECT_EQ(result.status_of("vector.utilization"), "suspect");
}

TEST_F(Metrics, OccupancyDividesByTheCyclesOfItsOwnPass) {
  workload("run", "GRBM_GUI_ACTIVE", "0,k,64,0,1000,1000\n");
  pass("run/SQ_LEVEL_WAVES.csv", "GRBM_GUI_ACTIVE,SQ_LEVEL_WAVES,SQ_ACCUM_PREV_HIRES",
       "0,k,64,0,1000,1500,0,3000\n");
  workload("joined",
           "GRBM_GUI_ACTIVE,SQ_IFETCH,SQ_IFETCH_LEVEL,SQ_ACCUM_PREV_HIRES,obj_1,SQ_LEVEL_WAVES,SQ_ACCUM_PREV_"
           "HIRES_1,GRBM_GUI_ACTIVE_1",
           "0,k,64,0,1000,1000,10,0,70,0x7f,0,3000,1500\n");
  for (const std::string name : {"run", "joined"}) {
    EXPECT_EQ(csv("analyze " + name).value("occupancy.waves"), 2) << name;
    EXPECT_EQ(csv("analyze " + name).value("kernel.cycles"), 1000) << name;
  }
  EXPECT_EQ(csv("analyze joined").value("icache.fetch_latency"), 7);
}

TEST_F(Metrics, EachChipPricesFabricReadsItsOwnWay) {
  const auto read_bytes = [&](const std::string& chip, const std::string& counters,
                              const std::string& values) {
    workload(chip, "TCC_EA0_RDREQ_sum,TCC_EA0_RDREQ_32B_sum," + counters,
             "0,k,64,0,1000,111,1," + values + "\n", ("gpu_arch,x\n" + chip + ",\n").c_str());
    const Row row = csv("analyze " + chip).metric("dram.read_bytes");
    return row.at("value") + " " + row.at("status");
  };
  EXPECT_EQ(read_bytes("gfx908", "TCC_BUBBLE_sum", "100"), "7072 ok");
  EXPECT_EQ(read_bytes("gfx942", "TCC_BUBBLE_sum", "100"), "13472 ok");
  EXPECT_EQ(read_bytes("gfx950", "TCC_EA0_RDREQ_64B_sum,TCC_EA0_RDREQ_128B_sum", "10,100"), "13472 ok");
  EXPECT_EQ(read_bytes("gfx950", "TCC_BUBBLE_sum", "0"), "14112 estimated");
}

TEST_F(Metrics, ChannelsAreAddedUpOnlyIfAllAreThere) {
  std::string names = "TCC_MISS[0]";
  std::string values = "6";
  for (int channel = 0; channel < 32; ++channel) {
    names += fmt::format(",TCC_HIT[{}]", channel);
    values += fmt::format(",{}", channel + 2);
  }
  workload("run", names, "0,k,64,0,1000," + values + "\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.value("l2.hits"), 560);
  EXPECT_EQ(result.status_of("l2.misses"), "missing");
  EXPECT_EQ(result.value("l2.hit_rate[0]"), 25);
  EXPECT_EQ(result.status_of("l2.hit_rate[1]"), "missing");
}

TEST_F(Metrics, QuartilesAreExactUpToTheStatedCount) {
  const auto analyze = [&](int dispatches) {
    std::string rows;
    for (int i = 0; i < dispatches; ++i)
      rows += fmt::format("{},k,64,0,10,{},{}\n", i, i, dispatches - 1 - i);
    workload("run", "TCC_HIT_sum,TCC_MISS_sum", rows);
    return csv("analyze run -b 18.1");
  };
  const Result exact = analyze(1024);
  EXPECT_DOUBLE_EQ(exact.value("l2.hit_rate", "q1"), 25);
  EXPECT_EQ(exact.status_of("l2.hit_rate", "median"), "ok");
  const Result sampled = analyze(9001);
  EXPECT_NEAR(sampled.value("l2.hit_rate", "q3"), 75, 0.2);
  EXPECT_EQ(sampled.status_of("l2.hit_rate", "q3"), "estimated");
  EXPECT_EQ(sampled.value("l2.hit_rate", "max"), 100);
  EXPECT_EQ(sampled.status_of("l2.hit_rate", "max"), "ok");
}

using Specifications = AmdTest;

constexpr const char* kWrongMi325x =
    "gpu_arch,gpu_model,chip_id,cu_per_gpu,se_per_gpu,num_xcd,total_l2_chan,max_sclk,max_mclk\ngfx942,MI300,"
    "29861,304,32,1,16,2100,1500\n";

TEST_F(Specifications, AWrongXcdCountIsPutRightAndSaid) {
  workload("run", "GRBM_GUI_ACTIVE", "0,k,64,0,1000000,14400000\n", kWrongMi325x);
  const Result result = csv("analyze run -b 1 7 17");
  EXPECT_EQ(result.value("kernel.cycles"), 1800000);
  EXPECT_EQ(result.value("total_l2_chan"), 128);
  EXPECT_EQ(result.value("dram.peak_bandwidth"), 6144e9);
  EXPECT_THAT(result.err,
              HasSubstr("MI325X: num_xcd is 8, not 1 (304 CUs at 38 each; long kernels count 14.4 cycles"));

  const Result overridden = csv("analyze run --specs-correction num_xcd:1,max_mclk:1000");
  EXPECT_EQ(overridden.value("kernel.cycles"), 14400000);
  EXPECT_EQ(overridden.status_of("kernel.cycles"), "suspect");
  EXPECT_EQ(overridden.value("dram.peak_bandwidth"), 4096e9);
  expect_refusal(sh("ridge analyze run --specs-correction xcds:8"), 2, "num_xcd");
}

TEST_F(Specifications, TheCountersDecideForAPartThatTheTableLacks) {
  workload("run", "GRBM_GUI_ACTIVE", "0,k,64,0,1000000,11000000\n",
           "gpu_arch,cu_per_gpu,num_xcd,max_sclk\ngfx942,210,1,2000\n");
  EXPECT_EQ(csv("analyze run -b 1").value("num_xcd"), 6);
}

TEST_F(Specifications, AbsentClocksComeFromTheTable) {
  workload("run", "TCC_REQ_sum", "0,k,64,0,1000,5\n",
           "gpu_arch,gpu_chip_id,cu_per_gpu,num_xcd,max_sclk,max_mclk\ngfx950,30115,128,8,0,\n");
  const Result result = csv("analyze run -b 1");
  EXPECT_EQ(result.value("max_sclk"), 2400);
  EXPECT_EQ(result.value("num_xcd"), 4);
  EXPECT_THAT(result.err, HasSubstr("taken from the chip table's MI355X: max_sclk 2400, max_mclk 2000"));
}

TEST_F(Specifications, ARightPartitionIsLeftAlone) {
  workload("run", "TCC_REQ_sum", "0,k,64,0,1000,5\n",
           "gpu_arch,gpu_chip_id,memory_partition,cu_per_gpu,num_xcd,total_l2_chan,max_sclk,max_mclk\ngfx942,"
           "29857,NPS4,38,1,16,2100,1300\n");
  const Result result = csv("analyze run -b 1");
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(result.value("num_hbm_channels"), 32);
}

TEST_F(Specifications, AnUnknownChipStillGivesHotspotsAndRawCounters) {
  workload("run", "GL2C_HIT_sum", "0,k,64,0,1000,5\n1,k,64,0,3000,7\n", "gpu_arch,cu_per_gpu\ngfx1151,40\n");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.value("hotspot.total"), 4000);
  EXPECT_EQ(result.value("GL2C_HIT_sum"), 6);
  EXPECT_THAT(result.err, HasSubstr("no metrics for gfx1151"));
}

TEST_F(Specifications, AFileWithoutThemTakesAModelsName) {
  write("result.csv",
        "Index,KernelName,gpu-id,grd,wgr,TCC_HIT_sum,TCC_MISS_sum,FETCH_SIZE\n0,k.kd,0,64,64,3.0000000000,1."
        "0000000000,1.5\n");
  EXPECT_EQ(csv("stats result.csv").out,
            "Name,Calls,TotalDurationNs,AverageNs,Percentage,MinNs,MaxNs,StdDev\nk,1,,,,,,\n");
  const Result result = csv("analyze result.csv --specs-correction gpu_model:mi250x");
  EXPECT_EQ(result.value("l2.hit_rate"), 75);
  EXPECT_EQ(result.value("dram.read_bytes"), 1536);
  EXPECT_EQ(result.status_of("dram.read_bandwidth"), "missing");
}

}  // namespace
}  // namespace ridge::test
