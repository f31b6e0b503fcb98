#include "base/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>

namespace upwell {

void parallel_ranges(int count, Schedule schedule, const std::function<void(int, int)>& body) {
  // Handing work to another thread costs about as much as this many stencil blocks.
  constexpr int even_grain = 12;
  const auto run = [&body](const tbb::blocked_range<int>& range) { body(range.begin(), range.end()); };
  if (schedule == Schedule::balanced) {
    tbb::parallel_for(tbb::blocked_range<int>(0, count), run);
  } else if (count < 2 * even_grain) {
    body(0, count);
  } else {
    tbb::parallel_for(tbb::blocked_range<int>(0, count, even_grain), run, tbb::static_partitioner());
  }
}

struct ThreadPool::Arena {
  /// oneTBB starts no more threads than there are cores, unless it is told to.
  std::optional<tbb::global_control> allowance;
  tbb::task_arena arena;
};

ThreadPool::ThreadPool(int threads) : threads_(threads > 0 ? threads : cores()), arena_(std::make_unique<Arena>()) {
  if (threads_ > cores()) arena_->allowance.emplace(tbb::global_control::max_allowed_parallelism, threads_);
  const auto allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  threads_ = std::min(threads_, static_cast<int>(allowed));
  arena_->arena.initialize(threads_);
}

ThreadPool::~ThreadPool() = default;

int ThreadPool::cores() { return tbb::info::default_concurrency(); }

void ThreadPool::run(const std::function<void()>& work) const { arena_->arena.execute(work); }

}  // namespace upwell
