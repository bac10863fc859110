// Variation without a random number generator: a pure function of its key, the same on every machine.
#pragma once

#include <cstdint>

namespace ridge::synthetic {

// SplitMix64. Neighbouring keys give unrelated results.
constexpr std::uint64_t scramble(std::uint64_t key) {
  key += 0x9e3779b97f4a7c15;
  key = (key ^ (key >> 30U)) * 0xbf58476d1ce4e5b9;
  key = (key ^ (key >> 27U)) * 0x94d049bb133111eb;
  return key ^ (key >> 31U);
}

// A factor between 1 - spread and 1 + spread.
constexpr double jitter(std::uint64_t key, double spread) {
  const double offset = (static_cast<double>(scramble(key) % 2001) / 1000) - 1;
  return 1 + (spread * offset);
}

}  // namespace ridge::synthetic
