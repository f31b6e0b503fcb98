#include "world/simulation.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/stopwatch.hpp"
#include "scene/limits.hpp"
#include "solver/owners.hpp"
#include "solver/seeding.hpp"
#include "solver/step.hpp"
#include "upwell/error.hpp"
#include "world/inventory_rows.hpp"

namespace upwell {

namespace {

/// The particles' pressures take some substeps to build up, and until then a guess holds, which fades by this.
constexpr double head_fading = 0.9;

void require_finite(const StepReport& report, double time) {
  if (std::isfinite(report.pressure.residual) && std::isfinite(report.particles.squared_speeds) &&
      std::isfinite(report.inventory.totals.stir))
    return;
  throw SimulationError(
      fmt::format("at {:g} s the liquid's state is no longer finite; shorten time.step or lower time.cfl, and check "
                  "gravity and velocities",
                  time));
}

}  // namespace

Simulation::Simulation(Roster roster, const WorldOptions& options, std::shared_ptr<const Layout> layout,
                       std::unique_ptr<Backend> empty, const std::stop_token& stop)
    : options_(options), now_(std::make_unique<Arrangement>(std::move(roster), std::move(layout))) {
  seed(std::move(empty));
  if (scene().time.settle > 0) settle(stop);
}

void Simulation::seed(std::unique_ptr<Backend> empty) {
  backend_ = std::move(empty);
  failed_ = true;
  scenery_ = choreography().standstill();
  seeded_ = seed_liquids(
      scene(), layout().as_it_stands(*scenery_),
      [this](const ivec3& block, std::span<const Particle> particles) { backend_->add_particles(block, particles); },
      [this](const SavedLiquid& piece) { backend_->restore(piece); });
  backend_->submit(rebuild_stages, {.scenery = scenery_});
  StepReport report = backend_->collect();
  next_id_ = report.particles.count;
  if (scene().solver.method == Method::sph && next_id_ > 0) {
    shift_seeds();
    backend_->submit(rebuild_stages, {});
    report = backend_->collect();
  }
  reported_drained_ = report.drained;
  failed_ = false;
  lag_ = Lag::none;
  stats_.peak_density = peak_density_of(report);
  particles_ = report.particles;
  ledger_ = Ledger(report.inventory.totals);
  stats_.inventory_peak_fill = ledger_.totals().peak_fill;
  shapes_changed_ = false;
  head_ = most_head();
  take_stock();
}

void Simulation::shift_seeds() {
  constexpr int most_rounds = 40;
  const StepParams params = step_params(0, scene().solver);
  backend_->submit(std::span(shift_stages).first(1), params);
  double excess = backend_->collect().densities.mean_excess;
  for (int round = 0; round < most_rounds && excess > scene().solver.density_error / 2; ++round) {
    backend_->submit(shift_stages, params);
    excess = backend_->collect().densities.mean_excess;
  }
}

// Time 0 comes after settling, but its statistics still own up to any solve that was capped on the way.
void Simulation::settle(const std::stop_token& stop) {
  const double frames = std::ceil(scene().time.settle / scene().time.frame_seconds());
  FrameStats worst;
  clock_ = Clock(-scene().time.settle);
  settling_ = true;
  for (int frame = 0; frame < frames && !stats_.interrupted; ++frame) {
    advance(scene().time.settle / frames, stop);
    worst.pressure_iterations = std::max(worst.pressure_iterations, stats_.pressure_iterations);
    worst.viscosity_iterations = std::max(worst.viscosity_iterations, stats_.viscosity_iterations);
    worst.max_divergence = std::max(worst.max_divergence, stats_.max_divergence);
  }
  worst.peak_density = stats_.peak_density;
  worst.density_error = stats_.density_error;
  worst.inventory_peak_fill = stats_.inventory_peak_fill;
  worst.interrupted = stats_.interrupted;
  worst.capped_solves = static_cast<int>(profile_.capped_solves);
  stats_ = worst;
  drained_ = 0;
  unfinished_.reset();
  profile_ = {.capped_solves = profile_.capped_solves};
  clock_ = Clock(0);
  settling_ = false;
  take_stock();
}

FrameStats Simulation::advance(double seconds, const std::stop_token& stop) {
  backend();
  stats_ = {.peak_density = seconds > 0 ? 0 : stats_.peak_density,
            .inventory_peak_fill = seconds > 0 ? 0 : stats_.inventory_peak_fill};
  take_stock();
  if (seconds > 0) {
    release_around_shapes();
    make_room_for_solids();
    choreography().start_advance(time(), time() + seconds);
  }
  return take_substeps({clock_, seconds, seconds}, stop);
}

FrameStats Simulation::finish_advance(const std::stop_token& stop) {
  backend();
  return unfinished_ ? take_substeps(*unfinished_, stop) : stats();
}

FrameStats Simulation::take_substeps(Advance advance, const std::stop_token& stop) {
  const Stopwatch watch;
  auto& [from, seconds, left, next_dt] = advance;
  clock_ = from;
  const double start = clock_.now();
  snapshot_.reset();
  failed_ = true;
  for (int taken = stats_.substeps; left > 0 && may_go_on(taken, watch.seconds()); ++taken) {
    if (under_way_.size() == Backend::most_pending) end_substep();
    if (!next_dt) next_dt = next_substep(start + (seconds - left), seconds, left, taken);
    if (stop.stop_requested()) break;
    const double dt = *next_dt;
    next_dt.reset();
    left -= dt;
    if (left == 0) clock_.advance(seconds);
    begin_substep({dt, left == 0 ? clock_.now() : start + (seconds - left)}, left == 0);
    if (!scoops_.empty()) put_scoops_away();
  }
  while (!under_way_.empty()) end_substep();
  failed_ = false;
  if (left > 0) clock_.advance(seconds - left);
  // Only the last substep of SPH builds the grid.
  if (left > 0 && scene().solver.method == Method::sph) outdate(Lag::shapes);
  stats_.interrupted = left > 0 && stop.stop_requested();
  unfinished_ = stats_.interrupted ? std::optional(advance) : std::nullopt;
  stats_.dropped_seconds = stats_.interrupted ? 0 : left;
  if (stats_.dropped_seconds > 0 && choreography().drop(left, stats_.substeps)) outdate(Lag::shapes);
  if (seconds > 0) stats_.withheld = choreography().withheld() * layout().tank().particle_volume();
  stats_.time = clock_.now();
  const double spent = stats_.substeps > 0 ? watch.seconds() : 0;
  stats_.step_seconds += spent;
  profile_.step_seconds += spent;
  return stats();
}

FrameStats Simulation::stats() const {
  FrameStats stats = stats_;
  stats.solids = now_->choreography.solids();
  return stats;
}

// The budget counts on the next substep taking as long as the others. One of those may still be on its way.
bool Simulation::may_go_on(int taken, double spent) const {
  const auto& [max_substeps, budget_seconds, max_particles] = options_.limits;
  if (taken == 0 || settling_) return true;
  return taken != max_substeps && (budget_seconds == 0 || spent * (taken + 1) / taken <= budget_seconds);
}

double Simulation::next_substep(double time, double seconds, double left, int taken) const {
  const double steps = substeps_left(time, seconds, left, taken);
  double dt = left / steps;
  const int most = settling_ ? 0 : options_.limits.max_substeps;
  if (most == 0 || steps <= most - taken || scene().time.step) return dt;
  // The end is out of reach, so equal parts of the way are of no use, and longer substeps drop less.
  double too_long = left / (steps - 1);
  for (int halving = 0; halving < 5; ++halving) {
    const double middle = (dt + too_long) / 2;
    (substeps_left(time, middle, middle, 0) == 1 ? dt : too_long) = middle;
  }
  return dt;
}

// Liquid that is squeezed has more, but shorter substeps would only raise that further.
double Simulation::most_head() const {
  if (scene().solver.method != Method::sph) return 0;
  return now_->choreography.top_acceleration() * largest(layout().tank().extent) * layout().tank().cell;
}

// The inventory's volume is a whole number of particles, since it only ever trades those.
double Simulation::held() const {
  const double owned = has_band(scene().solver.adaptive) ? ledger_.totals().content.w : 0;
  return static_cast<double>(particles_.count) + owned;
}

double Simulation::room() const {
  if (options_.limits.max_particles == 0) return infinity;
  std::uint64_t coming = pouring_.births().size();
  for (const Substep& substep : under_way_) coming += substep.births;
  return static_cast<double>(options_.limits.max_particles) - held() - static_cast<double>(coming);
}

// A fixed step divides the whole span once. Otherwise the rest is divided anew as the liquid's speed changes. That
// speed is the one from before the substep under way, plus what gravity adds to it, so that a GPU need not wait.
double Simulation::substeps_left(double time, double seconds, double left, int taken) const {
  if (scene().time.step) {
    const double steps = count_substeps(seconds, step_limit(0, 0, scene(), layout().tank())) - taken;
    if (steps <= limits::substeps_per_frame) return steps;
    throw SimulationError(fmt::format("{:g} s would take {:.3g} substeps of time.step, but the limit is {:g}", left,
                                      steps, limits::substeps_per_frame));
  }
  const Choreography& choreography = now_->choreography;
  const double cell = layout().tank().cell;
  const double acceleration = choreography.top_acceleration();
  double speed = std::max(
      std::max(stats_.max_speed, poured_speed_) + (under_way_.empty() ? 0 : acceleration * under_way_.back().dt),
      choreography.top_speed(time, time + left));
  double steps = count_substeps(left, std::min({step_limit(speed, acceleration, scene(), layout().tank()),
                                                pressure_step_limit(cell, head_), choreography.step_limit()}));
  while (steps <= limits::substeps_per_frame) {
    const double travel = choreography.travel(time, time + left / steps);
    if (travel <= cfl_of(scene()) * (1 + 1e-6)) return steps;
    speed = travel * cell * steps / left;
    // At most twice as many at a time, since a motion may start only late in the substep.
    steps = std::ceil(steps * std::min(travel / cfl_of(scene()), 2.0));
  }
  throw SimulationError(fmt::format(
      "at {:g} s something moves at {:.3g} m/s, and {:g} s would take {:.3g} substeps, but the limit is {:g}; "
      "check gravity, velocities, motions and springs, or take shorter steps, as with a higher time.fps",
      time, speed, left, steps, limits::substeps_per_frame));
}

// Free bodies and audits need the solve's result at once, so for them the substep is submitted in two parts.
void Simulation::begin_substep(Substep substep, bool last) {
  StepParams params = step_params(substep.dt, scene().solver);
  substep.scenery = params.scenery = choreography().begin(substep.end_time - substep.dt, substep.dt, room());
  stepped_ = true;
  substep.pivots = choreography().pivots();
  const bool split = options_.on_solve || choreography().has_bodies();
  const Tank& tank = layout().tank();
  const bool froths = scene().whitewater.enabled;
  const bool has_grid = (froths && froth_.wait(substep.dt, stats_.max_speed, tank)) ||
                        scene().solver.method != Method::sph || last || !scene().probes.empty() || tank.tension > 0;
  if (froths && has_grid) params.flecks = froth_.take_step(scene(), tank, params.scenery->gravity);
  std::span<const Stage> rest = substep_stages_of(scene().solver.method, has_grid);
  StepReport solved;
  std::optional<SolveSnapshot> shared;
  if (split) {
    const std::span<const Stage> solving = solve_stages_of(scene().solver.method);
    backend_->submit(solving, params);
    solved = backend_->collect();
    rest = rest.subspan(solving.size());
    if (options_.on_solve && (last || !solved.pressure.converged))
      shared = snapshot_solve(substep, params, solved.pressure);
    if (shared && (scene().solver.adaptive == Adaptive::off || !std::isfinite(solved.pressure.residual))) {
      options_.on_solve(*shared);
      shared.reset();
    }
    require_finite(solved, substep.end_time);
  }
  scenery_ = params.scenery = with_poured(choreography().finish(solved.impulses, next_id_));
  next_id_ += substep.births = scenery_->births.size();
  if (shared) {
    solved.seconds.merge(watch_transport(params, *shared).seconds);
    rest = rest.subspan(transport_stages.size());
    options_.on_solve(*shared);
  }
  backend_->submit(rest, params);
  if (split) {
    substep.report = backend_->collect();
    substep.report->seconds.merge(solved.seconds);
    substep.report->impulses = std::move(solved.impulses);
  }
  under_way_.push_back(std::move(substep));
}

std::shared_ptr<const Scenery> Simulation::with_poured(std::shared_ptr<const Scenery> scenery) {
  poured_speed_ = 0;
  if (pouring_.births().empty()) return scenery;
  auto fuller = std::make_shared<Scenery>(*scenery);
  for (Birth birth : pouring_.births()) {
    birth.id = static_cast<uint>(next_id_ + fuller->births.size());
    fuller->births.push_back(birth);
    poured_speed_ = std::max<double>(poured_speed_, glm::length(birth.velocity));
  }
  pouring_ = {};
  return fuller;
}

SolveSnapshot Simulation::snapshot_solve(const Substep& substep, const StepParams& params, const SolveResult& result) {
  SolveSnapshot solve = backend_->snapshot_solve();
  solve.time = substep.end_time;
  solve.dt = substep.dt;
  solve.origin = to_vec3(layout().tank().origin);
  solve.cell = layout().tank().cell;
  solve.tolerance = params.pressure.tolerance;
  solve.iterations = result.iterations;
  solve.residual = result.residual;
  solve.converged = result.converged;
  return solve;
}

StepReport Simulation::watch_transport(const StepParams& params, SolveSnapshot& solve) {
  const std::vector<SavedStocks> before = backend_->snapshot_inventory();
  backend_->submit(transport_stages, params);
  StepReport report = backend_->collect();
  solve.passive_inventory = !has_band(scene().solver.adaptive);
  solve.inventory = inventory_rows(layout().tank(), solve.passive_inventory, before, backend_->snapshot_flows(),
                                   backend_->snapshot_inventory());
  return report;
}

void Simulation::end_substep() {
  const Substep substep = std::move(under_way_.front());
  under_way_.pop_front();
  StepReport report = substep.report ? *substep.report : backend_->collect();
  require_finite(report, substep.end_time);
  require_no_runaway(report.particles.max_speed, substep);
  particles_ = report.particles;
  froth_.book(report.flecks);
  ledger_.book(report.inventory, true);
  ledger_.require_balance(substep.end_time);
  head_ = std::min(std::max(report.densities.head(), head_fading * head_), most_head());
  emitted_ += substep.births;
  squeezed_ += report.pressure.squeezed * std::pow(layout().tank().cell, 3);
  drained_ += report.drained - std::exchange(reported_drained_, report.drained);
  take_stock();

  const int capped = (report.pressure.converged ? 0 : 1) + (report.divergence.converged ? 0 : 1) +
                     (report.viscosity.converged ? 0 : 1);
  const SolveResult& of_divergence = scene().solver.method == Method::sph ? report.divergence : report.pressure;
  ++stats_.substeps;
  stats_.pressure_iterations = std::max(stats_.pressure_iterations, report.pressure.iterations);
  stats_.viscosity_iterations = std::max(stats_.viscosity_iterations, report.viscosity.iterations);
  stats_.max_divergence = std::max(stats_.max_divergence, of_divergence.residual);
  stats_.density_error = std::max(stats_.density_error, report.densities.mean_excess);
  stats_.capped_solves += capped;
  stats_.peak_density = std::max(stats_.peak_density, peak_density_of(report));
  stats_.inventory_peak_fill = std::max(stats_.inventory_peak_fill, ledger_.totals().peak_fill);
  stats_.limited_donors += report.inventory.limited_donors;
  stats_.probes.push_back({substep.end_time, std::move(report.probes)});
  stats_.loads.push_back(choreography().book_loads(report.impulses, *substep.scenery, substep.pivots, substep.dt));
  stats_.loads.back().time = substep.end_time;

  ++profile_.substeps;
  profile_.particle_steps += stats_.particles;
  profile_.total_pressure_iterations += report.pressure.iterations;
  profile_.peak_pressure_iterations = std::max(profile_.peak_pressure_iterations, report.pressure.iterations);
  profile_.capped_solves += capped;
  for (const auto& [stage, seconds] : report.seconds) profile_.stage_seconds[stage] += seconds;
  std::vector<std::uint64_t>& peaks = profile_.active_cells;
  peaks.resize(std::max(peaks.size(), report.level_cells.size()));
  std::ranges::transform(report.level_cells, peaks, peaks.begin(), std::ranges::max);
}

// Such a run would crawl on in ever shorter substeps.
void Simulation::require_no_runaway(double speed, const Substep& substep) const {
  const Tank& tank = layout().tank();
  const double fall = std::sqrt(2 * now_->choreography.top_acceleration() * largest(tank.extent) * tank.cell);
  if (speed < 1000 * std::max(substep.scenery->given_speed(tank), fall)) return;
  throw SimulationError(fmt::format(
      "at {:g} s the liquid has reached {:.3g} m/s, far beyond what the scene can give it; look for solids that jam "
      "each other or leave it no room{}",
      substep.end_time, speed, scene().time.step ? ", and shorten time.step" : ""));
}

// Merged cells may be all that there is. SPH has no densities of its own before its first substep.
double Simulation::peak_density_of(const StepReport& report) const {
  if (report.densities.peak > 0) return report.densities.peak;
  return std::max(report.peak_density, has_band(scene().solver.adaptive) ? report.inventory.totals.peak_fill : 0);
}

void Simulation::take_stock() {
  const double volume = layout().tank().particle_volume();
  const InventoryTotals& inventory = ledger_.totals();
  stats_.particles = particles_.count;
  stats_.volume = held() * volume;
  stats_.emitted = static_cast<double>(emitted_) * volume;
  stats_.drained = static_cast<double>(drained_) * volume;
  stats_.squeezed = squeezed_;
  stats_.kinetic_energy =
      scene().material.density * volume * (particles_.squared_speeds + inventory.squared_speeds) / 2;
  stats_.max_speed = std::max(particles_.max_speed, inventory.max_speed);
  stats_.whitewater_particles = froth_.count();
  stats_.whitewater_dropped = froth_.dropped();
  stats_.inventory_volume = inventory.content.w * volume;
  stats_.inventory_volume_error = ledger_.volume_error();
  stats_.inventory_momentum_error = ledger_.momentum_error();
}

double Simulation::read_probe(ProbeKind kind, const Vec3& position) {
  return backend().read_probes(std::array{probe_query(kind, to_glm(position), layout().tank())}).front();
}

std::vector<double> Simulation::read_probes() {
  Backend& current = backend();
  return current.read_probes(scenery_->probes);
}

SurfaceMesh Simulation::surface(const SurfaceOptions& options) {
  const Stopwatch watch;
  SurfaceMesh mesh = backend().build_surface(options);
  profile_.surface_seconds += watch.seconds();
  return mesh;
}

void Simulation::require_sound() const {
  if (failed_) throw SimulationError("an earlier step of this world failed; reset it");
}

}  // namespace upwell
