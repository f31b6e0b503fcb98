// Inverts a level's diagonal, lists its active blocks and clears its vectors. A coarse level first gets its matrix, as
// the Galerkin product of the level above.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Vec4s matrix;
  Floats inverse;
  Uints active_slots;
  Floats rhs;
  Floats estimate;
  Floats scratch;
  Uints labels;
  MergedRows merged_rows;
  int level;
};
#include "inventory/coarse.glsl"
#include "pressure/operator.glsl"

shared uint unknowns;

/// As `cpu::join_second_level`.
float merged_part(int side) {
  const MergedRow own = merged_rows.at[own_place()];
  const MergedRow other = merged_rows.at[place_of(own_cell() + step_to(side))];
  if (((own.kinds >> side | other.kinds >> (side ^ 1)) & 1) != 0)
    return areas_of(extent_of(coarse_walls, own_cell()))[side / 2];
  return 2 * (side % 2 == 0 ? own.couplings[side] : other.couplings[side ^ 1]);
}

/// Faces inside an aggregate cancel in Pᵀ A P, and those between two aggregates add up. So does the air, to which a
/// face toward a cell outside all aggregates belongs.
Stencil coarsen(uint slot) {
  Stencil sums = Stencil(own_index(slot), uint[6](0, 0, 0, 0, 0, 0), float[6](0, 0, 0, 0, 0, 0), 0);
  const uint child = child_slot(slot, own_cell());
  [[dont_unroll]] for (int i = 0; i < 8 && child != 0; ++i) {
    const Stencil fine = stencil_at(child, 2 * (own_cell() & 3) + cube_corner(i));
    if (inverse.at[fine.centre] <= 0) continue;
    sums.air += fine.air;
    [[unroll]] for (int side = 0; side < 6; ++side) {
      const bool joined = inverse.at[fine.others[side]] > 0;
      sums.air += joined ? 0 : fine.faces[side];
      sums.faces[side] += joined && cube_corner(i)[side / 2] == side % 2 ? fine.faces[side] : 0;
    }
  }
  [[unroll]] for (int side = 0; side < 6; ++side)
    sums.faces[side] += has_merged ? merged_part(side) : 0;
  matrix.at[sums.centre] = vec4(sums.faces[0], sums.faces[2], sums.faces[4], sums.air);
  return sums;
}

void main() {
  const uint slot = group_slot(level);
  if (slot == 0) return;
  if (thread == 0) unknowns = 0;
  barrier();

  if (has_merged) look_at(slot);
  const Stencil row = form == coarse_level ? coarsen(slot) : stencil_at(slot, own_cell());
  float diagonal = row.air;
  [[unroll]] for (int side = 0; side < 6; ++side)
    diagonal += row.faces[side];
  inverse.at[row.centre] = diagonal <= 0 ? 0 : (row.air < diagonal * most_air_share ? 1 : -1) / diagonal;
  rhs.at[row.centre] = 0;
  estimate.at[row.centre] = 0;
  scratch.at[row.centre] = 0;
  // All cells that touch air start in the set of cell 0, which is in no block.
  if (form == fine_level) labels.at[row.centre] = row.air > 0 || diagonal <= 0 ? 0 : row.centre;
  if (has_merged) labels.at[row.centre] = merged_rows.at[own_place()].kinds != 0 ? row.centre : 0;

  const uint count = subgroupAdd(diagonal > 0 ? 1 : 0);
  if (subgroupElect()) atomicAdd(unknowns, count);
  barrier();
  if (thread > 0 || unknowns == 0) return;
  atomicAdd(control.levels[level].counted_unknowns, unknowns);
  active_slots.at[control.levels[level].first_slot + atomicAdd(control.levels[level].counted_blocks, 1)] = slot;
}
