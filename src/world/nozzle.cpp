#include "world/nozzle.hpp"

#include <numbers>

#include "base/archive.hpp"

namespace upwell {

Nozzle::Nozzle(const Inlet& inlet, const Tank& tank)
    : start_(std::max(inlet.start, 0.0)),
      duration_(std::max(inlet.stop.value_or(infinity) - start_, 0.0)),
      cell_(tank.cell),
      speed_(glm::length(to_glm(inlet.velocity))),
      blurred_speed_(speed_),
      radius_(inlet.radius.value_or(0)),
      size_(inlet.size ? glm::dvec2((*inlet.size)[0], (*inlet.size)[1]) : glm::dvec2(0)) {
  const double area = std::numbers::pi * radius_ * radius_ + size_.x * size_.y;
  rate_ = area * speed_ / tank.particle_volume();
  const auto count = [](double places) {
    return static_cast<std::uint64_t>(std::clamp(std::round(places), 1.0, 1e18));
  };
  const double spacing = tank.cell / 2;
  columns_ = count(radius_ > 0 ? area / (spacing * spacing) : size_.x / spacing);
  rows_ = count(size_.y / spacing);
  // Blurring a disc over one cell adds a twelfth to its squared radius.
  if (radius_ > spacing) blurred_speed_ /= 1 + tank.cell * tank.cell / (12 * radius_ * radius_);
}

void Nozzle::set_open(bool open, double time) {
  earlier_ = open_until(time);
  start_ = time;
  duration_ = open ? infinity : 0;
}

dvec3 Nozzle::birthplace(std::uint64_t particle) const {
  const auto column = static_cast<double>(particle % columns_);
  const double across = (column + 0.5) / static_cast<double>(columns_);
  if (radius_ == 0) {
    const double up = (static_cast<double>(particle / columns_ % rows_) + 0.5) / static_cast<double>(rows_);
    return {(across - 0.5) * size_.x, (up - 0.5) * size_.y, 0};
  }
  // As the seeds of a sunflower.
  const double angle = 2 * std::numbers::pi * std::numbers::phi * column;
  return radius_ * std::sqrt(columns_ > 1 ? across : 0) * dvec3(std::cos(angle), std::sin(angle), 0);
}

double Nozzle::head_start(std::uint64_t particle, double dt) const {
  // Each place gets an even sequence of its own.
  const std::uint64_t turn = particle / (columns_ * rows_);
  const double phase = std::numbers::phi * static_cast<double>(turn) +
                       std::numbers::sqrt2 * static_cast<double>(particle % (columns_ * rows_));
  return (phase - std::floor(phase)) * std::max(cell_ - speed_ * dt, 0.0);
}

void Nozzle::archive(Archive& state) {
  state("start", start_);
  state("duration", duration_);
  state("earlier", earlier_);
}

}  // namespace upwell
