/// The whole projection against calculus: given the gradient of a known potential, it must find that potential.
#include <numbers>

#include "support/scenes.hpp"
#include "support/stage_rig.hpp"

namespace upwell::test {
namespace {

using Function = double (*)(const dvec3&);

/// The root mean square error of the pressure in the unit cube, where `level` is negative.
double pressure_error(int resolution, Function level, Function potential, bool sealed) {
  StageRig rig(SceneBuilder({1, 1, 1}).resolution(resolution).liquid(scenes::below(2)).build());
  rig.seed();
  rig.rebuild_grid();
  cpu::Grid& grid = rig.grid();
  const auto centre = [&](const ivec3& cell) { return rig.tank().to_world(dvec3(cell) + 0.5); };
  for_each_cell(grid.blocks, [&](const ivec3& cell, cpu::CellRef stored) {
    grid.density[stored] = static_cast<float>(surface_fill - level(centre(cell)) * resolution);
    for (int axis = 0; axis < 3; ++axis) {
      const dvec3 face = centre(cell) - dvec3(unit(axis)) * (0.5 / resolution);
      const dvec3 nudge = dvec3(unit(axis)) * 1e-6;
      grid.solved_velocity[axis][stored] =
          static_cast<float>((potential(face + nudge) - potential(face - nudge)) / 2e-6);
    }
  });
  rig.backend.classify_cells();
  EXPECT_TRUE(rig.backend.project(1, {.tolerance = 1e-6}).converged);

  double count = 0;
  double sum = 0;
  double squares = 0;
  for_each_cell(grid.blocks, [&](const ivec3& cell, cpu::CellRef stored) {
    if (level(centre(cell)) >= 0) return;
    const double error = grid.pressure[stored] - potential(centre(cell));
    count += 1;
    sum += error;
    squares += error * error;
  });
  // A sealed tank's pressure is known only up to a constant.
  return std::sqrt(squares / count - (sealed ? sum * sum / (count * count) : 0));
}

void expect_second_order(Function level, Function potential, bool sealed) {
  const double coarse = pressure_error(24, level, potential, sealed);
  const double fine = pressure_error(48, level, potential, sealed);
  EXPECT_LT(fine, 1e-3);
  EXPECT_GT(std::log2(coarse / fine), 1.8);
}

double lumpy_drop(const dvec3& p) {
  return glm::distance(p, dvec3(0.5)) - 0.33 - 0.06 * std::sin(9 * p.x) * std::cos(7 * p.y + 5 * p.z);
}

TEST(ManufacturedFlow, ConvergesAtSecondOrderInALumpyDrop) {
  // Smooth, and zero on the drop's surface.
  const auto potential = [](const dvec3& p) {
    const double squared = glm::dot(p - 0.5, p - 0.5);
    const double radius = std::sqrt(squared) - lumpy_drop(p);
    return 10 * (radius * radius - squared) * (1 + p.x * p.y);
  };
  expect_second_order(lumpy_drop, potential, false);
}

TEST(ManufacturedFlow, ConvergesAtSecondOrderInASealedTank) {
  const auto potential = [](const dvec3& p) {
    return std::cos(std::numbers::pi * p.x) * std::cos(2 * std::numbers::pi * p.y) * std::cos(std::numbers::pi * p.z);
  };
  expect_second_order([](const dvec3& /*p*/) { return -0.01; }, potential, true);
}

}  // namespace
}  // namespace upwell::test
