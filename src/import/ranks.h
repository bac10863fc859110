// What the names of files and folders say about ranks. Captures rarely record whether two processes belong to
// one job, so names are the evidence.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/input_file.h"
#include "model/capture.h"

namespace ridge {

// The first names in which two paths differ.
std::pair<std::string, std::string> fork_of(const std::filesystem::path& first,
                                            const std::filesystem::path& second);

// "3", "rank_3", "node-a", "nid001234".
bool names_rank_or_node(const std::string& name);
// "frontier0123" and "frontier0124" may be hosts or process ids; "run1" and "run2" are not.
bool differ_only_by_number(const std::string& a, const std::string& b);
// The 3 of "out/rank_3/host/file".
std::optional<std::uint64_t> rank_in_path(const std::filesystem::path& path);

// A rank for each process, from its path if all name one, otherwise from their order. Adds notes on what it
// did.
std::vector<std::uint64_t> number_ranks(std::span<const std::string> paths, Notes& notes);

// Throws UsageError.
[[noreturn]] void refuse_separate_runs(const std::filesystem::path& first,
                                       const std::filesystem::path& second, std::string_view evidence);

}  // namespace ridge
