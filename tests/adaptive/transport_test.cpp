/// How the inventory moves, against what theory says of its schemes.
#include <numeric>

#include "adaptive/inventory_rig.hpp"
#include "support/measures.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

class Transport : public EveryBackend {
 protected:
  static constexpr int period = 6;
  using Row = std::array<double, period>;

  /// Carries a row of coarse cells along x, in a slab whose particles are held in place so that its flow stays. What
  /// has left the period comes in again after each lap.
  static Row carry_periodically(Row row, double courant, int laps, int steps, std::uint64_t& limited) {
    const Scene slab = SceneBuilder({4, 0.2, 0.2})
                           .cell(0.1)
                           .gravity({0, 0, 0})
                           .solver({.adaptive = Adaptive::inventory})
                           .liquid(Box{{0.2, 0, 0}, {3.8, 1, 1}}, {1, 0, 0})
                           .build();
    for (int lap = 0; lap < laps; ++lap) {
      InventoryRig rig(slab, GetParam(), [&row](const ivec3& cell, Stock& stock) {
        const bool inside = cell.y + cell.z == 0 && cell.x >= 2 && cell.x < 2 + period;
        stock.content = vec4(1, 0, 0, 1) * static_cast<float>(inside ? row[cell.x - 2] : 0);
      });
      for (int step = 0; step < steps; ++step) {
        rig.run(std::span(substep_stages).first(solve_stages.size() + transport_stages.size()), 0.2 * courant);
        limited += rig.report.inventory.limited_donors;
      }
      row = {};
      for (const auto& [key, stock] : rig.stocks()) {
        EXPECT_NEAR(stock.content.x, stock.content.w, 1e-4);
        EXPECT_GT(stock.content.w, 0);
        row[(block_at(key).x - 2) % period] += stock.content.w;
      }
    }
    return row;
  }

  static void expect_donor_cell(double courant, double share, bool is_limited) {
    Row expected{64, 64, 20, 0, 0, 3};
    const double volume = std::accumulate(expected.begin(), expected.end(), 0.0);
    std::uint64_t limited = 0;
    const Row found = carry_periodically(expected, courant, 3, 8, limited);
    for (int step = 0; step < 24; ++step) {
      const Row before = expected;
      for (int i = 0; i < period; ++i) expected[i] += share * (before[(i + period - 1) % period] - before[i]);
    }
    for (int i = 0; i < period; ++i) EXPECT_NEAR(found[i], expected[i], 1e-3) << i;
    EXPECT_NEAR(std::accumulate(found.begin(), found.end(), 0.0) / volume, 1, 4e-7);
    EXPECT_EQ(limited > 0, is_limited);
  }
};

TEST_P(Transport, APeriodicTranslationIsTheDonorCellSchemes) { expect_donor_cell(0.25, 0.25, false); }
TEST_P(Transport, AtAHighCflNumberDonorsAreLimitedAndCounted) { expect_donor_cell(4, 0.95, true); }

TEST_P(Transport, WithoutFlowEachCellKeepsItsVolumeWhileTheParticlesFall) {
  InventoryRig rig(scenes::falling_block(0.1).solver({.adaptive = Adaptive::inventory}).build(), GetParam());
  const StockMap seeded = rig.stocks();
  constexpr std::size_t moved = solve_stages.size() + transport_stages.size();
  for (int step = 0; step < 12; ++step) {
    rig.run(std::span(substep_stages).first(moved - 1), 0.05);
    rig.run(std::array{Stage::move_inventory}, 0);
    rig.run(std::span(substep_stages).subspan(moved), 0.05);
  }
  EXPECT_LT(bounds_of(rig.backend->particles().positions).high.y, 1);
  const StockMap left = rig.stocks();
  ASSERT_EQ(left.size(), seeded.size());
  for (const auto& [key, stock] : seeded) EXPECT_EQ(left.at(key).content.w, stock.content.w);
  EXPECT_EQ(rig.report.inventory.totals.content.w, rig.report.particles.count);
}

TEST_P(Transport, ThePassiveInventoryFollowsBirthsAndDrainsAndChangesNoParticle) {
  const auto scene = [](Adaptive mode) {
    return scenes::splash()
        .solver({.adaptive = mode})
        .time({.fps = 10})
        .add(Inlet{.position = {0.9, 0.8, 0.25}, .radius = 0.08, .velocity = {0, -2, 0}})
        .drain(Sphere{{0.2, 0, 0.2}, 0.12})
        .build();
  };
  World with(scene(Adaptive::inventory), backend());
  World without(scene(Adaptive::off), backend());
  for (const FrameStats& frame : run_for(with, 0.5)) {
    EXPECT_NEAR(frame.inventory_volume / frame.volume, 1, 4e-7);
    EXPECT_LT(frame.inventory_volume_error, 4e-7);
    EXPECT_LT(frame.inventory_momentum_error, 1e-5);
  }
  run_for(without, 0.5);
  EXPECT_GT(with.stats().emitted * with.stats().drained, 0);
  EXPECT_TRUE(with.particles().positions == without.particles().positions);
}

// A Taylor–Green cell in a sealed tank is a steady flow, so all that changes is the scheme's error. Projecting after
// advecting is of first order in the step, with particles too, so the step shrinks with the cell's square.
TEST_P(Transport, TheInteriorIsAdvectedToSecondOrder) {
  const auto velocity_in = [](const ivec3& cell, int cells) {
    const dvec3 angle = (2.0 * dvec3(cell) + 1.0) * (std::numbers::pi / cells);
    return vec3(std::sin(angle.x) * std::cos(angle.y), -std::cos(angle.x) * std::sin(angle.y), 0);
  };
  const auto error_with = [&](Adaptive mode, int cells) {
    const Scene scene = SceneBuilder({1, 1, 2.0 / cells})
                            .resolution(cells)
                            .gravity({0, 0, 0})
                            .solver({.adaptive = mode})
                            .liquid(scenes::below(2))
                            .build();
    InventoryRig rig(scene, GetParam(), [&](const ivec3& cell, Stock& stock) {
      stock.content = stock.content.w * vec4(velocity_in(cell, cells), 1);
    });
    const int steps = cells * cells / 32;
    for (int step = 0; step < steps; ++step) EXPECT_TRUE(rig.run(substep_stages, 0.25 / steps).pressure.converged);
    EXPECT_EQ(rig.report.particles.count, 0);
    EXPECT_NEAR(rig.report.inventory.totals.peak_fill, 1, 1e-3);
    double sum = 0;
    for (const auto& [key, stock] : rig.stocks())
      sum += glm::distance(vec3(stock.content) / stock.content.w, velocity_in(block_at(key), cells));
    return sum / (cells * cells / 4.0);
  };
  for (const Adaptive mode : {Adaptive::band, Adaptive::full}) {
    const double coarse = error_with(mode, 16);
    const double fine = error_with(mode, 32);
    EXPECT_LT(fine, 0.02);
    EXPECT_GT(coarse / fine, 3) << coarse << " and " << fine;
  }
}

UPWELL_ON_EVERY_BACKEND(Transport);

}  // namespace
}  // namespace upwell::test
