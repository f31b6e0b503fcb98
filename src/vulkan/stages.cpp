// The grid's stages that solve nothing.
#include "vulkan/stages.hpp"

#include "vulkan/inventory.hpp"

namespace upwell::vulkan {
namespace {

void scatter(Recorder& to, const State& s, uint variant, int launch) {
  to.dispatch({"particles_to_grid", variant}, s.launch(launch), reads(s.control), reads(s.blocks), reads(s.order),
              reads(s.particles), reads(s.views), writes(s.tile_sums), writes(s.partials));
  to.dispatch({"sum_speeds"}, s.launch(launch_one), updates(s.control), reads(s.blocks), reads(s.partials));
}

void pass_tension(Recorder& to, const State& s, uint variant, const Buffer& before, const Buffer& after) {
  to.dispatch({"add_tension", variant}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.shapes),
              reads(s.cuts), reads(s.surface_distance), reads(s.capacity), reads(s.open_fraction),
              reads(s.wet_fraction), reads(before), updates(after), updates(s.impulse_tallies));
}

}  // namespace

void add_forces(Recorder& to, const State& s) {
  const uint holds = s.has(with_viscosity | with_tension) ? s.features & with_inlets : 0;
  to.dispatch({"add_forces", s.field_features() | holds}, s.launch(launch_blocks), reads(s.control), reads(s.blocks),
              reads(s.shapes), reads(s.velocity), writes(s.solved_velocity));
}

// Neither `tile_sums` nor `new_velocity` holds anything before the velocity is extended, and the first is free after
// it.
void add_tension(Recorder& to, const State& s) {
  pass_tension(to, s, smooth_fills, s.new_velocity, s.tile_sums);
  pass_tension(to, s, find_curvature | (s.features & with_solids), s.tile_sums, s.new_velocity);
  to.dispatch({"take_impulses", of_solution}, s.launch(launch_one), updates(s.control), updates(s.impulse_tallies),
              reads(s.mobilities), writes(s.searches), writes(s.drags), reads(s.drags));
  pass_tension(to, s, smooth_curvatures, s.new_velocity, s.tile_sums);
  pass_tension(to, s, kick_faces | (s.features & with_sph), s.tile_sums, s.solved_velocity);
}

void gather_strays(Recorder& to, const State& s) {
  const Buffer& shift = s.solved_velocity;
  pass_tension(to, s, smooth_fills, shift, s.tile_sums);
  pass_tension(to, s, pull_strays, s.tile_sums, shift);
}

void extend_velocity(Recorder& to, const State& s, const Buffer& base) {
  const Buffer& extended = s.has(with_solids) ? s.tile_sums : s.new_velocity;
  to.dispatch({"extend_velocity", s.features & with_viscosity}, s.launch(launch_blocks), reads(s.control),
              reads(s.blocks), reads(s.wet_fraction), reads(s.solved_velocity), reads(base), writes(extended));
  if (!s.has(with_solids)) return;
  to.dispatch({"extend_beside_solids", s.solid_features()}, s.launch(launch_blocks), reads(s.control), reads(s.blocks),
              reads(s.shapes), reads(s.cuts), reads(s.surface_distance), reads(s.weight), reads(s.wet_fraction),
              reads(s.solved_velocity), reads(extended), writes(s.new_velocity), writes(s.velocity));
}

void grid_to_particles(Recorder& to, const State& s) {
  to.dispatch({"grid_to_particles", s.solid_features() | (s.features & with_drains)}, s.launch(launch_blocks),
              updates(s.control), reads(s.blocks), reads(s.order), reads(s.velocity), reads(s.new_velocity),
              reads(s.solved_velocity), reads(s.surface_distance), reads(s.shapes), reads(s.cuts), reads(s.views),
              updates(s.particles), writes(s.tickets), updates(s.vacant));
}

uint scan_vacancies(Recorder& to, const State& s) {
  const uint words = s.particle_places / 32;
  const Buffer& unused_total = s.partials;
  to.dispatch({"scan_counts", scan_bits}, s.launch(launch_vacancies), reads(s.vacant), writes(s.vacancy_starts),
              writes(unused_total), words);
  return words;
}

void emit_particles(Recorder& to, const State& s, const Buffer& births) {
  if (s.has(with_inlets | with_drains))
    to.dispatch({"count_births"}, s.launch(launch_one), updates(s.control), s.particle_places);
  if (!s.has(with_inlets)) return;
  const uint words = scan_vacancies(to, s);
  for (const uint form : {find_places, take_places}) {
    to.dispatch({"emit_particles", form}, s.launch(launch_births), reads(s.control), reads(births),
                reads(s.vacancy_starts), updates(s.vacant), writes(s.particles), updates(s.tickets), words);
  }
}

void bin_particles(Recorder& to, const State& s, const Buffer& births) {
  if (s.has(with_inventory)) store_inventory(to, s);
  to.dispatch({"clear_table"}, s.launch(launch_table), updates(s.control), writes(s.table), writes(s.buckets));
  if (s.has(with_inventory)) keep_inventory(to, s);
  to.dispatch({"count_particles"}, s.launch(launch_particles), updates(s.control), reads(s.tickets), updates(s.table),
              updates(s.buckets));
  to.dispatch({"reach_blocks"}, s.launch(launch_table), updates(s.control), updates(s.table), updates(s.buckets));
  to.dispatch({"plan_blocks"}, s.launch(launch_one), updates(s.control), reads(s.table), updates(s.buckets));
  to.dispatch({"number_blocks"}, s.launch(launch_table), updates(s.control), updates(s.table), reads(s.buckets),
              writes(s.blocks));
  to.dispatch({"link_blocks"}, s.launch(launch_links), reads(s.control), reads(s.table), reads(s.kept_keys),
              updates(s.blocks));
  to.dispatch({"place_particles"}, s.launch(launch_particles), updates(s.control), reads(s.tickets), updates(s.table),
              writes(s.order));
  if (s.has(with_inventory)) fetch_inventory(to, s, births);
}

void cut_solids(Recorder& to, const State& s) {
  if (!s.has(with_solids)) return;
  for (const char* kernel : {"cut_faces", "weigh_cells"}) {
    to.dispatch({kernel, s.solid_features()}, s.launch(launch_blocks), updates(s.control), reads(s.blocks),
                reads(s.shapes), updates(s.cuts));
  }
}

void particles_to_grid(Recorder& to, const State& s) {
  if (s.has(with_thin_walls)) {
    to.dispatch({"find_views", s.solid_features()}, s.launch(launch_blocks), updates(s.control), reads(s.blocks),
                reads(s.shapes), reads(s.cuts), reads(s.order), reads(s.particles), writes(s.views));
  }
  scatter(to, s, s.features & with_thin_walls, launch_lattices);
  to.dispatch({"gather_tiles"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.tile_sums),
              writes(s.weight), writes(s.velocity), writes(s.density));
}

// The first lattice's workgroups take the statistics.
void tally_particles(Recorder& to, const State& s) { scatter(to, s, 0, launch_blocks); }

void classify_cells(Recorder& to, const State& s) {
  to.dispatch({"cut_cells", s.features & with_solids}, s.launch(launch_blocks), reads(s.control), reads(s.blocks),
              reads(s.cuts), reads(s.density), writes(s.open_fraction), writes(s.capacity), writes(s.excess));
  to.dispatch({"find_surface", s.solid_features() | (s.features & with_band)}, s.launch(launch_blocks),
              updates(s.control), reads(s.blocks), reads(s.cuts), reads(s.density), reads(s.capacity),
              writes(s.surface_distance), reads(s.stocks));
  to.dispatch({"assemble_matrix"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks),
              reads(s.surface_distance), reads(s.open_fraction), reads(s.weight), updates(s.velocity),
              writes(s.wet_fraction), writes(s.matrix));
  if (s.has(with_merged)) assemble_merged(to, s);
}

void read_probes(Recorder& to, const State& s, Groups groups, const Buffer& probes, const Buffer& readings) {
  to.dispatch({"read_probes", s.solid_features() | (s.features & with_merged)}, std::move(groups), reads(s.control),
              reads(s.blocks), reads(s.table), reads(s.shapes), reads(s.stocks), reads(s.surface_distance),
              reads(s.weight), reads(s.velocity), reads(s.pressure), reads(probes), writes(readings),
              static_cast<uint>(probes.bytes / sizeof(DeviceProbe)));
}

}  // namespace upwell::vulkan
