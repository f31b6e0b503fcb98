// The whole V-cycle from the first small level down, in one workgroup and its shared memory. It takes the place of
// some fifty dispatches.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  SmallRows rows;
  Floats factor;
  Floats rhs;
  Floats estimate;
};
#include "pressure/sweep.glsl"

shared float b[small_unknowns];
/// Sweeps go from one copy to the other, and an even number of them ends in the first.
shared float x[2][small_unknowns];

uint first_row(int level) { return control.levels[level].first_row; }
float weight_of(int level, int sweep) { return control.sweep_weights[min(level, last_doubling)][sweep]; }

void gather(uint row, uint copy, out float others[6], out float faces[6]) {
  [[unroll]] for (int side = 0; side < 6; ++side) {
    others[side] = x[copy][rows.at[row].others[side]];
    faces[side] = rows.at[row].faces[side];
  }
}

void sweep_rows(uint first, uint end, uint from, float weight) {
  for (uint row = first; row < end; row += group_size) {
    float others[6];
    float faces[6];
    gather(row, from, others, faces);
    x[1 - from][row] = next_sweep(x[from][row], others, faces, b[row], rows.at[row].inverse, weight);
  }
  barrier();
}

void descend(int level) {
  const uint first = first_row(level) + thread;
  const uint end = first_row(level + 1);
  for (uint row = first; row < end; row += group_size)
    x[1][row] = first_sweep(b[row], rows.at[row].inverse, weight_of(level, 0));
  barrier();
  for (int sweep = 1; sweep < sweeps_on(level); ++sweep) sweep_rows(first, end, sweep % 2, weight_of(level, sweep));
  for (uint row = first; row < end; row += group_size) {
    float others[6];
    float faces[6];
    gather(row, 0, others, faces);
    precise const float left = b[row] - apply_operator(x[0][row], others, faces, rows.at[row].air);
    x[1][row] = rows.at[row].inverse > 0 ? left : 0;
  }
  barrier();
  for (uint row = end + thread; row < first_row(level + 2); row += group_size) {
    precise float sum = 0;
    [[unroll]] for (int i = 0; i < 8; ++i) {
      const uint child = rows.at[row].children[i];
      sum += child == nowhere ? 0 : x[1][child];
    }
    b[row] = sum;
  }
  barrier();
}

/// x = L⁻ᵀ L⁻¹ b.
void solve_bottom(int level) {
  const uint first = first_row(level);
  const uint size = first_row(level + 1) - first;
  const uint inverse = bottom_unknowns * bottom_unknowns;
  float sum = 0;
  for (uint j = 0; j <= thread && thread < size; ++j)
    sum += factor.at[inverse + thread * bottom_unknowns + j] * b[first + j];
  if (thread < size) x[1][first + thread] = sum;
  barrier();
  sum = 0;
  for (uint j = thread; j < size; ++j) sum += factor.at[inverse + j * bottom_unknowns + thread] * x[1][first + j];
  if (thread < size) x[0][first + thread] = sum;
  barrier();
}

void ascend(int level) {
  const uint first = first_row(level) + thread;
  const uint end = first_row(level + 1);
  for (uint row = first; row < end; row += group_size) {
    const uint parent = rows.at[row].parent;
    if (parent != nowhere) x[0][row] = corrected(x[0][row], rows.at[row].inverse, x[0][parent], level);
  }
  barrier();
  for (int sweep = sweeps_on(level) - 1; sweep >= 0; --sweep)
    sweep_rows(first, end, 1 - sweep % 2, weight_of(level, sweep));
}

void main() {
  const int top = control.split_depth;
  const int bottom = control.depth - 1;
  const uint top_rows = first_row(top + 1);
  for (uint row = thread; row < top_rows; row += group_size) b[row] = rhs.at[rows.at[row].cell];
  barrier();
  for (int level = top; level < bottom; ++level) descend(level);
  solve_bottom(bottom);
  for (int level = bottom - 1; level >= top; --level) ascend(level);
  for (uint row = thread; row < top_rows; row += group_size) estimate.at[rows.at[row].cell] = x[0][row];
}
