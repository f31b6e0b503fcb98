// A workgroup reads one probe, as the functions of cpu/probes do: a height in cells, a pressure over density, or a
// speed. A place is a cell and an offset from its corner, which is as exact far from the origin as near it.
#version 460
#include "common.glsl"

ARRAY(Probes, DeviceProbe, 4);
ARGUMENTS {
  Control control;
  Blocks blocks;
  Table table;
  Shapes shapes;
  Stocks stocks;
  Floats surface_distance;
  Floats weight;
  Floats velocity;
  Floats pressure;
  Probes probes;
  Floats readings;
  uint probe_count;
};
#include "grid/group_sum.glsl"
#include "inventory/coarse.glsl"
#include "inventory/find_block.glsl"
#include "inventory/stocks.glsl"
#include "boundary/shapes.glsl"
#include "probes/read_velocity.glsl"

const int height_probe = 0;
const int pressure_probe = 1;
const int speed_probe = 2;

uint slot_of(ivec3 block) {
  const uint entry = find_block(table, control.capacities.table_mask, block, 0);
  return entry == nowhere ? 0 : table.at[entry].slot;
}

uint find_cell(ivec3 cell) { return slot_of(cell >> 3) * group_size + point_index(cell & 7, block_side); }

/// Looks at the inventory's block around a cell. It is 0 without merged cells, for the grid then holds everything.
uint role_at(ivec3 cell) { return has_merged && look_over(cell >> 3) ? stock_at(cell >> 1 & 7).role : 0; }
vec4 state_at(ivec3 cell, vec3 offset) { return state_near(cell >> 1 & 7, vec3(cell & 15) + offset); }

/// The lowest of the eight cell centres around a place, mirrored in the walls, and how far the place is beyond it.
ivec3 centres_around(ivec3 cell, vec3 offset, out vec3 fraction) {
  const vec3 from_centre = clamp(offset - 0.5, vec3(-cell), vec3(control.tank.cells - 1 - cell));
  fraction = from_centre - floor(from_centre);
  return cell + ivec3(floor(from_centre));
}

/// 1 in liquid at rest and 0 in air. Cells buried in solids have no say.
float fill_at(ivec3 cell, vec3 offset) {
  vec3 fraction;
  const ivec3 base = centres_around(cell, offset, fraction);
  vec2 sum = vec2(0);
  [[dont_unroll]] for (int i = 0; i < 8; ++i) {
    const uint found = find_cell(base + cube_corner(i));
    float depth = surface_distance.at[found];
    if (found < group_size) depth = is_owned(role_at(base + cube_corner(i))) ? surface_fill - 1 : surface_fill;
    if (depth != buried) sum += corner_weight(cube_corner(i), fraction) * vec2(surface_fill - depth, 1);
  }
  return sum.y > 0 ? sum.x / sum.y : 0;
}

/// The share of the cell-long piece of line that starts at a place which lies outside solids and walls.
float free_length(ivec3 cell, vec3 offset, int axis) {
  const float span = dot(mix(vec3(1), control.tank.last_width, equal(cell, control.tank.cells - 1)), unit(axis));
  if (!has_solids) return span;
  look_from(cell >> 3, at_end);
  float free = 0;
  float before = 0;
  [[dont_unroll]] for (int i = 0; i < 3; ++i) {
    // A gauge on a solid's upright face is still in the liquid.
    const float here = solid_at(vec3(cell & 7) + offset + 0.5 * i * span * unit(axis)).distance + 2 * solid_skin;
    const float low = min(before, here);
    const float high = max(before, here);
    if (i > 0) free += low > 0 ? 0.5 : high <= 0 ? 0 : 0.5 * high / (high - low);
    before = here;
  }
  return free * span;
}

/// This invocation's share of a height. An invocation looks at each layer of cells in each block. With merged cells,
/// those are the inventory's blocks.
float read_height(DeviceProbe probe) {
  const int up = control.tank.up_axis;
  const ivec3 across = 1 - unit(up);
  const int level = has_merged ? 1 : 0;
  const int layers = block_side << level;
  // The line's cells lie in the blocks under the four columns of centres around it.
  const ivec3 first = max(probe.cell + ivec3(floor(probe.offset - 0.5)), 0) >> 3 + level;
  const ivec3 last = (probe.cell + ivec3(floor(probe.offset + 0.5))) >> 3 + level;
  float depth = 0;
  for (uint slot = control.levels[level].first_slot + thread / layers; slot < control.levels[level + 1].first_slot;
       slot += group_size / layers) {
    const ivec3 block = blocks.at[slot].at;
    // Of the blocks in one layer, the one with the lowest slot speaks for all.
    bool speaks = (clamp(block, first, last) - block) * across == ivec3(0);
    [[dont_unroll]] for (int i = 0; i < 8 && speaks; ++i) {
      const uint other = neighbour(slot, (min(first + cube_corner(i), last) - block) * across);
      speaks = other == 0 || other >= slot;
    }
    const ivec3 cell = probe.cell * across + (block[up] * layers + int(thread % layers)) * unit(up);
    if (speaks && cell[up] < control.tank.cells[up]) {
      const float fill = fill_at(cell, probe.offset * across + 0.5 * unit(up));
      if (fill > 0) depth += fill * free_length(cell, probe.offset * across, up);
    }
  }
  return depth;
}

/// The pressure in a cell, and then 1 if the solve gave it one.
vec2 solved_pressure(ivec3 cell) {
  float found = pressure.at[blocks.at[slot_of(cell >> 3)].kept * group_size + point_index(cell & 7, block_side)];
  if (found == 0 && smallest(control.tank.cells - cell) > 0 && is_owned(role_at(cell)))
    found = state_at(cell, vec3(0.5)).w;
  return vec2(found, found != 0);
}

/// The weighted pressure that one of the eight centres around a probe gives, and then that weight.
vec2 pressure_from(DeviceProbe probe, int corner) {
  vec3 fraction;
  const ivec3 cell = centres_around(probe.cell, probe.earlier, fraction) + cube_corner(corner);
  const vec2 own = solved_pressure(cell);
  const vec3 away = vec3(probe.cell - cell) + probe.earlier - 0.5;
  float value = own.x;
  // Along an axis on which there is nothing to interpolate with, the slope behind the cell is continued.
  [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
    const ivec3 toward = away[axis] < 0 ? -unit(axis) : unit(axis);
    const vec2 behind = solved_pressure(cell - toward);
    if (solved_pressure(cell + toward).y == 0 && behind.y > 0) value += abs(away[axis]) * (own.x - behind.x);
  }
  return own.y * corner_weight(cube_corner(corner), fraction) * vec2(value, 1);
}

float read_speed(DeviceProbe probe) {
  if (is_merged(role_at(probe.cell))) return length(state_at(probe.cell, probe.offset).xyz);
  // Half a cell back, so that a point on an upper wall falls in a block that exists.
  const ivec3 block = max(probe.cell + ivec3(floor(probe.offset - 0.5)), 0) >> 3;
  return length(read_velocity(slot_of(block), vec3(probe.cell - block * block_side) + probe.offset));
}

void main() {
  if (group_index() >= probe_count) return;
  const DeviceProbe probe = probes.at[group_index()];
  // A value times its weight, and that weight.
  vec2 part = vec2(0);
  if (probe.kind == height_probe) {
    part = vec2(read_height(probe), thread == 0);
  } else if (probe.kind > 0 && thread < 8 && fill_at(probe.cell, probe.offset) > surface_fill) {
    part = probe.kind == pressure_probe ? pressure_from(probe, int(thread)) : vec2(read_speed(probe), 1);
  }
  const vec4 sums = group_sum(vec4(part, 0, 0));
  if (thread == 0) readings.at[group_index()] = sums.y > 0 ? sums.x / sums.y : 0;
}
