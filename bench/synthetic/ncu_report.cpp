#include <algorithm>
#include <protozero/pbf_writer.hpp>

#include "bench/synthetic/jitter.h"
#include "bench/synthetic/ncu_writers.h"

namespace ridge::synthetic {
namespace {

using protozero::pbf_writer;

constexpr std::uint64_t kThread = 4711;

template <typename Fill>
std::string message(const Fill& fill) {
  std::string bytes;
  pbf_writer fields(bytes);
  fill(fields);
  return bytes;
}

std::string with_length(const std::string& bytes) {
  std::string framed;
  for (unsigned shift = 0; shift < 32; shift += 8) framed += static_cast<char>(bytes.size() >> shift);
  return framed + bytes;
}

void add_value(pbf_writer& parent, std::uint32_t field, const NcuValue& value) {
  if (std::holds_alternative<std::monostate>(value)) return;
  pbf_writer fields(parent, field);
  if (const auto* const text = std::get_if<std::string>(&value)) fields.add_string(1, *text);
  if (const auto* const real = std::get_if<double>(&value)) fields.add_double(3, *real);
  if (const auto* const whole = std::get_if<std::uint64_t>(&value)) fields.add_uint64(5, *whole);
}

void add_sizes(pbf_writer& parent, std::uint32_t field, std::uint64_t x) {
  pbf_writer sizes(parent, field);
  sizes.add_uint64(1, x);
  sizes.add_uint64(2, 1);
  sizes.add_uint64(3, 1);
}

void add_domain(pbf_writer& parent, std::uint32_t field, std::span<const std::string> ranges,
                std::uint32_t name_field) {
  pbf_writer domain(parent, field);
  domain.add_uint64(1, 0);
  for (const std::string& name : ranges) pbf_writer(domain, 3).add_string(name_field, name);
}

void add_nvtx(pbf_writer& result, const NcuKernel& kernel) {
  pbf_writer state(result, 21);
  {
    pbf_writer stacks(state, 2);
    stacks.add_uint64(1, kThread);
    add_domain(stacks, 2, kernel.pushed_ranges, 1);
  }
  add_domain(state, 3, kernel.started_ranges, 2);
}

// Words from a small stock, so that it compresses about as text does.
std::string filler(std::size_t size) {
  std::string text;
  for (std::uint64_t word = 0; text.size() < size; ++word)
    text += "layout_" + std::to_string(scramble(word) % 512);
  text.resize(size);
  return text;
}

}  // namespace

std::string NcuReport::start() {
  return std::string("NVR\0", 4) + with_length(message([](pbf_writer& header) { header.add_uint32(1, 7); }));
}

std::uint32_t NcuReport::name_index(const std::string& name) {
  // Kernels mostly repeat one order of names.
  if (next_name_ >= names_.size() || names_[next_name_] != name) {
    next_name_ = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
    if (next_name_ == names_.size()) names_.push_back(name);
  }
  return static_cast<std::uint32_t>(next_name_++);
}

std::string NcuReport::result(const NcuKernel& kernel) {
  return message([&](pbf_writer& result) {
    result.add_uint64(1, kThread);
    result.add_string(kernel.name.starts_with("_Z") ? 5 : 7, kernel.name);
    add_sizes(result, 10, kernel.blocks);
    add_sizes(result, 11, kernel.block_size);
    for (const NcuMetric& metric : kernel.metrics) {
      pbf_writer fields(result, 13);
      fields.add_uint32(1, name_index(metric.name));
      add_value(fields, 2, metric.total);
      for (const auto& [id, value] : metric.instances) {
        pbf_writer instance(fields, 3);
        add_value(instance, 1, id);
        add_value(instance, 2, value);
      }
    }
    result.add_string(17, filler(kernel.layout_bytes));
    add_nvtx(result, kernel);
    // As a later release might add them.
    result.add_double(90, 1);
    result.add_float(91, 1);
  });
}

std::string NcuReport::block(std::span<const NcuKernel> kernels, bool with_names) {
  std::string payload = with_length("a source");
  for (const NcuKernel& kernel : kernels) payload += with_length(result(kernel));
  const std::string header = message([&](pbf_writer& fields) {
    fields.add_uint32(1, 1);
    fields.add_uint64(2, kernels.size());
    if (with_names) {
      pbf_writer table(fields, 4);
      for (; names_written_ < names_.size(); ++names_written_) table.add_string(1, names_[names_written_]);
    }
    fields.add_uint64(5, payload.size());
    pbf_writer(fields, 6).add_string(2, std::string(kPrivateText));
    fields.add_uint32(90, 1);
  });
  return with_length(header) + payload;
}

std::string NcuReport::range_block() {
  const std::string payload = with_length("a range");
  const std::string header = message([&](pbf_writer& fields) {
    fields.add_uint64(5, payload.size());
    fields.add_uint32(7, 1);
  });
  return with_length(header) + payload;
}

}  // namespace ridge::synthetic
