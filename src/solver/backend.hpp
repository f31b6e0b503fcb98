/// What a back end does, cut at physical stages. Their order is in step.hpp.
#pragma once

#include <memory>
#include <span>

#include "geometry/sphere_tree.hpp"
#include "solver/saved_liquid.hpp"
#include "solver/scenery.hpp"
#include "upwell/audit.hpp"
#include "upwell/host.hpp"
#include "upwell/results.hpp"
#include "upwell/scene.hpp"

namespace upwell {

enum class Stage {
  /// Adds gravity and force fields to the faces.
  add_forces,
  /// With surface tension: adds Laplace's pressure to the faces or, for SPH, finds what particles should gain there.
  add_tension,
  /// With viscosity: projects and extends the velocity a first time, so that viscosity knows what pressure carries.
  predict_velocity,
  /// With viscosity: finds the velocity that it leaves, together with the free bodies', and the drag on each solid.
  solve_viscosity,
  /// Makes the velocity free of divergence, together with the free bodies', and sums the loads.
  project,
  /// Carries the result to the faces in air and in solids that particles read.
  extend_velocity,
  /// Finds the displacement that evens out the density. It moves particles and leaves their velocities alone.
  correct_density,
  /// With a band: finds the coarse cells that are deep, slow and clear enough for the inventory to own.
  choose_owners,
  /// With an inventory: gives it the grid's change in velocity, and carries it along the projected flow.
  move_inventory,
  /// Updates the particles' velocities, advects them and collides them with walls, solids and drains.
  grid_to_particles,
  /// With a passive inventory: adds the substep's births to it, and takes out what was drained.
  feed_inventory,
  /// Adds the inlets' particles.
  emit_particles,
  /// With a band: hands the particles in owned cells to the inventory, as far as those have room.
  absorb_particles,
  /// With a band: turns into particles the cells that are no longer chosen, and what has flowed out of the others.
  release_particles,
  /// With a band: the chosen cells that are not owned yet absorb their particles, those just released included.
  take_cells,
  /// Allocates the blocks that particles reach, frees the rest, and files each particle under its block.
  bin_particles,
  /// Finds what the solids, where they now stand, leave of each cell and face.
  cut_solids,
  /// Gives faces a velocity and cells a density.
  particles_to_grid,
  /// With a band: adds the owned cells to both.
  inventory_to_grid,
  /// Finds the surface and the open faces.
  classify_cells,
  /// With an inventory: sums it.
  tally_inventory,
  /// Reads the scene's probes.
  read_probes,
  /// With whitewater: moves and ages it, and bears more.
  step_whitewater,

  /// The rest are those of SPH. This one lists each particle's neighbours and boundaries, and sums its density.
  find_neighbours,
  /// Only with no time passing: finds a displacement that undoes their compression.
  solve_shift,
  /// Takes the compression out of the particles' velocities.
  solve_divergence,
  /// Adds gravity and force fields to them, and damps their noise.
  accelerate_particles,
  /// Finds the pressure that leaves no particle compressed at the substep's end, together with the free bodies'
  /// velocities, and sums the loads.
  solve_density,
  /// Gives each cell the mean pressure of its particles, for probes and queries.
  pressure_to_grid,
  /// Moves the particles, and collides them with walls, solids and drains.
  advect_particles,
  /// Finds the `ParticleStats`, where `particles_to_grid` does not run.
  tally_particles,
};

/// As in the profile and in debug labels.
const char* name_of(Stage stage);

/// The stages that a scene has use for. A back end skips the others.
class StageSet {
 public:
  explicit StageSet(const Scene& scene);

  bool has(Stage stage) const;

 private:
  Adaptive mode_;
  bool viscosity_, tension_, whitewater_;
};

using StageSeconds = decltype(Profile::stage_seconds);

struct SolveOptions {
  /// The largest residual that any cell may keep.
  double tolerance = 1e-4;
  int max_iterations = 32;
  PressureSolver method = PressureSolver::multigrid;
};

struct SolveResult {
  int iterations = 0;
  /// The largest true residual, in the unit of the tolerance.
  double residual = 0;
  /// False if the solve was capped.
  bool converged = true;
  /// Of the grid's pressure: the cells of volume that were pressed into sealed regions, which it cannot answer.
  double squeezed = 0;
};

struct DensityOptions {
  int max_iterations = 4;
  /// The share of the error that one substep removes. All of it would overshoot, since the error is measured before
  /// the substep's own motion.
  float rate = 0.5F;
  /// Errors are capped at this, so that one clump cannot throw its neighbours about.
  float max_error = 0.5F;
  /// The solve is skipped while no cell is further than this from its rest density.
  float tolerance = 0.02F;
  /// The solve stops once it has cut the largest error to this share.
  float reduction = 0.3F;
  /// Cells that a correction may move a particle along an axis.
  float max_shift = 0.25F;
};

struct StepParams {
  double dt = 0;
  /// Its tolerance is a divergence, 1/s, or for both solves of SPH a mean density error.
  SolveOptions pressure;
  DensityOptions density;
  FleckStep flecks{};
  /// If null, that of the last submission holds, or at first the layout's.
  std::shared_ptr<const Scenery> scenery;
};

struct ParticleStats {
  std::uint64_t count = 0;
  /// Σ |v|², m²/s². Not finite if any particle is not.
  double squared_speeds = 0;
  double max_speed = 0;

  friend ParticleStats operator+(const ParticleStats& a, const ParticleStats& b) {
    return {a.count + b.count, a.squared_speeds + b.squared_speeds, glm::max(a.max_speed, b.max_speed)};
  }
};

/// Of SPH's particles when a substep begins. 1 is rest.
struct DensityStats {
  /// The sum of how far each is above that, over their number.
  double mean_excess = 0;
  double peak = 0;
  /// The sums of their pressures, and of the squares of those.
  double pressures = 0;
  double squared_pressures = 0;

  /// The pressure over density at the bottom of a column of liquid that would give these sums, m²/s².
  double head() const { return pressures > 0 ? 1.5 * squared_pressures / pressures : 0; }
};

/// Volumes count particles, as in a `Stock`.
struct InventoryTotals {
  /// Its momentum, and then its volume.
  glm::dvec4 content{0};
  /// The sum of the sizes of its cells' momenta.
  double stir = 0;
  /// Of the owned cells, as in `ParticleStats`.
  double squared_speeds = 0;
  double max_speed = 0;
  double peak_fill = 0;

  friend InventoryTotals operator+(const InventoryTotals& a, const InventoryTotals& b) {
    return {a.content + b.content, a.stir + b.stir, a.squared_speeds + b.squared_speeds,
            glm::max(a.max_speed, b.max_speed), glm::max(a.peak_fill, b.peak_fill)};
  }
};

struct InventoryReport {
  InventoryTotals totals;
  /// The momentum that the grid gave it.
  dvec3 gained{0};
  /// The content that came from particles, less what went to them.
  glm::dvec4 exchanged{0};
  std::uint64_t limited_donors = 0;
};

/// A block of the inventory, straight after `Stage::move_inventory`.
struct InventoryFlows {
  ivec3 block{0};
  std::array<CoarseFaces, block_cells> faces;
  /// Only of the passive inventory's cells that held anything.
  std::array<float, block_cells> limits;
  std::array<Transfers, block_cells> transfers;
};

/// What each stage found when it last ran.
struct StepReport {
  /// With SPH, this is the solve for density, and the next that for divergence, whose residual is in 1/s.
  SolveResult pressure;
  SolveResult divergence;
  /// It has no residual.
  SolveResult viscosity;
  DensityStats densities;
  /// The unknowns on each level of the hierarchy, finest first.
  std::vector<std::uint64_t> level_cells;
  ParticleStats particles;
  InventoryReport inventory;
  FleckTotals flecks{};
  /// 1 is rest.
  double peak_density = 0;
  /// Particles that drains have removed, in all.
  std::uint64_t drained = 0;
  /// What the liquid gave to each solid, about its hub, and then to the domain, about the tank's origin. The units are
  /// a cell of liquid, m/s and cells. Last, for each free body, comes the sum of `span_of` as a linear part.
  std::vector<Wrench> impulses;
  /// In the scene's order.
  std::vector<double> probes;
  /// Of the submitted stages alone.
  StageSeconds seconds;
};

/// A block of the grid, to be looked at.
struct BlockSnapshot {
  struct Cell {
    /// Negative in liquid, as in `cpu::Grid`.
    float surface_distance = surface_fill;
    /// Over density, m²/s².
    float pressure = 0;
    /// On its three lower faces.
    vec3 velocity{0};
    vec3 weight{0};
    vec3 open_fraction{1};

    bool wet() const { return surface_distance < 0; }
  };

  ivec3 block{0};
  std::array<Cell, block_cells> cells;
};

class Layout;

class Backend {
 public:
  /// Submissions that may await `collect` at once.
  static constexpr std::size_t most_pending = 2;

  virtual ~Backend() = default;

  /// Adds particles to a block, before the first submission.
  virtual void add_particles(const ivec3& block, std::span<const Particle> particles) = 0;
  /// Or takes up all that `save` gave, in its order. An inventory is seeded this way too. Submit `rebuild_stages` next.
  virtual void restore(const SavedLiquid& piece) = 0;
  virtual void restore(std::span<const Fleck> flecks, const FleckTotals& totals) = 0;
  /// For a scene that has changed, with no submission pending. Submit `recut_stages` next.
  virtual void set_layout(std::shared_ptr<const Layout> layout) = 0;
  /// Puts the particles with these ids, which must rise, somewhere else. Submit `rebuild_stages` next.
  virtual void move_particles(std::span<const Birth> moves) = 0;

  /// Starts the stages, in order. It need not wait for them.
  virtual void submit(std::span<const Stage> stages, const StepParams& params) = 0;
  /// Waits for the oldest submission that has not been collected.
  virtual StepReport collect() = 0;

  /// These need classified cells, and no submission pending.
  virtual Particles particles() = 0;
  /// In the same order. `by_id` must be false, and the arrays must have room.
  virtual void copy_particles(const ParticleArrays& arrays) = 0;
  /// The oldest come first.
  virtual std::vector<Fleck> flecks() = 0;
  /// In world units, through a sphere tree that is brought up to date when it is asked. The second is in any order.
  virtual std::vector<FoundParticle> find_particles(std::span<const SphereQuery> queries) = 0;
  virtual std::vector<FoundParticle> particles_within(const vec3& centre, float radius) = 0;
  /// In each probe's unit.
  virtual std::vector<double> read_probes(std::span<const ProbeQuery> queries) = 0;
  virtual SurfaceMesh build_surface(const SurfaceOptions& options) = 0;
  virtual std::vector<BlockSnapshot> snapshot_grid() = 0;
  virtual std::vector<SavedStocks> snapshot_inventory() = 0;
  virtual void save(const LiquidSink& sink) = 0;
  /// Straight after `Stage::project`: the levels, flows, factor and residual history of its solve.
  virtual SolveSnapshot snapshot_solve() = 0;
  /// In the order of `snapshot_inventory`.
  virtual std::vector<InventoryFlows> snapshot_flows() = 0;
};

}  // namespace upwell
