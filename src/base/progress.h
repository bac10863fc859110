// One line on a terminal's stderr, shown only once work has taken half a second, and erased at the end.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace ridge {

class Progress {
 public:
  Progress(std::string activity, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Thread-safe.
  void advance(std::uint64_t amount);

 private:
  std::string activity_;
  std::uint64_t total_;
  bool enabled_;
  std::mutex mutex_;
  std::uint64_t done_ = 0;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_update_;
};

}  // namespace ridge
