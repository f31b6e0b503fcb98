#include "cpu/transfer/grid_to_particles.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "cpu/transfer/collider.hpp"
#include "cpu/transfer/thin_transfers.hpp"
#include "cpu/transfer/velocity_tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/transfer/grid_to_particles.cpp"
#include <hwy/foreach_target.h>

#include "cpu/transfer/stencil-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// Arrays of vectors need braces. On Arm, GCC cannot inline a vector's constructor into the one it makes for an array.
using V3 = std::array<V, 3>;

/// A page's new positions, while the old ones are still needed.
struct alignas(64) Targets : std::array<std::array<float, Page::capacity>, 3> {};

struct Sample {
  V value;
  V3 gradient;
};

/// `rows` holds the quads at (y, z) = 00, 10, 01 and 11, each with both of a `PairTile`'s values at x = 0 and x = 1.
template <int Which>
HWY_INLINE Sample interpolate(const std::array<std::array<V, 4>, 4>& rows, const V3& f) {
  std::array<V, 4> slope{};
  std::array<V, 4> value{};
  for (int row = 0; row < 4; ++row) {
    slope[row] = rows[row][Which + 2] - rows[row][Which];
    value[row] = hn::MulAdd(slope[row], f[0], rows[row][Which]);
  }
  const V lower = lerp(value[0], value[1], f[1]);
  const V upper = lerp(value[2], value[3], f[1]);
  return {lerp(lower, upper, f[2]),
          {lerp(lerp(slope[0], slope[1], f[1]), lerp(slope[2], slope[3], f[1]), f[2]),
           lerp(value[1] - value[0], value[3] - value[2], f[2]), upper - lower}};
}

/// Updates one velocity component of a vector of particles, and returns that component of their motion.
template <int Axis, bool Affine>
HWY_INLINE Sample sample(const VelocityTiles& tiles, const WallPairs& walls, float flip_ratio, Page page, Page next,
                         int i) {
  hwy::Prefetch(next.position(Axis) + i);
  prefetch_motion<Affine>(next, Axis, i);
  const Stencil stencil = locate<Axis>(walls, page, i);
  alignas(64) std::array<int, lanes> offsets;
  hn::Store(hn::ConvertTo(ints, stencil.corner + stencil.corner), ints, offsets.data());
  const float* tile = tiles[Axis].data();
  constexpr int y = 2 * tile_stride[1];
  constexpr int z = 2 * tile_stride[2];
  const std::array<std::array<V, 4>, 4> rows{load_quads(tile, offsets.data()), load_quads(tile + y, offsets.data()),
                                             load_quads(tile + z, offsets.data()),
                                             load_quads(tile + y + z, offsets.data())};
  const Sample carried = interpolate<0>(rows, stencil.fraction);
  float* velocity = page.velocity(Axis) + i;
  if constexpr (Affine) {
    store(carried.value, velocity);
    for (int axis = 0; axis < 3; ++axis) store(carried.gradient[axis], page.affine(Axis, axis) + i);
  } else {
    store(hn::MulAdd(load(velocity), splat(flip_ratio), carried.value), velocity);
  }
  return interpolate<1>(rows, stencil.fraction);
}

/// The second-order step m + ½ (∇m) m. It is the midpoint rule to third order, and needs no second visit to the grid.
/// Across a jump in velocity, as between two drops, the series means nothing, so its second term is capped.
HWY_INLINE V3 second_order(const std::array<Sample, 3>& motion) {
  const V cap = hn::Max(hn::Max(hn::Abs(motion[0].value), hn::Abs(motion[1].value)), hn::Abs(motion[2].value));
  V3 step{};
  for (int axis = 0; axis < 3; ++axis) {
    V bend = zero();
    for (int other = 0; other < 3; ++other) bend = hn::MulAdd(motion[axis].gradient[other], motion[other].value, bend);
    step[axis] = hn::MulAdd(hn::Clamp(bend, hn::Neg(cap), cap), splat(0.5F), motion[axis].value);
  }
  return step;
}

HWY_INLINE void drag_along_walls(const WallPairs& walls, Page page, int i, V3& step) {
  for (int across = 0; across < 3; ++across) {
    const V position = load(page.position(across) + i);
    const V gap = hn::Min(position - splat(walls[across].low), splat(walls[across].high) - position);
    const V kept = hn::Min(gap * splat(1 / no_slip_layer), splat(1));
    for (const int along : {(across + 1) % 3, (across + 2) % 3}) {
      step[along] *= kept;
      store(load(page.velocity(along) + i) * kept, page.velocity(along) + i);
    }
  }
}

/// Returns the longest step along any axis.
template <bool Affine>
float advect_page(const VelocityTiles& tiles, const WallPairs& walls, bool slip, float flip_ratio, Page page, Page next,
                  int count, Targets& targets) {
  V longest = zero();
  for (int i = 0; i < count; i += lanes) {
    V3 step = second_order({sample<0, Affine>(tiles, walls, flip_ratio, page, next, i),
                            sample<1, Affine>(tiles, walls, flip_ratio, page, next, i),
                            sample<2, Affine>(tiles, walls, flip_ratio, page, next, i)});
    if (!slip) drag_along_walls(walls, page, i, step);
    const auto used = hn::FirstN(floats, std::min(count - i, lanes));
    for (int axis = 0; axis < 3; ++axis) {
      // A step that is not finite is not taken. Its velocity then shows up in the statistics and ends the run.
      step[axis] = hn::IfThenElseZero(hn::And(used, hn::IsFinite(step[axis])), step[axis]);
      const V wanted = load(page.position(axis) + i) + step[axis];
      const V allowed = hn::Clamp(wanted, splat(walls[axis].low + wall_margin), splat(walls[axis].high - wall_margin));
      const V velocity = load(page.velocity(axis) + i);
      const auto stopped = hn::And((wanted - allowed) * velocity > zero(), hn::IsFinite(velocity));
      store(hn::IfThenZeroElse(stopped, velocity), page.velocity(axis) + i);
      store(allowed, &targets[axis][i]);
      longest = hn::Max(longest, hn::Abs(step[axis]));
    }
  }
  return max_of(longest);
}

/// Only particles that could reach a solid or a drain take the slow path. Returns a bit for each that is drained.
std::uint64_t collide_page(Collider& collider, Page page, int count, Targets& targets) {
  std::uint64_t drained = 0;
  for (int i = 0; i < count; i += lanes) {
    V squared_step = zero();
    V squared_offset = zero();
    V index = zero();
    for (int axis = 2; axis >= 0; --axis) {
      const V position = load(page.position(axis) + i);
      const V cell = hn::Clamp(hn::Floor(position), zero(), splat(block_side - 1));
      const V step = load(&targets[axis][i]) - position;
      const V offset = position - cell - splat(0.5F);
      squared_step = hn::MulAdd(step, step, squared_step);
      squared_offset = hn::MulAdd(offset, offset, squared_offset);
      index = hn::MulAdd(index, splat(block_side), cell);
    }
    const auto used = hn::FirstN(floats, std::min(count - i, lanes));
    const V reach =
        hn::GatherIndex(floats, collider.free_reach(), hn::ConvertTo(ints, hn::IfThenElseZero(used, index)));
    std::uint64_t pending = bits_of(hn::And(hn::Sqrt(squared_step) + hn::Sqrt(squared_offset) >= reach, used));
    for (; pending != 0; pending &= pending - 1) {
      const int lane = i + std::countr_zero(pending);
      vec3 velocity = page.velocity_of(lane);
      vec3 target(targets[0][lane], targets[1][lane], targets[2][lane]);
      const bool stays = collider.collide(page.position_of(lane), target, velocity);
      drained |= std::uint64_t{stays ? 0U : 1U} << lane;
      if (!stays) collider.drained.push_back({page.position_of(lane), page.velocity_of(lane)});
      page.set_velocity(lane, stays ? velocity : vec3(0));
      for (int axis = 0; axis < 3; ++axis) targets[axis][lane] = target[axis];
    }
  }
  return drained;
}

/// Running statistics of a block's particles. The bounds cover those that stay.
struct Tally {
  HWY_INLINE Tally() {}  // NOLINT(modernize-use-equals-default): a default one would lack the instruction set.

  V squared_speeds = zero();
  V max_squared_speed = zero();
  V3 low{splat(block_side), splat(block_side), splat(block_side)};
  V3 high{zero(), zero(), zero()};
};

/// Stores the new positions, and returns a bit for each particle that is now outside its block.
HWY_INLINE std::uint64_t commit_page(const Targets& targets, Page page, int count, Tally& tally) {
  std::uint64_t leaving = 0;
  for (int i = 0; i < count; i += lanes) {
    const auto used = hn::FirstN(floats, std::min(count - i, lanes));
    auto stays = used;
    V squared_speed = zero();
    for (int axis = 0; axis < 3; ++axis) {
      const V position = load(&targets[axis][i]);
      const V velocity = hn::IfThenElseZero(used, load(page.velocity(axis) + i));
      store(position, page.position(axis) + i);
      stays = hn::And(stays, hn::And(position >= zero(), position < splat(block_side)));
      squared_speed = hn::MulAdd(velocity, velocity, squared_speed);
    }
    for (int axis = 0; axis < 3; ++axis) {
      const V position = load(&targets[axis][i]);
      tally.low[axis] = hn::IfThenElse(stays, hn::Min(tally.low[axis], position), tally.low[axis]);
      tally.high[axis] = hn::IfThenElse(stays, hn::Max(tally.high[axis], position), tally.high[axis]);
    }
    tally.squared_speeds += squared_speed;
    tally.max_squared_speed = hn::Max(tally.max_squared_speed, squared_speed);
    leaving |= bits_of(hn::AndNot(stays, used)) << i;
  }
  return leaving;
}

/// `move(page index, count, targets)` finds where a page's particles go, and returns the longest step along any axis.
/// Returns the number that are drained.
template <class Move>
HWY_INLINE int advect_list(const Move& move, const Tank& tank, Collider& collider, Parcel& parcel,
                           std::vector<Parcel>& departures, Tally& tally) {
  ParticleList& particles = parcel.particles;
  ParticleList lost(particles.pool());
  // Back to front, so that the particle that fills a leaver's place has already moved.
  for (int index = particles.pages() - 1; index >= 0; --index) {
    const Page page = particles.page(index);
    const int count = particles.page_size(index);
    Targets targets;
    const float longest = move(index, count, targets);
    const std::uint64_t drained = collider.can_meet(2 * longest) ? collide_page(collider, page, count, targets) : 0;
    // Drained particles count as leaving, so that the grid's blocks follow from those that are left.
    for (std::uint64_t rest = drained; rest != 0; rest &= rest - 1) targets[0][std::countr_zero(rest)] = -1;
    for (std::uint64_t leaving = commit_page(targets, page, count, tally); leaving != 0;) {
      const int lane = Page::capacity - 1 - std::countl_zero(leaving);
      if ((drained >> lane & 1) != 0) {
        particles.move_out(index * Page::capacity + lane, lost, {});
      } else {
        depart(parcel, index * Page::capacity + lane, tank, departures);
      }
      leaving ^= std::uint64_t{1} << lane;
    }
  }
  return lost.size();
}

ParticleStats advect_block(const Grid& grid, const SolidField& solids, const AdvectOptions& options, int slot,
                           ParticleStore& store) {
  Parcel& parcel = store.held[slot];
  std::vector<Parcel>& departures = store.in_transit[slot];
  int total = parcel.particles.size();
  if (total == 0) return {};
  const Tank& tank = solids.tank();
  const WallPairs walls(tank, parcel.block);
  Collider collider(solids, parcel.block, slot);
  VelocityTiles tiles;
  load_velocity_tiles(grid, slot, walls, options.dt / tank.cell, options.flip_ratio, tiles);
  Tally tally;

  Parcel apart{parcel.block, ParticleList(parcel.particles.pool()), {}};
  if (ThinTransfers::needed(solids, grid.blocks, slot)) {
    ThinTransfers thin(solids, grid, slot, at_start);
    apart.particles = thin.take_from(parcel.particles);
    const auto one_by_one = [&](int index, int count, Targets& targets) {
      targets = {};
      for (int lane = 0; lane < count; ++lane) {
        Particle particle = apart.particles.get(index * Page::capacity + lane);
        const vec3 step = thin.gather(tiles, solids.scenery().gravity * options.dt,
                                      static_cast<float>(options.dt / tank.cell), options.flip_ratio, particle);
        const vec3 target = meet_walls(collider.walls(), !tank.slip, particle.position, step, particle.velocity);
        apart.particles.set(index * Page::capacity + lane, particle);
        for (int axis = 0; axis < 3; ++axis) targets[axis][lane] = target[axis];
      }
      return endless;
    };
    total -= advect_list(one_by_one, tank, collider, apart, departures, tally);
  }
  const auto advect = parcel.particles.pool().affine() ? advect_page<true> : advect_page<false>;
  const auto in_vectors = [&](int index, int count, Targets& targets) {
    return advect(tiles, walls, tank.slip, options.flip_ratio, parcel.particles.page(index),
                  parcel.particles.page(std::max(index - 1, 0)), count, targets);
  };
  total -= advect_list(in_vectors, tank, collider, parcel, departures, tally);
  parcel.particles.append(apart.particles);
  store.drained[slot] = std::move(collider.drained);

  for (int axis = 0; axis < 3; ++axis) {
    parcel.bounds.low[axis] = min_of(tally.low[axis]);
    parcel.bounds.high[axis] = max_of(tally.high[axis]);
  }
  return {static_cast<std::uint64_t>(total), sum_of(tally.squared_speeds), std::sqrt(max_of(tally.max_squared_speed))};
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {

HWY_EXPORT(advect_block);

void grid_to_particles(const Grid& grid, const SolidField& solids, const AdvectOptions& options, ParticleStore& store) {
  store.in_transit.resize(store.held.size());
  store.drained.assign(store.held.size(), {});
  store.stats = parallel_reduce(store.held.size(), Schedule::balanced, ParticleStats(), [&](int slot) {
    return HWY_DYNAMIC_DISPATCH(advect_block)(grid, solids, options, slot, store);
  });
}

}  // namespace upwell::cpu
#endif
