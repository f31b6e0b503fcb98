#include "bodies/bodies.hpp"

#include "base/archive.hpp"
#include "bodies/collisions.hpp"
#include "bodies/seepage.hpp"
#include "bodies/springs.hpp"

namespace upwell {

using namespace bodies;

namespace {

/// The liquid's load on a body in the last two substeps.
struct LoadHistory {
  Screw last;
  Screw before;

  /// What both had in common goes on. The rest may have been a blow, so a longer substep gets no more of its impulse.
  Screw expected(double last_dt, double dt) const {
    const Screw steady = common_part(last, before);
    return steady + (last - steady) * std::min(1.0, last_dt / dt);
  }

  void archive(Archive& state) {
    state("last", last);
    state("before", before);
  }
};

std::vector<FreeBody> free_bodies(const Scene& scene, const Kinematics& kinematics, std::span<const Region> solids) {
  std::vector<FreeBody> all;
  for (int i = 0; i < std::ssize(scene.solids); ++i) {
    if (is_free(scene.solids[i])) all.emplace_back(i, scene, kinematics, solids);
  }
  return all;
}

}  // namespace

class Bodies::Impl {
 public:
  Impl(const Scene& scene, const Tank& tank, const Kinematics& kinematics, std::span<const Region> solids)
      : kinematics_(kinematics),
        gravity_(tank.gravity),
        bodies_(free_bodies(scene, kinematics, solids)),
        springs_(scene, kinematics, bodies_),
        collisions_(scene, tank, kinematics, solids, bodies_),
        history_(bodies_.size()),
        seepages_(bodies_.size(), Seepage(tank, scene.material.density)) {}

  void set_gravity(const dvec3& gravity) {
    gravity_ = gravity;
    for (Seepage& seepage : seepages_) seepage.set_gravity(gravity);
  }

  std::vector<BodyForecast> forecast(double time, double dt, const Field& field) {
    time_ = time;
    dt_ = dt;
    std::vector<Screw> loads;
    loads.reserve(bodies_.size());
    for (const FreeBody& body : bodies_)
      loads.push_back({body.mass() * (field ? gravity_ + field(body.solid(), body.centre()) : gravity_)});
    springs_.pull(time, dt, loads);
    unhindered_.clear();
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      unhindered_.push_back(bodies_[i].velocity_under(loads[i], time, dt));
      loads[i] = history_[i].expected(last_dt_, dt);
    }

    // Contacts bear what they would if the liquid went on as it did. Solving for that, where the last substep's forces
    // could be used again, means that an impact is forecast once and never as a rebound.
    const std::vector<Screw> velocities = velocities_under(loads);
    const Collisions::Result expected = collisions_.resolve(velocities, time, dt);
    std::vector<BodyForecast> forecasts;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const FreeBody& body = bodies_[i];
      const Screw velocity = velocities[i] + expected.changes[i] - body.response(loads[i] * dt);
      forecasts.push_back({body.solid(), body.centre(), velocity, mobility_of(body), expected.stops[i]});
    }
    return forecasts;
  }

  void step(std::span<const Screw> loads, std::span<const double> displaced) {
    const std::vector<Screw> velocities = velocities_under(loads);
    Collisions::Result result = collisions_.resolve(velocities, time_, dt_);
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      bodies_[i].advance(velocities[i] + result.changes[i], result.pushes[i], time_, dt_);
      history_[i] = {loads[i], history_[i].last};
      if (!displaced.empty()) seepages_[i].update(bodies_[i], displaced[i], loads[i], result.bearings[i]);
    }
    collisions_.accept(std::move(result));
    last_dt_ = dt_;
  }

  void inherit(int solid, const Impl& earlier, int earlier_solid) {
    const std::size_t own = index_of(solid);
    const std::size_t old = earlier.index_of(earlier_solid);
    bodies_[own].inherit(earlier.bodies_[old]);
    history_[own] = earlier.history_[old];
    seepages_[own] = earlier.seepages_[old];
    last_dt_ = earlier.last_dt_;
  }

  void place(int solid, const Rigid& displacement) {
    bodies_[index_of(solid)].place(displacement, {});
    history_[index_of(solid)] = {};
    seepages_[index_of(solid)].unseat();
  }

  void archive(Archive& state) {
    state["motions"].each(bodies_);
    state["loads"].each(history_);
    state["seepages"].each(seepages_);
    state("contacts", collisions_);
    state("last_dt", last_dt_);
  }

  const FreeBody& body_of(int solid) const { return bodies_[index_of(solid)]; }
  const Springs& springs() const { return springs_; }

 private:
  std::size_t index_of(int solid) const {
    return std::ranges::lower_bound(bodies_, kinematics_.body_of(solid), {}, &FreeBody::solid) - bodies_.begin();
  }

  std::vector<Screw> velocities_under(std::span<const Screw> liquid) const {
    std::vector<Screw> velocities = unhindered_;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      velocities[i] = velocities[i] + bodies_[i].response(liquid[i] * dt_);
      velocities[i] =
          velocities[i] + bodies_[i].response(seepages_[i].impulse(bodies_[i], velocities[i], liquid[i], dt_));
    }
    return velocities;
  }

  const Kinematics& kinematics_;
  dvec3 gravity_;
  std::vector<FreeBody> bodies_;
  Springs springs_;
  Collisions collisions_;
  std::vector<LoadHistory> history_;
  std::vector<Seepage> seepages_;
  double last_dt_ = 0;

  /// The substep that was last forecast, and the velocities in it without liquid, contacts and joints.
  double time_ = 0;
  double dt_ = 0;
  std::vector<Screw> unhindered_;
};

Bodies::Bodies(const Scene& scene, const Tank& tank, const Kinematics& kinematics, std::span<const Region> solids) {
  if (std::ranges::any_of(scene.solids, is_free)) impl_ = std::make_unique<Impl>(scene, tank, kinematics, solids);
}

Bodies::~Bodies() = default;

void Bodies::set_gravity(const dvec3& gravity) {
  if (impl_) impl_->set_gravity(gravity);
}

std::vector<BodyForecast> Bodies::forecast(double time, double dt, const Field& field) {
  return impl_ ? impl_->forecast(time, dt, field) : std::vector<BodyForecast>();
}

void Bodies::step(std::span<const Screw> loads, std::span<const double> displaced) {
  if (impl_) impl_->step(loads, displaced);
}

void Bodies::inherit(int solid, const Bodies& earlier, int earlier_solid) {
  impl_->inherit(solid, *earlier.impl_, earlier_solid);
}

void Bodies::place(int solid, const Rigid& displacement) { impl_->place(solid, displacement); }
Rigid Bodies::displacement(int solid) const { return impl_->body_of(solid).displacement(); }
Screw Bodies::velocity_at(int solid, const dvec3& point) const { return impl_->body_of(solid).velocity_at(point); }
double Bodies::step_limit() const { return impl_ ? impl_->springs().step_limit() : infinity; }

void Bodies::archive(Archive& state) {
  if (impl_) impl_->archive(state);
}

}  // namespace upwell
