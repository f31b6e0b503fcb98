/// The stages of SPH against plain references, and the back ends against each other.
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <random>
#include <set>

#include "solver/step.hpp"
#include "support/device_rig.hpp"
#include "support/instruction_sets.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

using NeighbourSets = std::map<uint, std::set<uint>>;

constexpr std::array only_neighbours{Stage::find_neighbours};
constexpr std::array both_searches{Search::grid, Search::tree};

Scene open_space(Search search) {
  return SceneBuilder({40, 40, 40}).cell(1).solver({.method = Method::sph, .search = search}).build();
}

/// A heap around a corner of eight blocks, on steps in which distances are exact, and with some that coincide.
void scatter(StageRig& rig, int count, uint seed) {
  std::mt19937 random(seed);
  vec3 position(16);
  for (int i = 0; i < count; ++i) {
    if (random() % 8 != 0) position = 13.0F + vec3(random() % 384, random() % 384, random() % 384) / 64.0F;
    rig.add({position, vec3(0), {}, static_cast<uint>(i)});
  }
}

NeighbourSets by_brute_force(const std::map<uint, Particle>& particles) {
  NeighbourSets sets;
  for (const auto& [id, particle] : particles) {
    sets[id] = {};
    for (const auto& [other_id, other] : particles) {
      if (id != other_id && glm::distance(dvec3(particle.position), dvec3(other.position)) < 1)
        sets[id].insert(other_id);
    }
  }
  return sets;
}

NeighbourSets listed_on_cpu(const cpu::Cloud& cloud) {
  NeighbourSets sets;
  for (const cpu::Slab& slab : cloud.slabs) {
    for (int rank = slab.first; rank < slab.end; ++rank) {
      std::set<uint>& set = sets[cloud.ids[rank]];
      for (int at = slab.row_starts[rank - slab.first]; at < slab.row_starts[rank - slab.first + 1]; ++at)
        set.insert(cloud.ids[slab.neighbours[at] / 4]);
      set.erase(cloud.ids[rank]);
    }
  }
  return sets;
}

NeighbourSets listed_on_device(DeviceRig& rig) {
  using namespace vulkan;
  const Sph& sph = rig.backend.sph();
  const auto rows = rig.gpu->download<CloudRow>(sph.rows(), rig.backend.control().particle_count);
  const auto stored = rig.gpu->download<DeviceParticle>(rig.state().particles, rig.state().particle_places);
  const std::vector<uint> lists = rig.words(sph.neighbours());
  NeighbourSets sets;
  for (uint rank = 0; rank < rows.size(); ++rank) {
    std::set<uint>& set = sets[stored[rows[rank].place].id];
    for (uint k = 0; k < rows[rank].neighbours; ++k) {
      const uint other = lists[(rank / group_size * sph.row_length() + k) * group_size + rank % group_size];
      EXPECT_TRUE(set.insert(stored[rows[other].place].id).second);
    }
  }
  return sets;
}

using SphNeighbours = EveryInstructionSet;
UPWELL_ON_EVERY_INSTRUCTION_SET(SphNeighbours);

TEST_P(SphNeighbours, AreThoseOfBruteForceAndGiveItsSums) {
  EXPECT_TRUE(rc::check([](uint seed) {
    StageRig rig(open_space(*rc::gen::elementOf(both_searches)));
    scatter(rig, *rc::gen::inRange(0, 250), seed);
    rig.backend.bin_particles();
    rig.backend.submit(only_neighbours, {});
    const cpu::Cloud& cloud = rig.backend.cloud();
    const std::map<uint, Particle> particles = rig.particles();
    const NeighbourSets expected = by_brute_force(particles);
    RC_ASSERT(listed_on_cpu(cloud) == expected);
    for (int rank = 0; rank < cloud.size(); ++rank) {
      float density = kernel_weight(0);
      vec3 gradient(0);
      for (const uint other : expected.at(cloud.ids[rank])) {
        const vec3 offset = particles.at(cloud.ids[rank]).position - particles.at(other).position;
        density += kernel_weight(glm::length(offset));
        gradient += kernel_gradient(offset);
      }
      RC_ASSERT(std::abs(cloud.densities[rank] - density) < 1e-5F);
      RC_ASSERT(glm::distance(vec3(cloud.own_gradients[rank]), gradient) < 1e-5F);
    }
  }));
}

TEST(VulkanSph, ListsTheNeighboursOfBruteForce) {
  for (const Search search : both_searches) {
    for (const int count : {0, 1, 1500}) {
      StageRig host(open_space(search));
      scatter(host, count, count);
      DeviceRig device(host, on_vulkan, {.tight_pools = true});
      device.run(std::array{Stage::bin_particles}, {});
      device.run(only_neighbours, {});
      EXPECT_TRUE(listed_on_device(device) == by_brute_force(host.particles())) << count;
    }
  }
}

TEST(SphBoundary, SeedsAreAtRestDensityOnWallsInCornersAndOnSolids) {
  const SceneBuilder full = SceneBuilder({8, 8, 8}).cell(1).solver({.method = Method::sph}).liquid(scenes::below(9));
  Shape hollow(Box{{1, 1, 1}, {7, 7, 7}});
  hollow.inverted = true;
  Shape flush(Box{{0, 0, 0}, {8, 8, 8}});
  flush.inverted = true;
  const Solid sheet{.shape = Box{{4, -1, -1}, {20, 9, 9}}, .shell = true};
  for (const Scene& scene : {full.build(), SceneBuilder(full).solid(hollow).build(),
                             SceneBuilder(full).solid(flush).build(), SceneBuilder(full).add(sheet).build(),
                             SceneBuilder(full).solid(scenes::below(2)).solid(Box{{-1, -1, -1}, {4, 2, 9}}).build()}) {
    StageRig rig(scene);
    rig.seed();
    rig.rebuild_grid();
    rig.backend.submit(only_neighbours, {});
    const auto [thinnest, densest] = std::ranges::minmax(rig.backend.cloud().densities);
    EXPECT_GT(thinnest, 0.99);
    EXPECT_LT(densest, 1.01);
  }
}

/// A small splash against a ball and a sheet, in walls that cut cells.
Scene sph_splash(Search search) {
  return SceneBuilder({0.53, 0.5, 0.27})
      .cell(0.05)
      .solver({.method = Method::sph, .search = search})
      .liquid(Box{{0, 0, 0}, {0.45, 0.25, 1}}, {0.5, 0, 0.1})
      .solid(Sphere{{0.3, 0.05, 0.12}, 0.08})
      .add(Solid{.shape = Box{{0.11, -1, -1}, {2, 1, 1}}, .shell = true})
      .probe("", ProbeKind::pressure, {0.42, 0.05, 0.1})
      .build();
}

TEST(VulkanSph, AgreesWithTheCpuSubstepBySubstep) {
  StageRig host(sph_splash(Search::grid));
  host.seed();
  DeviceRig device(host);
  host.rebuild_grid();
  device.run(rebuild_stages, {});
  host.backend.submit(shift_stages, step_params(0, host.scene.solver));
  host.backend.collect();
  device.run(shift_stages, step_params(0, host.scene.solver));
  const StepParams params = step_params(0.004, host.scene.solver);
  for (int substep = 0; substep < 4; ++substep) {
    SCOPED_TRACE(substep);
    host.backend.submit(sph_stages, params);
    const StepReport expected = host.backend.collect();
    const StepReport found = device.run(sph_stages, params);
    EXPECT_EQ(found.pressure.iterations, expected.pressure.iterations);
    EXPECT_EQ(found.divergence.iterations, expected.divergence.iterations);
    EXPECT_NEAR(found.divergence.residual, expected.divergence.residual, 0.02 * expected.divergence.residual);
    EXPECT_NEAR(found.densities.mean_excess, expected.densities.mean_excess, 1e-6);
    EXPECT_NEAR(found.densities.peak, expected.densities.peak, 1e-4);
    EXPECT_NEAR(found.densities.head(), expected.densities.head(), 1e-3 * expected.densities.head());
    EXPECT_NEAR(found.probes[0], expected.probes[0], 2e-3 * expected.probes[0]);
    for (std::size_t i = 0; i < expected.impulses.size(); ++i) {
      EXPECT_LT(glm::distance(found.impulses[i].linear, expected.impulses[i].linear), 0.02) << i;
      EXPECT_LT(glm::distance(found.impulses[i].angular, expected.impulses[i].angular), 0.2) << i;
    }
  }
  const std::map<uint, Particle> on_device = device.particles();
  for (const auto& [id, particle] : host.particles()) {
    ASSERT_LT(glm::distance(on_device.at(id).position, particle.position), 1e-3) << id;
    ASSERT_LT(glm::distance(on_device.at(id).velocity, particle.velocity), 2e-3) << id;
  }
}

TEST(VulkanSph, ListsThatMustGrowGiveTheSameBits) {
  StageRig host(sph_splash(Search::tree));
  host.seed();
  DeviceRig usual(host);
  DeviceRig tight(host, on_vulkan, {.tight_pools = true});
  for (DeviceRig* rig : {&usual, &tight}) rig->simulate(3, step_params(0.004, host.scene.solver), sph_stages);
  EXPECT_GT(tight.backend.work().host_waits, usual.backend.work().host_waits);
  EXPECT_TRUE(usual.backend.particles().velocities == tight.backend.particles().velocities);
  EXPECT_THAT(usual.kernels_that_write(usual.backend.record(sph_stages, step_params(0.004, host.scene.solver))),
              testing::IsSupersetOf({"find_neighbours", "improve_pushes", "advect_particles"}));
}

}  // namespace
}  // namespace upwell::test
