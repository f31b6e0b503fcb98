#include "cpu/pressure/body_coupling.hpp"

#include "solver/wrench_sums.hpp"

namespace upwell::cpu {

void BodyCoupling::respond_to(std::span<const Wrench> impulses) {
  responses_.resize(mobilities.size());
  std::ranges::transform(mobilities, impulses, responses_.begin(), respond);
}

double BodyCoupling::apply(const Field<float>& direction, Field<float>& product) {
  WrenchSums sums(mobilities.size());
  for (const auto& [cell, body, area, rim] : rows) sums.add(body, scaled(area, direction[cell]));
  const std::vector<Wrench> impulses = sums.totals();
  respond_to(impulses);
  for (const auto& [cell, body, area, rim] : rows) product[cell] += work_of(area, responses_[body]);
  double curvature = 0;
  for (std::size_t body = 0; body < impulses.size(); ++body) curvature += work_of(impulses[body], responses_[body]);
  return curvature;
}

void BodyCoupling::move(double share, Field<double>& rhs) const {
  for (const auto& [cell, body, area, rim] : rows) rhs[cell] -= share * work_of(area, responses_[body]);
}

}  // namespace upwell::cpu
