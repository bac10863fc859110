// Parallel work whose result does not depend on the number of threads.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace ridge {

// How many items a pipeline has under way at most.
std::size_t pipeline_width();

// Each stage is given the slot, below pipeline_width(), that holds the item.
void run_pipeline_slots(const std::function<bool(std::size_t)>& fill,
                        const std::function<void(std::size_t)>& work,
                        const std::function<void(std::size_t)>& consume);

// Calls `fill` until it returns false, `work` on many items at once, and `consume` in the order of filling.
// Items are reused, buffers and all. If stages throw, the exception of the earliest item is passed on.
template <typename Item, typename Fill, typename Work, typename Consume>
void run_pipeline(const Fill& fill, const Work& work, const Consume& consume) {
  std::vector<std::unique_ptr<Item>> items(pipeline_width());
  run_pipeline_slots(
      [&](std::size_t slot) {
        if (!items[slot]) items[slot] = std::make_unique<Item>();
        return fill(*items[slot]);
      },
      [&](std::size_t slot) { work(*items[slot]); }, [&](std::size_t slot) { consume(*items[slot]); });
}

// Calls `work` for each index below `count`. If calls throw, the lowest index's exception is passed on.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work);

// Runs `work` with at most `threads` threads for the functions above; 0 means one for each core.
void with_threads(std::size_t threads, const std::function<void()>& work);

}  // namespace ridge
