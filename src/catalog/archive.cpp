#include "catalog/archive.h"

#include <boost/pfr/core.hpp>
#include <cstring>
#include <type_traits>
#include <utility>

namespace ridge {
namespace {

class Writer {
 public:
  template <typename Value>
  void put(const Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.size(); }) {
      put(static_cast<std::uint32_t>(value.size()));
      for (const auto& item : value) put(item);
    } else if constexpr (requires { value.second; }) {
      put(value.first);
      put(value.second);
    } else {
      boost::pfr::for_each_field(value, [this](const auto& field) { this->put(field); });
    }
  }

  std::string bytes;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : next_(bytes.begin()) {}

  template <typename Value>
  void get(Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      std::memcpy(&value, take(sizeof value), sizeof value);
    } else {
      boost::pfr::for_each_field(value, [this](auto& field) { this->get(field); });
    }
  }

  void get(std::string& text) {
    const std::uint32_t size = get_size();
    text.assign(take(size), size);
  }

  template <typename Item>
  void get(std::vector<Item>& items) {
    items.resize(get_size());
    for (Item& item : items) get(item);
  }

  template <typename Value>
  void get(ByName<Value>& map) {
    for (std::uint32_t left = get_size(); left != 0; --left) {
      std::string name;
      get(name);
      get(map.emplace_hint(map.end(), std::move(name), Value())->second);
    }
  }

 private:
  std::uint32_t get_size() {
    std::uint32_t size = 0;
    get(size);
    return size;
  }

  const char* take(std::size_t size) { return std::exchange(next_, next_ + size); }

  const char* next_;
};

}  // namespace

std::string archive_catalog(const Catalog& catalog) {
  Writer writer;
  writer.put(catalog);
  return std::move(writer.bytes);
}

Catalog restore_catalog(std::string_view archive) {
  Catalog catalog;
  Reader(archive).get(catalog);
  return catalog;
}

}  // namespace ridge
