#include "vulkan/multigrid.hpp"

#include "solver/sweep_weight.hpp"

namespace upwell::vulkan {

void Multigrid::coarsen() const {
  for (int level = 0; level < depth_; ++level) {
    to_.dispatch({"prepare_level", level == 0 ? fine_level : coarse_level | (level == 1 ? merged() : 0)},
                 h_.launch(launch_blocks + level), updates(h_.control), reads(s_.blocks), updates(h_.matrix),
                 updates(h_.inverse), writes(h_.active_slots), writes(h_.rhs), writes(h_.estimate), writes(h_.scratch),
                 writes(s_.labels), reads(s_.merged_rows), level);
  }
}

void Multigrid::plan(uint solve, bool sealed) const {
  const Buffer& row_of_cell = h_.scratch;
  to_.dispatch({"plan_cycle", solve}, h_.launch(launch_one), updates(h_.control), reads(h_.active_slots),
               reads(h_.inverse), writes(row_of_cell), writes(h_.rows), depth_, split_depth_, sealed ? 1U : 0U);
  to_.dispatch({"link_rows"}, h_.launch(launch_rows), reads(h_.control), reads(s_.blocks), reads(h_.matrix),
               reads(h_.inverse), reads(row_of_cell), updates(h_.rows));
  to_.dispatch({"factor_bottom"}, h_.launch(launch_one), reads(h_.control), reads(h_.rows), writes(h_.factor));
}

void Multigrid::v_cycle(int level) const {
  if (level == split_depth_) {
    to_.dispatch({"small_cycle"}, h_.launch(launch_solving), reads(h_.control), reads(h_.rows), reads(h_.factor),
                 reads(h_.rhs), writes(h_.estimate));
    return;
  }
  level == 0 ? fine_cycle() : coarse_cycle(level);
}

void Multigrid::fine_cycle() const {
  const float first = sweep_weight(0, sweeps_on(0));
  const float second = sweep_weight(1, sweeps_on(0));
  smooth(two_from_zero, launch_cycle, 0, first, second);
  to_.dispatch({"restrict", merged()}, h_.launch(launch_cycle), reads(h_.control), reads(s_.blocks),
               reads(h_.active_slots), reads(h_.matrix), reads(h_.inverse), reads(h_.estimate), updates(h_.rhs),
               reads(s_.merged_rows));
  if (merged() != 0) pass_junctions(going_down);
  v_cycle(1);
  if (merged() != 0) pass_junctions(going_up);
  smooth(correct_and_sweep | merged(), launch_cycle, 1, 0, second);
  smooth(one_sweep | merged(), launch_cycle, 0, 0, first);
}

void Multigrid::coarse_cycle(int level) const {
  const int sweeps = sweeps_on(level);
  const auto smooth_twice = [&](uint form, int later, int sweep, int next_sweep) {
    const auto [before, after] = vectors(later);
    to_.dispatch({"smooth_twice", form}, h_.launch(launch_cycle + level), reads(h_.control), reads(s_.blocks),
                 reads(h_.active_slots), reads(h_.matrix), reads(h_.inverse),
                 form == sweep_and_restrict ? updates(h_.rhs) : reads(h_.rhs), reads(before), writes(after),
                 reads(s_.merged_rows), level, sweep_weight(0, sweeps), sweep_weight(sweep, sweeps),
                 sweep_weight(next_sweep, sweeps));
  };
  for (int i = 1; i < sweeps - 1; i += 2) smooth_twice(i == 1 ? two_from_zero : one_sweep, (sweeps - i) / 2, i, i + 1);
  smooth_twice(sweep_and_restrict, 0, sweeps - 1, 0);
  v_cycle(level + 1);
  for (int i = sweeps - 1; i > 0; i -= 2)
    smooth_twice(i == sweeps - 1 ? correct_and_sweep : one_sweep, i / 2, i, i - 1);
}

void Multigrid::pass_junctions(uint form) const {
  to_.dispatch({"pass_junctions", form}, h_.launch(launch_merged), reads(h_.control), reads(s_.blocks),
               reads(s_.wet_fraction), updates(s_.merged_rows), updates(h_.estimate), updates(h_.rhs));
}

void Multigrid::relax(int sweeps) const {
  if (sweeps == 1) smooth(one_from_zero, launch_search, 0, relaxation_weight, 0);
  for (int i = 1; i < sweeps; ++i) {
    smooth(i == 1 ? two_from_zero : one_sweep, launch_search, sweeps - 1 - i, relaxation_weight, relaxation_weight);
  }
}

std::pair<const Buffer&, const Buffer&> Multigrid::vectors(int later) const {
  if (later % 2 == 0) return {h_.scratch, h_.estimate};
  return {h_.estimate, h_.scratch};
}

void Multigrid::smooth(uint variant, int launch, int later, float first_weight, float weight) const {
  const auto [before, after] = vectors(later);
  to_.dispatch({"smooth", variant}, h_.launch(launch), reads(h_.control), reads(s_.blocks), reads(h_.active_slots),
               reads(h_.matrix), reads(h_.inverse), reads(h_.rhs), reads(before), writes(after), reads(s_.merged_rows),
               reads(s_.wet_fraction), first_weight, weight);
}

}  // namespace upwell::vulkan
