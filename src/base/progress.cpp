#include "base/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace ridge {

using namespace std::chrono_literals;

Progress::Progress(std::string activity, std::uint64_t total)
    : activity_(std::move(activity)),
      total_(total),
      enabled_(total != 0 && isatty(STDERR_FILENO) != 0),
      next_update_(std::chrono::steady_clock::now() + 500ms) {}

Progress::~Progress() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

void Progress::advance(std::uint64_t amount) {
  if (!enabled_) return;
  const std::scoped_lock lock(mutex_);
  done_ += amount;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_update_) return;
  next_update_ = now + 100ms;
  shown_ = true;
  fmt::print(stderr, "\r{} {}%", activity_, std::min(done_, total_) * 100 / total_);
}

}  // namespace ridge
