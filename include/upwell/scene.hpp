/// The plain description of a scene. Fields carry the names of the scene file's keys (docs/scenes.md), and units are
/// metres, kilograms and seconds.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "upwell/shape.hpp"

namespace upwell {

enum class UpAxis { y, z };
enum class Method { apic, flip };

enum class PressureSolver {
  multigrid,   ///< Conjugate gradients with a multigrid preconditioner.
  relaxation,  ///< Always `max_iterations` plain sweeps: a baseline of fixed cost, which seldom meets the tolerance.
};

enum class ProbeKind {
  height,    ///< Depth of liquid summed along the vertical line through the position, m.
  pressure,  ///< Pa above the air's. Valid on a solid's face too.
  speed,     ///< m/s; 0 where there is no liquid.
};

/// A closed tank. Only the parts near liquid cost memory or time.
struct Domain {
  Vec3 size;
  Vec3 origin;
  /// The side of a cell. Give either this or `resolution`.
  std::optional<double> cell;
  /// Cells along the longest side.
  std::optional<int> resolution;
  UpAxis up = UpAxis::y;
  /// By default 9.81 m/s² against `up`.
  std::optional<Vec3> gravity;
  /// Whether liquid slides along the walls. By default it does.
  std::optional<bool> slip;
};

struct TimeOptions {
  /// Simulated seconds in a bake. A `World` may be advanced past it.
  double duration = 1;
  double fps = 60;
  /// Simulated seconds in a second of playback.
  double speed = 1;
  /// Seconds simulated before time 0.
  double settle = 0;
  /// Cells a particle may travel in one substep. Higher is faster and blurs thin sheets.
  double cfl = 2;
  /// If set, `cfl` is not used, and each frame is split into equal substeps no longer than this.
  std::optional<double> step;

  /// Simulated seconds from one frame to the next.
  double frame_seconds() const { return speed / fps; }
  /// The number of the first frame that reaches `duration`. Frame 0 is the start.
  int last_frame() const;
};

struct SolverOptions {
  Method method = Method::apic;
  /// The largest divergence that the pressure solve may leave in any cell, 1/s.
  double tolerance = 1e-4;
  /// A pressure solve that needs more is stopped and counted as capped. By default 32, or 120 with relaxation.
  std::optional<int> max_iterations;
  /// The most iterations of density correction; 0 turns it off.
  int density_iterations = 4;
  /// With `Method::flip`, the share of its own velocity that a particle keeps in a substep. Higher is livelier and
  /// noisier.
  double flip_ratio = 0.95;
  PressureSolver pressure = PressureSolver::multigrid;

  /// `max_iterations`, or its default.
  int iteration_limit() const { return max_iterations.value_or(pressure == PressureSolver::relaxation ? 120 : 32); }
};

struct Material {
  double density = 1000;
};

/// Fills its shape, less the solids and what lies outside the domain. Where liquids overlap, the later one counts.
struct Liquid {
  std::string name;
  Shape shape;
  Vec3 velocity;
  /// Radians a second, about the shape's centre.
  Vec3 angular_velocity;
};

struct Solid {
  std::string name;
  Shape shape;
  /// By default as for the domain.
  std::optional<bool> slip;
};

/// A gauge that is read after every substep.
struct Probe {
  /// By default "probe1", "probe2" and so on.
  std::string name;
  ProbeKind kind = ProbeKind::height;
  Vec3 position;
};

struct SurfaceOptions {
  /// Mesh cells to a simulation cell's side, in steps of an eighth.
  double detail = 1;
  /// 0 leaves the particles' grain in the mesh; higher is calmer.
  double smoothing = 1;
  /// Metres that the mesh reaches into solids and walls, so that a glass of it renders right.
  double overlap = 0;
};

/// What a bake writes for each frame.
struct OutputOptions {
  bool surface = true;
  bool particles = false;
};

struct Scene {
  Domain domain;
  TimeOptions time;
  SolverOptions solver;
  Material material;
  std::vector<Liquid> liquids;
  std::vector<Solid> solids;
  std::vector<Probe> probes;
  SurfaceOptions surface;
  OutputOptions output;

  /// Where keys were written, for messages: "solid[0].scale" → "pool.toml:12". Empty for a scene made in code.
  std::map<std::string, std::string> sources;
};

/// Throws an `InputError` for the first value that is out of range.
void validate(const Scene& scene);

}  // namespace upwell
