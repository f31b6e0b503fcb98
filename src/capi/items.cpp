// Adding, finding, moving and removing a world's items.
#include "capi/definitions.hpp"

using namespace upwell;
using namespace upwell::capi;

namespace {

template <class Work>
upw_status change_world(std::uint64_t handle, const Work& work) {
  return with_world(handle, [&](HostedWorld& hosted) {
    work(hosted);
    hosted.note_change();
  });
}

template <class Def, class Handle>
upw_status add_from(upw_world world, const Def* def, Handle* handle) {
  if (handle != nullptr) *handle = {};
  return change_world(id_of(world), [&](HostedWorld& hosted) {
    const auto id = hosted.world.add(from_def(hosted, required_def(def, "def")));
    if (handle != nullptr) handle->id = hosted.handle_for(static_cast<std::uint32_t>(id));
  });
}

template <class Handle, class Find>
upw_status find_by(Find find, upw_world world, const char* name, Handle* handle) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    required(handle, "the handle's pointer") = {};
    const auto id = (hosted.world.*find)(&required(name, "name"));
    if (!id) throw Failure(UPW_NOT_FOUND, "no item of that kind is called \"" + std::string(name) + "\"");
    handle->id = hosted.handle_for(static_cast<std::uint32_t>(*id));
  });
}

template <class Id>
upw_status remove_item(std::uint64_t handle) {
  return change_world(handle, [&](HostedWorld& hosted) { hosted.world.remove(live_id<Id>(hosted, handle)); });
}

template <class Id>
upw_status move_by(void (World::*move)(ItemId, const Pose&), std::uint64_t handle, const upw_pose* pose) {
  return change_world(handle, [&](HostedWorld& hosted) {
    (hosted.world.*move)(live_id<Id>(hosted, handle), hosted.frame.pose(required(pose, "pose")));
  });
}

}  // namespace

upw_status upw_create_mesh(upw_world world, const upw_mesh_def* def, upw_mesh* mesh) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    required(mesh, "mesh") = {};
    hosted.meshes.emplace(hosted.next_mesh, from_def(hosted, required_def(def, "def")));
    mesh->id = hosted.handle_for(hosted.next_mesh++);
  });
}

upw_status upw_destroy_mesh(upw_mesh mesh) {
  return with_world(mesh.id, [&](HostedWorld& hosted) { hosted.meshes.erase(live_mesh(hosted, mesh)); });
}

upw_status upw_add_liquid(upw_world world, const upw_liquid_def* def) {
  return change_world(id_of(world),
                      [&](HostedWorld& hosted) { hosted.world.add(from_def(hosted, required_def(def, "def"))); });
}

upw_status upw_remove_liquid(upw_world world, const upw_shape* shape) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    hosted.world.remove_liquid(from_def(hosted, required(shape, "shape")));
  });
}

upw_status upw_add_solid(upw_world world, const upw_solid_def* def, upw_solid* solid) {
  return add_from(world, def, solid);
}
upw_status upw_add_inlet(upw_world world, const upw_inlet_def* def, upw_inlet* inlet) {
  return add_from(world, def, inlet);
}
upw_status upw_add_drain(upw_world world, const upw_drain_def* def, upw_drain* drain) {
  return add_from(world, def, drain);
}
upw_status upw_add_force_field(upw_world world, const upw_force_field_def* def, upw_force_field* field) {
  return add_from(world, def, field);
}

upw_status upw_find_solid(upw_world world, const char* name, upw_solid* solid) {
  return find_by(&World::find_solid, world, name, solid);
}
upw_status upw_find_inlet(upw_world world, const char* name, upw_inlet* inlet) {
  return find_by(&World::find_inlet, world, name, inlet);
}
upw_status upw_find_drain(upw_world world, const char* name, upw_drain* drain) {
  return find_by(&World::find_drain, world, name, drain);
}
upw_status upw_find_force_field(upw_world world, const char* name, upw_force_field* field) {
  return find_by(&World::find_force_field, world, name, field);
}

upw_status upw_remove_solid(upw_solid solid) { return remove_item<SolidId>(solid.id); }
upw_status upw_remove_inlet(upw_inlet inlet) { return remove_item<InletId>(inlet.id); }
upw_status upw_remove_drain(upw_drain drain) { return remove_item<DrainId>(drain.id); }
upw_status upw_remove_force_field(upw_force_field field) { return remove_item<ForceFieldId>(field.id); }

upw_status upw_set_solid_pose(upw_solid solid, const upw_pose* pose) {
  return move_by<SolidId>(&World::set_pose, solid.id, pose);
}
upw_status upw_set_inlet_pose(upw_inlet inlet, const upw_pose* pose) {
  return move_by<InletId>(&World::set_pose, inlet.id, pose);
}
upw_status upw_set_drain_pose(upw_drain drain, const upw_pose* pose) {
  return move_by<DrainId>(&World::set_pose, drain.id, pose);
}
upw_status upw_set_force_field_pose(upw_force_field field, const upw_pose* pose) {
  return move_by<ForceFieldId>(&World::set_pose, field.id, pose);
}

upw_status upw_teleport_solid(upw_solid solid, const upw_pose* pose) {
  return move_by<SolidId>(&World::teleport, solid.id, pose);
}
upw_status upw_teleport_inlet(upw_inlet inlet, const upw_pose* pose) {
  return move_by<InletId>(&World::teleport, inlet.id, pose);
}
upw_status upw_teleport_drain(upw_drain drain, const upw_pose* pose) {
  return move_by<DrainId>(&World::teleport, drain.id, pose);
}
upw_status upw_teleport_force_field(upw_force_field field, const upw_pose* pose) {
  return move_by<ForceFieldId>(&World::teleport, field.id, pose);
}

upw_status upw_switch_inlet(upw_inlet inlet, bool open) {
  return with_world(inlet.id,
                    [&](HostedWorld& hosted) { hosted.world.switch_inlet(live_id<InletId>(hosted, inlet.id), open); });
}

upw_status upw_set_body(upw_solid solid, const upw_host_body* body) {
  return change_world(solid.id, [&](HostedWorld& hosted) {
    hosted.world.set_body(live_id<SolidId>(hosted, solid.id), from_def(hosted, required_def(body, "body")));
  });
}

upw_status upw_get_solid_state(upw_solid solid, upw_solid_state* state) {
  return with_world(solid.id, [&](HostedWorld& hosted) {
    const SolidState found = hosted.world.solid_state(live_id<SolidId>(hosted, solid.id));
    const HostFrame& frame = hosted.frame;
    required(state, "state") = {.pose = {frame.host_vector(found.position), frame.host_rotation(found.rotation)},
                                .velocity = frame.host_vector(found.velocity),
                                .angular_velocity = frame.host_axial(found.angular_velocity, 0),
                                .impulse = frame.host_vector(found.impulse),
                                .angular_impulse = frame.host_axial(found.angular_impulse, 2)};
  });
}
