/// Both back ends start from the same particles, and are compared after each stage.
#include <set>

#include "solver/step.hpp"
#include "support/device_rig.hpp"
#include "support/measures.hpp"
#include "upwell/io.hpp"
#include "world/choreography.hpp"

namespace upwell::test {
namespace {

struct Case {
  const char* name;
  Scene (*scene)();
  bool float_pairs = false;
};

/// Every kind of shape, turned, stretched and mirrored, far from the world's origin.
Scene all_shapes() {
  const auto place = [](const Shape& shape, const Vec3& at) {
    return shape.with_rotation(Quaternion::from_degrees({20, 35, -10})).with_position({at.x + 1000, at.y, at.z});
  };
  return SceneBuilder({2.14, 1.8, 1.07})
      .origin({1000, 0, 0})
      .cell(0.1)
      .liquid(Plane{{1000, 1.3, 0}, {0.2, 1, 0.1}})
      .solid(place(Shape(load_mesh("builtin:rock")).with_scale({0.7, -0.6, 0.5}), {0.4, 0.5, 0.5}))
      .solid(place(Shape(Mesh(unit_cube())).with_scale(0.33), {1.1, 0.9, 0.2}))
      .solid(place(Box{{-0.2, -0.1, -0.3}, {0.2, 0.13, 0.3}}, {1.7, 1, 0.6}))
      .solid(place(Shape(Cylinder{{0, -0.2, 0}, {0, 0.3, 0}, 0.15}).with_scale({1, 1, 1.5}), {1.6, 0.4, 0.5}))
      .add(Solid{.shape = place(Plane{{0, 0, 0}, {0, 1, 0}}, {1.2, 0.02, 0.5}), .slip = false})
      .solid(place(Sphere{{0, 0, 0}, 1.23}, {1.07, 0.9, 0.5}).with_inverted())
      .build();
}

Scene sealed_tank() {
  return SceneBuilder({1.24, 0.9, 1})
      .cell(0.1)
      .add(Liquid{.shape = Box{{0, 0, 0}, {1.24, 0.9, 1}}, .angular_velocity = {1, 2, 3}})
      .solid(Box{{0.52, -1, -1}, {0.74, 2, 2}})
      .build();
}

/// A turning thin paddle, a moving mesh shell, two free bodies, an inlet, a drain and a force field.
Scene moving_parts() {
  const Shape paddle =
      Shape(Box{{-0.012, -0.5, -0.33}, {0.012, 0.5, 0.33}}).with_rotation(Quaternion::from_degrees({5, 15, 20}));
  const Shape cup = Shape(load_mesh("builtin:glass")).with_scale(0.6).with_position({1.63, 1.16, 0.52});
  return SceneBuilder({2.14, 1.8, 1.07})
      .cell(0.1)
      .liquid(Plane{{0, 1.3, 0}, {0.2, 1, 0.1}})
      .add(Solid{.shape = paddle.with_position({1.03, 0.9, 0.5}), .motion = Sine{.angle = {0, 0, 30}}})
      .add(Solid{.shape = cup, .shell = true, .motion = Sine{.amplitude = {0.1, 0.1, 0}}})
      .add(Solid{.shape = Shape(Sphere{{}, 0.22}).with_position({0.42, 0.83, 0.51}), .density = 100})
      .add(Solid{.shape = Shape(Box{{-0.21, -0.13, -0.2}, {0.21, 0.13, 0.2}}).with_position({1.6, 0.33, 0.52}),
                 .density = 2000})
      .add(Inlet{.position = {0, 0.33, 0.5}, .radius = 0.15, .velocity = {2, 0, 0}})
      .drain(Sphere{{0.9, 0, 0.2}, 0.2})
      .add(ForceField{.shape = Sphere{{0.5, 0.5, 0.5}, 0.43}, .vortex = Vortex{{0.5, 0.5, 0.5}, {0, 1, 0}, 3}})
      .build();
}

class Stages : public testing::TestWithParam<Case> {
 protected:
  Stages() : host(seeded()), device(*host, {.backend = BackendKind::vulkan, .float_pairs = GetParam().float_pairs}) {}

  static std::unique_ptr<StageRig> seeded() {
    auto rig = std::make_unique<StageRig>(GetParam().scene());
    if (GetParam().scene == sealed_tank) {
      rig->seed_with_clump();
    } else {
      rig->seed_disorder();
    }
    return rig;
  }

  void run(Stage stage) {
    StepParams params = step_params(0.02, host->scene.solver);
    if (stage == Stage::add_forces) params.scenery = choreography.begin(0, params.dt);
    if (stage == Stage::extend_velocity) params.scenery = choreography.finish(expected.impulses, 1'000'000);
    host->backend.submit({&stage, 1}, params);
    expected = host->backend.collect();
    found = device.run({&stage, 1}, params);
  }

  testing::AssertionResult agree(const vulkan::Buffer& buffer, const cpu::Field<float>& field, double tolerance) {
    return cells_agree(host->grid().blocks, device.read(buffer), host->read(field), tolerance);
  }

  /// On the faces where `where` is positive.
  testing::AssertionResult agree(const vulkan::Buffer& buffer, const cpu::FaceField& field, double tolerance,
                                 const cpu::FaceField* where = nullptr) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto masked = [&](const auto& value) {
        return [&, value](const ivec3& cell) {
          return where == nullptr || host->read((*where)[axis])(cell) > 1e-3 ? value(cell) : 0;
        };
      };
      auto result = cells_agree(host->grid().blocks, masked(device.read(buffer, axis, 3)),
                                masked(host->read(field[axis])), tolerance);
      if (!result) return result << " on axis " << axis;
    }
    return testing::AssertionSuccess();
  }

  void expect_same_blocks() {
    std::vector<BlockKey> keys;
    for (const vulkan::Block& block : device.fine_blocks()) keys.push_back(block_key(block.at));
    std::ranges::sort(keys);
    ASSERT_EQ(keys, host->grid().blocks.keys());
  }

  /// The particles around a face that is barely reached. The device's rounding decides how it averages their
  /// velocities, which shows in their gradients.
  std::set<std::uint32_t> beside_faint_faces() const {
    std::set<std::uint32_t> ids;
    for (const auto& entry : host->particles()) {
      for_each_point(ivec3(-1), ivec3(2), [&](const ivec3& step) {
        for (const cpu::Field<float>& weights : host->grid().weight) {
          const double share = host->read(weights)(ivec3(entry.second.position) + step);
          if (share > 0 && share < 1e-4) ids.insert(entry.first);
        }
      });
    }
    return ids;
  }

  void expect_same_particles(double tolerance, const std::set<std::uint32_t>& any_gradient = {}) {
    const auto wanted = host->particles();
    const auto moved = device.particles();
    ASSERT_EQ(moved.size(), wanted.size());
    for (const auto& [id, particle] : wanted) {
      ASSERT_LE(glm::distance(moved.at(id).position, particle.position), tolerance) << id;
      ASSERT_LE(glm::distance(moved.at(id).velocity, particle.velocity), tolerance) << id;
      if (any_gradient.contains(id)) continue;
      for (int axis = 0; axis < 3; ++axis)
        ASSERT_LE(glm::distance(moved.at(id).affine[axis], particle.affine[axis]), tolerance) << id;
    }
  }

  std::unique_ptr<StageRig> host;
  DeviceRig device;
  Choreography choreography{host->scene, *host->layout};
  StepReport expected;
  StepReport found;
};

TEST_P(Stages, AgreeOneByOne) {
  const vulkan::State& state = device.state();
  const cpu::Grid& grid = host->grid();

  run(Stage::bin_particles);
  ASSERT_NO_FATAL_FAILURE(expect_same_blocks());
  expect_same_particles(0);

  run(Stage::cut_solids);
  run(Stage::particles_to_grid);
  // The device rounds each of the 64 or so weights on a node to a step of 2e-6.
  EXPECT_TRUE(agree(state.weight, grid.weight, 1e-4));
  EXPECT_TRUE(agree(state.velocity, grid.velocity, 1e-3, &grid.weight));
  EXPECT_TRUE(agree(state.density, grid.density, 1e-4));
  EXPECT_NEAR(found.particles.squared_speeds / expected.particles.squared_speeds, 1, 1e-5);
  EXPECT_NEAR(found.particles.max_speed, expected.particles.max_speed, 1e-5);

  run(Stage::classify_cells);
  EXPECT_TRUE(agree(state.open_fraction, grid.open_fraction, 1e-4));
  EXPECT_TRUE(agree(state.capacity, grid.capacity, 1e-5));
  EXPECT_TRUE(agree(state.excess, grid.excess, 1e-4));
  EXPECT_TRUE(agree(state.surface_distance, grid.surface_distance, 1e-3));
  EXPECT_TRUE(agree(state.wet_fraction, grid.wet_fraction, 1e-4));
  EXPECT_NEAR(found.peak_density, expected.peak_density, 1e-4);

  run(Stage::add_forces);
  EXPECT_TRUE(agree(state.solved_velocity, grid.solved_velocity, 1e-3, &grid.wet_fraction));

  run(Stage::project);
  EXPECT_TRUE(found.pressure.converged);
  EXPECT_NEAR(found.pressure.iterations, expected.pressure.iterations, 1);
  EXPECT_EQ(found.level_cells, expected.level_cells);
  EXPECT_EQ(device.backend.control().sealed != 0, GetParam().scene == sealed_tank);
  EXPECT_TRUE(agree(state.pressure, grid.pressure, 1e-3));
  EXPECT_TRUE(agree(state.solved_velocity, grid.solved_velocity, 1e-3, &grid.wet_fraction));

  for (std::size_t i = 0; i < expected.impulses.size(); ++i) {
    const auto& [linear, angular] = expected.impulses[i];
    EXPECT_LT(glm::distance(found.impulses.at(i).linear, linear), 1e-3 * (10 + glm::length(linear))) << i;
    EXPECT_LT(glm::distance(found.impulses.at(i).angular, angular), 1e-3 * (100 + glm::length(angular))) << i;
  }

  run(Stage::extend_velocity);
  EXPECT_TRUE(agree(state.new_velocity, grid.new_velocity, 1e-3, &grid.weight));

  run(Stage::correct_density);
  EXPECT_TRUE(agree(state.solved_velocity, grid.shift, 1e-3));

  const std::set<std::uint32_t> faint = beside_faint_faces();
  EXPECT_LT(faint.size(), host->particles().size() / 10);
  run(Stage::grid_to_particles);
  EXPECT_EQ(found.drained, expected.drained);
  run(Stage::emit_particles);
  run(Stage::bin_particles);
  expect_same_blocks();
  expect_same_particles(5e-3, faint);
}

TEST_P(Stages, GiveTheSameProbesAndTheSameMesh) {
  for (const Stage stage : rebuild_stages) run(stage);
  for (const Stage stage : substep_stages) run(stage);

  std::vector<ProbeQuery> queries{{ProbeKind::height}};
  for_each_point(7, [&](const ivec3& at) {
    const dvec3 position = dvec3(at) / 6.0 * host->tank().extent;
    queries.push_back({static_cast<ProbeKind>(queries.size() % 3), position, true, position});
  });
  const std::vector<double> wanted = host->backend.read_probes(queries);
  const std::vector<double> read = device.backend.read_probes(queries);
  EXPECT_GT(std::ranges::count_if(wanted, [](double value) { return value != 0; }), 50);
  for (std::size_t i = 0; i < queries.size(); ++i)
    EXPECT_NEAR(read[i], wanted[i], 2e-3 * (1 + std::abs(wanted[i]))) << i;

  for (const SurfaceOptions& options : {SurfaceOptions{}, {.detail = 1.5, .overlap = 0.02}}) {
    const SurfaceMesh reference = host->backend.build_surface(options);
    const SurfaceMesh mesh = device.backend.build_surface(options);
    EXPECT_TRUE(is_closed(mesh));
    ASSERT_EQ(mesh.positions.size(), reference.positions.size());
    EXPECT_EQ(mesh.triangles.size(), reference.triangles.size());
    EXPECT_EQ(count_parts(mesh), count_parts(reference));
    // The vertices come in another order.
    for (std::size_t i = 0; i < mesh.positions.size(); i += 7) {
      const auto matches = [&](std::size_t k) {
        return glm::distance(to_glm(mesh.positions[i]), to_glm(reference.positions[k])) < 1e-3 &&
               glm::distance(to_glm(mesh.normals[i]), to_glm(reference.normals[k])) < 0.05 &&
               glm::distance(to_glm(mesh.velocities[i]), to_glm(reference.velocities[k])) < 0.05;
      };
      std::size_t k = 0;
      while (k < reference.positions.size() && !matches(k)) ++k;
      ASSERT_LT(k, reference.positions.size()) << "vertex " << i << " at detail " << options.detail;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Stages,
                         testing::Values(Case{"Apic", [] { return cluttered_tank(); }},
                                         Case{"FlipWithoutSlip", [] { return cluttered_tank(Method::flip, false); }},
                                         Case{"FloatPairs", [] { return cluttered_tank(); }, true},
                                         Case{"AllShapes", all_shapes}, Case{"Sealed", sealed_tank},
                                         Case{"MovingParts", moving_parts}),
                         [](const auto& chosen) { return chosen.param.name; });

}  // namespace
}  // namespace upwell::test
