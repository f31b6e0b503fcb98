/// The plain description of a scene. Fields carry the names of the scene file's keys (docs/scenes.md), and units are
/// metres, kilograms and seconds.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "upwell/motion.hpp"
#include "upwell/shape.hpp"

namespace upwell {

enum class UpAxis { y, z };
/// See docs/sph.md for the choice between the two on a grid and the one without.
enum class Method { apic, flip, sph };

/// How SPH finds a particle's neighbours. Both find the same.
enum class Search { grid, tree };

enum class PressureSolver {
  multigrid,   ///< Conjugate gradients with a multigrid preconditioner.
  relaxation,  ///< Always `max_iterations` plain sweeps: a baseline of fixed cost, which seldom meets the tolerance.
};

enum class ProbeKind {
  height,    ///< Depth of liquid summed along the vertical line through the position, m.
  pressure,  ///< Pa above the air's. Valid on a solid's face too.
  speed,     ///< m/s; 0 where there is no liquid.
};

/// "-x", "+x" and so on in a scene file.
enum class Side { min_x, max_x, min_y, max_y, min_z, max_z };

/// How a solid is drawn.
enum class SolidLook { opaque, glass, hidden };

/// How the liquid is drawn (docs/rendering.md).
enum class Style { water, sprites, mesh, blobs };

/// What `Style::mesh` draws: the surface, or a shape for each particle.
enum class RenderShape { surface, sphere, cube };

/// A tank. Only the parts near liquid cost memory or time.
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
  /// Whether liquid slides along the walls. By default it does while viscosity / density is under 1e-5 m²/s.
  std::optional<bool> slip;
  /// Sides without a wall. Liquid that passes one counts as drained.
  std::vector<Side> open;
};

struct TimeOptions {
  /// Simulated seconds in a bake. A `World` may be advanced past it.
  double duration = 1;
  double fps = 60;
  /// Simulated seconds in a second of playback.
  double speed = 1;
  /// Seconds simulated before time 0, with motion and inlets held.
  double settle = 0;
  /// Cells a particle or a solid may travel in one substep. Higher is faster and blurs thin sheets. By default 2, or
  /// 0.25 with SPH.
  std::optional<double> cfl;
  /// If set, `cfl` is not used, and each frame is split into equal substeps no longer than this.
  std::optional<double> step;

  /// Simulated seconds from one frame to the next.
  double frame_seconds() const { return speed / fps; }
  /// The number of the first frame that reaches `duration`. Frame 0 is the start.
  int last_frame() const;
};

/// What holds the liquid that is deep under the surface. See docs/adaptive.md.
enum class Adaptive {
  /// Particles.
  off,
  /// Particles too, with a passive replica on coarse cells.
  inventory,
  /// Coarse cells. There are particles only near the surface, solids, drains and inlets.
  band,
  /// As `band`, and the pressure is solved on those cells too.
  full,
};

struct SolverOptions {
  Method method = Method::apic;
  /// The largest divergence that the pressure solve may leave in any cell, 1/s.
  double tolerance = 1e-4;
  /// A pressure solve that needs more is stopped and counted as capped. By default 32, or 120 with relaxation,
  /// or 100 with SPH.
  std::optional<int> max_iterations;
  /// The most iterations of density correction; 0 turns it off.
  int density_iterations = 4;
  /// With `Method::flip`, the share of its own velocity that a particle keeps in a substep. Higher is livelier and
  /// noisier.
  double flip_ratio = 0.95;
  PressureSolver pressure = PressureSolver::multigrid;
  Adaptive adaptive = Adaptive::off;
  /// SPH has these two and `max_iterations`, and refuses the others. The first is the mean compression that its solves
  /// may leave, as a share of the rest density.
  double density_error = 1e-3;
  Search search = Search::grid;

  /// `max_iterations`, or its default.
  int iteration_limit() const {
    if (method == Method::sph) return max_iterations.value_or(100);
    return max_iterations.value_or(pressure == PressureSolver::relaxation ? 120 : 32);
  }
};

/// How `Style::water` draws the liquid.
enum class LiquidLook { clear, opaque, metal };

/// See docs/materials.md.
struct Material {
  double density = 1000;
  /// Dynamic, Pa s.
  double viscosity = 0;
  /// N/m.
  double surface_tension = 0;
  /// The rest only change pictures. Red, green and blue light fade by e^(−absorption × metres); by default as in a
  /// clear pool.
  std::optional<Vec3> absorption;
  double refractive_index = 1.333;
  LiquidLook look = LiquidLook::clear;
  /// Unless it is clear: red, green and blue from 0 to 1, in sRGB.
  Vec3 color{0.9, 0.9, 0.9};
};

enum class Preset { water, sea_water, oil, milk, honey, molten_chocolate, mercury };

Material material_of(Preset preset);

// Any item with a `parent`, which is a solid's name, is given in that solid's coordinates and moves along with it: its
// position and rotation apply, and its scale does not. A liquid follows only at the start.

/// Fills its shape, less the solids and what lies outside the domain. Where liquids overlap, the later one counts.
struct Liquid {
  std::string name;
  Shape shape;
  Vec3 velocity;
  /// Radians a second, about the shape's centre.
  Vec3 angular_velocity;
  /// Keeps only what can be reached from this point without passing a solid: it fills a bottle and not its outside.
  std::optional<Vec3> connected_to;
  std::string parent;
};

/// The one line that a free body can turn about, in the coordinates of its `position`.
struct Hinge {
  Vec3 point;
  Vec3 axis{0, 0, 1};
};

struct Solid {
  std::string name;
  Shape shape;
  /// By default as for the domain.
  std::optional<bool> slip;
  /// Degrees between it and the surface, through the liquid. Below 90 the liquid spreads on it, and above it beads.
  double contact_angle = 90;
  /// Only the surface is solid, as for a bowl or a pipe that is modelled as one sheet.
  bool shell = false;
  std::optional<Motion> motion;
  /// Either of these makes it a free body, which gravity, the liquid and contacts move. Its children are parts of it.
  std::optional<double> density;
  std::optional<double> mass;
  std::optional<Hinge> hinge;
  std::string parent;
  /// By default glass if it is inverted or a shell, and otherwise opaque.
  std::optional<SolidLook> look;
  /// Red, green and blue from 0 to 1, in sRGB. By default its parent's, or one from a palette.
  std::optional<Vec3> color;
};

/// A solid's name, which stands for its `position`, or a fixed point.
using SpringEnd = std::variant<std::string, Vec3>;

struct Spring {
  std::string name;
  std::array<SpringEnd, 2> between;
  /// N/m, and N s/m.
  double stiffness = 0;
  double damping = 0;
  /// At rest. By default as it is placed.
  std::optional<double> length;
  /// Carries the ends that are points.
  std::string parent;
};

/// A nozzle that faces along its velocity, and delivers its area times its speed.
struct Inlet {
  std::string name;
  Vec3 position;
  /// Give either this or `size`.
  std::optional<double> radius;
  /// Width and height. The width is level or, if the nozzle faces straight up or down, along x.
  std::optional<std::array<double, 2>> size;
  /// Relative to the nozzle, if that moves.
  Vec3 velocity;
  double start = 0;
  std::optional<double> stop;
  std::optional<Motion> motion;
  std::string parent;
};

/// Removes the liquid that enters its shape.
struct Drain {
  std::string name;
  Shape shape;
  std::string parent;
};

/// Pulls toward a point with `strength` m/s² at any distance. A negative one pushes.
struct Attract {
  Vec3 point;
  double strength = 0;
};

/// Pushes round an axis with `strength` m/s² at any distance, counter-clockwise as seen from the axis's tip.
struct Vortex {
  Vec3 point;
  Vec3 axis{0, 1, 0};
  double strength = 0;
};

/// Acts on liquid, and on free bodies at their centre of mass. Its three parts add up. They are given in the parent's
/// coordinates, whatever the shape's own position and rotation.
struct ForceField {
  std::string name;
  /// Without one it acts everywhere.
  std::optional<Shape> shape;
  /// m/s².
  Vec3 acceleration;
  std::optional<Attract> attract;
  std::optional<Vortex> vortex;
  std::string parent;
};

/// A gauge that is read after every substep.
struct Probe {
  /// By default "probe1", "probe2" and so on.
  std::string name;
  ProbeKind kind = ProbeKind::height;
  Vec3 position;
  std::string parent;
};

struct SurfaceOptions {
  /// Mesh cells to a simulation cell's side, rounded to an eighth.
  double detail = 1;
  /// 0 leaves the particles' grain in the mesh; higher is calmer.
  double smoothing = 1;
  /// Metres that the mesh reaches into solids and walls, so that a glass of it renders right.
  double overlap = 0;
};

/// What is left out is chosen so that the picture holds the scene.
struct Camera {
  std::optional<Vec3> position;
  std::optional<Vec3> target;
  /// Degrees from the picture's top to its bottom.
  double fov = 30;
};

struct RenderOptions {
  Style style = Style::water;
  /// Width and height in pixels.
  std::array<int, 2> size{960, 540};
  /// Rays through each pixel. By default 16, and 1 on a software driver.
  std::optional<int> samples;
  RenderShape shape = RenderShape::surface;
  /// The end of the colour scale, m/s. By default it follows from the scene's heights and speeds.
  std::optional<double> max_speed;
  /// The direction toward the sun.
  std::optional<Vec3> sun;
};

/// Spray, foam and bubbles, which ride on the liquid and never change it. See docs/whitewater.md.
struct WhitewaterOptions {
  bool enabled = false;
  /// Scales how many are born.
  double amount = 1;
  /// Beyond it the oldest are dropped, and counted.
  int max_particles = 1'000'000;
};

/// What a bake writes for each frame.
struct OutputOptions {
  bool surface = true;
  bool particles = false;
  /// The liquid as OpenVDB grids.
  bool vdb = false;
  /// Frames from one checkpoint to the next. With 0 the wall clock decides (docs/checkpoints.md).
  int checkpoint_every = 0;
};

struct Scene {
  Domain domain;
  TimeOptions time;
  SolverOptions solver;
  Material material;
  std::vector<Liquid> liquids;
  std::vector<Solid> solids;
  std::vector<Spring> springs;
  std::vector<Inlet> inlets;
  std::vector<Drain> drains;
  std::vector<ForceField> force_fields;
  std::vector<Probe> probes;
  SurfaceOptions surface;
  OutputOptions output;
  Camera camera;
  RenderOptions render;
  WhitewaterOptions whitewater;

  /// Where keys were written, for messages: "solid[0].scale" → "pool.toml:12". Empty for a scene made in code.
  std::map<std::string, std::string> sources;
};

/// Throws an `InputError` for the first value that is out of range.
void validate(const Scene& scene);

}  // namespace upwell
