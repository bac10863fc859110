#include <set>

#include "tests/support/amd.h"

namespace ridge::test {
namespace {

class CatalogBuild : public CommandTest {
 protected:
  // The build's own step, with one more file.
  Result build_with(const std::string& metric) const {
    prepare("cp -r \"$SOURCE/metrics\" .");
    write("metrics/amd/extra.toml", "[metric.\"extra.one\"]\n" + metric);
    return sh("ridge-catalog out.cpp metrics");
  }

  void expect_failure(const std::string& metric, const std::string& fault) const {
    const Result result = build_with(metric);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr(fault));
    EXPECT_THAT(result.err, HasSubstr("extra.toml"));
    EXPECT_FALSE(std::filesystem::exists(folder() / "out.cpp"));
  }
};

TEST_F(CatalogBuild, PassesASoundMetric) {
  EXPECT_EQ(build_with("formula = 'l2.bytes / duration'\nunit = 'B/s'\ndescription = 'd'").status, 0);
  EXPECT_THAT(read("out.cpp"), HasSubstr("builtin_catalog"));
}

TEST_F(CatalogBuild, FailsOnAUnitMismatch) {
  expect_failure("formula = 'l2.bytes'\nunit = 'B/s'\ndescription = 'd'", "the formula gives B, not B/ns");
  expect_failure("formula = 'l2.bytes + kernel.cycles'\nunit = 'B'\ndescription = 'd'",
                 "combines B with cycle");
  expect_failure("formula = 'l2.bytes'\npeak = 'l2.bandwidth'\nunit = 'B'\ndescription = 'd'",
                 "the peak gives B/ns, not B");
}

TEST_F(CatalogBuild, FailsOnACounterThatAChipLacks) {
  expect_failure("chips = 'gfx942+'\nformula = 'TCC_EA_RDREQ_128B'\nunit = 'req'\ndescription = 'd'",
                 "the chip lacks TCC_EA_RDREQ_128B (on gfx942)");
  expect_failure("formula = 'TCC_HITS'\nunit = 'req'\ndescription = 'd'", "unknown name TCC_HITS");
}

TEST_F(CatalogBuild, FailsOnAMissingDescription) {
  expect_failure("formula = 'l2.bytes'\nunit = 'B'", "the description is missing");
  expect_failure("formula = 'l2.bytes'\nunit = 'B'\ndescription = ' '", "the description is missing");
}

TEST_F(CatalogBuild, FailsOnOtherSlips) {
  expect_failure("formula = 'l2.bandwidth'\nunit = 'B/s'\ncount = true\ndescription = 'd'",
                 "cannot be a count");
  expect_failure("formula = '2 * extra.one'\nunit = 'B'\ndescription = 'd'", "depends on itself");
  expect_failure("formula = 'l2.bytes'\nunit = 'B'\ndescripton = 'd'", "unknown field 'descripton'");
}

using Catalog = AmdTest;

TEST_F(Catalog, EveryChipHasEveryBlock) {
  for (const std::string chip : {"gfx908", "gfx90a", "gfx940", "gfx941", "gfx942", "gfx950"}) {
    std::set<int> blocks;
    for (const Row& row : csv("metrics list --arch " + chip).rows()) {
      if (std::isdigit(row.at("table_id").front()) != 0) blocks.insert(std::stoi(row.at("table_id")));
      EXPECT_GT(row.at("description").size(), 20U) << row.at("key");
      const std::string& title = row.at("title");
      if (title.ends_with(" BW") || title.ends_with("Bandwidth") ||
          title.find("Bandwidth - ") != std::string::npos) {
        EXPECT_EQ(row.at("unit"), title == "Peak Bandwidth" ? "%" : "B/s") << title;
      }
    }
    EXPECT_EQ(blocks, (std::set{2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17, 18})) << chip;
  }
}

TEST_F(Catalog, OnlyGfx950HasItsOwnMetrics) {
  const std::vector<std::string> own = {"VALU Co-Issue Efficiency",
                                        "Dual-issue VALU Utilization",
                                        "MFMA-F6F4",
                                        "Tag RAM 3 Req",
                                        "Bypass Req",
                                        "Read Bandwidth - PCIe",
                                        "Write Bandwidth - Infinity Fabric™",
                                        "Atomic Bandwidth - HBM"};
  EXPECT_THAT(csv("metrics list --arch gfx950").column("title"), testing::IsSupersetOf(own));
  EXPECT_THAT(csv("analyze --list-metrics gfx942").column("title"),
              Not(testing::Contains(testing::AnyOfArray(own))));
}

TEST_F(Catalog, ShowGivesTheFormulaItsInputsAndTheOriginOfThePeak) {
  const Result shown = csv("metrics show dram.read_bandwidth \"$DEMO\" -d 5");
  std::map<std::string, Row> terms;
  for (const Row& row : shown.rows()) terms[row.at("role") == "avg" ? "result" : row.at("name")] = row;
  EXPECT_EQ(terms["result"]["formula"], "dram.read_bytes / duration");
  EXPECT_EQ(terms["duration"]["value"], "503043");
  EXPECT_NEAR(std::stod(terms["result"]["value"]), 64 * std::stod(terms["TCC_EA_RDREQ"]["value"]) / 503043e-9,
              1);
  EXPECT_EQ(terms["max_mclk"]["origin"], "sysinfo.csv");
  EXPECT_THAT(sh("ridge metrics show 17.2.0 --arch gfx90a").out,
              HasSubstr("dram.read_bandwidth = dram.read_bytes / duration"));
  expect_refusal(sh("ridge metrics show l3.hit_rate"), 2, "try ");
  expect_refusal(sh("ridge metrics list --arch gfx1151"), 2, "gfx950");
}

TEST_F(Catalog, UsersAddMetricsWithoutRebuilding) {
  workload("run", "TCC_HIT_sum,SQ_WAVES,MY_EVENTS", "0,k,640,0,1000,30,10,5\n");
  write("mine.toml",
        "[metric.my.hits_per_wave]\nformula = 'l2.hits / launch.waves_run'\nunit = 'req/wave'\ndescription = "
        "'d'\n");
  write(
      ".config/ridge/metrics/more.toml",
      "[[counters]]\nunit = 'req'\nnames = ['MY_EVENTS']\n"
      "[metric.'my.share']\nformula = 'MY_EVENTS / l2.hits'\nunit = '%'\nmax = '10[%]'\ndescription = 'd'\n");
  const Result result = csv("analyze run --metrics mine.toml -b user");
  EXPECT_EQ(result.value("my.hits_per_wave"), 3);
  EXPECT_DOUBLE_EQ(result.value("my.share"), 100.0 / 6);
  EXPECT_EQ(result.status_of("my.share"), "suspect");

  write("bad.toml", "[metric.'my.bad']\nformula = 'l2.hits'\nunit = 'B'\ndescription = 'd'\n");
  expect_refusal(sh("ridge analyze run --metrics bad.toml"), 3, "bad.toml: my.bad: unit mismatch");
  write("bad.toml", "\n[metric.'l2.hits']\nformula = 'l2.misses'\nunit = 'req'\ndescription = 'd'\n");
  expect_refusal(sh("ridge analyze run --metrics bad.toml"), 3,
                 "bad.toml, line 2: there is already a metric l2.hits");
}

}  // namespace
}  // namespace ridge::test
