// Numbers distinct plain structs from 0 in order of first sight. They are compared by their bytes, so that
// missing values equal each other; the struct must have no padding.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ridge {

template <typename Value>
  requires std::is_trivially_copyable_v<Value>
class Interner {
 public:
  std::uint32_t intern(const Value& value) {
    const auto [entry, added] = ids_.try_emplace(value, static_cast<std::uint32_t>(values_.size()));
    if (added) values_.push_back(value);
    return entry->second;
  }

  const std::vector<Value>& values() const { return values_; }

 private:
  static std::string_view bytes(const Value& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
  }

  struct Hash {
    std::size_t operator()(const Value& value) const { return std::hash<std::string_view>()(bytes(value)); }
  };
  struct Equal {
    bool operator()(const Value& a, const Value& b) const { return bytes(a) == bytes(b); }
  };

  boost::unordered_flat_map<Value, std::uint32_t, Hash, Equal> ids_;
  std::vector<Value> values_;
};

}  // namespace ridge
