/// `full` beside a uniform run of the same scene, whose solves are ten times as tight.
#include "support/backends.hpp"
#include "support/measures.hpp"
#include "support/scenes.hpp"
#include "upwell/render.hpp"

namespace upwell::test {
namespace {

SceneBuilder tall_tank() { return SceneBuilder({0.8, 2, 0.6}).cell(0.05).time({.fps = 10, .step = 0.01}); }
SceneBuilder tall_pool() { return tall_tank().liquid(scenes::below(1.2)); }
SceneBuilder pool_under_a_block() { return tall_pool().liquid(Box{{0.2, 1.4, 0.15}, {0.5, 1.7, 0.45}}); }

class AgainstUniform : public EveryBackend {
 protected:
  struct Pair {
    World uniform;
    World full;
    /// How many cells were merged in each solve.
    std::vector<std::size_t> merged;
  };

  static Pair compare(SceneBuilder scene, double seconds) {
    auto merged = std::make_shared<std::vector<std::size_t>>();
    WorldOptions watched = backend();
    watched.on_solve = [merged](const SolveSnapshot& solve) { merged->push_back(solve.merged.size()); };
    World uniform(scene.solver({.tolerance = 1e-5}).build(), on_cpu);
    World full(scene.solver({.adaptive = Adaptive::full}).build(), watched);
    const std::vector<FrameStats> wanted = run_for(uniform, seconds);
    const std::vector<FrameStats> found = run_for(full, seconds);
    // A frame's peak is that of one cell in one substep, which a single particle moves by 0.1.
    std::vector<double> differences;
    for (std::size_t i = 0; i < found.size(); ++i) {
      differences.push_back(std::abs(found[i].peak_density - wanted[i].peak_density));
      EXPECT_LE(found[i].inventory_peak_fill, 1.05);
    }
    std::ranges::sort(differences);
    EXPECT_LE(differences[differences.size() / 2], 0.01);
    EXPECT_LE(differences.back(), 0.06);
    const double volume = enclosed_volume(uniform.surface());
    EXPECT_NEAR(enclosed_volume(full.surface()), volume, 0.005 * volume);
    EXPECT_TRUE(is_closed(full.surface()));
    return {std::move(uniform), std::move(full), *merged};
  }
};

TEST_P(AgainstUniform, NoLiquid) { EXPECT_EQ(compare(tall_tank(), 0.2).full.stats().inventory_volume, 0); }

TEST_P(AgainstUniform, ACalmPool) { EXPECT_LT(compare(tall_pool(), 0.5).full.stats().max_speed, 1e-4); }

// The ball carries the fine cells around it up and down.
TEST_P(AgainstUniform, CellsCyclingBetweenLevels) {
  const Solid ball{.shape = Sphere{{0.2, 0.5, 0.3}, 0.1}, .motion = Sine{.amplitude = {0, 0.2, 0}, .period = 1.2}};
  const std::vector<std::size_t> merged = compare(tall_pool().add(ball), 1.2).merged;
  int turns = 0;
  bool rising = false;
  for (std::size_t i = 1; i < merged.size(); ++i) {
    if (merged[i] != merged[i - 1] && std::exchange(rising, merged[i] > merged[i - 1]) != rising) ++turns;
  }
  EXPECT_GE(turns, 3);
}

TEST_P(AgainstUniform, AFallingBlock) { EXPECT_GT(compare(pool_under_a_block(), 0.6).merged.back(), 50); }

TEST_P(AgainstUniform, AMovingSolidsWake) {
  const Solid ball{.name = "ball",
                   .shape = Sphere{{0.15, 1.1, 0.3}, 0.12},
                   .motion = Keyframes{{{0, Vec3{}}, {0.8, Vec3{0.5, 0, 0}}}}};
  const Pair pair = compare(tall_pool().add(ball), 0.8);
  EXPECT_GT(pair.merged.back(), 50);
  EXPECT_NEAR(pair.full.stats().kinetic_energy / pair.uniform.stats().kinetic_energy, 1, 0.05);
}

TEST_P(AgainstUniform, ARoomWithAnInlet) {
  const Pair pair = compare(tall_pool()
                                .solid(Box{{0.65, 0, 0}, {0.8, 0.3, 0.2}})
                                .add(Inlet{.position = {0.3, 1.6, 0.3}, .radius = 0.1, .velocity = {0, -1, 0}}),
                            0.8);
  EXPECT_GT(pair.merged.back(), 20);
  EXPECT_EQ(pair.full.stats().emitted, pair.uniform.stats().emitted);
}

UPWELL_ON_EVERY_BACKEND(AgainstUniform);

TEST(Drawing, MergedCellsLeaveThePicturesBrightnessAlone) {
  const auto brightness = [](Adaptive mode) {
    World world(pool_under_a_block().solver({.adaptive = mode}).render({.size = {72, 108}, .samples = 2}).build(),
                on_cpu);
    run_for(world, 0.4);
    const Picture image = Renderer(world).render(world);
    double sum = 0;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) sum += i % 4 < 3 ? image.pixels[i] : 0;
    return sum;
  };
  EXPECT_NEAR(brightness(Adaptive::full) / brightness(Adaptive::off), 1, 0.004);
}

}  // namespace
}  // namespace upwell::test
