// The counter values of one dispatch. Per-channel values add up exactly to their sum, and counters that
// are made of the same parts agree on every channel.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/synthetic/gpu.h"

namespace ridge::synthetic {

struct Reading {
  enum class Kind : std::uint8_t {
    kPlain,     // SQ_WAVES
    kPerXcd,    // GRBM_COUNT: every XCD counts alike, and the value is their total
    kSum,       // TCC_HIT_sum
    kChannel,   // TCC_HIT[3]
    kIntegral,  // SQ_LEVEL_WAVES_ACCUM
  };

  std::string_view event;
  Kind kind = Kind::kPlain;
  std::uint32_t channel = 0;
  std::uint64_t value = 0;
};

// The name under which rocprofiler-sdk stores the reading on this GPU.
std::string counter_name(const Reading& reading, const Gpu& gpu);

// Values are rounded to whole counts. Events are kept by reference, so pass literals, and spell the
// fabric's as TCC_EA_ on every GPU.
class Readings {
 public:
  Readings(const Gpu& gpu, bool per_channel);

  void add(std::string_view event, double value);
  void add_per_xcd(std::string_view event, double value_on_each);
  void add_sum(std::string_view event, double value);
  void add_level(std::string_view event, double integral);
  // Spreads each part over the L2's channels, and counts `weight` for each unit of it.
  void add_channels(std::string_view event, std::initializer_list<double> parts, double weight = 1);

  void clear() { readings_.clear(); }
  [[nodiscard]] std::span<const Reading> all() const { return readings_; }

 private:
  std::uint32_t xcds_;
  // For each channel, the share of the traffic that goes to it and to those before it.
  std::vector<double> channel_ends_;
  std::vector<Reading> readings_;
};

}  // namespace ridge::synthetic
