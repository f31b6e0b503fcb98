// The solve's wide numbers: doubles or, on a device without them, unevaluated sums of two floats, which hold about 44
// bits (Dekker 1971). Kernels that include this are compiled both ways. Needs the argument `control`.

#ifndef FLOAT_PAIRS

#define Wide double

Wide widen(float value) { return double(value); }
float narrow(Wide value) { return float(value); }
Wide from_bits(uvec2 bits) { return packDouble2x32(bits); }
uvec2 to_bits(Wide value) { return unpackDouble2x32(value); }

Wide add(Wide a, Wide b) {
  precise const Wide sum = a + b;
  return sum;
}

Wide times(Wide a, float b) {
  precise const Wide product = a * double(b);
  return product;
}

#else

#define Wide vec2

Wide widen(float value) { return vec2(value, 0); }
float narrow(Wide value) { return value.x + value.y; }
Wide from_bits(uvec2 bits) { return uintBitsToFloat(bits); }
uvec2 to_bits(Wide value) { return floatBitsToUint(value); }

/// The rounded sum, and what rounding lost.
Wide exact_sum(float a, float b) {
  precise const float sum = a + b;
  precise const float from_b = sum - a;
  precise const float lost = (a - (sum - from_b)) + (b - from_b);
  return vec2(sum, lost);
}

Wide add(Wide a, Wide b) {
  const Wide high = exact_sum(a.x, b.x);
  precise const float low = high.y + (a.y + b.y);
  return exact_sum(high.x, low);
}

/// Two parts of 12 bits, whose products are exact. Vulkan does not promise that `fma` is fused.
vec2 split(float value) {
  const float high = uintBitsToFloat(floatBitsToUint(value) & 0xFFFFF000U);
  precise const float low = value - high;
  return vec2(high, low);
}

Wide times(Wide a, float b) {
  const vec2 x = split(a.x);
  const vec2 y = split(b);
  precise const float product = a.x * b;
  precise const float lost = (((x.x * y.x - product) + x.x * y.y + x.y * y.x) + x.y * y.y) + a.y * b;
  return exact_sum(product, lost);
}

#endif

Wide subtract(Wide a, Wide b) { return add(a, -b); }

/// The solution and the direction have two copies, so that a step can read one while it writes the other.
uint copy_of(uint cell, uint parity) { return cell + parity * control.capacities.solved_slots * group_size; }

/// Bits that order as the floats do, and back.
uint ordered_bits(float value) { return floatBitsToUint(value) ^ (floatBitsToInt(value) < 0 ? nowhere : 1U << 31); }
float from_ordered_bits(uint bits) { return uintBitsToFloat(bits ^ (int(bits) < 0 ? 1U << 31 : nowhere)); }
