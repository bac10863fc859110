// Failures that reach the user. Each message is one line: the file, the place and the next step.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace ridge {

enum class ExitStatus : std::uint8_t { kDone = 0, kCheckFailed = 1, kWrongUsage = 2, kUnusableInput = 3 };

class Error : public std::runtime_error {
 public:
  Error(ExitStatus status, const std::string& message) : std::runtime_error(message), status_(status) {}
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

class UsageError : public Error {
 public:
  template <typename... Args>
  explicit UsageError(fmt::format_string<Args...> format, Args&&... args)
      : Error(ExitStatus::kWrongUsage, fmt::format(format, std::forward<Args>(args)...)) {}
};

class InputError : public Error {
 public:
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : Error(ExitStatus::kUnusableInput, fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace ridge
