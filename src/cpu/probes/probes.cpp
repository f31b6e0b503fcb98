#include "cpu/probes/probes.hpp"

#include <optional>

namespace upwell::cpu {
namespace {

/// Calls `visit(cell, weight)` for the eight cell centres around a position, mirrored in the walls.
template <class Visit>
void for_each_centre(const Tank& tank, const dvec3& position, const Visit& visit) {
  const dvec3 from_first = glm::clamp(position - 0.5, dvec3(0), dvec3(tank.cells - 1));
  const ivec3 base = from_first;
  for (int i = 0; i < 8; ++i) {
    const float weight = corner_weight(cube_corner(i), from_first - dvec3(base));
    if (weight > 0) visit(base + cube_corner(i), weight);
  }
}

/// The share of the cell-long piece of line that starts at `foot` which lies outside solids and walls.
double free_length(const SolidField& solids, const dvec3& foot, int axis) {
  ShapeView view = solids.view_at(foot);
  const double length = std::min(1.0, solids.tank().extent[axis] - foot[axis]);
  // A gauge on a solid's upright face is still in the liquid.
  constexpr float allowance = 2 * solid_skin;
  const auto distance = [&](double along) {
    return view.solid_at(foot - dvec3(view.home_cell) + along * length * dvec3(unit(axis))).distance + allowance;
  };
  double free = 0;
  for (const double start : {0.0, 0.5}) {
    const auto [low, high] = std::minmax({distance(start), distance(start + 0.5)});
    free += low > 0 ? 0.5 : high <= 0 ? 0 : 0.5 * high / (high - low);
  }
  return free * length;
}

/// The pressure in a cell, if the solve gave it one. Solids and the surface have moved on since.
std::optional<double> solved_pressure(const Grid& grid, const Tank& tank, const ivec3& cell) {
  float pressure = grid.pressure[grid.blocks.find_cell(cell)];
  if (pressure == 0 && smallest(tank.cells - cell) > 0)
    pressure = read_inventory(grid.inventory, tank, cell, dvec3(cell) + 0.5).w;
  return pressure != 0 ? std::optional(pressure) : std::nullopt;
}

}  // namespace

double fill_at(const Grid& grid, const Tank& tank, const dvec3& position) {
  double fill = 0;
  double total = 0;
  for_each_centre(tank, position, [&](const ivec3& cell, double weight) {
    const CellRef found = grid.blocks.find_cell(cell);
    if (found.slot != no_block) {
      if (grid.surface_distance[found] == buried) return;
      fill += weight * (surface_fill - grid.surface_distance[found]);
    } else if (grid.inventory.owns(cell >> 1)) {
      fill += weight;
    }
    total += weight;
  });
  return total > 0 ? fill / total : 0;
}

double read_height(const Grid& grid, const SolidField& solids, const dvec3& position) {
  const Tank& tank = solids.tank();
  const int up = tank.up_axis;
  // The line's cells lie in the blocks under the four columns of centres around it.
  const ivec3 first = block_of(ivec3(position - 0.5));
  const ivec3 last = block_of(ivec3(position + 0.5));
  std::vector<int> layers;
  const auto add = [&](const ivec3& block) {
    if ((glm::clamp(block, first, last) - block) * (1 - unit(up)) == ivec3(0)) layers.push_back(block[up]);
  };
  for (const BlockKey key : grid.blocks.keys()) add(block_at(key));
  for (const BlockKey key : grid.inventory.blocks.keys()) {
    for (int i = 0; i < 8; ++i) add(2 * block_at(key) + cube_corner(i));
  }
  std::ranges::sort(layers);
  layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
  double depth = 0;
  for (const int layer : layers) {
    for (int cell = layer * block_side; cell < std::min((layer + 1) * block_side, tank.cells[up]); ++cell) {
      dvec3 foot = position;
      foot[up] = cell;
      const double fill = fill_at(grid, tank, foot + 0.5 * dvec3(unit(up)));
      if (fill > 0) depth += fill * free_length(solids, foot, up);
    }
  }
  return depth;
}

bool is_wet(const Grid& grid, const Tank& tank, const dvec3& position) {
  return fill_at(grid, tank, position) > surface_fill;
}

double read_pressure(const Grid& grid, const Tank& tank, const dvec3& position) {
  double pressure = 0;
  double total = 0;
  for_each_centre(tank, position, [&](const ivec3& cell, double weight) {
    const std::optional<double> own = solved_pressure(grid, tank, cell);
    if (!own) return;
    // Along an axis on which there is nothing to interpolate with, the slope behind the cell is continued.
    double value = *own;
    for (int axis = 0; axis < 3; ++axis) {
      const double offset = position[axis] - (cell[axis] + 0.5);
      const ivec3 step = offset < 0 ? -unit(axis) : unit(axis);
      if (solved_pressure(grid, tank, cell + step)) continue;
      value += std::abs(offset) * (*own - solved_pressure(grid, tank, cell - step).value_or(*own));
    }
    pressure += weight * value;
    total += weight;
  });
  return total > 0 ? pressure / total : 0;
}

namespace {

/// The faces that particles have reached, from the corner of one block.
struct ReachedFaces {
  const Grid& grid;
  int slot;

  vec2 face_reading(const ivec3& cell, int axis) const {
    const CellRef face = grid.blocks.near(slot, cell);
    return grid.weight[axis][face] > 0 ? vec2(grid.velocity[axis][face], 1) : vec2(0);
  }

#include "solver/shared/face_reading.h"
};

}  // namespace

vec3 read_velocity(const Grid& grid, const Tank& tank, const dvec3& position) {
  const ivec3 cell = glm::clamp(ivec3(position), ivec3(0), tank.cells - 1);
  if (grid.inventory.merges(cell >> 1)) return read_inventory(grid.inventory, tank, cell, position);
  // Half a cell back, so that a point on an upper wall falls in a block that exists.
  const ivec3 block = block_of(ivec3(position - 0.5));
  const int slot = grid.blocks.find(block);
  return slot == no_block ? vec3(0) : ReachedFaces{grid, slot}.read_faces(position - dvec3(block * block_side));
}

}  // namespace upwell::cpu
