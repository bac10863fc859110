// The build step that checks the metric files and turns them into builtin_catalog().
//   ridge-catalog OUTPUT.cpp FILE.toml...

#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include "base/file.h"
#include "catalog/archive.h"
#include "catalog/catalog_file.h"
#include "catalog/faults.h"

namespace ridge {
namespace {

std::string as_source(Catalog catalog) {
  // Paths of the build machine have no place in the program.
  for (auto& [key, metric] : catalog.metrics) metric.file.clear();
  for (auto& [name, check] : catalog.checks) check.file.clear();
  for (TableDefinition& table : catalog.tables) table.file.clear();

  const std::string archive = archive_catalog(catalog);
  std::string literal;
  for (const char byte : archive) literal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  return fmt::format(
      "#include \"catalog/archive.h\"\n"
      "ridge::Catalog ridge::builtin_catalog() {{ return restore_catalog({{\"{}\", {}}}); }}\n",
      literal, archive.size());
}

int compile(std::span<const std::string> arguments) {
  Catalog catalog;
  load_metric_files(catalog, arguments.subspan(1));
  const std::vector<std::string> faults = find_faults(catalog);
  for (const std::string& fault : faults) fmt::print(stderr, "{}\n", fault);
  if (!faults.empty()) return 1;
  File::create(arguments.front()).write(as_source(std::move(catalog)));
  return 0;
}

}  // namespace
}  // namespace ridge

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("usage: ridge-catalog OUTPUT.cpp FILE.toml...\n", stderr);
    return 2;
  }
  try {
    return ridge::compile(std::vector<std::string>(argv + 1, argv + argc));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
