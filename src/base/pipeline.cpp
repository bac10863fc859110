#include "base/pipeline.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <exception>

namespace ridge {
namespace {

// Past this the in-order stages are the limit, and more threads only cost memory.
constexpr std::size_t kUsefulThreads = 8;

template <typename Work>
void capture_failure(std::exception_ptr& failure, const Work& work) {
  try {
    if (!failure) work();
  } catch (...) {
    failure = std::current_exception();
  }
}

}  // namespace

std::size_t pipeline_width() {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism) + 1;
}

void run_pipeline_slots(const std::function<bool(std::size_t)>& fill,
                        const std::function<void(std::size_t)>& work,
                        const std::function<void(std::size_t)>& consume) {
  // Items leave in the order they came, so slots can be handed out in rotation.
  const std::size_t width = pipeline_width();
  std::vector<std::exception_ptr> failures(width);
  std::size_t started = 0;
  bool fill_failed = false;
  const auto first = [&](tbb::flow_control& flow) {
    const std::size_t slot = started++ % width;
    bool more = !fill_failed;
    if (more) capture_failure(failures[slot], [&] { more = fill(slot); });
    if (!more) flow.stop();
    fill_failed = failures[slot] != nullptr;
    return slot;
  };
  const auto middle = [&](std::size_t slot) {
    capture_failure(failures[slot], [&] { work(slot); });
    return slot;
  };
  const auto last = [&](std::size_t slot) {
    if (failures[slot]) std::rethrow_exception(failures[slot]);
    consume(slot);
  };
  // Isolation keeps a waiting thread from starting another file, so few files are open at once.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_pipeline(
        width, tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, first) &
                   tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, middle) &
                   tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, last));
  });
}

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  tbb::parallel_for(std::size_t{0}, count,
                    [&](std::size_t i) { capture_failure(failures[i], [&] { work(i); }); });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void with_threads(std::size_t threads, const std::function<void()>& work) {
  if (threads == 0) {
    threads = std::min(kUsefulThreads, static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
  }
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(static_cast<int>(threads)).execute(work);
}

}  // namespace ridge
