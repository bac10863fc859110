// A new SQLite file, filled in one transaction. Every failure throws, and the file is complete once
// commit() has returned.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace ridge::synthetic {

// A prepared statement that returns no rows. It must not outlive its database.
class Statement {
 public:
  Statement(sqlite3* connection, const std::string& sql);

  // Takes an unsigned number or a text for each parameter.
  template <typename... Values>
  void run(const Values&... values) {
    int position = 0;
    (bind(++position, values), ...);
    step();
  }

 private:
  void bind(int position, std::uint64_t number);
  void bind(int position, std::string_view text);
  void step();

  sqlite3* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
 public:
  // Replaces any file at `path`.
  explicit Database(const std::filesystem::path& path);

  void execute(const std::string& sql);
  [[nodiscard]] Statement prepare(const std::string& sql) { return {connection_.get(), sql}; }
  void commit() { execute("COMMIT"); }

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace ridge::synthetic
