/// Parallel loops, and the one way to sum over them. oneTBB stays behind this header.
#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace upwell {

enum class Schedule {
  /// Items differ in cost, and idle threads take over work.
  balanced,
  /// Items are short and alike, as a stencil on a block is. Each thread gets the same share in every loop, which
  /// keeps that share in its cache.
  even,
};

/// Calls `body(begin, end)` on parts of [0, count), on the threads of the current `ThreadPool`.
void parallel_ranges(int count, Schedule schedule, const std::function<void(int, int)>& body);

template <class Body>
void parallel_for(std::size_t count, Schedule schedule, const Body& body) {
  parallel_ranges(static_cast<int>(count), schedule, [&body](int begin, int end) {
    for (int i = begin; i < end; ++i) body(i);
  });
}

/// Folds `body(0)`, `body(1)`, … with `combine`, strictly in that order. Every global sum goes through here, so no
/// result depends on the number of threads.
template <class T, class Body, class Combine = std::plus<>>
T parallel_reduce(std::size_t count, Schedule schedule, T total, const Body& body, const Combine& combine = {}) {
  std::vector<T> parts(count);
  parallel_for(count, schedule, [&](int i) { parts[i] = body(i); });
  for (const T& part : parts) total = combine(total, part);
  return total;
}

/// A maximum that keeps NaN, so that a broken state is noticed.
struct Largest {
  template <class T>
  T operator()(T a, T b) const {
    return a > b || std::isnan(a) ? a : b;
  }
};

/// The threads of one world.
class ThreadPool {
 public:
  /// 0 takes every core.
  explicit ThreadPool(int threads);
  ~ThreadPool();

  static int cores();
  int threads() const { return threads_; }

  /// Runs `work` on this thread; its parallel loops use this pool.
  void run(const std::function<void()>& work) const;

 private:
  struct Arena;
  int threads_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace upwell
