#pragma once

#include "vulkan/state.hpp"

namespace upwell::vulkan {

/// Records the work on one of a state's hierarchies, for as many levels as in `Control`.
class Multigrid {
 public:
  Multigrid(Recorder& to, const State& state, const Hierarchy& levels, int depth, int split_depth)
      : to_(to), s_(state), h_(levels), depth_(depth), split_depth_(split_depth) {}

  /// From the fine matrix. It clears all vectors, and starts the state's `labels`.
  void coarsen() const;
  /// Readies the small levels, and turns the cycle's launches on. `sealed` is as in `Budget`.
  void plan(uint solve, bool sealed) const;

  /// These go from `rhs` to `estimate`.
  void v_cycle(int level = 0) const;
  void relax(int sweeps) const;

 private:
  uint merged() const { return s_.features & with_merged; }
  /// The fine level has two sweeps, and every other a multiple of four.
  void fine_cycle() const;
  void coarse_cycle(int level) const;
  void pass_junctions(uint form) const;
  /// What a level's dispatch reads and writes, if `later` ones follow. The last must write `estimate`.
  std::pair<const Buffer&, const Buffer&> vectors(int later) const;
  void smooth(uint variant, int launch, int later, float first_weight, float weight) const;

  Recorder& to_;
  const State& s_;
  const Hierarchy& h_;
  int depth_;
  int split_depth_;
};

}  // namespace upwell::vulkan
