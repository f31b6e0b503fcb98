#include "inspect.hpp"

#include <fmt/format.h>

#include "commands.hpp"

namespace upwell::cli {
namespace {

constexpr std::size_t listed = 10;

void print_outcome(const SolveSnapshot& solve, const SolveAudit& found) {
  fmt::print("substep   {:.4g} s, ending at {:g} s, in cells of {:.4g} m\n", solve.dt, solve.time, solve.cell);
  fmt::print("solve     {} after {} iterations, at {:.3g}/s against a tolerance of {:g}/s\n",
             solve.converged ? "converged" : "capped", solve.iterations, solve.residual, solve.tolerance);
  std::vector<std::size_t> sizes;
  sizes.reserve(solve.levels.size());
  for (const auto& rows : solve.levels) sizes.push_back(rows.size());
  fmt::print("levels    {} cells\n", fmt::join(sizes, ", "));
  if (found.failures.empty())
    fmt::print("audit     sound; the faces have a divergence of {:.3g}/s\n", found.divergence);
  for (const std::string& failure : found.failures) fmt::print("audit     FAILED: {}\n", failure);
}

void print_regions(const std::vector<WetRegion>& regions) {
  fmt::print("\nwet regions: {}\n{:>8}{:>10}{:>8}{:>13}{:>14}  bounds, m\n", regions.size(), "region", "cells", "air",
             "residual/s", "inflow, m3/s");
  for (std::size_t i = 0; i < std::min(regions.size(), listed); ++i) {
    const WetRegion& region = regions[i];
    fmt::print("{:>8}{:>10}{:>8}{:>13.3g}{:>14.3g}  {} to {}\n", i + 1, region.cells, region.sealed ? "sealed" : "open",
               region.residual, region.net_inflow, describe(region.bounds.min), describe(region.bounds.max));
  }
  if (regions.size() > listed) fmt::print("  and {} smaller\n", regions.size() - listed);
}

}  // namespace

void inspect_solve(const InspectArguments& arguments) {
  const SolveSnapshot solve = load_solve(arguments.file);
  for (const auto& output : {arguments.matrix, arguments.rhs}) {
    if (output && std::filesystem::exists(*output) && std::filesystem::equivalent(*output, arguments.file)) {
      throw InputError(fmt::format("{} is the saved solve itself; choose another file to write", *output));
    }
  }
  print_outcome(solve, audit(solve));
  const SolveSummary summary = summarize(solve, listed);
  print_regions(summary.wet_regions);

  fmt::print("\nworst cells\n{:>8}{:>10}{:>13}  centre, m\n", "region", "row", "residual/s");
  for (const CellResidual& cell : summary.worst_cells) {
    fmt::print("{:>8}{:>10}{:>13.3g}  {}\n", cell.region + 1, cell.row + 1, cell.residual, describe(cell.center));
  }
  fmt::print("\nresidual history, 1/s, from the first guess on\n");
  for (const double residual : solve.residual_history) fmt::print("  {:.3g}\n", residual);

  if (arguments.matrix) save_matrix(*arguments.matrix, solve);
  if (arguments.rhs) save_rhs(*arguments.rhs, solve);
}

}  // namespace upwell::cli
