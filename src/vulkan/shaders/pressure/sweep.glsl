// The arithmetic of the V-cycle. Both schedules use it, and `precise` keeps the compiler from rounding it in two ways,
// so they give the same bits.

float first_sweep(float rhs, float inverse, float weight) {
  precise const float x = weight * abs(inverse) * rhs;
  return x;
}

float next_sweep(float x, float others[6], float faces[6], float rhs, float inverse, float weight) {
  precise float sum = rhs;
  [[unroll]] for (int side = 0; side < 6; ++side)
    sum += faces[side] * others[side];
  precise const float next = x + weight * (abs(inverse) * sum - x);
  return next;
}

/// A x. It takes differences first, which loses no digits where x is large and smooth.
float apply_operator(float x, float others[6], float faces[6], float air) {
  precise float sum = air * x;
  [[unroll]] for (int side = 0; side < 6; ++side)
    sum += faces[side] * (x - others[side]);
  return sum;
}

float corrected(float x, float inverse, float coarse, int level) {
  precise const float sum = x + correction_scale(level) * coarse;
  return inverse > 0 ? sum : x;
}
