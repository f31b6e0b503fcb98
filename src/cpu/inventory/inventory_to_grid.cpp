// What the grid takes from the inventory.
#include "base/parallel.hpp"
#include "cpu/inventory/flow_view.hpp"
#include "cpu/inventory/stages.hpp"

namespace upwell::cpu {
namespace {

/// A fine block's coarse cells, with one more all round.
constexpr int patch_side = block_side / 2 + 2;
using Patch = std::array<float, std::size_t{patch_side} * patch_side * patch_side>;

/// A `Blend` along one axis, for each fine cell.
struct AxisBlend {
  std::array<float, block_side> own{};
  std::array<float, block_side> other{};
};
using Blends = std::array<AxisBlend, 3>;

template <class BlendOf>
Blends blends_of(const BlendOf& blend_of) {
  Blends blends;
  for (int i = 0; i < block_side; ++i) {
    const Blend blend = blend_of(ivec3(i));
    for (int axis = 0; axis < 3; ++axis) {
      blends[axis].own[i] = blend.own[axis];
      blends[axis].other[i] = blend.other[axis];
    }
  }
  return blends;
}

/// Makes the middle axis of `Outer` × `patch_side` × `Inner` values fine.
template <int Outer, int Inner>
auto refine(const float* coarse, const AxisBlend& blend) {
  std::array<float, std::size_t{Outer} * block_side * Inner> fine;
  for (int outer = 0; outer < Outer; ++outer) {
    for (int i = 0; i < block_side; ++i) {
      const float* own = coarse + (outer * patch_side + i / 2 + 1) * Inner;
      const float* other = own + (i % 2 * 2 - 1) * Inner;
      for (int k = 0; k < Inner; ++k)
        fine[(outer * block_side + i) * Inner + k] = blend.own[i] * own[k] + blend.other[i] * other[k];
    }
  }
  return fine;
}

std::array<float, block_cells> refine(const Patch& patch, const Blends& blends) {
  const auto rows = refine<patch_side * patch_side, 1>(patch.data(), blends[0]);
  const auto planes = refine<patch_side, block_side>(rows.data(), blends[1]);
  return refine<1, block_side * block_side>(planes.data(), blends[2]);
}

void spread_block(const Tank& tank, int slot, int octant, Grid& grid) {
  const Inventory& inventory = grid.inventory;
  const int child = inventory.children[slot][octant];
  const StockView view(inventory, tank, slot);
  std::array<Patch, 4> motions;
  const ivec3 first = cube_corner(octant) * (block_side / 2) - 1;
  int next = 0;
  view.for_each_motion<patch_side>(first, [&](const vec4& motion) {
    for (int i = 0; i < 4; ++i) motions[i][next] = motion[i];
    ++next;
  });

  const Walls walls = walls_of(tank, grid.blocks.block(child));
  const Blends lattice = blends_of([&walls](const ivec3& fine) { return lattice_blend(walls, fine); });
  const Blends centres = blends_of([](const ivec3& /*fine*/) { return centre_blend(); });
  const Blends faces = blends_of(face_blend);
  const auto density = refine(motions[3], lattice);
  std::transform(density.begin(), density.end(), grid.density[child], grid.density[child], std::plus());
  for (int axis = 0; axis < 3; ++axis) {
    const auto with_faces = [&](Blends blends) {
      blends[axis] = faces[axis];
      return blends;
    };
    const auto fills = refine(motions[3], with_faces(lattice));
    const auto velocities = refine(motions[axis], with_faces(centres));
    float* weight = grid.weight[axis][child];
    float* velocity = grid.velocity[axis][child];
    for (int i = 0; i < block_cells; ++i) {
      weight[i] += particles_per_cell * fills[i];
      velocity[i] += particles_per_cell * fills[i] / (weight[i] + 1e-30F) * (velocities[i] - velocity[i]);
    }
  }
}

void find_motions(const Tank& tank, int slot, Grid& grid) {
  Inventory& inventory = grid.inventory;
  const Walls walls = coarse_walls_of(tank, inventory.blocks.block(slot));
  inventory.motions.fill(slot, vec4(0));
  inventory.near_owned[slot].for_each([&](const ivec3& cell) {
    const Stock& stock = inventory.stocks[slot][cell_index(cell)];
    inventory.motions[slot][cell_index(cell)] = is_owned(stock.role)
                                                    ? motion_of(stock.content, capacity_of(walls, cell))
                                                    : vec4(grid_velocity_in(grid, slot, cell), 0);
  });
}

}  // namespace

std::vector<BlockKey> blocks_for_inventory(const Tank& tank, const Inventory& inventory) {
  std::vector<std::vector<BlockKey>> reached(inventory.blocks.size());
  parallel_for(reached.size(), Schedule::even, [&](int slot) {
    std::array<BoundsOf<vec3>, 8> centres;
    for (int i = 0; i < block_cells; ++i) {
      if ((inventory.stocks[slot][i].role & (role_owned | role_merged)) == role_owned)
        centres[octant_of(cell_at(i))].add(vec3(2 * (cell_at(i) & 3) + 1));
    }
    for (int i = 0; i < 8; ++i) {
      if (centres[i].high.x > 0)
        add_reached_blocks(2 * inventory.blocks.block(slot) + cube_corner(i), centres[i], tank, reached[slot]);
    }
  });
  std::vector<BlockKey> keys;
  for (const std::vector<BlockKey>& some : reached) keys.insert(keys.end(), some.begin(), some.end());
  return keys;
}

void inventory_to_grid(const Tank& tank, Grid& grid) {
  const Inventory& inventory = grid.inventory;
  parallel_for(inventory.blocks.size(), Schedule::balanced, [&](int slot) { find_motions(tank, slot, grid); });
  parallel_for(inventory.blocks.size(), Schedule::balanced, [&](int slot) {
    for (int octant = 0; octant < 8; ++octant) {
      if (inventory.children[slot][octant] != no_block &&
          inventory.near_owned[slot].with(CellMask::octant(octant)).any())
        spread_block(tank, slot, octant, grid);
    }
  });
}

}  // namespace upwell::cpu
