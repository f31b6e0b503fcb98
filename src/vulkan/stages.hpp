/// Records the stages. Every dispatch here is indirect, so that a halt can turn it off.
#pragma once

#include "vulkan/budget.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

void add_forces(Recorder& to, const State& state);
void project(Recorder& to, const State& state, const Budget& budget);
void extend_velocity(Recorder& to, const State& state);
void correct_density(Recorder& to, const State& state, const Budget& budget);
void grid_to_particles(Recorder& to, const State& state);
void bin_particles(Recorder& to, const State& state);
void particles_to_grid(Recorder& to, const State& state);
void classify_cells(Recorder& to, const State& state);

/// Samples the solids in the blocks around the grid's, and in those that particles have asked for, unless that has
/// been done. If their pool is full, it halts for `reason`.
void sample_solids(Recorder& to, const State& state, uint reason);

/// Reads the `DeviceProbe`s in `probes`, one for each workgroup, into floats.
void read_probes(Recorder& to, const State& state, Groups groups, const Buffer& probes, const Buffer& readings);

}  // namespace upwell::vulkan
