// Handing the particles and the surface to the host.
#include <fmt/format.h>

#include "base/strided.hpp"
#include "capi/hosted_world.hpp"
#include "solver/copy_particles.hpp"

using namespace upwell;
using namespace upwell::capi;

namespace {

void require_capacity(std::size_t capacity, std::size_t count, const char* what) {
  if (count <= capacity) return;
  throw Failure(UPW_TOO_SMALL, fmt::format("there are {} {}, but the arrays have room for {}", count, what, capacity));
}

ParticleArrays arrays_from(const HostedWorld& hosted, const upw_particle_arrays& to) {
  return {{to.positions, to.position_stride},
          {to.velocities, to.velocity_stride},
          {to.ids, to.id_stride},
          to.capacity,
          to.by_id,
          hosted.frame.host_map(1)};
}

SurfaceOptions surface_options(const HostedWorld& hosted, const upw_surface_def* def) {
  if (def == nullptr) return hosted.world.scene().surface;
  required_def(def, "def");
  return {as_typed(def->detail), as_typed(def->smoothing), hosted.frame.length(def->overlap)};
}

/// The oldest are let go first, so that the world can use them again.
template <class Make>
upw_device_buffers lend_buffers(const HostedWorld& hosted, std::deque<DeviceBuffers>& lent, const Make& make) {
  if (lent.size() == hosted.frames_in_flight) lent.pop_front();
  const DeviceBuffers& made = lent.emplace_back(make());
  const auto plain = [](const DeviceBuffer& buffer) { return upw_device_buffer{buffer.buffer, buffer.address}; };
  upw_device_buffers buffers{plain(made.positions), plain(made.normals), plain(made.velocities), plain(made.ids),
                             plain(made.triangles), made.vertex_count,   made.triangle_count};
  const AxisMap map = hosted.frame.host_map(1);
  for (int row = 0; row < 3; ++row) buffers.to_host[4 * map.from[row] + row] = static_cast<float>(map.factor[row]);
  buffers.to_host[15] = 1;
  return buffers;
}

}  // namespace

upw_status upw_copy_particles(upw_world world, const upw_particle_arrays* arrays, size_t* count) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    const upw_particle_arrays& to = required_def(arrays, "arrays");
    const std::size_t particles = hosted.world.particle_count();
    if (count != nullptr) *count = particles;
    require_capacity(to.capacity, particles, "particles");
    hosted.world.copy_particles(arrays_from(hosted, to));
  });
}

upw_status upw_copy_whitewater(upw_world world, const upw_particle_arrays* arrays, upw_whitewater_kind* kinds,
                               size_t* count) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    ParticleArrays to = arrays_from(hosted, required_def(arrays, "arrays"));
    to.by_id = false;
    const Whitewater found = hosted.world.whitewater();
    if (count != nullptr) *count = found.kinds.size();
    require_capacity(to.capacity, found.kinds.size(), "particles of whitewater");
    validate_arrays(to, found.kinds.size());
    copy_particles(found.particles, to);
    if (kinds != nullptr)
      std::ranges::transform(found.kinds, kinds,
                             [](WhitewaterKind kind) { return static_cast<upw_whitewater_kind>(kind); });
  });
}

upw_status upw_build_surface(upw_world world, const upw_surface_def* def, size_t* vertices, size_t* triangles) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    required(vertices, "vertices") = required(triangles, "triangles") = 0;
    SurfaceMesh mesh = hosted.world.surface(surface_options(hosted, def));
    *vertices = mesh.positions.size();
    *triangles = mesh.triangles.size();
    hosted.keep_surface(std::move(mesh));
  });
}

upw_status upw_copy_surface(upw_world world, const upw_surface_arrays* arrays) {
  return guarded([&] {
    const std::shared_ptr<HostedWorld> hosted = HostedWorld::of(id_of(world));
    const upw_surface_arrays& to = required_def(arrays, "arrays");
    const std::shared_ptr<const SurfaceMesh> mesh = hosted->surface();
    if (!mesh) throw InputError("there is no surface yet; call upw_build_surface first");
    for (const std::size_t stride : {to.position_stride, to.normal_stride, to.velocity_stride, to.triangle_stride}) {
      if (stride > 0 && stride < sizeof(Float3))
        throw InputError(fmt::format("arrays: has a stride of {} bytes, but each element takes 12", stride));
    }
    if (to.positions != nullptr || to.normals != nullptr || to.velocities != nullptr)
      require_capacity(to.vertex_capacity, mesh->positions.size(), "vertices");
    if (to.triangles != nullptr) require_capacity(to.triangle_capacity, mesh->triangles.size(), "triangles");

    const auto copy = [&](const std::vector<Float3>& from, const Strided& array, int power) {
      write_vectors(array, 0, static_cast<int>(from.size()), hosted->frame.host_map(power),
                    [&from](int axis) { return [&from, axis](int i) { return from[i][axis]; }; });
    };
    copy(mesh->positions, {to.positions, to.position_stride}, 1);
    copy(mesh->normals, {to.normals, to.normal_stride}, 0);
    copy(mesh->velocities, {to.velocities, to.velocity_stride}, 1);
    write_elements({to.triangles, to.triangle_stride}, 0, static_cast<int>(mesh->triangles.size()), [&](int i) {
      const auto& [a, b, c] = mesh->triangles[i];
      return hosted->frame.clockwise() ? Triangle{c, b, a} : Triangle{a, b, c};
    });
  });
}

upw_status upw_get_particle_buffers(upw_world world, upw_device_buffers* buffers) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    upw_device_buffers& result = required(buffers, "buffers");
    result = lend_buffers(hosted, hosted.particle_buffers, [&] { return hosted.world.particle_buffers(); });
  });
}

upw_status upw_get_surface_buffers(upw_world world, const upw_surface_def* def, upw_device_buffers* buffers) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    upw_device_buffers& result = required(buffers, "buffers");
    const SurfaceOptions options = surface_options(hosted, def);
    result = lend_buffers(hosted, hosted.surface_buffers, [&] { return hosted.world.surface_buffers(options); });
  });
}
