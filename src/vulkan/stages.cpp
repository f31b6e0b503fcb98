// All stages but the two solves.
#include "vulkan/stages.hpp"

namespace upwell::vulkan {

void add_forces(Recorder& to, const State& s) {
  to.dispatch({"add_forces"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.velocity),
              writes(s.solved_velocity));
}

void extend_velocity(Recorder& to, const State& s) {
  const Buffer& extended = s.solids.count > 0 ? s.tile_sums : s.new_velocity;
  to.dispatch({"extend_velocity"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.wet_fraction),
              reads(s.solved_velocity), writes(extended));
  if (s.solids.count == 0) return;
  to.dispatch({"slide_along_solids"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.solid_table),
              reads(s.solid_samples), reads(s.surface_distance), reads(s.weight), reads(extended),
              writes(s.new_velocity));
}

void grid_to_particles(Recorder& to, const State& s) {
  to.dispatch({"grid_to_particles", s.solids.count > 0 ? with_solids : without_solids}, s.launch(launch_blocks),
              updates(s.control), reads(s.blocks), reads(s.order), reads(s.velocity), reads(s.new_velocity),
              reads(s.solved_velocity), reads(s.surface_distance), reads(s.solid_samples), updates(s.solid_table),
              writes(s.solid_list), updates(s.particles), writes(s.tickets));
}

void bin_particles(Recorder& to, const State& s) {
  to.dispatch({"clear_table"}, s.launch(launch_table), reads(s.control), writes(s.table), writes(s.buckets));
  to.dispatch({"count_particles"}, s.launch(launch_particles), updates(s.control), reads(s.tickets), updates(s.table),
              updates(s.buckets));
  to.dispatch({"reach_blocks"}, s.launch(launch_table), updates(s.control), updates(s.table), updates(s.buckets));
  to.dispatch({"plan_blocks"}, s.launch(launch_one), updates(s.control), reads(s.table), updates(s.buckets));
  to.dispatch({"number_blocks"}, s.launch(launch_table), updates(s.control), updates(s.table), reads(s.buckets),
              writes(s.blocks));
  to.dispatch({"link_blocks"}, s.launch(launch_links), reads(s.control), reads(s.table), reads(s.kept_keys),
              updates(s.blocks));
  to.dispatch({"place_particles"}, s.launch(launch_particles), reads(s.control), updates(s.tickets), updates(s.table),
              writes(s.order));
}

void particles_to_grid(Recorder& to, const State& s) {
  to.dispatch({"particles_to_grid"}, s.launch(launch_lattices), reads(s.control), reads(s.blocks), reads(s.order),
              reads(s.particles), writes(s.tile_sums), writes(s.partials));
  to.dispatch({"gather_tiles"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.tile_sums),
              writes(s.weight), writes(s.velocity), writes(s.density));
  to.dispatch({"sum_speeds"}, s.launch(launch_one), updates(s.control), reads(s.blocks), reads(s.partials));
}

void sample_solids(Recorder& to, const State& s, uint reason) {
  to.dispatch({"request_solids", reason}, s.launch(launch_links), updates(s.control), reads(s.blocks),
              updates(s.solid_table), writes(s.solid_list));
  to.dispatch({"plan_solids"}, s.launch(launch_one), updates(s.control));
  const auto measure = [&](Kernel kernel, int launch) {
    to.dispatch(kernel, s.launch(launch), updates(s.control), reads(s.solids.shapes), reads(s.solids.tree),
                reads(s.solids.triangles), reads(s.solid_list), updates(s.solid_table), updates(s.solid_samples));
  };
  measure({"survey_solids", reason}, launch_unsampled);
  measure({"refine_solids"}, launch_samples);
  to.dispatch({"weigh_solids"}, s.launch(launch_unsampled), reads(s.control), reads(s.blocks), reads(s.solid_list),
              reads(s.solid_table), updates(s.solid_samples));
}

void classify_cells(Recorder& to, const State& s) {
  if (s.solids.count > 0) sample_solids(to, s, halt_solid_pool);
  to.dispatch({"cut_cells"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.solid_table),
              reads(s.solid_samples), reads(s.density), writes(s.open_fraction), writes(s.capacity), writes(s.excess));
  to.dispatch({"find_surface"}, s.launch(launch_blocks), updates(s.control), reads(s.blocks), reads(s.solid_table),
              reads(s.solid_samples), reads(s.density), reads(s.capacity), writes(s.surface_distance));
  to.dispatch({"assemble_matrix"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks),
              reads(s.surface_distance), reads(s.open_fraction), reads(s.weight), updates(s.velocity),
              writes(s.wet_fraction), writes(s.matrix));
}

void read_probes(Recorder& to, const State& s, Groups groups, const Buffer& probes, const Buffer& readings) {
  to.dispatch({"read_probes"}, std::move(groups), reads(s.control), reads(s.blocks), reads(s.table),
              reads(s.solid_table), reads(s.solid_samples), reads(s.surface_distance), reads(s.wet_fraction),
              reads(s.weight), reads(s.velocity), reads(s.pressure), reads(probes), writes(readings),
              static_cast<uint>(probes.bytes / sizeof(DeviceProbe)));
}

}  // namespace upwell::vulkan
