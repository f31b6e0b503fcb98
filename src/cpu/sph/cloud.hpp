/// SPH's working copy of the particles, which lasts for one substep.
#pragma once

#include <span>

#include "cpu/particles/particle_store.hpp"
#include "solver/sph.hpp"

namespace upwell::cpu {

/// No vector has more lanes.
inline constexpr int most_lanes = 16;

/// A particle's bearing on one solid or wall.
struct Support {
  int particle;
  Bearing bearing;
};

/// The particles in one layer of a block's cells: what a thread takes at a time.
struct Slab {
  int slot = 0;
  int layer = 0;
  int first = 0;
  int end = 0;

  /// Particle `first` + i has the neighbours from `row_starts[i]` to the next. Each row is padded to whole vectors
  /// with the particle itself, whose gradient is zero.
  std::vector<int> row_starts;
  /// Four times the neighbour's rank, which is where its quad starts in `Cloud::velocities`.
  std::vector<int> neighbours;
  /// As `kernel_gradient`, by axis.
  std::array<std::vector<float>, 3> gradients;
  std::vector<Support> supports;
};

/// A particle's rank is its place in the order of blocks, and of cells within them.
struct Cloud {
  void sort(const ParticleStore& store);

  int size() const { return static_cast<int>(ids.size()); }
  vec3 position(int rank) const { return {coordinates[0][rank], coordinates[1][rank], coordinates[2][rank]}; }
  /// The rank of a cell's first particle. Cell 512 ends the block.
  int start_of(int slot, int cell) const { return cell_starts[static_cast<std::size_t>(slot) * block_cells + cell]; }

  std::vector<int> cell_starts;
  std::vector<Slab> slabs;

  /// From its block's corner, rounded so that differences are exact also across blocks. Each has a vector to spare.
  std::array<std::vector<float>, 3> coordinates;
  /// Where it stands in its block's list.
  std::vector<int> places;
  std::vector<uint> ids;
  std::vector<vec4> velocities;
  /// As in `Particle`.
  std::vector<vec2> pressures;
  /// The sum of those of this substep's solves.
  std::vector<float> pushes;
  /// In cells. Empty unless seeds are being shifted.
  std::vector<vec4> shifts;

  std::vector<float> densities;
  /// Of its density by its own position, and then the sum of the squares of that and of those by its neighbours'.
  std::vector<vec4> own_gradients;
  /// As in `Boundary`. There are no screens without thin walls.
  std::vector<float> squeezes;
  std::vector<vec4> screens;
  /// As `is_held`.
  std::vector<std::uint8_t> held;

  /// What viscosity and surface tension have given to each solid and the domain. Empty without any.
  std::vector<Wrench> drags;
};

}  // namespace upwell::cpu
