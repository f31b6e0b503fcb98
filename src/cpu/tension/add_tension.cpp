#include "cpu/tension/add_tension.hpp"

#include "base/parallel.hpp"
#include "solver/wrench_sums.hpp"

namespace upwell::cpu {
namespace {

using PairField = std::array<Field<float>, 2>;

class CurvatureView {
 public:
  CurvatureView(const Walls& walls, const BlockGrid& blocks, const PairField& pairs, int slot) {
    std::array<Tile, 2> tiles;
    for (int i = 0; i < 2; ++i) load_tile(pairs[i], blocks, slot, tiles[i]);
    const bool by_wall = touches_walls(walls);
    for_each_point(tile_side, [&](const ivec3& point) {
      const int at = tile_index(point - 1);
      const int from = by_wall ? tile_index(glm::clamp(point - 1, walls.first_cell, walls.end_cell - 1)) : at;
      pairs_[at] = {tiles[0][from], tiles[1][from]};
    });
  }

  vec2 pair_at(const ivec3& cell) const { return pairs_[tile_index(cell)]; }

#include "solver/shared/tension.h"

 private:
  std::array<vec2, tile_padded> pairs_;
};

/// Sets each cell's pair to `find(view, cell)`.
template <class Find>
void map_pairs(const Tank& tank, const BlockGrid& blocks, const PairField& from, PairField& to, const Find& find) {
  parallel_for(blocks.size(), Schedule::even, [&](int slot) {
    const Walls walls = walls_of(tank, blocks.block(slot));
    CurvatureView view(walls, blocks, from, slot);
    for (int i = 0; i < block_cells; ++i) {
      const vec2 pair = smallest(walls.end_cell - cell_at(i)) > 0 ? find(view, CellRef{slot, i}) : vec2(0);
      to[0][slot][i] = pair.x;
      to[1][slot][i] = pair.y;
    }
  });
}

/// Calls `visit(view, cell, axis, below, above)` for each, with the surface distances on either side.
template <class Visit>
void for_each_face(const Tank& tank, const Grid& grid, const PairField& pairs, const Visit& visit) {
  parallel_for(grid.blocks.size(), Schedule::even, [&](int slot) {
    CurvatureView view(walls_of(tank, grid.blocks.block(slot)), grid.blocks, pairs, slot);
    Tile distances;
    load_tile(grid.surface_distance, grid.blocks, slot, distances);
    for (int axis = 0; axis < 3; ++axis) {
      for (int i = 0; i < block_cells; ++i) {
        const int at = tile_index(cell_at(i));
        visit(view, CellRef{slot, i}, axis, distances[at - tile_stride[axis]], distances[at]);
      }
    }
  });
}

/// By owner, for a unit tension.
std::vector<Wrench> sum_pulls(const SolidField& solids, const Grid& grid, const PairField& fills) {
  const Scenery& scenery = solids.scenery();
  std::vector<std::vector<std::pair<int, Wrench>>> pulls(grid.blocks.size());
  parallel_for(grid.blocks.size(), Schedule::balanced, [&](int slot) {
    ShapeView shapes = solids.view(grid.blocks.block(slot), at_start);
    const Walls& walls = shapes.home_walls;
    if (solids.block(slot) == nullptr && !touches_walls(walls)) return;
    CurvatureView view(walls, grid.blocks, fills, slot);
    for_each_point(ivec3(0), glm::min(walls.end_cell, block_side), [&](const ivec3& cell) {
      const vec3 centre = vec3(cell) + 0.5F;
      const CellCut* cut = solids.cut_of({slot, cell_index(cell)});
      const vec3 wall_area =
          cut != nullptr ? cut->wall_area : toward_walls(walls, cell) * areas_of(width_of(walls, cell));
      if (wall_area != vec3(0))
        pulls[slot].emplace_back(scenery.ranges.solids,
                                 wrench_of(view.contact_pull(cell, wall_area, 0), vec3(shapes.home_cell) + centre));
      if (cut == nullptr || cut->owner < 0) return;
      const auto [lower, upper] = faces_around(grid.open_fraction, grid.blocks, slot, cell);
      const vec3 pull = view.contact_pull(cell, solid_area(*cut, lower, upper), scenery.shapes[cut->owner].wetting);
      pulls[slot].emplace_back(cut->owner, wrench_of(pull, shapes.arm_of(cut->owner, centre)));
    });
  });
  WrenchSums sums(scenery.ranges.solids + 1);
  for (const auto& block : pulls) {
    for (const auto& [owner, pull] : block) sums.add(owner, pull);
  }
  return sums.totals();
}

}  // namespace

std::vector<Wrench> SurfaceTension::add(const SolidField& solids, double dt, bool for_particles, Grid& grid) {
  const Tank& tank = solids.tank();
  const BlockGrid& blocks = grid.blocks;
  resize_all(blocks.size(), pairs_[0], pairs_[1], fills_[0], fills_[1], curvatures_[0], curvatures_[1]);
  parallel_for(blocks.size(), Schedule::even, [&](int slot) {
    for (int i = 0; i < block_cells; ++i) {
      const vec2 pair = liquid_and_solid(grid.surface_distance[slot][i], grid.capacity[slot][i]);
      pairs_[0][slot][i] = pair.x;
      pairs_[1][slot][i] = pair.y;
    }
  });
  map_pairs(tank, blocks, pairs_, fills_,
            [](CurvatureView& view, CellRef cell) { return view.smooth_fill(cell_at(cell.index)); });
  map_pairs(tank, blocks, fills_, pairs_, [&](CurvatureView& view, CellRef cell) {
    if (!view.is_at_interface(cell_at(cell.index))) return vec2(0);
    const auto [lower, upper] = faces_around(grid.open_fraction, blocks, cell.slot, cell_at(cell.index));
    const CellCut* cut = solids.cut_of(cell);
    const float wetted = cut != nullptr && cut->owner >= 0
                             ? solids.scenery().shapes[cut->owner].wetting * glm::length(solid_area(*cut, lower, upper))
                             : 0;
    return view.weigh_curvature(cell_at(cell.index), lower, upper, wetted);
  });
  map_pairs(tank, blocks, pairs_, curvatures_,
            [](CurvatureView& view, CellRef cell) { return view.smooth_curvature(cell_at(cell.index)); });

  const float tension = tank.tension_in_cells(dt);
  for_each_face(tank, grid, curvatures_, [&](CurvatureView& view, CellRef cell, int axis, float below, float above) {
    float& face = grid.solved_velocity[axis][cell];
    if (for_particles) {
      face = tension * grid.open_fraction[axis][cell] * view.continuum_kick(cell_at(cell.index), axis, below, above);
    } else if (grid.wet_fraction[axis][cell] > 0) {
      face += tension * view.laplace_kick(cell_at(cell.index), axis, below, above);
    }
  });
  std::vector<Wrench> pulls = sum_pulls(solids, grid, fills_);
  for (Wrench& pull : pulls) pull = scaled(pull, tension);
  return pulls;
}

void SurfaceTension::gather_strays(const Tank& tank, double dt, Grid& grid) const {
  const float stride =
      stray_stride(tank.tension_in_cells(dt), tank.viscosity_in_cells(dt), static_cast<float>(dt / tank.cell));
  for_each_face(tank, grid, fills_, [&](CurvatureView& view, CellRef cell, int axis, float below, float above) {
    grid.shift[axis][cell] +=
        stride * grid.open_fraction[axis][cell] * view.stray_pull(cell_at(cell.index), axis, below, above);
  });
}

}  // namespace upwell::cpu
