// The build step that checks the metric files and turns them into builtin_catalogs().
//   ridge-catalog OUTPUT.cpp METRICS_FOLDER
// Each folder inside is a vendor. The files beside those folders belong to all vendors.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <string>
#include <vector>

#include "base/byte_stream.h"
#include "base/file.h"
#include "catalog/archive.h"
#include "catalog/catalog_file.h"
#include "catalog/faults.h"
#include "catalog/known_names.h"

namespace ridge {
namespace {

namespace fs = std::filesystem;

// Folders have no extension.
std::vector<std::string> list(const fs::path& folder, std::string_view extension) {
  std::vector<std::string> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == extension) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

std::string as_string_view(std::string_view bytes) {
  std::string literal;
  for (const char byte : bytes) literal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  return fmt::format("{{\"{}\", {}}}", literal, bytes.size());
}

// Returns the vendor's entry in the source, and prints its faults.
std::string compile_vendor(const fs::path& folder, std::vector<std::string> files, bool& sound) {
  Catalog catalog;
  catalog.vendor = folder.filename();
  std::ranges::move(list(folder, ".toml"), std::back_inserter(files));
  load_metric_files(catalog, files);

  std::string names;
  for (const std::string& file : list(folder, ".txt"))
    names += "@suffixes\n@chips\n" + read_whole_text({.path = file}, std::size_t{16} << 20);
  const KnownNames known(catalog, names);
  for (auto& [name, counter] : catalog.counters) {
    if (counter.is_listed) counter.chips &= known.chips_with(name);
  }
  for (const std::string& fault : find_faults(catalog)) {
    fmt::print(stderr, "{}\n", fault);
    sound = false;
  }

  // Paths of the build machine have no place in the program.
  for (auto& [key, metric] : catalog.metrics) metric.file.clear();
  for (auto& [name, check] : catalog.checks) check.file.clear();
  for (TableDefinition& table : catalog.tables) table.file.clear();
  return fmt::format("{{{}, {}, {}}},\n", as_string_view(catalog.vendor),
                     as_string_view(archive_catalog(catalog)), as_string_view(names));
}

int compile(const fs::path& output, const fs::path& metrics) {
  bool sound = true;
  std::string entries;
  for (const std::string& folder : list(metrics, ""))
    entries += compile_vendor(folder, list(metrics, ".toml"), sound);
  if (!sound) return 1;
  File::create(output).write(fmt::format(
      "#include \"catalog/builtin.h\"\n"
      "static constexpr ridge::BuiltinCatalog kCatalogs[] = {{\n{}}};\n"
      "std::span<const ridge::BuiltinCatalog> ridge::builtin_catalogs() {{ return kCatalogs; }}\n",
      entries));
  return 0;
}

}  // namespace
}  // namespace ridge

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: ridge-catalog OUTPUT.cpp METRICS_FOLDER\n", stderr);
    return 2;
  }
  try {
    return ridge::compile(argv[1], argv[2]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
