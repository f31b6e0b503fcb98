// Making worlds, and stepping them.
#include "capi/worlds.hpp"

#include <fmt/format.h>

#include "base/math.hpp"
#include "base/utf8_path.hpp"
#include "capi/definitions.hpp"
#include "scene/checker.hpp"
#include "scene/tank.hpp"
#include "upwell/io.hpp"

using namespace upwell;
using namespace upwell::capi;

namespace {

Limits limits_from(const upw_limits& given) {
  require_unused(given.reserved, "limits");
  return {given.max_substeps, as_typed(given.budget_seconds), given.max_particles};
}

HostDevice host_device_from(const upw_vulkan_def& def) {
  Checker({}, "vulkan").number("frames_in_flight", def.frames_in_flight, 1, 16);
  const auto with_context = [&def](void (*call)(void*)) -> std::function<void()> {
    if (call == nullptr) return {};
    return [call, context = def.context] { call(context); };
  };
  return {def.instance,
          def.physical_device,
          def.device,
          def.queue,
          def.queue_family,
          def.has_doubles,
          with_context(def.lock_queue),
          with_context(def.unlock_queue)};
}

WorldOptions options_from(const upw_world_def& def) {
  WorldOptions options{.backend = static_cast<BackendKind>(checked_choice(def.backend, 3, "backend")),
                       .threads = def.threads,
                       .limits = limits_from(def.limits)};
  if (def.device != -1) options.device = def.device;
  if (def.cache_folder != nullptr) options.cache_folder = utf8_path(def.cache_folder);
  if (def.vulkan != nullptr) options.host_device = host_device_from(required_def(def.vulkan, "vulkan"));
  return options;
}

Scene scene_from(const upw_scene_def& def, const upw_axes& axes) {
  const UpAxis up = HostFrame::up_for(axes);
  const HostFrame frame(axes, up);
  Scene scene;
  Domain& domain = scene.domain;
  domain.size = frame.by_axis(def.size, 1);
  domain.origin = to_vec3(to_glm(frame.vector(def.origin)) + to_glm(frame.box({}, def.size).min));
  if (def.cell != 0) {
    domain.cell = frame.length(def.cell);
  } else {
    domain.resolution = def.resolution;
  }
  domain.up = up;
  domain.gravity = to_vec3(dvec3(-unit(up == UpAxis::y ? 1 : 2)) * (standard_gravity * as_typed(def.gravity_scale)));
  domain.slip = slip_from(def.slip);
  Checker({}, "open_sides").number("", def.open_sides, 0, 63);
  for (int side = 0; side < 6; ++side) {
    if ((def.open_sides >> side & 1) != 0) domain.open.push_back(frame.side(side));
  }
  if (def.cfl != 0) scene.time.cfl = as_typed(def.cfl);
  if (def.step != 0) scene.time.step = as_typed(def.step);
  scene.solver = {.method = static_cast<Method>(checked_choice(def.method, 3, "method")),
                  .tolerance = as_typed(def.tolerance),
                  .adaptive = static_cast<Adaptive>(checked_choice(def.adaptive, 4, "adaptive")),
                  .density_error = as_typed(def.density_error),
                  .search = static_cast<Search>(checked_choice(def.search, 2, "search"))};
  if (def.max_iterations != 0) scene.solver.max_iterations = def.max_iterations;
  scene.material = {as_typed(def.density), as_typed(def.viscosity), as_typed(def.surface_tension)};
  if (def.whitewater_amount != 0)
    scene.whitewater = {true, as_typed(def.whitewater_amount), def.whitewater_max_particles};
  return scene;
}

/// Reads the file at `path` if there is no text.
Scene scene_from([[maybe_unused]] const char* path, [[maybe_unused]] const char* text, const upw_world_def& def) {
  Overrides overrides;
  for (const char* line : required(def.overrides, def.override_count, "overrides"))
    overrides.emplace_back(&required(line, "an override"));
#ifdef UPWELL_WITH_IO
  return text != nullptr ? parse_scene_file(text, path, overrides).scene() : load_scene(utf8_path(path), overrides);
#else
  throw Failure(UPW_UNSUPPORTED, "this build reads no scene files; use upw_create_world");
#endif
}

void give_stats(const HostedWorld& hosted, const FrameStats& stats, upw_stats* to) {
  if (to == nullptr) return;
  *to = {.time = stats.time,
         .dropped_seconds = stats.dropped_seconds,
         .withheld = stats.withheld,
         .volume = stats.volume,
         .emitted = stats.emitted,
         .drained = stats.drained,
         .kinetic_energy = stats.kinetic_energy,
         .max_speed = stats.max_speed * hosted.frame.host_length(1),
         .max_divergence = stats.max_divergence,
         .peak_density = stats.peak_density,
         .step_seconds = stats.step_seconds,
         .particles = stats.particles,
         .substeps = stats.substeps,
         .pressure_iterations = stats.pressure_iterations,
         .capped_solves = stats.capped_solves,
         .inventory_volume = stats.inventory_volume,
         .inventory_peak_fill = stats.inventory_peak_fill,
         .density_error = stats.density_error,
         .viscosity_iterations = stats.viscosity_iterations,
         .whitewater_particles = stats.whitewater_particles,
         .whitewater_dropped = stats.whitewater_dropped,
         .squeezed = stats.squeezed};
}

}  // namespace

upw_status capi::host_world(const upw_world_def* given, upw_world* world,
                            const std::function<World(const upw_world_def&, const WorldOptions&)>& make) {
  return guarded([&] {
    required(world, "world") = {};
    const upw_world_def def = given != nullptr ? required_def(given, "def") : upw_default_world_def();
    World made = make(def, options_from(def));
    const HostFrame frame(def.axes, made.scene().domain.up);
    const std::size_t frames = (def.vulkan != nullptr ? *def.vulkan : upw_default_vulkan_def()).frames_in_flight;
    *world = HostedWorld::publish(std::make_shared<HostedWorld>(std::move(made), frame, frames));
  });
}

void capi::require_no_overrides(const upw_world_def& def) {
  if (def.override_count > 0) throw InputError("overrides: are only for a scene file or its text");
}

const char* upw_version() {
  // It is too short to allocate.
  static const std::string text = version();
  return text.c_str();
}

upw_status upw_create_world(const upw_scene_def* scene, const upw_world_def* def, upw_world* world) {
  return host_world(def, world, [&](const upw_world_def& how, const WorldOptions& options) {
    require_no_overrides(how);
    return World(scene_from(required_def(scene, "scene"), how.axes), options);
  });
}

upw_status upw_load_world(const char* path, const upw_world_def* def, upw_world* world) {
  return host_world(def, world, [&](const upw_world_def& how, const WorldOptions& options) {
    return World(scene_from(&required(path, "path"), nullptr, how), options);
  });
}

upw_status upw_parse_world(const char* text, const upw_world_def* def, upw_world* world) {
  return host_world(def, world, [&](const upw_world_def& how, const WorldOptions& options) {
    return World(scene_from("scene", &required(text, "text"), how), options);
  });
}

upw_status upw_destroy_world(upw_world world) {
  return guarded([&] { HostedWorld::withdraw(world); });
}

upw_status upw_reset_world(upw_world world) {
  return with_world(id_of(world), [](HostedWorld& hosted) { hosted.reset(); });
}

upw_status upw_get_info(upw_world world, upw_info* info) {
  return guarded([&] {
    const auto hosted = HostedWorld::of(id_of(world));
    const auto corner = [&](const Vec3& point) { return std::bit_cast<vec3>(hosted->frame.host_vector(point)); };
    const vec3 size = corner(to_vec3(to_glm(hosted->bounds.max) - to_glm(hosted->bounds.min)));
    required(info, "info") = {
        .origin = std::bit_cast<upw_vec3>(glm::min(corner(hosted->bounds.min), corner(hosted->bounds.max))),
        .size = std::bit_cast<upw_vec3>(glm::abs(size)),
        .cell = hosted->frame.host_length(hosted->cell),
        .backend = hosted->device.backend == "cpu" ? UPW_BACKEND_CPU : UPW_BACKEND_VULKAN,
        .device = hosted->device.name.c_str(),
        .frame_seconds = hosted->time.frame_seconds(),
        .duration = hosted->time.duration};
  });
}

upw_status upw_get_warnings(upw_world world, const char** text) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    hosted.warnings = fmt::to_string(fmt::join(hosted.world.warnings(), "\n"));
    required(text, "text") = hosted.warnings.c_str();
  });
}

upw_status upw_set_gravity(upw_world world, upw_vec3 acceleration) {
  return with_world(id_of(world),
                    [&](HostedWorld& hosted) { hosted.world.set_gravity(hosted.frame.vector(acceleration)); });
}

upw_status upw_set_limits(upw_world world, const upw_limits* limits) {
  return with_world(id_of(world),
                    [&](HostedWorld& hosted) { hosted.world.set_limits(limits_from(required(limits, "limits"))); });
}

upw_status upw_step(upw_world world, double seconds, upw_stats* stats) {
  return with_world(id_of(world), [&](HostedWorld& hosted) { give_stats(hosted, hosted.step(seconds), stats); });
}

upw_status upw_begin_step(upw_world world, double seconds) {
  return with_world(id_of(world), [&](HostedWorld& hosted) { hosted.begin_step(seconds); });
}

upw_status upw_is_step_done(upw_world world, bool* done) {
  return guarded([&] { required(done, "done") = HostedWorld::of(id_of(world))->is_step_done(); });
}

upw_status upw_end_step(upw_world world, upw_stats* stats) {
  return with_world(id_of(world), [&](HostedWorld& hosted) { give_stats(hosted, hosted.end_step(), stats); });
}

upw_status upw_get_stats(upw_world world, upw_stats* stats) {
  return with_world(id_of(world),
                    [&](HostedWorld& hosted) { give_stats(hosted, hosted.world.stats(), &required(stats, "stats")); });
}
