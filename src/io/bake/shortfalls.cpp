#include "io/bake/shortfalls.hpp"

#include <fmt/format.h>

#include <utility>

#include "solver/viscosity.hpp"

namespace upwell::io {
namespace {

std::string capped_solve(const SolverOptions& solver, int frame, const FrameStats& stats) {
  const std::string shortfall =
      solver.method == Method::sph
          ? fmt::format("a density error of {:.3g} against {:g}", stats.density_error, solver.density_error)
          : fmt::format("a divergence of {:.3g}/s against a tolerance of {:g}", stats.max_divergence, solver.tolerance);
  return fmt::format(
      "in frame {} a pressure solve was capped at {} iterations, with {}; frames.csv counts them all; {}raise "
      "solver.max_iterations",
      frame, solver.iteration_limit(), shortfall,
      solver.method == Method::sph ? "look for liquid that has no room, or " : "");
}

}  // namespace

std::vector<std::string> Shortfalls::news(const Scene& scene, int frame, const FrameStats& stats) {
  std::vector<std::string> warnings;
  const bool too_thick = stats.viscosity_iterations == most_viscous_iterations;
  if (too_thick && !std::exchange(capped_viscosity_, true)) {
    warnings.push_back(fmt::format(
        "in frame {} a viscosity solve was capped at {} iterations, so the liquid may be thinner than it should; "
        "frames.csv counts them all; shorten the substeps with time.step",
        frame, most_viscous_iterations));
  }
  const bool ran_out = !too_thick || stats.pressure_iterations == scene.solver.iteration_limit();
  if (stats.capped_solves > 0 && ran_out && !std::exchange(capped_, true))
    warnings.push_back(capped_solve(scene.solver, frame, stats));
  const double allowed = scene.solver.density_error;
  if (stats.density_error > 2 * allowed && !std::exchange(compressed_, true)) {
    warnings.push_back(
        fmt::format("in frame {} the liquid was compressed by {:.2g}%, against a solver.density_error of {:g}%; "
                    "frames.csv has every frame's; lower time.cfl, and look for liquid that has no room",
                    frame, 100 * stats.density_error, 100 * allowed));
  }
  if (stats.squeezed > 0.02 * stats.volume && !std::exchange(compressed_, true)) {
    warnings.push_back(
        fmt::format("by frame {} solids or inlets have compressed the liquid by {:.2g}%, since it has no way out; "
                    "leave it some air, open a side or add a drain",
                    frame, 100 * stats.squeezed / stats.volume));
  }
  if (stats.whitewater_dropped > 0 && !std::exchange(dropped_, true)) {
    warnings.push_back(fmt::format(
        "in frame {} the whitewater reached {} particles, and the oldest were dropped; frames.csv counts them; "
        "raise whitewater.max_particles or lower whitewater.amount",
        frame, scene.whitewater.max_particles));
  }
  return warnings;
}

void Shortfalls::archive(Archive& state) {
  state("capped", capped_);
  state("capped_viscosity", capped_viscosity_);
  state("compressed", compressed_);
  state("whitewater_dropped", dropped_);
}

}  // namespace upwell::io
