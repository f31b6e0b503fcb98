#include "cpu/viscosity/stress_field.hpp"

namespace upwell::cpu {
namespace {

class StressWeigher : public ShapeView {
 public:
  StressWeigher(const SolidField& solids, const Grid& grid, const FaceField& mass, int slot)
      : ShapeView(solids.near(grid.blocks.block(slot), at_start)),
        solids_(solids),
        grid_(grid),
        slot_(slot),
        has_inlet_(solids.inlets_near(grid.blocks.block(slot)).nearby_count() > 0) {
    load_tile(grid.surface_distance, grid.blocks, slot, distances_);
    for (int axis = 0; axis < 3; ++axis) load_tile(mass[axis], grid.blocks, slot, masses_[axis]);
  }

  float mass_at(const ivec3& cell, int axis) const { return masses_[axis][tile_index(cell)]; }
  float distance_at(const ivec3& cell) const { return distances_[tile_index(cell)]; }
  uint sight_of(const ivec3& cell) const { return solids_.sight(grid_.blocks.near(slot_, cell)); }

#include "solver/shared/stresses.h"

  StressWeights weigh(int index) {
    const ivec3 cell = cell_at(index);
    const ShapeRanges& ranges = solids_.scenery().ranges;
    StressWeights weights = weigh_stresses(cell, hold_on(cell, ranges.force_fields, has_inlet_ ? ranges.inlets : 0),
                                           !solids_.scenery().bodies.empty());
    const CellCut* cut = solids_.cut_of({slot_, index});
    if ((weights.mass == vec3(0) && weights.bulk == 0) || (cut == nullptr && !is_gripped_by_wall(cell))) return weights;
    const auto [lower, upper] = faces_around(grid_.wet_fraction, grid_.blocks, slot_, cell);
    grip_boundaries(cell, cut != nullptr ? *cut : CellCut{.owner = -1, .second = -1}, lower, upper, ranges.solids,
                    !solids_.tank().slip, weights);
    return weights;
  }

 private:
  const SolidField& solids_;
  const Grid& grid_;
  int slot_;
  bool has_inlet_;
  Tile distances_;
  std::array<Tile, 3> masses_;
};

void find_masses(const SolidField& solids, const Grid& grid, int slot, FaceField& mass) {
  const ivec3 corner = grid.blocks.block(slot) * block_side;
  for (int i = 0; i < block_cells; ++i) {
    const CellRef cell{slot, i};
    mass.set(cell, face_masses(grid.weight.at(cell), grid.wet_fraction.at(cell), corner + cell_at(i),
                               solids.tank().cells, solids.sight(cell)));
  }
}

}  // namespace

void StressField::weigh(const SolidField& solids, Grid& grid, float viscosity, std::array<Multigrid, 3>& laplacians) {
  const int blocks = grid.blocks.size();
  resize_all(blocks, grid.viscous_velocity, mass, momentum, diagonal, stretch, shear, bulk, stretch_stress,
             shear_stress, bulk_stress);
  grips.resize(blocks);
  for (Multigrid& laplacian : laplacians) laplacian.fine().matrix.set_blocks(grid.blocks);
  parallel_for(blocks, Schedule::even, [&](int slot) { find_masses(solids, grid, slot, mass); });
  parallel_for(blocks, Schedule::balanced, [&](int slot) {
    StressWeigher weigher(solids, grid, mass, slot);
    grips[slot].clear();
    for (int i = 0; i < block_cells; ++i) {
      const CellRef cell{slot, i};
      const StressWeights weights = weigher.weigh(i);
      diagonal.set(cell, diagonal_of(weights, viscosity));
      momentum.set(cell, momentum_of(weights, viscosity, grid.new_velocity.at(cell)));
      grid.viscous_velocity.set(cell, first_guess(weights, grid.velocity.at(cell), grid.new_velocity.at(cell)));
      stretch.set(cell, viscosity * weights.stretch);
      shear.set(cell, viscosity * weights.shear);
      bulk[cell] = viscosity * weights.bulk;
      for (Grip grip : weights.grips) {
        grip.springs *= viscosity;
        if (holds_anything(grip)) grips[slot].push_back({i, grip});
      }
      UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) {
        const vec4 row = weigher.laplacian_row(cell_at(i), axis, weights, viscosity);
        PoissonMatrix& matrix = laplacians[axis].fine().matrix;
        matrix.coupling.set(cell, row);
        matrix.air[cell] = row.w;
      }
    }
  });
}

}  // namespace upwell::cpu
