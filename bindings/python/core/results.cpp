#include "results.hpp"

#include <algorithm>

namespace upwell::python {
namespace {

nb::object to_python(const Vec3& v) { return to_array<double>(std::vector{v.x, v.y, v.z}); }

/// `pick(sample)` for each substep.
template <class Sample, class Pick>
nb::object series(const std::vector<Sample>& samples, const Pick& pick) {
  std::vector<std::invoke_result_t<Pick, const Sample&>> values(samples.size());
  std::ranges::transform(samples, values.begin(), pick);
  return to_array<double>(std::move(values));
}

template <class Pick>
nb::dict load_series(const std::vector<LoadSample>& samples, const Pick& pick) {
  nb::dict loads;
  loads["force"] = series(samples, [&pick](const LoadSample& sample) { return pick(sample).force; });
  loads["torque"] = series(samples, [&pick](const LoadSample& sample) { return pick(sample).torque; });
  return loads;
}

void add_items(const NamedStats& named, nb::dict& out) {
  const auto& [stats, sampled, present] = named;
  nb::dict probes;
  for (std::size_t i = 0; i < sampled.probes.size(); ++i) {
    probes[nb::cast(sampled.probes[i])] = series(stats.probes, [i](const ProbeSample& at) { return at.values.at(i); });
  }
  nb::dict solids;
  for (std::size_t i = 0; i < present.solids.size(); ++i) {
    solids[nb::cast(present.solids[i])] = python::to_python(stats.solids.at(i));
  }
  nb::dict loads;
  for (std::size_t i = 0; i < sampled.solids.size(); ++i) {
    loads[nb::cast(sampled.solids[i])] =
        load_series(stats.loads, [i](const LoadSample& at) { return at.solids.at(i); });
  }
  loads["domain"] = load_series(stats.loads, [](const LoadSample& at) { return at.domain; });
  out["times"] = series(stats.probes, [](const ProbeSample& at) { return at.time; });
  out["probes"] = probes;
  out["solids"] = solids;
  out["loads"] = loads;
}

}  // namespace

Names::Names(const Scene& scene) {
  for (const Solid& solid : scene.solids) solids.push_back(solid.name);
  for (const Probe& probe : scene.probes) probes.push_back(probe.name);
}

nb::dict to_python(Particles particles) {
  nb::dict out;
  out["positions"] = to_array<float>(std::move(particles.positions));
  out["velocities"] = to_array<float>(std::move(particles.velocities));
  out["ids"] = to_array<std::uint32_t>(std::move(particles.ids));
  return out;
}

nb::dict to_python(Whitewater whitewater) {
  nb::dict out = to_python(std::move(whitewater.particles));
  const std::size_t count = whitewater.kinds.size();
  out["kinds"] = to_array<std::uint8_t>(std::move(whitewater.kinds), {count});
  return out;
}

nb::dict to_python(SurfaceMesh surface) {
  nb::dict out;
  out["positions"] = to_array<float>(std::move(surface.positions));
  out["normals"] = to_array<float>(std::move(surface.normals));
  out["velocities"] = to_array<float>(std::move(surface.velocities));
  out["triangles"] = to_array<std::uint32_t>(std::move(surface.triangles));
  return out;
}

nb::dict to_python(const SolidState& state) {
  const auto& [x, y, z, w] = state.rotation;
  nb::dict out;
  out["position"] = to_python(state.position);
  out["rotation"] = to_array<double>(std::vector{x, y, z, w});
  out["velocity"] = to_python(state.velocity);
  out["angular_velocity"] = to_python(state.angular_velocity);
  out["impulse"] = to_python(state.impulse);
  out["angular_impulse"] = to_python(state.angular_impulse);
  return out;
}

nb::dict to_python(const NamedStats& named) {
  const FrameStats& stats = named.stats;
  nb::dict out;
  out["time"] = stats.time;
  out["substeps"] = stats.substeps;
  out["particles"] = stats.particles;
  out["volume"] = stats.volume;
  out["emitted"] = stats.emitted;
  out["drained"] = stats.drained;
  out["kinetic_energy"] = stats.kinetic_energy;
  out["max_speed"] = stats.max_speed;
  out["pressure_iterations"] = stats.pressure_iterations;
  out["viscosity_iterations"] = stats.viscosity_iterations;
  out["max_divergence"] = stats.max_divergence;
  out["capped_solves"] = stats.capped_solves;
  out["peak_density"] = stats.peak_density;
  out["density_error"] = stats.density_error;
  out["inventory_volume"] = stats.inventory_volume;
  out["inventory_peak_fill"] = stats.inventory_peak_fill;
  out["limited_donors"] = stats.limited_donors;
  out["inventory_volume_error"] = stats.inventory_volume_error;
  out["inventory_momentum_error"] = stats.inventory_momentum_error;
  out["whitewater_particles"] = stats.whitewater_particles;
  out["whitewater_dropped"] = stats.whitewater_dropped;
  out["step_seconds"] = stats.step_seconds;
  out["interrupted"] = stats.interrupted;
  out["dropped_seconds"] = stats.dropped_seconds;
  out["squeezed"] = stats.squeezed;
  out["withheld"] = stats.withheld;
  add_items(named, out);
  return out;
}

nb::dict to_python(const Profile& profile) {
  nb::dict out;
  out["substeps"] = profile.substeps;
  out["particle_steps"] = profile.particle_steps;
  out["total_pressure_iterations"] = profile.total_pressure_iterations;
  out["peak_pressure_iterations"] = profile.peak_pressure_iterations;
  out["active_cells"] = profile.active_cells;
  out["capped_solves"] = profile.capped_solves;
  out["step_seconds"] = profile.step_seconds;
  out["surface_seconds"] = profile.surface_seconds;
  out["stage_seconds"] = profile.stage_seconds;
  return out;
}

nb::dict to_python(const Device& device) {
  nb::dict out;
  out["backend"] = device.backend;
  out["name"] = device.name;
  out["threads"] = device.threads;
  out["index"] = device.index;
  out["kind"] = device.kind;
  out["driver"] = device.driver;
  out["memory_bytes"] = device.memory_bytes;
  out["has_doubles"] = device.has_doubles;
  out["has_timestamps"] = device.has_timestamps;
  out["lacks"] = device.lacks;
  return out;
}

nb::object to_python(Picture picture) {
  return to_array<std::uint8_t>(std::move(picture.pixels),
                                {static_cast<std::size_t>(picture.height), static_cast<std::size_t>(picture.width), 4});
}

}  // namespace upwell::python
