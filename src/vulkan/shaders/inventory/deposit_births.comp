// Adds each birth to its cell, once that has a block.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Table table;
  Births births;
  HandOvers hand_overs;
};
#include "inventory/coarse.glsl"
#include "inventory/deposits.glsl"
#include "inventory/find_block.glsl"

void main() {
  if (item_index() >= control.unfed_births) return;
  const Birth birth = births.at[item_index()];
  look_over(birth.block);
  deposit(place_of(coarse_cell_of(birth.block, birth.position)), birth.velocity, 1);
}
