// Sums over the inventory, which do not depend on the order of their terms. Needs the argument `impulse_tallies`, which
// is the accounts: one wrench, followed by these.
#include "pressure/impulses.glsl"

const uint volume_account = 2 * 6 * impulse_bins;
const uint limited_account = volume_account + 2;
const uint fill_account = limited_account + 1;
const uint speed_account = fill_account + 1;

/// All invocations of a subgroup must call. The volume stays exact.
void book(vec4 content, vec3 more) {
  const vec4 sum = subgroupAdd(vec4(content.xyz, floor(content.w)));
  const vec4 rest = subgroupAdd(vec4(more, content.w - floor(content.w)));
  if (!subgroupElect()) return;
  add_impulse(0, sum.xyz, rest.xyz);
  if (sum.w != 0) add_to_tally(Words(impulse_tallies), volume_account, sum.w * volume_parts);
  if (rest.w != 0) add_to_tally(Words(impulse_tallies), volume_account, rest.w * volume_parts);
}
