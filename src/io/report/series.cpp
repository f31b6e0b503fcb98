#include "io/report/series.hpp"

#include <algorithm>

namespace upwell::io {

void Series::Extremes::add(const Sample& sample) {
  if (sample.value < low.value || (sample.value == low.value && sample.time < low.time)) low = sample;
  if (sample.value > high.value || (sample.value == high.value && sample.time < high.time)) high = sample;
}

void Series::add(const Sample& sample) {
  if (empty() || sample.time < first_.time) first_ = sample;
  if (empty() || sample.time >= last_.time) last_ = sample;
  slices_.resize(slices);
  const double place = end_ > 0 ? sample.time / end_ * slices : 0;
  slices_[static_cast<std::size_t>(std::clamp(place, 0.0, slices - 1.0))].add(sample);
  all_.add(sample);
}

std::vector<Sample> Series::outline() const {
  if (empty()) return {};
  std::vector<Sample> samples{first_, last_};
  for (const auto& [low, high] : slices_) {
    if (low.value <= high.value) samples.insert(samples.end(), {low, high});
  }
  std::ranges::stable_sort(samples, {}, &Sample::time);
  const auto same = [](const Sample& a, const Sample& b) { return a.time == b.time && a.value == b.value; };
  samples.erase(std::unique(samples.begin(), samples.end(), same), samples.end());
  return samples;
}

}  // namespace upwell::io
