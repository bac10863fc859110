#include "analysis/kernel_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"

namespace ridge {
namespace {

constexpr std::size_t kMaxHintBytes = 32;

// The word of `name` in which it parts from the most similar of its namesakes, and what follows, up to a
// limit.
std::string_view distinguishing_part(std::string_view name, std::size_t shared_prefix) {
  std::size_t begin = std::min(shared_prefix, name.size());
  while (begin != 0 && is_word_char(name[begin - 1]) && shared_prefix - begin < kMaxHintBytes / 2) --begin;
  while (begin < name.size() && !is_word_char(name[begin]) && name[begin] != '-') ++begin;
  const std::string_view rest = name.substr(begin, kMaxHintBytes);
  const auto ends_word = [](char c) { return !is_word_char(c) && c != ':' && c != '-'; };
  return {rest.begin(), std::ranges::find_if(rest, ends_word)};
}

std::size_t shared_prefix(std::string_view a, std::string_view b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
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
  std::map<std::string, std::vector<std::size_t>> namesakes;
  for (std::size_t i = 0; i < kernels.size(); ++i) namesakes[function_name(kernels[i])].push_back(i);

  std::vector<std::string> names(kernels.size());
  std::set<std::string> taken;
  std::map<std::string, std::size_t> repeats;
  for (auto& [function, group] : namesakes) {
    // In sorted order, a name's most similar namesake is its neighbour.
    std::ranges::sort(group, {}, [&](std::size_t i) -> const std::string& { return kernels[i]; });
    for (std::size_t i = 0; i < group.size(); ++i) {
      const std::string& kernel = kernels[group[i]];
      std::size_t shared = 0;
      if (i != 0) shared = shared_prefix(kernel, kernels[group[i - 1]]);
      if (i + 1 != group.size()) shared = std::max(shared, shared_prefix(kernel, kernels[group[i + 1]]));
      const std::string_view hint = group.size() > 1 ? distinguishing_part(kernel, shared) : "";
      const std::string name = hint.empty() ? function : fmt::format("{}<{}>", function, hint);
      std::string unique = name;
      while (!taken.insert(unique).second) unique = fmt::format("{} #{}", name, ++repeats[name] + 1);
      names[group[i]] = std::move(unique);
    }
  }
  return names;
}

}  // namespace ridge
