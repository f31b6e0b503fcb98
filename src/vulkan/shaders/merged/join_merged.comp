// Joins the merged cells to the sets of find_sealed.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  MergedRows merged_rows;
  Floats wet_fraction;
  Uints labels;
};
#include "grid/disjoint_sets.glsl"
#include "inventory/coarse.glsl"
#include "merged/junctions.glsl"

void main() {
  look_at(group_slot(1));
  [[dont_unroll]] for (int side = 0; side < 6 && is_row(own_cell()); ++side) {
    const bool junction = has_junction(own_cell(), side);
    if (junction || (side % 2 == 0 && coupling_at(own_cell(), side) > 0)) {
      join_sets(own_index(coarse_slot),
                junction ? fine_index(junction_cell(own_cell(), side, 0)) : beside(coarse_slot, own_cell(), side));
    }
  }
}
