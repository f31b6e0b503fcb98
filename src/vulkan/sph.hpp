#pragma once

#include "vulkan/budget.hpp"
#include "vulkan/sphere_tree.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

/// The stages of SPH, and their working copy of the particles. That holds nothing from one substep to the next, and
/// only the end of `Stage::solve_density` changes the particles, so a halt before it goes back to the first stage.
class Sph {
 public:
  Sph(Gpu& gpu, const State& state) : gpu_(gpu), state_(state) {}

  /// Sizes the working copy for a substep. Returns whether that should put the tree in order.
  bool prepare(const Control& steering, bool tight_pools);
  void record(Recorder& to, Stage stage, const Budget& budget, bool reorder) const;
  /// Throws a `SimulationError` for a particle with too many neighbours.
  void learn(const Control& report, bool reordered);

  /// For tests: each particle's `CloudRow`; and the ranks of its neighbours, as `neighbour_of` finds them.
  const Buffer& rows() const { return rows_; }
  const Buffer& neighbours() const { return neighbours_; }
  uint row_length() const { return row_length_; }

 private:
  void find_neighbours(Recorder& to, bool reorder) const;
  void solve(Recorder& to, uint solve, int iterations) const;
  void solve_viscosity(Recorder& to, int iterations) const;
  void apply_pushes(Recorder& to, uint variant, int launch) const;
  void take_impulses(Recorder& to, uint form, int launch, const Buffer& searches) const;

  Gpu& gpu_;
  const State& state_;
  /// The room in each particle's list, and what is needed.
  uint row_length_ = 0;
  uint needed_length_ = 0;
  uint places_ = 0;
  Bounds cells_;

  /// By slot, and by cell.
  Buffer block_starts_, cell_starts_;
  /// By rank. Particles are listed by cell in `unsorted_`, in any order within it.
  Buffer unsorted_, rows_, boundaries_, points_, velocities_, pushed_, pushes_, neighbours_;
  Buffer viscous_rows_, solution_, direction_;
  Buffer partials_;
  /// Each free body's sum of `lever_of`, as the first number of its impulse.
  Buffer levers_;
  /// For the tree, by place: where it is in cells, and its rank.
  Buffer tree_points_, ranks_;
  DeviceTree tree_;
};

/// Fills in what SPH has found.
void report_sph(const Control& control, StepReport& report);

}  // namespace upwell::vulkan
