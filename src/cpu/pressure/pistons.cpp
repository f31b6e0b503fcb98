#include "cpu/pressure/pistons.hpp"

#include "solver/wrench_sums.hpp"

namespace upwell::cpu {
namespace {

/// The rows whose cells are sealed, each with its region.
std::vector<std::pair<BodyCoupling::Row, std::size_t>> sealed_rows(const BodyCoupling& bodies,
                                                                   const SealedRegions& sealed) {
  const auto place_of = [](CellRef cell) { return std::size_t{block_cells} * cell.slot + cell.index; };
  constexpr int unsealed = -1;
  // The last row has the highest slot.
  std::vector<int> labels(place_of(bodies.rows.back().cell) + block_cells, unsealed);
  for (int region = 0; region < std::ssize(sealed.regions); ++region) {
    for (const CellRef cell : sealed.regions[region].cells[0]) {
      if (place_of(cell) < labels.size()) labels[place_of(cell)] = region;
    }
  }
  std::vector<std::pair<BodyCoupling::Row, std::size_t>> rows;
  for (const BodyCoupling::Row& row : bodies.rows) {
    if (const int region = labels[place_of(row.cell)]; region != unsealed) rows.emplace_back(row, region);
  }
  return rows;
}

}  // namespace

Pistons::Pistons(const BodyCoupling& bodies, Field<double>& rhs, Field<double>& merged_rhs, SealedRegions& sealed) {
  if (bodies.rows.empty() || sealed.regions.empty()) return;
  const auto rows = sealed_rows(bodies, sealed);
  WrenchSums push_sums(bodies.mobilities.size());
  std::vector<vec3> rims(bodies.mobilities.size(), vec3(0));
  for (const auto& [row, region] : rows) {
    push_sums.add(row.body, row.area);
    rims[row.body] += row.rim;
  }
  const std::vector<Wrench> pushes = push_sums.totals();

  std::vector<double> shares(sealed.regions.size());
  std::vector<float> yields(sealed.regions.size());
  for (const auto& [row, region] : rows) {
    const Mobility& mobility = bodies.mobilities[row.body];
    const float yield = yield_of(mobility, pushes[row.body], rims[row.body]);
    if (yield == 0) continue;
    shares[region] += work_of(row.area, respond(mobility, pushes[row.body])) / yield;
    yields[region] = std::max(yields[region], yield);
  }
  std::vector<SealedRegion> all = std::exchange(sealed.regions, {});
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (shares[i] > least_piston_share && all[i].sum_of(rhs, merged_rhs) > 0) {
      chambers_.push_back({std::move(all[i]), yields[i]});
    } else {
      sealed.regions.push_back(std::move(all[i]));
    }
  }
}

void Pistons::give_back(SealedRegions& sealed) {
  for (Chamber& chamber : chambers_) sealed.regions.push_back(std::move(chamber.region));
  chambers_.clear();
}

void Pistons::set_loads_aside(Level& fine, Level& merged) {
  for (Chamber& chamber : chambers_) chamber.load = chamber.region.remove_mean(fine.rhs, merged.rhs);
}

double Pistons::bear_loads(Level& fine, Level& merged) const {
  double product = 0;
  for (const auto& [region, yield, load] : chambers_) {
    region.shift(fine.rhs, merged.rhs, load / region.size());
    region.remove_mean(fine.solution, merged.solution);
    region.shift(fine.solution, merged.solution, load / yield);
    product += load * load / yield;
  }
  return product;
}

}  // namespace upwell::cpu
