// Sums in 64-bit fixed point, whose result does not depend on the order of their terms.

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Words { uint at[]; };

/// Adds `value`, in whole units of at most 2⁶², to the `Tally` that starts at `words.at[first]`.
void add_to_tally(Words words, uint first, float value) {
  const float size = abs(value);
  uint high = uint(size / 4294967296.0);
  uint low = uint(size - float(high) * 4294967296.0);
  if (value < 0) {
    high = ~high + (low == 0 ? 1 : 0);
    low = -low;
  }
  high += atomicAdd(words.at[first], low) + low < low ? 1 : 0;
  if (high != 0) atomicAdd(words.at[first + 1], high);
}

float tally_value(Tally tally) {
  // As two signed halves, so that a small negative sum is no difference of large numbers.
  return float(int(tally.high + (tally.low >> 31))) * 4294967296.0 + float(int(tally.low));
}
