// Measures a new block's cell corners, and gives it samples if a solid is near. The variant is the reason to halt for
// if the pool is full.
#version 460
#include "common.glsl"

ARRAY(Shapes, DeviceShape, 4);
ARRAY(Tree, TreeNode, 4);
ARGUMENTS {
  Control control;
  Shapes shapes;
  Tree tree;
  Vec3s triangles;
  Uints solid_list;
  Table solid_table;
  Samples solid_samples;
};
#include "grid/table.glsl"

const int block_side = 8;
#include "boundary/walls.glsl"
#include "boundary/shapes.glsl"

const int corner_side = block_side + 1;
const uint corner_count = corner_side * corner_side * corner_side;
/// The block's centre comes last.
shared NearestSolid corners[corner_count + 1];
shared uint samples;

void main() {
  if (group_index() >= control.launches[launch_unsampled].count) return;
  const uint entry = solid_list.at[control.first_unsampled + group_index()];
  const ivec3 block = key_block(entry_key(solid_table, entry));
  for (uint i = thread; i <= corner_count; i += group_size) {
    const bool centre = i == corner_count;
    corners[i] = nearest_solid(block, centre ? ivec3(block_side / 2) : point_at(i, corner_side), !centre);
  }
  barrier();
  if (thread == 0) {
    float least = endless;
    for (uint i = 0; i < corner_count; ++i) least = min(least, corners[i].distance);
    const float from_centre = corners[corner_count].distance - half_diagonal * block_side;
    const float clearance = from_centre > solid_reach ? from_centre : least - half_diagonal;
    samples = clearance > solid_reach ? nowhere : atomicAdd(control.solid_samples, 1);
    if (samples != nowhere && samples >= control.capacities.solid_samples) halt(variant);
    solid_table.at[entry].clearance = clearance;
    solid_table.at[entry].slot = samples + 1;
  }
  barrier();
  if (samples >= control.capacities.solid_samples) return;
  for (uint i = thread; i < corner_count; i += group_size) {
    solid_samples.at[samples].nodes[point_index(2 * point_at(i, corner_side), node_side)] = corners[i].distance;
  }
  solid_samples.at[samples].no_slip[thread] = corners[point_index(point_at(thread, block_side), corner_side)].no_slip;
}
