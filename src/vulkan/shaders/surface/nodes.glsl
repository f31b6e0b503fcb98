// The mesher's nodes: `side`³ for each slot, at the centres of mesh cells. Needs the arguments `side` and `levels`, and
// grid.glsl.

uint block_nodes() { return side * side * side; }
uint node_slot(uint index) { return index / block_nodes(); }
ivec3 node_at(uint index) { return point_at(index % block_nodes(), side); }

/// Cells between two nodes.
float spacing() { return float(block_side) / side; }

/// Where a node is stored that is given from the corner of block `slot`, in it or in one of its neighbours.
uint near_node(uint slot, ivec3 node) {
  const ivec3 offset = ivec3(greaterThanEqual(node, ivec3(side))) - ivec3(lessThan(node, ivec3(0)));
  return neighbour(slot, offset) * block_nodes() + point_index(node - offset * side, side);
}

bool is_wet(uint slot, ivec3 node) { return levels.at[near_node(slot, node)] > 0; }

/// `end` is the number of nodes between the walls, on each axis.
bool in_wall(uint slot, ivec3 node, ivec3 end) {
  const ivec3 from_origin = blocks.at[slot].at * side + node;
  return smallest(from_origin) < 0 || smallest(end - from_origin) <= 0;
}
