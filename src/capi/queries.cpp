// Batches of queries on a world's snapshot.
#include <fmt/format.h>

#include <cmath>

#include "base/math.hpp"
#include "capi/hosted_world.hpp"

using namespace upwell;
using namespace upwell::capi;

namespace {

/// The answers before one that is refused have been written.
template <class Question, class Answer, class Ask>
upw_status ask_each(upw_world world, const Question* first, std::size_t count, Answer* first_answer, const Ask& ask) {
  return guarded([&] {
    const std::shared_ptr<HostedWorld> hosted = HostedWorld::of(id_of(world));
    const std::span questions = required(first, count, "the array of queries");
    const std::span answers = required(first_answer, count, "the array for the answers");
    const Snapshot snapshot = hosted->snapshot();
    for (std::size_t i = 0; i < count; ++i) {
      try {
        answers[i] = ask(snapshot, *hosted, questions[i]);
      } catch (const InputError& error) {
        throw InputError(fmt::format("query {}: {}", i, error.what()));
      }
    }
  });
}

}  // namespace

upw_status upw_query_heights(upw_world world, const upw_vec3* points, size_t count, float* heights) {
  return ask_each(world, points, count, heights,
                  [](const Snapshot& liquid, const HostedWorld& host, const upw_vec3& point) {
                    return host.frame.host_length(liquid.height_at(host.frame.exact(point)));
                  });
}

upw_status upw_query_levels(upw_world world, const upw_vec3* points, size_t count, float* levels) {
  return ask_each(world, points, count, levels,
                  [](const Snapshot& liquid, const HostedWorld& host, const upw_vec3& point) {
                    return host.frame.host_length(liquid.level_at(host.frame.exact(point)));
                  });
}

upw_status upw_query_velocities(upw_world world, const upw_vec3* points, size_t count, upw_vec3* velocities) {
  return ask_each(world, points, count, velocities,
                  [](const Snapshot& liquid, const HostedWorld& host, const upw_vec3& point) {
                    return host.frame.host_vector(liquid.velocity_at(host.frame.exact(point)));
                  });
}

upw_status upw_query_pressures(upw_world world, const upw_vec3* points, size_t count, float* pressures) {
  return ask_each(world, points, count, pressures,
                  [](const Snapshot& liquid, const HostedWorld& host, const upw_vec3& point) {
                    return static_cast<float>(liquid.pressure_at(host.frame.exact(point)));
                  });
}

upw_status upw_query_rays(upw_world world, const upw_ray* rays, size_t count, upw_ray_hit* hits) {
  return ask_each(world, rays, count, hits, [](const Snapshot& liquid, const HostedWorld& host, const upw_ray& ray) {
    const HostFrame& frame = host.frame;
    const auto hit =
        liquid.cast_ray({frame.exact(ray.origin), frame.exact(ray.direction), frame.length(ray.max_distance)});
    if (!hit) return upw_ray_hit{};
    return upw_ray_hit{frame.host_vector(hit->position), frame.host_vector(hit->normal, 0),
                       frame.host_length(hit->distance), true};
  });
}
