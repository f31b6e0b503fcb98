#pragma once

#include <cmath>
#include <vector>

namespace upwell::io {

struct Sample {
  double time = 0;
  double value = 0;
};

/// A value over time, in a fixed amount of memory. Of each thin slice of time it keeps the lowest and the highest
/// sample, so its plot has every peak. Samples may come in any order.
class Series {
 public:
  static constexpr int slices = 500;

  /// For times from 0 to `end`.
  explicit Series(double end = 0) : end_(end) {}

  void add(const Sample& sample);

  bool empty() const { return slices_.empty(); }
  /// These need a sample. Of equal values, they give the earliest.
  const Sample& lowest() const { return all_.low; }
  const Sample& highest() const { return all_.high; }
  const Sample& last() const { return last_; }
  /// Whichever is further from zero.
  const Sample& peak() const { return -all_.low.value > all_.high.value ? all_.low : all_.high; }

  /// What was kept, in the order of time.
  std::vector<Sample> outline() const;

 private:
  struct Extremes {
    Sample low{0, HUGE_VAL};
    Sample high{0, -HUGE_VAL};

    void add(const Sample& sample);
  };

  double end_;
  std::vector<Extremes> slices_;
  Extremes all_;
  Sample first_;
  Sample last_;
};

}  // namespace upwell::io
