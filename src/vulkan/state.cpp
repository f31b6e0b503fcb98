#include "vulkan/state.hpp"

#include <bit>

#include "upwell/error.hpp"
#include "vulkan/entry.hpp"

namespace upwell::vulkan {
namespace {

constexpr uint most_fine_slots = 150'000;

constexpr std::size_t cell_field = group_size * sizeof(float);
constexpr std::size_t face_field = 3 * cell_field;
constexpr std::size_t tile_sum_bytes = 7 * 1000 * sizeof(float);
static_assert(tile_sum_bytes >= group_size * sizeof(SealedRegion) && tile_sum_bytes >= face_field);
static_assert(most_fine_slots * tile_sum_bytes <= most_buffer_bytes &&
              most_particles * sizeof(DeviceParticle) <= most_buffer_bytes);

struct Field {
  Buffer State::*buffer;
  std::size_t slot_bytes;
  bool on_all_levels = false;
};

constexpr std::array fields{
    Field{&State::blocks, sizeof(Block), true},  Field{&State::kept_keys, sizeof(uvec2)},
    Field{&State::tile_sums, tile_sum_bytes},    Field{&State::weight, face_field},
    Field{&State::velocity, face_field},         Field{&State::density, cell_field},
    Field{&State::capacity, cell_field},         Field{&State::excess, cell_field},
    Field{&State::open_fraction, face_field},    Field{&State::surface_distance, cell_field},
    Field{&State::wet_fraction, face_field},     Field{&State::solved_velocity, face_field},
    Field{&State::pressure, cell_field},         Field{&State::new_velocity, face_field},
    Field{&State::matrix, 4 * cell_field, true}, Field{&State::inverse, cell_field, true},
    Field{&State::rhs, cell_field, true},        Field{&State::estimate, cell_field, true},
    Field{&State::scratch, cell_field, true},    Field{&State::active_slots, sizeof(uint), true},
    Field{&State::exact_rhs, 2 * cell_field},    Field{&State::solutions, 4 * cell_field},
    Field{&State::directions, 2 * cell_field},   Field{&State::labels, cell_field},
    Field{&State::partials, sizeof(vec4)},
};

/// At most a third full, so that probes are short.
uint table_size(uint keys) { return std::bit_ceil(std::max(3 * keys, group_size)); }

}  // namespace

uint first_fine_slots(double blocks) { return static_cast<uint>(std::min(1.5 * blocks + 32, 1.0 * most_fine_slots)); }
uint slots_with_levels(uint fine_slots) { return fine_slots + fine_slots / 4 + 2 * most_levels; }

double expected_bytes(double particles, double blocks) {
  double slot_bytes = 0;
  for (const Field& field : fields)
    slot_bytes += static_cast<double>(field.slot_bytes) * (field.on_all_levels ? 1.25 : 1);
  return particles * (sizeof(DeviceParticle) + sizeof(Ticket) + sizeof(uint)) + 1.5 * blocks * slot_bytes;
}

State::State(Gpu& gpu)
    : control(gpu.allocate(sizeof(Control))),
      buckets(gpu.allocate(bucket_count * sizeof(Bucket))),
      rows(gpu.allocate(small_unknowns * sizeof(SmallRow), small_unknowns * sizeof(SmallRow))),
      factor(gpu.allocate(2 * bottom_unknowns * bottom_unknowns * sizeof(float))) {}

void State::resize_blocks(Gpu& gpu, uint fine_slots, uint slots, Control& steering) {
  if (fine_slots > most_fine_slots && steering.capacities.fine_slots == most_fine_slots) {
    throw SimulationError(
        "the liquid has spread over more blocks than the vulkan back end can hold, which is 150,000; use larger cells "
        "or the cpu back end");
  }
  fine_slots = std::min(fine_slots, most_fine_slots);
  const std::array kept{std::pair(pressure, &State::pressure), std::pair(kept_keys, &State::kept_keys)};
  // The old pool goes first, so that two need not fit at once.
  for (const Field& field : fields) this->*field.buffer = {};
  Recorder recorder;
  for (const auto& [buffer, slot_bytes, on_all_levels] : fields) {
    this->*buffer = gpu.allocate((on_all_levels ? slots : fine_slots) * slot_bytes, slot_bytes);
    recorder.add(Fill{this->*buffer, std::bit_cast<uint>(buffer == &State::surface_distance ? buried : 0.0F)});
  }
  for (const auto& [old, buffer] : kept) {
    if (old.allocation) recorder.add(Copy{{old}, {this->*buffer}, old.bytes});
  }
  gpu.run(recorder);

  const uint entries = table_size(slots);
  table = gpu.allocate(entries * sizeof(Entry), group_size * sizeof(Entry));
  steering.capacities.fine_slots = fine_slots;
  steering.capacities.slots = slots;
  steering.capacities.table_mask = entries - 1;
  steering.launches[launch_table] = launch_of(entries / group_size, 1);
}

void State::resize_solid_table(Gpu& gpu, uint solid_blocks, Control& steering) {
  const uint entries = table_size(solid_blocks);
  solid_table = gpu.allocate(entries * sizeof(Entry));
  solid_list = gpu.allocate(solid_blocks * sizeof(uint));
  Recorder recorder;
  recorder.add(Fill{solid_table});
  gpu.run(recorder);
  steering.capacities.solid_blocks = solid_blocks;
  steering.capacities.solid_mask = entries - 1;
  steering.solid_blocks = steering.sampled_blocks = steering.solid_samples = 0;
}

void State::resize_solid_samples(Gpu& gpu, uint samples, Control& steering) {
  const Buffer old = std::exchange(solid_samples, gpu.allocate(samples * sizeof(SolidSamples)));
  Recorder recorder;
  if (old.allocation) recorder.add(Copy{{old}, {solid_samples}, old.bytes});
  gpu.run(recorder);
  steering.capacities.solid_samples = samples;
}

}  // namespace upwell::vulkan
