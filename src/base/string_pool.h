// Numbers distinct strings from 0 in order of first sight. Views into the pool live as long as it does.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace ridge {

template <typename Value>
using StringViewMap = boost::unordered_flat_map<std::string_view, Value, std::hash<std::string_view>>;

class StringPool {
 public:
  StringPool() = default;
  StringPool(StringPool&&) noexcept = default;
  StringPool& operator=(StringPool&&) noexcept = default;

  std::uint32_t intern(std::string_view text) {
    if (const auto id = find(text)) return *id;
    const std::uint32_t id = size();
    ids_.emplace(strings_.emplace_back(text), id);
    return id;
  }

  std::optional<std::uint32_t> find(std::string_view text) const {
    const auto found = ids_.find(text);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

  const std::string& operator[](std::uint32_t id) const { return strings_[id]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(strings_.size()); }
  auto begin() const { return strings_.begin(); }
  auto end() const { return strings_.end(); }

 private:
  std::deque<std::string> strings_;
  StringViewMap<std::uint32_t> ids_;
};

}  // namespace ridge
