// Vertices, quads and bodies are numbered in the order of their nodes. Needs the arguments `labels`, `nodes`, `starts`
// and `node_total`.

/// `starts` holds a list for each of these, with an entry for each workgroup of nodes and one for the total.
const uint vertex_list = 0;
const uint quad_list = 1;
const uint body_list = 2;

uint list_entry(uint list, uint node) { return list * (groups_for(node_total) + 1) + node / group_size; }

uint first_vertex(uint node) { return starts.at[list_entry(vertex_list, node)] + (nodes.at[node].firsts & 0xFFFF); }

/// The quad on one side of a wet node.
uint quad_beside(uint node, int side) {
  const uint earlier = bitCount(nodes.at[node].dry_sides & ((1U << side) - 1));
  return starts.at[list_entry(quad_list, node)] + (nodes.at[node].firsts >> 16) + earlier;
}

/// `nowhere` if the node is dry.
uint body_of(uint node) {
  const uint root = labels.at[node];
  return root == 0 ? nowhere : starts.at[list_entry(body_list, root)] + nodes.at[root].body;
}
