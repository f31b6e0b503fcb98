// Distances to the scene's solids, as `Region` and `TriangleTree` give them. Needs the arguments `control`, `shapes`,
// `tree` and `triangles`, and walls.glsl.
#include "grid/launches.glsl"

/// A mesh is searched no further than this many cells, which is more than any stage asks about.
const float mesh_horizon = 6;
/// Median splits keep a tree's depth under this.
const int tree_depth = 32;

float squared(vec3 v) { return dot(v, v); }

float squared_distance_to_segment(vec3 point, vec3 from, vec3 to) {
  const vec3 along = to - from;
  const float t = squared(along) > 0 ? clamp(dot(point - from, along) / squared(along), 0, 1) : 0;
  return squared(point - from - t * along);
}

/// From the origin.
float squared_distance_to_triangle(vec3 a, vec3 b, vec3 c) {
  const vec3 normal = cross(b - a, c - a);
  const vec3 inward = normal * mat3(cross(a, b - a), cross(b, c - b), cross(c, a - c));
  if (smallest(inward) > 0) return dot(a, normal) * dot(a, normal) / squared(normal);
  return smallest(vec3(squared_distance_to_segment(vec3(0), a, b), squared_distance_to_segment(vec3(0), b, c),
                       squared_distance_to_segment(vec3(0), c, a)));
}

float solid_angle(vec3 a, vec3 b, vec3 c) {
  const vec3 lengths = vec3(length(a), length(b), length(c));
  const float below = lengths.x * lengths.y * lengths.z + dot(vec3(dot(b, c), dot(c, a), dot(a, b)), lengths);
  const float above = dot(a, cross(b, c));
  return above == 0 ? 0 : 2 * atan(above, below);
}

/// One walk finds both the nearest triangle and the winding number, each opening the nodes that it needs.
float mesh_distance(uint root, vec3 point) {
  const uint counts_angle = 1U << 31;
  const bool in_bounds = clamp(point, tree.at[root].low, tree.at[root].high) == point;
  float nearest = mesh_horizon * mesh_horizon;
  float angle = 0;
  uint stack[tree_depth];
  stack[0] = root | (in_bounds ? counts_angle : 0);
  int pending = 1;
  while (pending > 0) {
    const uint top = stack[--pending];
    const TreeNode node = tree.at[top & ~counts_angle];
    const vec3 to_node = node.centre - point;
    const bool counts = (top & counts_angle) != 0;
    const bool opens = counts && squared(to_node) <= node.far_squared;
    if (counts && !opens) angle += dot(to_node, node.area) / (squared(to_node) * length(to_node));
    // Beyond two cells a distance may be a few hundredths off. Else the middle of a ball would visit every triangle.
    const float slack = nearest > 4 ? 1.05 : 1;
    if (!opens && slack * squared(point - clamp(point, node.low, node.high)) >= nearest) continue;
    for (uint i = 3 * node.first; i < 3 * (node.first + node.triangles); i += 3) {
      const vec3 a = triangles.at[i] - point;
      const vec3 b = triangles.at[i + 1] - point;
      const vec3 c = triangles.at[i + 2] - point;
      nearest = min(nearest, squared_distance_to_triangle(a, b, c));
      if (opens) angle += solid_angle(a, b, c);
    }
    if (node.triangles > 0) continue;
    const uint nearer =
        squared(tree.at[node.first + 1].centre - point) < squared(tree.at[node.first].centre - point) ? 1 : 0;
    stack[pending++] = (node.first + 1 - nearer) | (opens ? counts_angle : 0);
    stack[pending++] = (node.first + nearer) | (opens ? counts_angle : 0);
  }
  if (pending > 0) halt(halt_cut_short);
  return abs(angle) > radians(360) ? -sqrt(nearest) : sqrt(nearest);
}

/// The distance to a box, given how far the point is beyond each pair of its faces.
float distance_from_excess(vec3 excess) { return length(max(excess, 0)) + min(largest(excess), 0); }

float shape_distance(DeviceShape shape, vec3 point) {
  if (shape.kind == shape_mesh) return mesh_distance(shape.root, point);
  if (shape.kind == shape_box) return distance_from_excess(max(shape.from - point, point - shape.to));
  if (shape.kind == shape_plane) return dot(point, shape.from) + shape.radius;
  point /= shape.scale;
  const float rescale = smallest(abs(shape.scale));
  if (shape.kind == shape_capsule) {
    return rescale * (sqrt(squared_distance_to_segment(point, shape.from, shape.to)) - shape.radius);
  }
  const vec3 axis = normalize(shape.to - shape.from);
  const float along = dot(point - shape.from, axis);
  const float across = length(point - shape.from - along * axis);
  return rescale *
         distance_from_excess(vec3(across - shape.radius, max(-along, dot(point - shape.to, axis)), -endless));
}

struct NearestSolid {
  float distance;
  uint no_slip;
};

/// At a point given from a block's corner. With `through_walls`, solids are continued straight out through the walls:
/// one that ends flush with a wall would otherwise have a surface there, and leave a crack.
NearestSolid nearest_solid(ivec3 block, vec3 point, bool through_walls) {
  const Walls walls = walls_of(block);
  if (through_walls) point = min(point, walls.high);
  const vec3 inner = clamp(point, walls.low + 0.5, walls.high - 0.5);
  NearestSolid nearest = NearestSolid(endless, 0);
  // A second round over the solids measures at `inner`.
  uint end = control.shape_count;
  uint i = 0;
  for (; i < end; ++i) {
    const bool again = i >= control.shape_count;
    const DeviceShape shape = shapes.at[again ? i - control.shape_count : i];
    const vec3 from_anchor = vec3(block * block_side - shape.anchor) + (again ? inner : point);
    const vec3 own = from_anchor * mat3(shape.axes[0], shape.axes[1], shape.axes[2]);
    const float found = shape.side * shape_distance(shape, own) - solid_skin;
    if (found < nearest.distance) nearest = NearestSolid(found, again ? nearest.no_slip : shape.no_slip);
    if (i + 1 == control.shape_count && through_walls && nearest.distance <= 0 && inner != point) end *= 2;
  }
  if (i < end) halt(halt_cut_short);
  return nearest;
}
