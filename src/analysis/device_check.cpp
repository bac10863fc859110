#include "analysis/device_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <set>
#include <tuple>

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

namespace ridge {
namespace {

constexpr std::string_view kFromUser = "--specs-correction";
constexpr std::string_view kFromTable = "the chip table";

double lookup(const ByName<double>& specs, std::string_view name) {
  const auto found = specs.find(name);
  return found == specs.end() ? kMissing : found->second;
}

double cus_per_xcd(const GpuModel& model) {
  return lookup(model.specs, "cu_per_gpu") / lookup(model.specs, "num_xcd");
}

// A partition has a whole number of XCDs.
bool fits(const GpuModel& model, double cus) {
  return is_missing(cus) ||
         (cus <= lookup(model.specs, "cu_per_gpu") && std::fmod(cus, cus_per_xcd(model)) == 0);
}

// Recorded names are the weakest evidence: an MI325X may call itself "MI300", and an MI250X "MI210".
const GpuModel* identify(const Catalog& catalog, ChipIndex chip, const Device& device,
                         std::string_view chosen) {
  const auto evidence = [&](const GpuModel& model) {
    const auto same = [&](std::string_view name) { return lookup(model.specs, name) == device.spec(name); };
    return std::tuple(equals_ignoring_case(model.name, chosen),
                      std::ranges::count(model.pci_ids, device.spec(kPciIdSpec)) != 0, same("cu_per_gpu"),
                      same("max_mclk"), same("max_sclk"),
                      to_upper(device.model).find(model.name) != std::string::npos);
  };
  const GpuModel* best = nullptr;
  for (const GpuModel& model : catalog.models) {
    const bool possible = fits(model, device.spec("cu_per_gpu")) || equals_ignoring_case(model.name, chosen);
    if (contains(model.chips, chip) && possible && (best == nullptr || evidence(model) > evidence(*best)))
      best = &model;
  }
  // With nothing to go by, any model would be a guess.
  const bool blind = best != nullptr && evidence(*best) == decltype(evidence(*best))() &&
                     is_missing(device.spec("cu_per_gpu"));
  return blind ? nullptr : best;
}

// Active cycles arrive summed over XCDs, so in a long kernel they come at about XCDs x GHz a nanosecond.
double measure_cycles_per_ns(const Capture& capture, std::vector<DispatchIndex> dispatches) {
  constexpr double kLongEnoughNs = 100e3;
  constexpr std::size_t kSamples = 15;
  const auto cycles = std::ranges::find(capture.counters, "GRBM_GUI_ACTIVE", &Counter::name);
  std::erase_if(dispatches,
                [&](DispatchIndex i) { return !(capture.dispatches[i].duration_ns >= kLongEnoughNs); });
  if (cycles == capture.counters.end() || dispatches.empty()) return kMissing;
  dispatches.resize(std::min(dispatches.size(), kSamples));

  ColumnBatch batch;
  batch.reset(1, dispatches.size());
  const CounterColumn wanted{static_cast<std::uint32_t>(cycles - capture.counters.begin()), 0};
  capture.counter_source({&wanted, 1})(dispatches, batch);
  std::vector<double> rates;
  for (std::size_t row = 0; row < dispatches.size(); ++row) {
    if (batch.at(0, row) > 0)
      rates.push_back(batch.at(0, row) / capture.dispatches[dispatches[row]].duration_ns);
  }
  return quantile(rates, 0.5);
}

class Settler {
 public:
  Settler(const Capture& capture, std::uint32_t device_index, Device& device, const Chip& chip,
          const GpuModel* model)
      : capture_(capture), device_index_(device_index), device_(device), chip_(chip), model_(model) {}

  void run(Notes& notes) {
    if (model_ != nullptr) {
      fill("cu_per_gpu");
      // Parts are binned and clocks are capped, so only a figure that the model cannot reach is replaced.
      settle_clock("max_sclk", 1.25);
      settle_clock("max_mclk", 1.1);
    }
    const double found_xcds = settle_xcds();
    for (const auto& [name, each] : chip_.specs_per_xcd) {
      if (device_.spec(name) != each * found_xcds) set(name, each * device_.spec("num_xcd"));
    }
    for (const auto& [name, value] : chip_.specs) {
      const double partitions = name == "num_hbm_channels" ? device_.spec(kMemoryPartitionsSpec) : kMissing;
      set(name, is_missing(partitions) ? value : value / partitions);
    }
    // Two neighbouring CUs of a shader engine share these caches.
    const double engines = device_.spec("se_per_gpu");
    set("sqc_per_gpu", engines * std::ceil(device_.spec("cu_per_gpu") / engines / 2));

    const std::string gpu = model_ != nullptr ? model_->name : chip_.name;
    if (!corrected_.empty()) {
      notes.push_back(
          fmt::format("corrected the recorded specifications of the {}: {} (--specs-correction overrides)",
                      gpu, fmt::join(corrected_, "; ")));
    }
    if (!filled_.empty()) {
      notes.push_back(
          fmt::format("not recorded, so taken from the chip table's {}: {} (--specs-correction overrides)",
                      gpu, list_some(filled_, filled_.size())));
    }
  }

 private:
  void set(std::string_view name, double value, std::string_view why = "",
           std::string_view origin = kFromTable) {
    Spec& spec = device_.specs[std::string(name)];
    if (spec.origin == kFromUser || is_missing(value) || spec.value == value) return;
    if (is_missing(spec.value)) {
      spec = {value, std::string(origin)};
      return;
    }
    corrected_.push_back(fmt::format("{} is {}, not {}{}", name, value, spec.value, why));
    spec = {value, fmt::format("{}; {} says {}", origin, spec.origin, spec.value)};
  }

  void fill(std::string_view name) {
    if (!is_missing(device_.spec(name))) return;
    set(name, lookup(model_->specs, name));
    filled_.push_back(fmt::format("{} {}", name, device_.spec(name)));
  }

  void settle_clock(std::string_view name, double headroom) {
    fill(name);
    if (const double usual = lookup(model_->specs, name); device_.spec(name) > usual * headroom)
      set(name, usual);
  }

  // Returns the number that the evidence gives, even where the user sets another.
  double settle_xcds() {
    const double cus = device_.spec("cu_per_gpu");
    const bool by_model = model_ != nullptr && fits(*model_, cus);
    double expected = by_model ? cus / cus_per_xcd(*model_)
                               : device_.spec("se_per_gpu") / lookup(chip_.specs_per_xcd, "se_per_gpu");
    if (expected != std::floor(expected)) expected = kMissing;
    const double recorded = device_.spec("num_xcd");
    if (expected == recorded) return expected;

    std::vector<DispatchIndex> dispatches;
    for (DispatchIndex i = 0; i < capture_.dispatches.size(); ++i) {
      if (capture_.launch_of(i).device == device_index_) dispatches.push_back(i);
    }
    const double cycles_per_ns = measure_cycles_per_ns(capture_, std::move(dispatches));
    const double counted = cycles_per_ns / (device_.spec("max_sclk") / 1e3);
    const auto distance = [&](double xcds) { return std::abs(std::log(counted / xcds)); };
    if (distance(recorded) < distance(expected)) return recorded;

    const std::string evidence = fmt::format("long kernels count {:.1f} cycles a nanosecond", cycles_per_ns);
    if (is_missing(expected)) {
      // GPUs run below their peak clock, but not at half of it.
      if (!(distance(recorded) < std::numbers::ln2))
        set("num_xcd", std::ceil(counted * 0.95), fmt::format(" ({})", evidence), "the counters");
      return device_.spec("num_xcd");
    }
    const std::string size =
        by_model ? fmt::format("{} CUs at {} each", cus, cus_per_xcd(*model_)) : "by its shader engines";
    set("num_xcd", expected,
        is_missing(counted) ? fmt::format(" ({})", size) : fmt::format(" ({}; {})", size, evidence));
    return expected;
  }

  const Capture& capture_;
  std::uint32_t device_index_;
  Device& device_;
  const Chip& chip_;
  const GpuModel* model_;
  std::vector<std::string> corrected_;
  std::vector<std::string> filled_;
};

Device settle_one(const Catalog& catalog, const Capture& capture, std::uint32_t index,
                  const Device& corrections, Notes& notes) {
  Device device = capture.devices[index];
  if (!corrections.chip.empty()) device.chip = corrections.chip;
  for (const auto& [name, spec] : corrections.specs) device.specs[name] = spec;
  const std::optional<ChipIndex> chip = catalog.find_chip(device.chip);
  if (!chip) return device;
  device.chip = catalog.chips[*chip].name;
  // Only chips that are built from XCDs have figures to hold the capture against.
  if (catalog.chips[*chip].specs_per_xcd.empty()) return device;

  // By what was recorded: a corrected clock or CU count does not make it another model.
  const GpuModel* model = identify(catalog, *chip, capture.devices[index], corrections.model);
  if (model == nullptr) model = identify(catalog, *chip, device, corrections.model);
  if (model != nullptr) device.model = model->name;
  Settler(capture, index, device, catalog.chips[*chip], model).run(notes);
  std::erase_if(device.specs, [&](const auto& entry) {
    return catalog.find_spec(entry.first) == nullptr || is_missing(entry.second.value);
  });
  return device;
}

void choose_model(const Catalog& catalog, std::string_view name, Device& corrections) {
  std::vector<std::string> names;
  for (const GpuModel& model : catalog.models) {
    names.push_back(model.name);
    if (!equals_ignoring_case(model.name, name)) continue;
    corrections.model = model.name;
    if (corrections.chip.empty())
      corrections.chip = catalog.chips[static_cast<ChipIndex>(std::bit_width(model.chips)) - 1].name;
    return;
  }
  // Where captures hold their own peaks there is no table of models, and a model only names its chip.
  if (names.empty()) {
    corrections.chip = catalog.chips[require_chip(catalog, name)].name;
    return;
  }
  throw UsageError("--specs-correction: unknown gpu_model {}; there are {}", quoted_excerpt(name),
                   list_some(names, names.size()));
}

std::string describe(const Device& device) {
  return device.chip.empty() ? "an unnamed one" : std::string(trim(device.chip + ' ' + device.model));
}

bool is_plausible(const SpecDefinition& spec, double value) {
  return value >= (spec.unit == "MHz" ? 100 : 1) && value <= (spec.unit == "B" ? 1e12 : 1e6) &&
         value == std::floor(value);
}

}  // namespace

Device parse_spec_corrections(const Catalog& catalog, std::span<const std::string> texts) {
  Device corrections;
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ",")) {
      const std::vector<std::string_view> parts = split(item, ":=");
      if (parts.size() != 2)
        throw UsageError("--specs-correction {}: expected NAME:VALUE, such as num_xcd:8",
                         quoted_excerpt(item));
      const std::string name = to_lower(parts[0]);
      if (name == "gpu_model") {
        choose_model(catalog, parts[1], corrections);
      } else if (name == "gpu_arch") {
        corrections.chip = catalog.chips[require_chip(catalog, parts[1])].name;
      } else if (catalog.find_spec(name) == nullptr) {
        std::vector<std::string> names = {"gpu_model", "gpu_arch"};
        for (const SpecDefinition& spec : catalog.specs) names.push_back(spec.name);
        throw UsageError("--specs-correction: unknown name {}; there are {}", quoted_excerpt(name),
                         list_some(names, names.size()));
      } else if (const double value = parse_number(parts[1]).value_or(kMissing);
                 is_plausible(*catalog.find_spec(name), value)) {
        corrections.specs[name] = {value, std::string(kFromUser)};
      } else {
        throw UsageError("--specs-correction {}: expected a whole number above 0; clocks are in MHz",
                         quoted_excerpt(item));
      }
    }
  }
  return corrections;
}

std::string how_to_name_gpu(const Catalog& catalog) {
  return fmt::format("--specs-correction gpu_model:{}", catalog.models.empty() ? "H100" : "MI250X");
}

Device settle_device(const Catalog& catalog, const Capture& capture, std::span<const Hotspot> hotspots,
                     const Device& corrections, Notes& notes) {
  std::set<std::uint32_t> used;
  for (const Hotspot& hotspot : hotspots) {
    for (const DispatchIndex dispatch : hotspot.dispatches) used.insert(capture.launch_of(dispatch).device);
  }
  Device device = settle_one(catalog, capture, *used.begin(), corrections, notes);
  for (auto index = std::next(used.begin()); index != used.end(); ++index) {
    Notes repeated;
    const Device other = settle_one(catalog, capture, *index, corrections, repeated);
    if (other.chip != device.chip || other.specs != device.specs) {
      throw UsageError(
          "the dispatches ran on GPUs with different specifications ({} and {}); choose one kind with "
          "--gpu-id or --rank",
          describe(device), describe(other));
    }
  }
  return device;
}

}  // namespace ridge
