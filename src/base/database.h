// A SQLite file that a profiler wrote, opened so that nothing is written to it or beside it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/input_file.h"

struct sqlite3;
struct sqlite3_stmt;

namespace ridge {

class Query {
 public:
  // Moves to the next row, or returns false. Throws InputError if the file is damaged.
  bool next();

  std::int64_t integer(int column) const;
  double number(int column) const;  // kMissing for NULL.
  std::string_view text(int column) const;

 private:
  friend class Database;
  Query(sqlite3_stmt* statement, std::string file_name);

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
  std::string file_name_;
};

class Database {
 public:
  static bool is_database(const InputFile& file);

  explicit Database(const InputFile& file);

  // Nothing if the database lacks a table or column that the query names.
  std::optional<Query> try_query(const std::string& sql) const;

 private:
  std::string file_name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace ridge
