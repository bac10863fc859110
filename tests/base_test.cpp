#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <stdexcept>

#include "analysis/kernel_names.h"
#include "base/csv_block.h"
#include "base/missing.h"
#include "base/number.h"
#include "base/pipeline.h"
#include "base/spool.h"

namespace ridge {
namespace {

using Table = std::vector<std::vector<std::string>>;

// The same on every run, so that a failure can be repeated.
std::mt19937_64 seeded_random() {
  return std::mt19937_64(1);  // NOLINT(bugprone-random-generator-seed)
}

std::string quoted_field(const std::string& text) {
  if (text.find_first_of(",\"\n") == std::string::npos) return text;
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

Table random_table(std::mt19937_64& random) {
  Table table(1 + (random() % 6));
  for (auto& row : table) {
    row.resize(1 + (random() % 80));
    for (std::string& field : row) {
      for (auto left = random() % 4 == 0 ? random() % 150 : random() % 3; left != 0; --left)
        field += "ab1,\"\n"[random() % 6];
      if (!field.empty() || &field == row.data()) field = "x" + field.append("y");
    }
  }
  return table;
}

CsvBlock block_of(std::string_view text) {
  CsvBlock block;
  text.copy(block.resize(text.size()).data(), text.size());
  block.mark(',');
  return block;
}

TEST(CsvScanner, ReadsBackRandomTablesWhateverIsSkipped) {
  std::mt19937_64 random = seeded_random();
  for (int round = 0; round < 200; ++round) {
    const Table table = random_table(random);
    std::string text;
    for (const auto& row : table) {
      for (const std::string& field : row) text += quoted_field(field) + ',';
      text.replace(text.size() - 1, 1, round % 2 == 0 ? "\n" : "\r\n");
    }
    CsvBlock block = block_of(text + "cut,\"off\n");
    ASSERT_EQ(block.cut_partial_row(), "cut,\"off\n");
    CsvCursor cursor(block);
    for (const auto& row : table) {
      ASSERT_TRUE(cursor.next_row());
      ASSERT_EQ(cursor.field_count(), row.size());
      for (std::size_t at = 0, skip = 0; at + skip < row.size();
           at += skip + 1, skip = random() % 3 * (random() % 20)) {
        cursor.skip_fields(skip);
        ASSERT_EQ(field_text(cursor.next_field()), row[at + skip]);
      }
    }
    EXPECT_FALSE(cursor.next_row());
  }
}

std::int64_t plain_count(const std::string& field) {
  const CsvBlock block = block_of("99999999," + field);
  return parse_plain_count(block.text().substr(9));
}

TEST(Numbers, PlainCountsOfEveryLengthAreExact) {
  std::mt19937_64 random = seeded_random();
  std::uint64_t limit = 10;
  for (int digits = 1; digits <= 18; ++digits, limit *= 10) {
    for (int round = 0; round < 20; ++round) {
      const auto number = static_cast<std::int64_t>(random() % limit);
      EXPECT_EQ(plain_count(std::to_string(number)), number);
      EXPECT_EQ(plain_count(std::to_string(number) + ".0"), number);
    }
  }
  for (const char* const other : {"", ".0", "x", "-1", "1.5", "1e3", " 12", "12:4", "1/3",
                                  "1234567890123456789", "12345678x12345678"}) {
    EXPECT_EQ(plain_count(other), -1) << other;
  }
}

TEST(Numbers, AmbiguousOnesAreRefused) {
  EXPECT_EQ(parse_number("1.048576e+06"), 1048576);
  EXPECT_EQ(parse_number("\" 1.234 \""), 1.234);
  EXPECT_EQ(parse_number("12,5", ';'), 12.5);
  EXPECT_EQ(parse_number("0,125", ';'), 0.125);
  EXPECT_EQ(parse_number("1,234", ';'), std::nullopt);
  EXPECT_EQ(parse_number("1.234", ';'), std::nullopt);
  EXPECT_EQ(parse_number("\"1,234\""), std::nullopt);
  EXPECT_EQ(parse_number("inf"), std::nullopt);
  EXPECT_TRUE(is_missing(parse_number("N/A").value_or(0)));
}

TEST(Numbers, TimestampsKeepEveryDigit) {
  const auto parse = [](std::string_view text) { return parse_timestamp(text, ',').value_or(Timestamp()); };
  EXPECT_EQ(parse("1767225600123456789").whole, 1767225600123456789);
  EXPECT_EQ(parse("13386742234691895.25").whole, 13386742234691895);
  EXPECT_EQ(parse("13386742234691895.25").fraction, 0.25);
  EXPECT_TRUE(parse("8.1097E+14").rounded);
  EXPECT_FALSE(parse("1.3386742234691896e+16").rounded);
}

TEST(Spool, ReadsAcrossMemoryAndFile) {
  Spool spool(8);
  EXPECT_EQ(spool.append("abcdef"), 0U);
  EXPECT_EQ(spool.append("ghijkl"), 6U);
  EXPECT_EQ(spool.append("m"), 12U);
  std::string text(9, ' ');
  spool.read_at(4, text);
  EXPECT_EQ(text, "efghijklm");
}

TEST(Pipeline, KeepsOrderAndReportsTheEarliestFailure) {
  std::vector<int> consumed;
  int next = 0;
  const auto run = [&] {
    run_pipeline<int>([&](int& item) { return (item = next++) < 1000; },
                      [](int item) {
                        if (item >= 500) throw std::runtime_error(std::to_string(item));
                      },
                      [&](int item) { consumed.push_back(item); });
  };
  try {
    with_threads(4, run);
    FAIL();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "500");
  }
  EXPECT_EQ(consumed.size(), 500U);
  EXPECT_TRUE(std::ranges::is_sorted(consumed));
}

TEST(KernelNames, TheFunctionIsFoundAmongTemplatesAndScopes) {
  EXPECT_EQ(function_name("void at::(anonymous namespace)::fill<4, f(int)::{lambda()#1}>(int, float*)"),
            "fill");
  EXPECT_EQ(qualified_function_name("std::enable_if<(4 > 2), void>::type ns::gemm<half>(half const*)"),
            "ns::gemm");
  EXPECT_EQ(function_name("Cijk_Ailk_Bljk_MT128x128"), "Cijk_Ailk_Bljk_MT128x128");
}

TEST(KernelNames, ShortOnesKeepWhatDiffers) {
  const std::string common = "void gemm<" + std::string(10'000, 'T');
  const std::vector<std::string> names = {
      common + ", 64>(int)", common + ", 128>(int)", "copy(int)", "void k<int, 1>()",
      "void k<int, 2>()",    "void k<float, 1>()",   "f(int*)",   "f(int&)"};
  EXPECT_EQ(short_kernel_names(names), (std::vector<std::string>{"gemm<64>", "gemm<128>", "copy", "k<int,1>",
                                                                 "k<int,2>", "k<float>", "f #2", "f"}));
}

}  // namespace
}  // namespace ridge
