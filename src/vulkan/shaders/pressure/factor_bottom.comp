// One workgroup factors the bottom level as L Lᵀ, and inverts L: a solve is then two products, where substitution
// would take two barriers for each unknown. `factor` holds L and then its inverse, each as a square by rows.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  SmallRows rows;
  Floats factor;
};

const uint stride = bottom_unknowns;
/// L below the diagonal, and its inverse, transposed, from the diagonal up. Padding spreads it over the memory banks.
shared float dense[stride][stride + 1];
shared float pivots[stride];

void main() {
  const uint first = control.levels[control.depth - 1].first_row;
  const uint size = control.levels[control.depth - 1].unknowns;
  const uint i = thread;
  const bool works = i < size;
  float diagonal = 0;
  if (works) {
    for (uint j = 0; j < size; ++j) dense[i][j] = 0;
    diagonal = rows.at[first + i].air;
    for (int side = 0; side < 6; ++side) {
      const uint j = rows.at[first + i].others[side] - first;
      diagonal += rows.at[first + i].faces[side];
      if (j < i) dense[i][j] = -rows.at[first + i].faces[side];
    }
    diagonal *= 1 + bottom_shift;
  }
  // Column j needs row j, which is whole once column j − 1 is. Each invocation writes only its own row.
  float rest = diagonal;
  for (uint j = 0; j < size; ++j) {
    // In exact arithmetic, no pivot is below the shift's share of its diagonal.
    if (i == j) pivots[j] = sqrt(max(rest, diagonal * bottom_shift / 2));
    barrier();
    if (works && i > j) {
      float sum = dense[i][j];
      for (uint k = 0; k < j; ++k) sum -= dense[i][k] * dense[j][k];
      dense[i][j] = sum / pivots[j];
      rest -= dense[i][j] * dense[i][j];
    }
  }
  barrier();
  if (!works) return;
  // Column i of the inverse, by substitution. It reads only L and what it has written itself.
  for (uint j = 0; j < size; ++j) {
    float sum = j == i ? 1 : 0;
    for (uint k = i; k < j; ++k) sum -= dense[j][k] * dense[i][k];
    if (j >= i) dense[i][j] = sum / pivots[j];
    factor.at[j * stride + i] = j > i ? dense[j][i] : j == i ? pivots[i] : 0;
    factor.at[(stride + j) * stride + i] = j >= i ? dense[i][j] : 0;
  }
}
