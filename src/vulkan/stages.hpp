/// Records the stages. Every dispatch here is indirect, so that a halt can turn it off.
#pragma once

#include "vulkan/budget.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

void add_forces(Recorder& to, const State& state);
void add_tension(Recorder& to, const State& state);
void project(Recorder& to, const State& state, const Budget& budget);
/// The two halves of a rough `project`, for viscosity. The second leaves each free body's push in the tallies.
void predict_pressure(Recorder& to, const State& state, const Budget& budget);
void sum_predicted_pushes(Recorder& to, const State& state, const Budget& budget);
/// With viscosity, it carries out the change from `base`.
void extend_velocity(Recorder& to, const State& state, const Buffer& base);
void correct_density(Recorder& to, const State& state, const Budget& budget);
void gather_strays(Recorder& to, const State& state);
void grid_to_particles(Recorder& to, const State& state);
/// Fills in `vacancy_starts`, and returns the number of words in `vacant`.
uint scan_vacancies(Recorder& to, const State& state);
/// `births` holds as many as the step's input says.
void emit_particles(Recorder& to, const State& state, const Buffer& births);
void bin_particles(Recorder& to, const State& state, const Buffer& births);
void cut_solids(Recorder& to, const State& state);
void particles_to_grid(Recorder& to, const State& state);
void tally_particles(Recorder& to, const State& state);
void classify_cells(Recorder& to, const State& state);

/// Reads the `DeviceProbe`s in `probes`, one for each workgroup, into floats.
void read_probes(Recorder& to, const State& state, Groups groups, const Buffer& probes, const Buffer& readings);

}  // namespace upwell::vulkan
