// Queries on a world's particles.
#include <fmt/format.h>

#include "capi/hosted_world.hpp"

using namespace upwell;
using namespace upwell::capi;

namespace {

upw_particle_hit host_hit(const HostFrame& frame, const std::optional<ParticleHit>& hit) {
  if (!hit) return {};
  return {frame.host_vector(hit->position), frame.host_vector(hit->velocity), frame.host_length(hit->distance), hit->id,
          true};
}

template <class Hits>
void write_hits(const HostFrame& frame, const Hits& hits, std::span<upw_particle_hit> to) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] = host_hit(frame, hits[i]);
}

}  // namespace

upw_status upw_find_particles_within(upw_world world, upw_vec3 center, float radius, upw_particle_hit* hits,
                                     size_t capacity, size_t* count) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    const HostFrame& frame = hosted.frame;
    const std::vector<ParticleHit> found = hosted.world.particles_within(frame.exact(center), frame.length(radius));
    required(count, "count") = found.size();
    write_hits(frame, found, required(hits, std::min(capacity, found.size()), "hits"));
    if (found.size() > capacity) {
      throw Failure(UPW_TOO_SMALL,
                    fmt::format("there are {} particles, but the array has room for {}", found.size(), capacity));
    }
  });
}

upw_status upw_find_nearest_particles(upw_world world, const upw_vec3* points, size_t count, upw_particle_hit* hits) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    std::vector<Vec3> positions;
    for (const upw_vec3& point : required(points, count, "points")) positions.push_back(hosted.frame.exact(point));
    write_hits(hosted.frame, hosted.world.nearest_particles(positions), required(hits, count, "hits"));
  });
}

upw_status upw_find_first_particles_along(upw_world world, const upw_ray* rays, size_t count, float radius,
                                          upw_particle_hit* hits) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    const HostFrame& frame = hosted.frame;
    std::vector<Ray> in_scene;
    for (const upw_ray& ray : required(rays, count, "rays"))
      in_scene.push_back({frame.exact(ray.origin), frame.exact(ray.direction), frame.length(ray.max_distance)});
    const auto ball = radius == 0 ? std::nullopt : std::optional(frame.length(radius));
    write_hits(frame, hosted.world.first_particles_along(in_scene, ball), required(hits, count, "hits"));
  });
}
