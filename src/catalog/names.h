// What a name in a formula stands for. Checking and evaluation both ask here, so they cannot disagree.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "catalog/catalog.h"

namespace ridge {

struct Meaning {
  enum Kind : std::uint8_t { kUnknown, kMetric, kCounter, kSpec, kDuration, kLaunchFact };

  Kind kind = kUnknown;
  std::string_view unit;
  ChipSet chips = ~ChipSet{0};  // Where it can be computed.
  std::size_t fact = 0;         // Index into kLaunchFacts.
};

Meaning resolve_name(const Catalog& catalog, std::string_view name);

}  // namespace ridge
