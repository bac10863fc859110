#include "base/database.h"

#include <sqlite3.h>

#include <array>
#include <utility>

#include "base/byte_stream.h"
#include "base/error.h"
#include "base/missing.h"
#include "base/text.h"

namespace ridge {
namespace {

[[noreturn]] void fail(const std::string& file_name, sqlite3* connection) {
  throw InputError("{}: {}; if it was cut short, copy it again", file_name, sqlite3_errmsg(connection));
}

std::string uri_of(const std::filesystem::path& path) {
  std::string uri = "file:";
  for (const char c : std::filesystem::absolute(path).string()) {
    uri += is_word_char(c) ? std::string(1, c) : fmt::format("%{:02x}", static_cast<unsigned char>(c));
  }
  // "immutable" takes no locks and makes no files, but would miss rows that are still in a write-ahead log.
  std::error_code ignored;
  return uri + (std::filesystem::exists(path.string() + "-wal", ignored) ? "?mode=ro" : "?immutable=1");
}

// SQLite follows links itself and so cannot open a file that has no name. This one has a name until it is
// open.
class NamedCopy {
 public:
  explicit NamedCopy(ByteStream& stream) {
    File file = File::temporary(&path_);
    std::string buffer(std::size_t{1} << 18, '\0');
    try {
      while (const std::size_t count = stream.read(buffer)) file.write({buffer.data(), count});
    } catch (const Error&) {
      std::filesystem::remove(path_);
      throw;
    }
  }
  NamedCopy(const NamedCopy&) = delete;
  NamedCopy& operator=(const NamedCopy&) = delete;
  ~NamedCopy() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace

Query::Query(sqlite3_stmt* statement, std::string file_name)
    : statement_(statement, sqlite3_finalize), file_name_(std::move(file_name)) {}

bool Query::next() {
  const int result = sqlite3_step(statement_.get());
  if (result != SQLITE_ROW && result != SQLITE_DONE) fail(file_name_, sqlite3_db_handle(statement_.get()));
  return result == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Query::number(int column) const {
  sqlite3_value* const value = sqlite3_column_value(statement_.get(), column);
  const int type = sqlite3_value_numeric_type(value);
  const double number =
      type == SQLITE_INTEGER || type == SQLITE_FLOAT ? sqlite3_value_double(value) : kMissing;
  return std::isfinite(number) ? number : kMissing;
}

std::string_view Query::text(int column) const {
  const auto* const text = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return text != nullptr ? text : "";
}

bool Database::is_database(const InputFile& file) {
  std::array<char, 16> magic{};
  return std::string_view(magic.data(), open_bytes(file)->read(magic)).starts_with("SQLite format 3");
}

Database::Database(const InputFile& file) : file_name_(file.name()), connection_(nullptr, sqlite3_close) {
  std::optional<NamedCopy> copy;
  if (const auto stream = open_bytes(file); !stream->is_verbatim() || file.copy) copy.emplace(*stream);

  const std::filesystem::path& path = copy ? copy->path() : file.path;
  const std::uint64_t size = std::filesystem::file_size(path);

  sqlite3* connection = nullptr;
  const int result = sqlite3_open_v2(uri_of(path).c_str(), &connection,
                                     SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  if (result != SQLITE_OK || sqlite3_exec(connection, "SELECT count(*) FROM sqlite_master", nullptr, nullptr,
                                          nullptr) != SQLITE_OK) {
    fail(file_name_, connection);
  }
  // SQLite would read zeros for the rest of a page that is cut.
  auto pages = try_query("SELECT page_size FROM pragma_page_size");
  if (pages && pages->next() && size % static_cast<std::uint64_t>(pages->integer(0)) != 0) {
    throw InputError("{}: the database is cut short; copy it again", file_name_);
  }
}

std::optional<Query> Database::try_query(const std::string& sql) const {
  sqlite3_stmt* statement = nullptr;
  const int result = sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr);
  if (result == SQLITE_ERROR) return std::nullopt;
  if (result != SQLITE_OK) fail(file_name_, connection_.get());
  return Query(statement, file_name_);
}

}  // namespace ridge
