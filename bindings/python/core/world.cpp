/// Worlds and their items. An item or a table of options arrives in a scene of its own, which the library has read.
#include "io/scene/setting.hpp"
#include "shared_world.hpp"
#include "upwell/checkpoint.hpp"
#include "waiting.hpp"

namespace upwell::python {
namespace {

using Triple = std::array<double, 3>;
/// Three angles in degrees, or a quaternion.
using Turn = std::vector<double>;

Vec3 to_vec3(const Triple& v) { return {v[0], v[1], v[2]}; }

Quaternion to_quaternion(const Turn& v) {
  return v.size() == 3 ? Quaternion::from_degrees({v[0], v[1], v[2]}) : Quaternion{v.at(0), v.at(1), v.at(2), v.at(3)};
}

/// Opaque to Python.
struct Item {
  ItemId id;
  std::string name;
};

/// Calls `work(items, find)` for the list of that name, with its members of `Scene` and `World`.
template <class Work>
auto with_list(const std::string& list, const Work& work) {
  if (list == "solid") return work(&Scene::solids, &World::find_solid);
  if (list == "inlet") return work(&Scene::inlets, &World::find_inlet);
  if (list == "drain") return work(&Scene::drains, &World::find_drain);
  return work(&Scene::force_fields, &World::find_force_field);
}

Item add_item(SharedWorld& shared, const std::string& list, const Scene& holder) {
  return shared.edit([&](World& world) {
    return with_list(list, [&](auto items, auto /*find*/) {
      const ItemId id = world.add((holder.*items).back());
      return Item{id, (world.scene().*items)[world.place_of(id)].name};
    });
  });
}

std::vector<Item> list_items(SharedWorld& shared, const std::string& list) {
  return shared.use([&](const World& world) {
    return with_list(list, [&](auto items, auto find) {
      std::vector<Item> found;
      for (const auto& item : world.scene().*items) found.push_back({(world.*find)(item.name).value(), item.name});
      return found;
    });
  });
}

template <auto place>
void place_item(SharedWorld& shared, const Item& item, const Triple& position, const Turn& rotation) {
  shared.use([&](World& world) { (world.*place)(item.id, {to_vec3(position), to_quaternion(rotation)}); });
}

void set_body(SharedWorld& shared, const Item& solid, const Triple& position, const Turn& rotation,
              const Triple& velocity, const Triple& angular_velocity, double mass, const Triple& center_of_mass,
              const Triple& inertia, const Turn& inertia_rotation) {
  const HostBody body{.pose = {to_vec3(position), to_quaternion(rotation)},
                      .velocity = to_vec3(velocity),
                      .angular_velocity = to_vec3(angular_velocity),
                      .mass = mass,
                      .center_of_mass = to_vec3(center_of_mass),
                      .inertia = to_vec3(inertia),
                      .inertia_rotation = to_quaternion(inertia_rotation)};
  shared.use([&](World& world) { world.set_body(std::get<SolidId>(solid.id), body); });
}

Particles particles_of(const World& world, bool by_id) {
  const std::size_t count = world.particle_count();
  Particles particles{std::vector<Float3>(count), std::vector<Float3>(count), std::vector<std::uint32_t>(count)};
  world.copy_particles(
      {{particles.positions.data()}, {particles.velocities.data()}, {particles.ids.data()}, count, by_id});
  return particles;
}

/// `(world.*get)()` as a dictionary.
template <auto get>
nb::dict fetched(SharedWorld& shared) {
  return fetch([&shared] { return shared.use(std::mem_fn(get)); });
}

template <auto get>
auto read(SharedWorld& shared) {
  return shared.use(std::mem_fn(get));
}

void bind_steps(nb::class_<SharedWorld>& type) {
  type.def("step", [](SharedWorld& shared, double seconds) { return fetch([&] { return shared.step(seconds); }); })
      .def("begin_step", &SharedWorld::begin_step, WithoutGil())
      .def("is_step_done", &SharedWorld::is_step_done, WithoutGil())
      .def("end_step", [](SharedWorld& shared) { return fetch([&] { return shared.end_step(); }); })
      .def("reset", &SharedWorld::reset, WithoutGil())
      .def(
          "set_gravity",
          [](SharedWorld& shared, const Triple& gravity) {
            shared.use([&](World& world) { world.set_gravity(to_vec3(gravity)); });
          },
          WithoutGil())
      .def(
          "set_limits",
          [](SharedWorld& shared, int max_substeps, double budget_seconds, std::uint64_t max_particles) {
            shared.use([&](World& world) { world.set_limits({max_substeps, budget_seconds, max_particles}); });
          },
          WithoutGil());
}

void bind_items(nb::class_<SharedWorld>& type) {
  type.def("add", &add_item, WithoutGil())
      .def("items", &list_items, WithoutGil())
      .def(
          "has",
          [](SharedWorld& shared, const Item& item) {
            return shared.use([&](const World& world) { return world.has(item.id); });
          },
          WithoutGil())
      .def(
          "remove",
          [](SharedWorld& shared, const Item& item) { shared.edit([&](World& world) { world.remove(item.id); }); },
          WithoutGil())
      .def(
          "add_liquid",
          [](SharedWorld& shared, const Scene& holder) {
            shared.edit([&](World& world) { world.add(holder.liquids.back()); });
          },
          WithoutGil())
      .def(
          "remove_liquid",
          [](SharedWorld& shared, const Scene& holder) {
            shared.use([&](World& world) { world.remove_liquid(holder.drains.back().shape); });
          },
          WithoutGil())
      .def("set_pose", &place_item<&World::set_pose>, WithoutGil())
      .def("teleport", &place_item<&World::teleport>, WithoutGil())
      .def("set_body", &set_body, WithoutGil())
      .def(
          "switch_inlet",
          [](SharedWorld& shared, const Item& inlet, bool open) {
            shared.use([&](World& world) { world.switch_inlet(std::get<InletId>(inlet.id), open); });
          },
          WithoutGil());
}

void bind_results(nb::class_<SharedWorld>& type) {
  type.def("snapshot", &SharedWorld::snapshot, WithoutGil())
      .def(
          "setting",
          [](SharedWorld& shared) { return shared.use([](const World& world) { return io::Setting(world.scene()); }); },
          WithoutGil())
      .def("time", &read<&World::time>, WithoutGil())
      .def("warnings", &read<&World::warnings>, WithoutGil())
      .def(
          "probes",
          [](SharedWorld& shared) {
            return shared.use(
                [](const World& world) { return std::pair(Names(world.scene()).probes, world.probes()); });
          },
          WithoutGil())
      .def("device", &fetched<&World::device>)
      .def("profile", &fetched<&World::profile>)
      .def("stats", [](SharedWorld& shared) { return fetch([&] { return shared.stats(); }); })
      .def("solid",
           [](SharedWorld& shared, const Item& solid) {
             const auto state = [&](const World& world) { return world.solid_state(std::get<SolidId>(solid.id)); };
             return fetch([&] { return shared.use(state); });
           })
      .def("particles",
           [](SharedWorld& shared, bool by_id) {
             return fetch([&] { return shared.use([=](const World& world) { return particles_of(world, by_id); }); });
           })
      .def("whitewater",
           [](SharedWorld& shared) {
             return fetch([&] { return shared.use([](const World& world) { return world.whitewater(); }); });
           })
      .def("surface",
           [](SharedWorld& shared, const Scene& holder) {
             const auto surface = [&](const World& world) { return world.surface(holder.surface); };
             return fetch([&] { return shared.use(surface); });
           })
      .def("render",
           [](SharedWorld& shared, const Scene& holder) { return fetch([&] { return shared.render(holder); }); });
}

void bind_checkpoints(nb::module_& core, nb::class_<SharedWorld>& type) {
  type.def(
          "save_to_file",
          [](SharedWorld& shared, const std::filesystem::path& path) {
            shared.use([&path](const World& world) { save_checkpoint(world, path); });
          },
          WithoutGil())
      .def("save_to_bytes", [](SharedWorld& shared) {
        const std::vector<std::byte> bytes = [&shared] {
          const GilRelease release;
          return shared.use([](const World& world) { return save_checkpoint(world); });
        }();
        return nb::bytes(bytes.data(), bytes.size());
      });
  core.def(
      "load_from_file",
      [](const std::filesystem::path& path, const WorldOptions& options) {
        return std::make_unique<SharedWorld>(load_checkpoint(path, options));
      },
      WithoutGil());
  core.def("load_from_bytes", [](const nb::bytes& bytes, const WorldOptions& options) {
    const std::span content(static_cast<const std::byte*>(bytes.data()), bytes.size());
    const GilRelease release;
    return std::make_unique<SharedWorld>(load_checkpoint(content, options));
  });
}

}  // namespace

void bind_world(nb::module_& core) {
  nb::class_<Item>(core, "Item").def_ro("name", &Item::name).def_prop_ro("number", [](const Item& item) {
    return std::visit([](auto id) { return static_cast<std::uint32_t>(id); }, item.id);
  });

  nb::class_<SharedWorld> type(core, "World");
  bind_steps(type);
  bind_items(type);
  bind_results(type);
  bind_particle_queries(type);
  bind_checkpoints(core, type);
  core.def(
      "make_world",
      [](const SceneFile& file, const WorldOptions& options) {
        return interruptibly([&](const std::stop_token& stop) {
          return std::make_unique<SharedWorld>(World(file.scene(), options, stop));
        });
      },
      WithoutGil());
}

}  // namespace upwell::python
