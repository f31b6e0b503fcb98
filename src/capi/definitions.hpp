/// From the C API's definitions to a scene's items. They need the world's turn.
#pragma once

#include "capi/hosted_world.hpp"

namespace upwell::capi {

/// Throws a `Failure` unless it is this world's, and still there.
template <class Id>
Id live_id(const HostedWorld& hosted, std::uint64_t handle) {
  const Id id{HostedWorld::id_in(handle)};
  if (hosted.owns(handle) && hosted.world.has(id)) return id;
  throw Failure(UPW_STALE_HANDLE, "the handle's item has been removed, or is not this world's");
}

/// The same for a mesh's key in `HostedWorld::meshes`.
std::uint32_t live_mesh(const HostedWorld& hosted, upw_mesh mesh);

Mesh from_def(const HostedWorld& hosted, const upw_mesh_def& def);
Shape from_def(const HostedWorld& hosted, const upw_shape& def);
Liquid from_def(const HostedWorld& hosted, const upw_liquid_def& def);
std::optional<bool> slip_from(upw_slip slip);
Solid from_def(const HostedWorld& hosted, const upw_solid_def& def);
Inlet from_def(const HostedWorld& hosted, const upw_inlet_def& def);
Drain from_def(const HostedWorld& hosted, const upw_drain_def& def);
ForceField from_def(const HostedWorld& hosted, const upw_force_field_def& def);
HostBody from_def(const HostedWorld& hosted, const upw_host_body& def);

}  // namespace upwell::capi
