// The part of rocpd's schema 3 that describes counter collection, under rocpd's own table and column names.
#pragma once

#include <string>
#include <string_view>

#include "bench/synthetic/database.h"

namespace ridge::synthetic {

// Each table's name ends in the GUID of the process, and a view without that ending stands in front of it.
class RocpdSchema {
 public:
  // Creates the tables and views, and fills in the metadata.
  RocpdSchema(Database& database, const std::string& guid);

  // For example, insert_into("string", "id, string").
  [[nodiscard]] Statement insert_into(std::string_view table, std::string_view columns) const;

 private:
  Database* database_;
  std::string suffix_;
};

}  // namespace ridge::synthetic
