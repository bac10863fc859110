// `metrics check`: lists of counters as people pass them around.
#include "tests/support/command.h"

namespace ridge::test {
namespace {

using testing::ElementsAre;

class NameCheck : public CommandTest {
 protected:
  // The command exits with 1 for an unknown name, which is no failure here.
  Result check(const std::string& chip, std::string_view list) const {
    write("list", list);
    return sh("ridge metrics check list --format csv --arch " + chip + " || test $? = 1");
  }

  Row check_one(const std::string& chip, std::string_view name) const {
    return check(chip, name).rows().at(0);
  }
};

TEST_F(NameCheck, ReadsEveryFormOfAList) {
  for (const std::string_view list : {
           "SQ_WAVES,TCC_HIT_sum",
           "# Waves\nSQ_WAVES\n\n# The L2, at last\nTCC_HIT_sum  # hits\nSQ_WAVES\n",
           "\xEF\xBB\xBFSQ_WAVES,\r\nTCC_HIT_sum\r\n",
           "pmc : SQ_WAVES\npmc: TCC_HIT_sum\ngpu: 0\nrange: 1:4\nkernel: saxpy\n",
           "jobs:\n  - pmc: [\"SQ_WAVES\"]\n    output_file: out\n  - pmc:\n      - TCC_HIT_sum\n",
           R"({"jobs": [{"pmc": ["SQ_WAVES", "TCC_HIT_sum"], "kernel_include_regex": "saxpy"}]})",
           "rocprofv3 --pmc SQ_WAVES TCC_HIT_sum -- ./app",
       }) {
    const Result result = check("gfx942", list);
    EXPECT_THAT(result.column("name"), ElementsAre("SQ_WAVES", "TCC_HIT_sum")) << list;
    EXPECT_THAT(result.column("status"), ElementsAre("ok", "ok")) << list;
  }
}

TEST_F(NameCheck, ReadsAListSavedByPowerShell) {
  prepare("echo sm__cycles_active.avg | iconv -t UTF-16 >list");
  EXPECT_THAT(csv("metrics check list --arch gh100").column("status"), ElementsAre("ok"));
}

TEST_F(NameCheck, TheExitStatusSaysWhetherAllAreKnown) {
  write("list", "sm__cycles_active.avg,sm__inst_executed_pipe_fp16.sum");
  EXPECT_EQ(sh("ridge metrics check list --arch ga100").status, 0);
  const Result result = sh("ridge metrics check - --arch H100 <list");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("1 of 2 names unknown on H100"));
}

TEST_F(NameCheck, SuggestsByMeaningBeforeSpelling) {
  // By spelling these would be pipe_fp64, and the "dshared" names, which count cluster memory.
  EXPECT_EQ(check_one("gh100", "sm__inst_executed_pipe_fp16.sum").at("suggestion"),
            "sm__inst_executed_pipe_fma_type_fp16.sum");
  EXPECT_EQ(check_one("gh100", "l1tex__t_bytes_pipe_lsu_mem_shared_op_ld.sum").at("suggestion"),
            "smsp__sass_data_bytes_mem_shared_op_ld.sum");
  EXPECT_EQ(check_one("gfx942", "TCC_EA_RDREQ[3]").at("suggestion"), "TCC_EA0_RDREQ[3]");
}

TEST_F(NameCheck, CorrectsSpellingAndSuffixes) {
  EXPECT_EQ(check_one("gh100", "sm__cycles_activ.avg").at("suggestion"), "sm__cycles_active.avg");
  EXPECT_EQ(check_one("gh100", "sm__cycles_active.summ").at("suggestion"), "sm__cycles_active.sum");
  EXPECT_EQ(check_one("gfx90a", "sq_waves").at("suggestion"), "SQ_WAVES");
}

TEST_F(NameCheck, OffersNoLookAlikeForWhatTheChipLacks) {
  for (const std::string_view name : {"sm__ops_path_tensor_src_fp8.sum", "sm__inst_executed_pipe_fp8.sum"}) {
    const Row row = check_one("ga100", name);
    EXPECT_EQ(row.at("suggestion"), "");
    EXPECT_THAT(row.at("reason"), HasSubstr("only on ad10x, gh100"));
  }
}

TEST_F(NameCheck, KnowsPrefixesAndBareNames) {
  EXPECT_THAT(check("gh100",
                    "sm__cycles_active,breakdown:sm__throughput.avg.pct_of_peak_sustained_elapsed,"
                    "launch__grid_size,regex:^dram__bytes_(read|write).sum$,regex:^nothing$,regex:(a{9}){9}")
                  .column("status"),
              ElementsAre("ok", "ok", "ok", "ok", "unknown", "unknown"));
}

TEST_F(NameCheck, RefusesWhatIsNoList) {
  prepare(
      "echo '# nothing' >empty; head -c 100 /dev/zero >binary; yes SQ_WAVES | head -c 5000000 >huge || true");
  expect_refusal(sh("ridge metrics check empty --arch gh100"), 3, "no counter names");
  expect_refusal(sh("ridge metrics check binary --arch gh100"), 3, "is not text");
  expect_refusal(sh("ridge metrics check huge --arch gfx942"), 3, "limit");
  expect_refusal(sh("ridge metrics check . --arch gh100"), 3, "is a folder");
  expect_refusal(sh("ridge metrics check empty --arch gh999"), 2, "gh100");
}

}  // namespace
}  // namespace ridge::test
