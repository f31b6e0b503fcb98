// Sums over a workgroup, in an order that the device fixes. All invocations must call, and only once in a kernel.

/// For subgroups of four, the smallest there are.
shared vec4 subgroup_parts[group_size / 4];

/// Only the first invocation gets the result.
vec4 group_sum(vec4 value) {
  const vec4 part = subgroupAdd(value);
  if (subgroupElect()) subgroup_parts[gl_SubgroupID] = part;
  barrier();
  vec4 total = vec4(0);
  if (thread == 0) {
    for (uint i = 0; i < gl_NumSubgroups; ++i) total += subgroup_parts[i];
  }
  return total;
}

shared uint subgroup_peaks[group_size / 4];

/// The largest magnitude, or NaN if there is any. Only the first invocation gets the result.
float group_peak(uint bits) {
  const uint part = subgroupMax(bits);
  if (subgroupElect()) subgroup_peaks[gl_SubgroupID] = part;
  barrier();
  uint peak = 0;
  if (thread == 0) {
    for (uint i = 0; i < gl_NumSubgroups; ++i) peak = max(peak, subgroup_peaks[i]);
  }
  return uintBitsToFloat(peak);
}
