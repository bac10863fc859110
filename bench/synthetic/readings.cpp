#include "bench/synthetic/readings.h"

#include <fmt/core.h>

#include <cmath>

#include "bench/synthetic/jitter.h"

namespace ridge::synthetic {
namespace {

using Kind = Reading::Kind;

std::uint64_t whole(double value) {
  return static_cast<std::uint64_t>(std::llround(value));
}

// Addresses never hash perfectly evenly onto channels.
std::vector<double> uneven_channel_ends(std::uint32_t channels) {
  std::vector<double> ends;
  double total = 0;
  for (std::uint32_t channel = 0; channel < channels; ++channel) {
    total += jitter(channel, 0.01);
    ends.push_back(total);
  }
  for (double& end : ends) {
    end /= total;
  }
  return ends;
}

std::uint64_t share_of(std::initializer_list<double> parts, double share) {
  std::uint64_t total = 0;
  for (const double part : parts) {
    total += whole(part * share);
  }
  return total;
}

}  // namespace

std::string counter_name(const Reading& reading, const Gpu& gpu) {
  constexpr std::string_view kFabric = "TCC_EA_";
  std::string name(reading.event);
  if (name.starts_with(kFabric)) {
    name.replace(0, kFabric.size(), gpu.fabric_prefix);
  }
  switch (reading.kind) {
    case Kind::kSum:
      return name + "_sum";
    case Kind::kChannel:
      return fmt::format("{}[{}]", name, reading.channel);
    case Kind::kIntegral:
      return name + "_ACCUM";
    case Kind::kPlain:
    case Kind::kPerXcd:
      break;
  }
  return name;
}

Readings::Readings(const Gpu& gpu, bool per_channel)
    : xcds_(gpu.xcds), channel_ends_(uneven_channel_ends(per_channel ? gpu.l2_channels : 0)) {}

void Readings::add(std::string_view event, double value) {
  readings_.push_back({.event = event, .value = whole(value)});
}

void Readings::add_per_xcd(std::string_view event, double value_on_each) {
  readings_.push_back({.event = event, .kind = Kind::kPerXcd, .value = whole(value_on_each) * xcds_});
}

void Readings::add_sum(std::string_view event, double value) {
  readings_.push_back({.event = event, .kind = Kind::kSum, .value = whole(value)});
}

void Readings::add_level(std::string_view event, double integral) {
  // The level itself is read after the kernel has ended, when nothing is in flight.
  add(event, 0);
  readings_.push_back({.event = event, .kind = Kind::kIntegral, .value = whole(integral)});
}

void Readings::add_channels(std::string_view event, std::initializer_list<double> parts, double weight) {
  const std::uint64_t each = whole(weight);
  readings_.push_back({.event = event, .kind = Kind::kSum, .value = share_of(parts, 1) * each});
  // Differences of rounded running totals lose nothing to rounding.
  std::uint64_t before = 0;
  for (std::uint32_t channel = 0; channel < channel_ends_.size(); ++channel) {
    const std::uint64_t through = share_of(parts, channel_ends_[channel]);
    readings_.push_back(
        {.event = event, .kind = Kind::kChannel, .channel = channel, .value = (through - before) * each});
    before = through;
  }
}

}  // namespace ridge::synthetic
