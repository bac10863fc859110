// Files as people save them, and files that are broken.
#include "tests/support/amd.h"

namespace ridge::test {
namespace {

using testing::ElementsAre;

class Input : public AmdTest {
 protected:
  Input() {
    workload("clean", "TCC_HIT_sum,VALUBusy",
             "0,\"f(int, int)\",64,1000,1100,3.0,12.5\n1,\"f(int, int)\",64,2000,2300,5.0,0.25\n");
    prepare("cp -r clean run");
  }

  // Replaces the counter file by what `filter` makes of the clean one.
  void alter(const std::string& filter) const {
    prepare("cat clean/pmc_perf.csv | { " + filter + "; } >run/pmc_perf.csv");
  }
};

TEST_F(Input, SavedInOtherWaysGivesTheSameResult) {
  const std::string expected = csv("analyze clean -b 0 17 raw").out;
  for (const std::string filter :
       {R"(sed 's/$/\r/')", R"(tr '\n' '\r')", R"(printf '\xef\xbb\xbf'; cat)", "iconv -t UTF-16",
        "iconv -t UTF-32 | gzip", "zstd", "head -2 | gzip; tail -1 clean/pmc_perf.csv | gzip",
        "echo 'Counters, 2 May'; echo; cat", "sed 'a,,,,,,'", "sed 's/$/,/'",
        R"(echo sep=\;; sed 's/,\([^ ]\)/;\1/g; s/\./,/g')", R"(sed 's/,\([^ ]\)/\t\1/g')",
        R"(sed 's/,\([^ "]\)/, \1/g')",
        "sed '1s/Dispatch_ID,Kernel_Name/dispatch_id,KERNEL_NAME/; 1s/TCC_HIT/tcc_hit/'",
        "cat; cat clean/pmc_perf.csv | head -1", "head -c -1"}) {
    alter(filter);
    const Result result = csv("analyze run -b 0 17 raw");
    EXPECT_EQ(result.out, expected) << filter << ": " << result.err;
  }
}

TEST_F(Input, APipeOrALoneFileWorks) {
  EXPECT_EQ(csv("counters <(gzip -c clean/pmc_perf.csv)").out, csv("counters clean").out);
  EXPECT_EQ(csv("analyze clean/pmc_perf.csv").out, csv("analyze clean").out);
}

TEST_F(Input, GzipIsReadWithAnyHeaderAndItsChecksumIsVerified) {
  prepare(R"(head -1 clean/pmc_perf.csv >a_name_that_makes_the_header_long.csv
             { gzip -c a_name_that*; tail -n +2 clean/pmc_perf.csv | gzip; } >two_members.gz
             cp two_members.gz flipped.gz
             printf XXXX | dd of=flipped.gz bs=1 seek=$(($(stat -c %s flipped.gz) - 8)) conv=notrunc)");
  EXPECT_EQ(csv("counters two_members.gz").column("value"), csv("counters clean").column("value"));
  expect_refusal(sh("ridge counters flipped.gz"), 3, "gzip data is damaged");
}

TEST_F(Input, IsNeverWrittenTo) {
  generate("db", {.layout = synthetic::Layout::kRocpd, .dispatches = 2, .per_channel = false});
  const std::string list = "find run db -printf '%p %s %T@\\n' | sort";
  const std::string before = sh(list).out;
  prepare("ridge analyze run; ridge analyze db");
  expect_refusal(sh("ridge analyze run -o run/pmc_perf.csv"), 2, "would overwrite an input");
  expect_refusal(sh("ridge stats run/pmc_perf.csv -o run/sysinfo.csv"), 2, "would overwrite an input");
  EXPECT_EQ(sh(list).out, before);
}

TEST_F(Input, CutAnywhereItNeverGivesAWrongValue) {
  const std::string start =
      "Dispatch_ID,Kernel_Name,TCC_HIT_sum,Start_Timestamp,End_Timestamp\n0,k,3,1000,1100\n";
  const std::string long_start = "Dispatch_ID,Kernel_Name,Counter_Name,Counter_Value\n0,k,TCC_HIT_sum,3.0\n";
  for (const auto& [whole, last] : {std::pair(start, std::string("1,\"f(a, b)\",555,2000,2300")),
                                    {long_start, "1,k,TCC_HIT_sum,555.0"}}) {
    for (std::size_t size = 1; size < last.size(); ++size) {
      write("run/pmc_perf.csv", whole + last.substr(0, size));
      const Result result = csv("counters run");
      EXPECT_THAT(result.column("value"), ElementsAre("3")) << size;
      EXPECT_THAT(result.err, HasSubstr("pmc_perf.csv is cut short: kept its 1 whole row")) << size;
    }
  }
}

TEST_F(Input, ACutArchiveGivesItsWholeRows) {
  generate("big", {.dispatches = 600, .per_channel = false});
  const std::string whole = csv("counters big/pmc_perf.csv -c TCC_HIT_sum").out;
  for (const std::string tool : {"gzip", "zstd"}) {
    prepare(tool + " -c big/pmc_perf.csv >whole; head -c $(($(wc -c <whole) * 2 / 3)) whole >cut");
    const Result result = csv("counters cut -c TCC_HIT_sum");
    EXPECT_GT(result.rows().size(), 200U);
    EXPECT_LT(result.rows().size(), 600U);
    EXPECT_TRUE(whole.starts_with(result.out));
    EXPECT_THAT(result.err, HasSubstr("cut short"));
  }
}

TEST_F(Input, ThatIsUnusableGetsOneLineAndStatus3) {
  const std::map<std::string, std::string> cases = {
      {"tail -n 0", "pmc_perf.csv: the file is empty"},
      {"sed 1q", "no whole row"},
      {"sed 1d", "no header"},
      {R"(printf '\x7fELF\0\0'; cat)", "no header"},
      {"sed '2s/,3.0,/,three,/'", "pmc_perf.csv, line 2, TCC_HIT_sum: 'three' is not a number"},
      {"sed '3s/,5.0,/,five,/' | gzip", "line 3, TCC_HIT_sum: 'five'"},
      {R"(sed '2s/,3.0,/,"3,000",/')", "may group digits or mark decimals"},
      {"sed '2s/,3.0,/,/'", "line 2: the row does not have the header's 7 fields"},
      {"sed '3s/^1/-1/'", "line 3, Dispatch_ID"},
      {R"(sed '2s/",/,/; 3s/"//g')", "line 2: a quote is never closed"},
      {R"(printf '\x1f\x8b\x08\0\0\0\0\0\0\3\xff\xff\xff\xff'; cat)", "gzip data is damaged"},
      {R"(sed 1q; printf '0,"'; head -c 9000000 /dev/zero | tr '\0' x)",
       "over the limit of 8 MiB"}};  // namespace
  for (const auto& [filter, message] : cases) {
    SCOPED_TRACE(filter);
    alter(filter);
    expect_refusal(sh("ridge analyze run"), 3, message);
  }
  prepare("mkdir empty; rm run/pmc_perf.csv; { printf 'SQLite format 3\\0'; seq 500; } >broken.db");
  expect_refusal(sh("ridge analyze run"), 3, "specifications but no counter file");
  expect_refusal(sh("ridge analyze empty"), 3, "empty: no counter capture found");
  expect_refusal(sh("ridge analyze nowhere"), 3, "cannot open nowhere");
  expect_refusal(sh("ridge analyze broken.db"), 3, "broken.db: ");
}  // namespace ridge::test

TEST_F(Input, ACutDatabaseCostsItsOwnPassAndSaysSo) {
  generate("db", {.layout = synthetic::Layout::kRocpd, .dispatches = 6, .per_channel = false});
  prepare("truncate -s -5 db/pmc_2/*/*.db");
  const Result result = csv("stats db");
  EXPECT_EQ(result.rows().size(), 6U);
  EXPECT_THAT(result.err, HasSubstr("the database is cut short"));
  expect_refusal(sh("ridge stats db/pmc_2"), 3, "the database is cut short");
}

TEST_F(Input, AnEmptyPassIsNamedAndTheRestIsRead) {
  write("run/SQ_LEVEL_WAVES.csv", "");
  const Result result = csv("analyze run");
  EXPECT_EQ(result.value("l2.hits"), 4);
  EXPECT_THAT(result.err, HasSubstr("SQ_LEVEL_WAVES.csv: the file is empty"));
}

}  // namespace
}  // namespace ridge::test
