// Fills in the distances between a new block's cell corners, and at its seeds. Only where the corners leave doubt are
// the shapes asked.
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

void main() {
  if (group_index() >= control.launches[launch_samples].count) return;
  const uint entry = solid_list.at[control.first_unsampled + group_index()];
  const uint samples = solid_table.at[entry].slot - 1;
  const uint index = gl_WorkGroupID.z * group_size + thread;
  if (samples == nowhere || index >= node_count + seed_count) return;

  const bool is_node = index < node_count;
  vec3 position;
  float found = 0;
  bool certain;
  if (is_node) {
    const ivec3 node = point_at(index, node_side);
    const ivec3 odd = node & 1;
    if (odd == ivec3(0)) return;
    position = vec3(node) / 2;
    for (int i = 0; i < 8; ++i) {
      found += solid_samples.at[samples].nodes[point_index(node - odd + 2 * odd * cube_corner(i), node_side)] / 8;
    }
    certain = abs(found) >= fine_band;
  } else {
    position = vec3(point_at(index - node_count, seed_side) + first_seed_offset - 2) / 2 + 0.25;
    const ivec3 corner = clamp(ivec3(round(position)), 0, block_side);
    found = solid_samples.at[samples].nodes[point_index(2 * corner, node_side)];
    certain = abs(found) > length(position - corner) + 0.5;
  }
  if (!certain) found = nearest_solid(key_block(entry_key(solid_table, entry)), position, is_node).distance;
  if (is_node) {
    solid_samples.at[samples].nodes[index] = found;
  } else {
    solid_samples.at[samples].seeds[index - node_count] = found;
  }
}
