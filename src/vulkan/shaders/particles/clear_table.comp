// Empties the table of blocks, and the buckets.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Table table;
  Buckets buckets;
};

void main() {
  table.at[item_index()] = Entry(uint[2](0, 0), 0, 0, 0, 0, 0, 0);
  if (group_index() > 0) return;
  if (thread == 0) control.stocks_in_place = 0;
  for (uint i = thread; i < bucket_count; i += group_size) buckets.at[i] = Bucket(0, 0, 0);
}
