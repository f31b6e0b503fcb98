#pragma once

#include "solver/scenery.hpp"

namespace upwell {

class Archive;

/// When and where an inlet's particles are born. Each has its own moment, whatever the substeps are, so the stream is
/// even and its volume is right to half a particle.
class Nozzle {
 public:
  Nozzle(const Inlet& inlet, const Tank& tank);

  /// From `time` on. What was before is then forgotten.
  void set_open(bool open, double time);
  void archive(Archive& state);

  double speed() const { return speed_; }
  /// Particles a second.
  double rate() const { return rate_; }

  /// The part of an interval during which it is open, s.
  double open_seconds(double from, double to) const { return open_until(to) - open_until(from); }
  /// The number of particles born by then.
  double born_by(double time) const { return std::floor(rate_ * open_until(time) + 0.5); }
  double birth_time(std::uint64_t particle) const {
    return start_ + (static_cast<double>(particle) + 0.5) / rate_ - earlier_;
  }
  /// In the nozzle's own plane, m. Particles take turns among places that lie half a cell apart.
  dvec3 birthplace(std::uint64_t particle) const;
  /// How far ahead it starts if the nozzle is in a wall, m. The grid's flow rises from zero over the first cell there,
  /// so a slow stream is born throughout that cell, or it would pile up on the wall.
  double head_start(std::uint64_t particle, double dt) const;

  /// The speed that, over the blurred nozzle of `delivery_of`, gives its flow.
  double blurred_speed() const { return blurred_speed_; }

 private:
  double open_until(double time) const { return earlier_ + std::clamp(time - start_, 0.0, duration_); }

  double start_;
  double duration_;
  /// The seconds for which it was open before `start_`.
  double earlier_ = 0;
  double cell_;
  double speed_;
  double blurred_speed_;
  double radius_;
  glm::dvec2 size_;
  double rate_;
  /// A round nozzle has one row.
  std::uint64_t columns_ = 1;
  std::uint64_t rows_ = 1;
};

}  // namespace upwell
