// The V-cycle's result for a merged cell is the second level's, scaled as it is for the fine cells.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  MergedRows merged_rows;
  Floats estimate;
};
#include "inventory/coarse.glsl"

void main() {
  look_at(group_slot(1));
  if ((merged_rows.at[own_place()].kinds & row_exists) != 0) estimate.at[own_index(coarse_slot)] *= correction_scale(0);
}
