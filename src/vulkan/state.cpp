#include "vulkan/state.hpp"

#include <fmt/format.h>

#include <bit>

#include "solver/viscosity.hpp"
#include "upwell/error.hpp"
#include "vulkan/entry.hpp"

namespace upwell::vulkan {
namespace {

constexpr uint most_fine_slots = 150'000;
constexpr uint most_coarse_slots = 110'000;

constexpr std::size_t cell_field = group_size * sizeof(float);
constexpr std::size_t face_field = 3 * cell_field;
constexpr std::size_t tile_sum_bytes = 7 * 1000 * sizeof(float);
constexpr std::size_t cut_bytes = group_size * sizeof(CellCut);
static_assert(sizeof(SealedRegion) == words_a_region * sizeof(uint));
static_assert(tile_sum_bytes >= group_size * sizeof(SealedRegion) && tile_sum_bytes >= face_field);
static_assert(2 * sizeof(Grip) <= sizeof(CellCut) && sizeof(StressCell) <= sizeof(CellCut));
static_assert(most_fine_slots * tile_sum_bytes <= most_buffer_bytes &&
              most_coarse_slots * sizeof(CoarseFaces) * group_size <= most_buffer_bytes &&
              most_particles * sizeof(DeviceParticle) <= most_buffer_bytes);

/// Which blocks a field covers. Those of the solve's vectors are the fine ones, unless cells merge. A viscous field
/// covers the fine ones, or none.
enum class Cover { fine, all_levels, solved, viscous, coarse };

struct Field {
  Buffer State::*buffer;
  std::size_t slot_bytes;
  Cover cover = Cover::fine;
};

constexpr std::array fields{
    Field{&State::blocks, sizeof(Block), Cover::all_levels},
    Field{&State::kept_keys, sizeof(uvec2)},
    Field{&State::tile_sums, tile_sum_bytes},
    Field{&State::weight, face_field},
    Field{&State::velocity, face_field},
    Field{&State::density, cell_field},
    Field{&State::capacity, cell_field},
    Field{&State::excess, cell_field},
    Field{&State::open_fraction, face_field},
    Field{&State::surface_distance, cell_field},
    Field{&State::wet_fraction, face_field},
    Field{&State::solved_velocity, face_field},
    Field{&State::pressure, cell_field},
    Field{&State::new_velocity, face_field},
    Field{&State::exact_rhs, 2 * cell_field, Cover::solved},
    Field{&State::solutions, 4 * cell_field, Cover::solved},
    Field{&State::directions, 2 * cell_field, Cover::solved},
    Field{&State::labels, cell_field, Cover::solved},
    Field{&State::partials, sizeof(vec4), Cover::solved},
    Field{&State::cuts, cut_bytes},
    Field{&State::inflow, 2 * cell_field},
    Field{&State::forced, face_field, Cover::viscous},
    Field{&State::viscous_velocity, face_field, Cover::viscous},
    Field{&State::stress_weights, group_size * sizeof(StressCell), Cover::viscous},
    Field{&State::grips, 2 * sizeof(Grip) * group_size, Cover::viscous},
    Field{&State::stresses, group_size * sizeof(Stresses), Cover::viscous},
    Field{&State::viscous_direction, face_field, Cover::viscous},
    Field{&State::viscous_product, face_field, Cover::viscous},
    Field{&State::stocks, group_size * sizeof(Stock), Cover::coarse},
    Field{&State::kept_stocks, group_size * sizeof(Stock), Cover::coarse},
    Field{&State::kept_coarse_keys, sizeof(uvec2), Cover::coarse},
    Field{&State::motions, 4 * cell_field, Cover::coarse},
    Field{&State::coarse_faces, group_size * sizeof(CoarseFaces), Cover::coarse},
    Field{&State::limits, cell_field, Cover::coarse},
    Field{&State::transfers, group_size * sizeof(Transfers), Cover::coarse},
    Field{&State::hand_overs, group_size * sizeof(HandOver), Cover::coarse},
    Field{&State::release_starts, sizeof(uint), Cover::coarse},
    Field{&State::merged_rows, group_size * sizeof(MergedRow), Cover::coarse},
};

constexpr std::array hierarchy_fields{
    std::pair(&Hierarchy::matrix, 4 * cell_field), std::pair(&Hierarchy::inverse, cell_field),
    std::pair(&Hierarchy::rhs, cell_field),        std::pair(&Hierarchy::estimate, cell_field),
    std::pair(&Hierarchy::scratch, cell_field),    std::pair(&Hierarchy::active_slots, sizeof(uint)),
};

void resize_levels(Gpu& gpu, uint slots, Hierarchy& levels, Recorder& to) {
  for (const auto& [buffer, slot_bytes] : hierarchy_fields) {
    levels.*buffer = {};
    levels.*buffer = gpu.allocate(slots * slot_bytes, slot_bytes);
    to.add(Fill{levels.*buffer, 0});
  }
}

bool is_needed(Buffer State::*field, bool has_solids, bool has_sources) {
  return (field != &State::cuts || has_solids) && (field != &State::inflow || has_sources);
}

/// At most a third full, so that probes are short.
uint table_size(uint keys) { return std::bit_ceil(std::max(3 * keys, group_size)); }

}  // namespace

uint first_fine_slots(double blocks) { return static_cast<uint>(std::min(1.5 * blocks + 32, 1.0 * most_fine_slots)); }
uint slots_with_levels(uint fine_slots) { return fine_slots + fine_slots / 4 + 2 * most_levels; }

double expected_bytes(Method method, const Layout& layout, double particles, double blocks) {
  const bool viscous = layout.tank().viscosity > 0 && method != Method::sph;
  double slot_bytes = 0;
  for (const auto& field : hierarchy_fields) slot_bytes += 1.25 * static_cast<double>(field.second) * (viscous ? 4 : 1);
  for (const Field& field : fields) {
    if (!is_needed(field.buffer, !layout.solids().empty(), layout.has_sources())) continue;
    if (field.cover != Cover::coarse && (viscous || field.cover != Cover::viscous))
      slot_bytes += static_cast<double>(field.slot_bytes) * (field.cover == Cover::all_levels ? 1.25 : 1);
  }
  // Its working copy, and lists of 64 neighbours.
  const double sph_bytes = method == Method::sph ? 480 : 0;
  return particles * (sizeof(DeviceParticle) + sizeof(Ticket) + sizeof(uint) + sph_bytes) + 1.5 * blocks * slot_bytes;
}

Hierarchy::Hierarchy(Gpu& gpu)
    : control(gpu.allocate(sizeof(Control))),
      rows(gpu.allocate(small_unknowns * sizeof(SmallRow), small_unknowns * sizeof(SmallRow))),
      factor(gpu.allocate(2 * bottom_unknowns * bottom_unknowns * sizeof(float))) {}

State::State(Gpu& gpu)
    : Hierarchy(gpu),
      buckets(gpu.allocate(bucket_count * sizeof(Bucket))),
      accounts(gpu.upload(std::vector<Tally>(6 * impulse_bins + 4))) {}

void State::resize_blocks(Gpu& gpu, uint fine_slots, uint slots, Control& steering) {
  const uint most =
      has(with_solids) || has_viscous_grid() ? most_buffer_bytes / cut_bytes / 1000 * 1000 : most_fine_slots;
  if (fine_slots > most && steering.capacities.fine_slots == most) {
    throw SimulationError(fmt::format(
        "the liquid has spread over more blocks than the vulkan back end can hold, which is {},000; use larger cells "
        "or the cpu back end",
        most / 1000));
  }
  fine_slots = std::min(fine_slots, most);
  const uint solved_slots = has(with_merged) ? slots : fine_slots;
  const std::array counts{fine_slots, slots, solved_slots, has_viscous_grid() ? fine_slots : 0,
                          has(with_inventory) ? slots - fine_slots : 0};
  if (counts.back() > most_coarse_slots) {
    throw SimulationError(
        "the inventory has more blocks than the vulkan back end can hold; use larger cells or the cpu back end");
  }
  const std::array kept{std::pair(pressure, &State::pressure), std::pair(kept_keys, &State::kept_keys),
                        std::pair(kept_stocks, &State::kept_stocks),
                        std::pair(kept_coarse_keys, &State::kept_coarse_keys)};
  // The old pool goes first, so that two need not fit at once.
  for (const Field& field : fields) this->*field.buffer = {};
  Recorder recorder;
  for (const auto& [buffer, slot_bytes, cover] : fields) {
    std::size_t bytes =
        is_needed(buffer, has(with_solids), has_sources) ? counts[static_cast<int>(cover)] * slot_bytes : 0;
    if (buffer == &State::tile_sums) bytes = std::max(bytes, solved_slots * group_size * sizeof(SealedRegion));
    this->*buffer = gpu.allocate(bytes, slot_bytes);
    recorder.add(Fill{this->*buffer, std::bit_cast<uint>(buffer == &State::surface_distance ? buried : 0.0F)});
  }
  while (has_viscous_grid() && laplacians.size() < 3) laplacians.emplace_back(gpu);
  resize_levels(gpu, slots, *this, recorder);
  for (Hierarchy& laplacian : laplacians) resize_levels(gpu, slots, laplacian, recorder);
  for (const auto& [old, buffer] : kept) {
    if (old.allocation) recorder.add(Copy{{old}, {this->*buffer}, old.bytes});
  }
  gpu.run(recorder);

  const uint entries = table_size(slots);
  table = gpu.allocate(entries * sizeof(Entry), group_size * sizeof(Entry));
  steering.capacities.fine_slots = fine_slots;
  steering.capacities.slots = slots;
  steering.capacities.solved_slots = solved_slots;
  steering.capacities.table_mask = entries - 1;
  steering.launches[launch_table] = launch_of(entries / group_size, 1);
}

void State::fit_features(Gpu& gpu, const Control& steering) {
  Recorder recorder;
  for (const Field& field : fields) {
    if ((this->*field.buffer).bytes > 0 || field.cover != Cover::fine ||
        !is_needed(field.buffer, has(with_solids), has_sources))
      continue;
    this->*field.buffer = gpu.allocate(steering.capacities.fine_slots * field.slot_bytes, field.slot_bytes);
    recorder.add(Fill{this->*field.buffer, 0});
  }
  gpu.run(recorder);
  if (const std::size_t bytes = particle_places * sizeof(uint); has(with_thin_walls) && views.bytes == 0)
    views = gpu.allocate(bytes, bytes);
}

void State::resize_particles(Gpu& gpu, std::size_t places) {
  const std::size_t words = places / 32 + 1;
  particle_places = 32 * words;
  Recorder recorder;
  // Every dispatch that uses one of these goes through all of it.
  const auto resize = [&](Buffer& buffer, std::size_t bytes, std::size_t group_bytes) {
    const Buffer old = std::exchange(buffer, gpu.allocate(bytes, group_bytes));
    if (&buffer == &vacant) recorder.add(Fill{buffer, nowhere});
    if (old.allocation) recorder.add(Copy{{old}, {buffer}, std::min(old.bytes, bytes)});
  };
  for (const auto& [buffer, size] : {std::pair(&particles, sizeof(DeviceParticle)),
                                     {&tickets, sizeof(Ticket)},
                                     {&order, sizeof(uint)},
                                     {&views, has(with_thin_walls) ? sizeof(uint) : 0}}) {
    resize(*buffer, particle_places * size, particle_places * size);
  }
  resize(vacant, words * sizeof(uint), 0);
  vacancy_starts = gpu.allocate((words + 1) * sizeof(uint));
  gpu.run(recorder);
}

}  // namespace upwell::vulkan
