#include "support/poisson.hpp"

#include <random>

namespace upwell::test {

WetRegion wobbly_ball() {
  return {"wobbly ball", 36, [](const dvec3& p) {
            return glm::distance(p, dvec3(0.5, 0.35, 0.5)) <
                   0.4 + 0.07 * std::sin(17 * p.x) * std::cos(13 * p.y + 9 * p.z);
          }};
}

WetRegion sealed_tank() {
  return {"sealed tank", 21, [](const dvec3& /*p*/) { return true; }};
}

std::vector<WetRegion> wet_regions() {
  return {wobbly_ball(),
          sealed_tank(),
          {"puddles", 48, [](const dvec3& p) { return p.y < 0.1 * std::sin(30 * p.x) * std::sin(30 * p.z); }},
          {"sheet", 32, [](const dvec3& p) { return std::abs(p.y - 0.2 - 0.5 * p.x) < 0.02; }},
          {"one cell", 16, [](const dvec3& p) { return glm::distance(p, dvec3(7.5 / 16)) < 0.01; }}};
}

void assemble(const WetRegion& region, cpu::PoissonMatrix& matrix) {
  const auto inside = [&](const ivec3& cell) { return smallest(cell) >= 0 && largest(cell) < region.side; };
  const auto wet = [&](const ivec3& cell) {
    return inside(cell) && region.holds((dvec3(cell) + 0.5) / double(region.side));
  };
  std::vector<BlockKey> keys;
  for_each_point((region.side + block_side - 1) / block_side,
                 [&](const ivec3& block) { keys.push_back(block_key(block)); });
  matrix.set_blocks(cpu::BlockGrid(keys));
  std::mt19937 random(1);
  for_each_cell(matrix.blocks, [&](const ivec3& cell, cpu::CellRef stored) {
    const auto share = [&] {
      return region.cut && 2 * cell.x < region.side ? static_cast<float>(1 + random() % 20) / 20 : 1;
    };
    matrix.air[stored] = 0;
    for (int axis = 0; axis < 3; ++axis) matrix.coupling[axis][stored] = 0;
    if (!wet(cell)) return;
    for (int side = 0; side < 6; ++side) {
      const ivec3 other = cell + step_to(side);
      if (!wet(other)) {
        if (inside(other)) matrix.air[stored] += 1 / share();
      } else if (side % 2 == 0) {
        matrix.coupling[side / 2][stored] = share();
      }
    }
  });
}

Unknowns::Unknowns(const cpu::PoissonMatrix& matrix) : matrix_(matrix) {
  for_each_cell(matrix.blocks, [&](const ivec3& cell, cpu::CellRef stored) {
    double diagonal = matrix.air[stored];
    for (int side = 0; side < 6; ++side)
      diagonal += reader(matrix.blocks, matrix.coupling[side / 2])(face_on(cell, side));
    if (diagonal == 0) return;
    rows_[block_key(cell)] = static_cast<int>(cells_.size());
    cells_.push_back(cell);
  });
}

Csr Unknowns::csr() const {
  std::vector<Eigen::Triplet<double>> entries;
  for (int i = 0; i < size(); ++i) {
    entries.emplace_back(i, i, reader(matrix_.blocks, matrix_.air)(cells_[i]));
    for (int side = 0; side < 6; ++side) {
      const double coupling = reader(matrix_.blocks, matrix_.coupling[side / 2])(face_on(cells_[i], side));
      if (coupling == 0) continue;
      entries.emplace_back(i, i, coupling);
      entries.emplace_back(i, row(cells_[i] + step_to(side)), -coupling);
    }
  }
  Csr result(size(), size());
  result.setFromTriplets(entries.begin(), entries.end());
  return result;
}

Vector Unknowns::random(unsigned seed) const {
  std::mt19937 engine(seed);
  Vector values(size());
  for (double& value : values) value = static_cast<double>(engine() % 2049) / 1024 - 1;
  return values;
}

double relative_error(const Vector& actual, const Vector& expected) {
  const double error = (actual - expected).lpNorm<Eigen::Infinity>();
  return actual.allFinite() ? (error == 0 ? 0 : error / expected.lpNorm<Eigen::Infinity>()) : infinity;
}

}  // namespace upwell::test
