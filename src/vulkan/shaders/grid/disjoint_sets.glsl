// Union-find in which any number of invocations may join sets at once. A set is known by its least member, so the
// result does not depend on their order. Needs the argument `labels`, where each member starts as its own label.
//
// A label only ever leads to a lower member of the same set. So a stale read is harmless: at worst it takes a member
// for a root, and the atomic then says otherwise.

uint root_of(uint member) {
  for (uint next = labels.at[member]; next != member; next = labels.at[member]) member = next;
  return member;
}

/// As `root_of`, and it shortens the path for the next time.
uint shorten_path(uint member) {
  for (uint next = labels.at[member]; next != member;) {
    const uint after = labels.at[next];
    if (after != next) labels.at[member] = after;
    member = next;
    next = after;
  }
  return member;
}

void join_sets(uint a, uint b) {
  a = shorten_path(a);
  b = shorten_path(b);
  while (a != b) {
    const uint high = max(a, b);
    b = min(a, b);
    a = atomicCompSwap(labels.at[high], high, b);
    if (a == high) break;
  }
}
