#include "bench/synthetic/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <stdexcept>

namespace ridge::synthetic {
namespace {

void check(sqlite3* connection, int status) {
  if (status != SQLITE_OK && status != SQLITE_DONE) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", sqlite3_db_filename(connection, "main"),
                                         sqlite3_errmsg(connection)));
  }
}

}  // namespace

Statement::Statement(sqlite3* connection, const std::string& sql)
    : connection_(connection), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* statement = nullptr;
  check(connection_, sqlite3_prepare_v2(connection_, sql.c_str(), -1, &statement, nullptr));
  statement_.reset(statement);
}

void Statement::bind(int position, std::uint64_t number) {
  check(connection_, sqlite3_bind_int64(statement_.get(), position, static_cast<sqlite3_int64>(number)));
}

void Statement::bind(int position, std::string_view text) {
  // No copy is needed: run() steps while its arguments are alive.
  check(connection_, sqlite3_bind_text(statement_.get(), position, text.data(), static_cast<int>(text.size()),
                                       SQLITE_STATIC));
}

void Statement::step() {
  check(connection_, sqlite3_step(statement_.get()));
  check(connection_, sqlite3_reset(statement_.get()));
}

Database::Database(const std::filesystem::path& path) : connection_(nullptr, sqlite3_close) {
  std::filesystem::remove(path);
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(
      path.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  if (status != SQLITE_OK) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), sqlite3_errstr(status)));
  }
  // The file can always be generated again, so durability would be wasted.
  execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
}

void Database::execute(const std::string& sql) {
  check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

}  // namespace ridge::synthetic
