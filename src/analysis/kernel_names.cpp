#include "analysis/kernel_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"

namespace ridge {
namespace {

// Namesakes that it takes more words than this to tell apart are numbered.
constexpr std::size_t kMaxHints = 4;
constexpr std::size_t kMaxHintBytes = 40;

struct Namesake {
  std::size_t kernel;
  std::string_view rest;  // What has not been compared yet.
  std::vector<std::string_view> hints;
};

std::string_view take_word(std::string_view& text) {
  const auto in_word = [](char c) { return is_word_char(c) || c == '-'; };
  const auto* const begin = std::ranges::find_if(text, in_word);
  const std::string_view word(begin, std::find_if_not(begin, text.end(), in_word));
  text = {word.end(), text.end()};
  return word;
}

// Gives each namesake the next word in which they differ, and goes on among those that share it.
void add_hints(std::span<Namesake> group) {
  if (group.size() < 2 || group.front().hints.size() == kMaxHints) return;
  const auto hint = [](const Namesake& it) { return it.hints.back(); };
  for (Namesake& it : group) it.hints.emplace_back();
  const auto all_alike = [&] {
    return std::ranges::count(group, hint(group.front()), hint) == std::ssize(group);
  };
  do {
    for (Namesake& it : group) it.hints.back() = take_word(it.rest);
  } while (all_alike() && !hint(group.front()).empty());
  if (all_alike()) return;

  std::ranges::stable_sort(group, {}, hint);
  while (!group.empty()) {
    const auto size = static_cast<std::size_t>(
        std::ranges::upper_bound(group, hint(group.front()), {}, hint) - group.begin());
    add_hints(group.first(size));
    group = group.subspan(size);
  }
}

std::string with_hints(const std::string& function, const std::vector<std::string_view>& hints) {
  std::string list;
  for (const std::string_view hint : hints) {
    if (!hint.empty() && hint != function) (list += list.empty() ? "" : ",") += hint.substr(0, kMaxHintBytes);
  }
  return list.empty() ? function : fmt::format("{}<{}>", function, list);
}

}  // namespace

std::string qualified_function_name(std::string_view kernel) {
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  std::string name;
  int depth = 0;
  for (std::size_t i = 0; i < kernel.size(); ++i) {
    const char c = kernel[i];
    if (depth == 0 && kernel.substr(i).starts_with(kAnonymous)) {
      i += kAnonymous.size() - 1;
    } else if (depth == 0 && c == '(' && !name.empty() && name != "decltype") {
      break;
    } else if (c == '<' || c == '(' || c == '{' || c == '[') {
      ++depth;
    } else if (c == '>' || c == ')' || c == '}' || c == ']') {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0 && c == ' ' && kernel.ends_with(')')) {
      name.clear();  // That was the return type.
    } else if (depth == 0) {
      name += c;
    }
  }
  return name.empty() ? std::string(kernel) : name;
}

std::string function_name(std::string_view kernel) {
  const std::string qualified = qualified_function_name(kernel);
  const std::size_t scope = qualified.rfind("::");
  return scope == std::string::npos || scope + 2 == qualified.size() ? qualified
                                                                     : qualified.substr(scope + 2);
}

std::vector<std::string> short_kernel_names(std::span<const std::string> kernels) {
  std::map<std::string, std::vector<Namesake>> namesakes;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    const std::string_view kernel = kernels[i];
    namesakes[function_name(kernel)].push_back({i, kernel.substr(kernel.starts_with("void ") ? 5 : 0), {}});
  }

  std::vector<std::string> names(kernels.size());
  std::set<std::string> taken;
  std::map<std::string, std::size_t> repeats;
  for (auto& [function, group] : namesakes) {
    std::ranges::sort(group, {}, &Namesake::rest);  // So that numbers do not depend on the order of launch.
    add_hints(group);
    for (const Namesake& it : group) {
      const std::string name = with_hints(function, it.hints);
      std::string unique = name;
      while (!taken.insert(unique).second) unique = fmt::format("{} #{}", name, ++repeats[name] + 1);
      names[it.kernel] = std::move(unique);
    }
  }
  return names;
}

}  // namespace ridge
