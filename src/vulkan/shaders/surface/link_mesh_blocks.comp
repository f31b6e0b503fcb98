// The mesher's own table of blocks, with 32 invocations for each. A slot that stands for no block has the level −1.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  Blocks mesh_blocks;
  uint slots;
};
#include "inventory/coarse.glsl"
#include "surface/deep_slots.glsl"

void main() {
  const uint slot = item_index() / 32;
  const uint link = item_index() % 32;
  if (slot >= slots || link >= 27) return;
  const ivec3 own = look_over_slot(slot);
  const bool exists = slot != 0 && mesh_slot(own) == slot;
  mesh_blocks.at[slot].neighbours[link] = exists ? mesh_slot(own + point_at(link, 3) - 1) : 0;
  if (link > 0) return;
  const uint stored = slot < stored_slots() ? slot : 0;
  mesh_blocks.at[slot].at = 2 * blocks.at[coarse_slot].at + own;
  mesh_blocks.at[slot].level = exists ? 0 : -1;
  mesh_blocks.at[slot].first_particle = blocks.at[stored].first_particle;
  mesh_blocks.at[slot].particles = blocks.at[stored].particles;
}
