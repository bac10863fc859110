// The only file that includes CLI11, which is slow to compile.
#include "cli/arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"

namespace ridge::cli {
namespace {

constexpr std::array<std::string_view, 4> kFormatNames = {"text", "json", "csv", "markdown"};

std::string list_choices(std::span<const std::string_view> names) {
  return fmt::format("{}", fmt::join(names, "|"));
}

Format format_for(std::string_view file) {
  if (file.ends_with(".json")) return Format::kJson;
  if (file.ends_with(".csv")) return Format::kCsv;
  return file.ends_with(".md") ? Format::kMarkdown : Format::kText;
}

// Sets an enumeration from the names of its values, in their order.
template <typename Enum, std::size_t kCount>
CLI::Option* add_choice(CLI::App& app, const std::string& flags, Enum& target,
                        const std::array<std::string_view, kCount>& names, const std::string& help) {
  return app
      .add_option_function<std::string>(
          flags,
          [&target, &names](const std::string& name) {
            target = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
          },
          help)
      ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())).description(""))
      ->type_name(list_choices(names));
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "ridge " RIDGE_VERSION);
    app_.get_formatter()->column_width(32);
    app_.footer(
        "Example:\n  ridge analyze workloads/app/MI300X -k 0 -b sol\n\nEvery command has its own --help.\n");
    add_analyze();
    add_stats();
    add_counters();
    add_metrics();
  }

  std::optional<Arguments> parse(int argc, const char* const* argv) {
    try {
      if (argc == 1) throw CLI::CallForHelp();
      if (argv[1][0] != '-' &&
          app_.get_subcommands([&](CLI::App* it) { return it->check_name(argv[1]); }).empty()) {
        throw UsageError(
            "{} is not a command; there are analyze, stats, counters and metrics, as in: ridge analyze PATH",
            quoted_excerpt(argv[1]));
      }
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      throw UsageError("{}; see --help", error.what());
    }
    if (arguments_.command == nullptr) throw UsageError("give a command; see ridge --help");
    finish();
    return std::move(arguments_);
  }

 private:
  CLI::App& add_command(CLI::App& parent, const std::string& name, ExitStatus (*command)(const Arguments&),
                        const std::string& help, const std::string& examples) {
    CLI::App& app = *parent.add_subcommand(name, help);
    app.footer("Examples:\n" + examples + '\n');
    app.preparse_callback([this, command](std::size_t) { arguments_.command = command; });
    app.add_option("-o,--output", arguments_.output, "Write to this file; .csv, .json and .md set the format")
        ->type_name("FILE");
    format_options_.push_back(add_choice(app, "--format", arguments_.style.format, kFormatNames,
                                         "CSV and JSON are in base units at full precision"));
    return app;
  }

  void add_capture_options(CLI::App& app) {
    Selection& selection = arguments_.selection;
    app.add_option("PATH", arguments_.paths, "Files or folders of one run: plain, gzip or zstd")
        ->type_name("");
    app.add_option("-p,--path", flagged_paths_, "Another way to give a PATH")->type_name("PATH");
    app.add_option("-k,--kernel", selection.kernels, "Kernels by hotspot number, function name or glob")
        ->type_name("KERNEL");
    app.add_option("-d,--dispatch", selection.dispatches,
                   "Dispatches as the capture numbers them: 5, 3-7, 5-")
        ->type_name("IDS");
    app.add_option("--gpu-id", selection.gpu_ids, "GPUs as the capture numbers them")->type_name("IDS");
    app.add_option("--rank", selection.ranks, "Ranks, in a capture of several processes")->type_name("IDS");
    app.add_option("--range", selection.ranges, "Dispatches inside a marker (NVTX) range, by name or glob")
        ->type_name("NAME");
    app.add_flag("--full-names", arguments_.style.full_names, "Show whole kernel names in text");
    app.add_option("--threads", arguments_.threads, "Default: one for each core, up to 8")
        ->check(CLI::Range(1, 256).description(""))
        ->type_name("N");
  }

  void add_number_options(CLI::App& app) {
    app.add_option("-t,--time-unit", arguments_.style.time_unit,
                   "Of times in text; by default each gets its own")
        ->check(CLI::IsMember({"s", "ms", "us", "ns"}).description(""))
        ->type_name("s|ms|us|ns");
    app.add_option("--decimal", arguments_.style.decimals, "Decimal places in text (default 2)")
        ->check(CLI::Range(0, 17).description(""))
        ->type_name("N");
  }

  void add_catalog_option(CLI::App& app) {
    app.add_option("--metrics", arguments_.metric_files, "Add the metrics in this TOML file")
        ->allow_extra_args(false)
        ->type_name("FILE");
  }

  void add_block_option(CLI::App& app) {
    app.add_option("-b,--block", arguments_.blocks, "Blocks (17, l2), tables (17.2), rows (17.2.0) or keys")
        ->type_name("BLOCK");
  }

  void add_evaluation_options(CLI::App& app) {
    add_choice(app, "-n,--normal-unit", arguments_.normalization, kNormalizationNames,
               "What counts are divided by; rates never change");
    app.add_flag("--pool", arguments_.pool, "Treat all selected dispatches as one kernel");
    app.add_option("--max-stat-num", arguments_.max_kernels, "How many kernels text shows (default 10)")
        ->check(CLI::Range(1, 1'000'000'000).description(""))
        ->type_name("N");
    app.add_option("--specs-correction", arguments_.spec_corrections,
                   "Override specifications: num_xcd:8,max_sclk:2100")
        ->allow_extra_args(false)
        ->type_name("LIST");
    add_catalog_option(app);
    add_number_options(app);
  }

  void add_analyze() {
    CLI::App& app = add_command(app_, "analyze", analyze, "Metric tables from hardware counters",
                                "  ridge analyze report.ncu-rep\n"
                                "  ridge analyze workloads/app/MI300X -k 0 -b sol l2 -n per_wave\n"
                                "  ridge analyze workloads/app/MI300X -d 5 --format csv -o dispatch5.csv");
    add_capture_options(app);
    add_block_option(app);
    add_evaluation_options(app);
    app.add_flag("--list-stats", arguments_.list_dispatches, "List kernels and dispatches instead");
    app.add_option("--list-metrics", arguments_.arch, "List a chip's metrics instead")->type_name("ARCH");
  }

  void add_stats() {
    CLI::App& app =
        add_command(app_, "stats", stats, "Hotspots: time by kernel",
                    "  ridge stats workloads/app/MI300X\n  ridge stats out/ --rank 0 --format csv");
    add_capture_options(app);
    add_number_options(app);
  }

  void add_counters() {
    CLI::App& app = add_command(app_, "counters", counters, "The raw counter values",
                                "  ridge counters workloads/app/MI300X -d 5 -c 'TCC_*_sum'");
    add_capture_options(app);
    app.add_option("-c,--counter", arguments_.counters, "Counters by name or glob")
        ->delimiter(',')
        ->type_name("NAME");
    app.add_flag("--instances", arguments_.instances,
                 "The parts of each total: by instruction address, opcode, ...");
  }

  void add_metrics() {
    CLI::App& metrics = *app_.add_subcommand("metrics", "The catalog of metrics")->require_subcommand(1);
    metrics.footer("Examples:\n  ridge metrics list --arch gfx942\n  ridge metrics show l2.hit_rate\n");
    CLI::App& list = add_command(metrics, "list", list_metrics, "Every metric of a chip",
                                 "  ridge metrics list --arch gfx942 -b l2");
    list.add_option("--arch", arguments_.arch, "The chip, such as gfx942 or gh100")->type_name("ARCH");
    add_block_option(list);
    add_catalog_option(list);

    CLI::App& check = add_command(
        metrics, "check", check_metrics,
        "Which names in a list of counters a chip has, and what the others should be",
        "  ridge metrics check metrics.txt --arch gh100\n  ridge metrics check input.yaml --arch gfx942");
    check.add_option("FILE", arguments_.paths, "Names with commas or lines between, or a rocprofv3 input")
        ->required()
        ->expected(1)
        ->allow_extra_args(false)
        ->type_name("");
    check.add_option("--arch", arguments_.arch, "The chip, such as gfx942 or gh100")
        ->required()
        ->type_name("ARCH");

    CLI::App& show =
        add_command(metrics, "show", show_metric, "A metric's formula, its inputs and the origin of its peak",
                    "  ridge metrics show l2.hit_rate\n  ridge metrics show dram.read_bandwidth "
                    "workloads/app/MI300X -k 0");
    show.add_option("KEY", arguments_.key, "A key (l2.hit_rate), a row (17.2.0) or a title")
        ->required()
        ->type_name("");
    show.add_option("--arch", arguments_.arch, "The chip, when there is no PATH")->type_name("ARCH");
    add_capture_options(show);
    add_evaluation_options(show);
  }

  void finish() {
    std::vector<std::string>& paths = arguments_.paths;
    paths.insert(paths.end(), flagged_paths_.begin(), flagged_paths_.end());
    // In "-k 0 1 PATH" the list takes the path too.
    Selection& selection = arguments_.selection;
    for (auto* const list : {&selection.kernels, &selection.dispatches, &selection.gpu_ids, &selection.ranks,
                             &selection.ranges, &arguments_.blocks, &arguments_.counters}) {
      if (!paths.empty() || list->size() < 2) continue;
      const auto is_path = [](const std::string& word) {
        std::error_code ignored;
        return word.find('/') != std::string::npos ||
               (!all_digits(word) && std::filesystem::exists(word, ignored));
      };
      const auto first_path = std::find_if(list->begin() + 1, list->end(), is_path);
      paths.assign(first_path, list->end());
      list->erase(first_path, list->end());
    }
    if (arguments_.output == "-") arguments_.output.clear();
    if (std::ranges::all_of(format_options_, &CLI::Option::empty))
      arguments_.style.format = format_for(arguments_.output);
    if (arguments_.output.empty()) suit_terminal(arguments_.style);
  }

  CLI::App app_{"Ridge says what a GPU kernel is doing, from the counter captures you already have.",
                "ridge"};
  Arguments arguments_;
  std::vector<std::string> flagged_paths_;
  std::vector<const CLI::Option*> format_options_;
};

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  return Parser().parse(argc, argv);
}

}  // namespace ridge::cli
