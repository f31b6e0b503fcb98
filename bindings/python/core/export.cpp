/// Exports. The library writes all formats but USD, for which it calls the package.
#include "upwell/export.hpp"

#include "io/export/staging.hpp"
#include "results.hpp"

namespace upwell::python {
namespace {

std::array<double, 3> numbers_of(const Vec3& v) { return {v.x, v.y, v.z}; }

nb::dict describe_solid(SolidModel model, const Solid& solid) {
  nb::dict out;
  out["name"] = solid.name;
  out["center"] = numbers_of(model.center);
  out["vertices"] = to_array<float>(std::move(model.mesh.vertices));
  out["triangles"] = to_array<std::uint32_t>(std::move(model.mesh.triangles));
  out["normals"] = to_array<float>(std::move(model.normals));
  out["color"] = model.color;
  out["glass"] = model.look == SolidLook::glass;
  out["hidden"] = model.look == SolidLook::hidden;
  out["sheet"] = solid.shell || solid.shape.inverted;
  return out;
}

/// Has the fields of `_usd.Description`.
nb::dict describe_bake(const BakeReader& bake) {
  const Scene& scene = bake.scene();
  Staging staging = [&scene] {
    const GilRelease release;
    return staging_of(scene);
  }();
  nb::list solids;
  for (std::size_t i = 0; i < scene.solids.size(); ++i)
    solids.append(describe_solid(std::move(staging.solids[i]), scene.solids[i]));
  nb::dict out;
  out["frames"] = bake.frames();
  out["fps"] = scene.time.fps;
  out["speed"] = scene.time.speed;
  out["z_up"] = scene.domain.up == UpAxis::z;
  out["cell"] = staging.cell;
  out["refractive_index"] = scene.material.refractive_index;
  out["clear"] = scene.material.look == LiquidLook::clear;
  out["metal"] = scene.material.look == LiquidLook::metal;
  out["color"] = numbers_of(scene.material.color);
  out["whitewater"] = scene.whitewater.enabled;
  out["solids"] = solids;
  out["camera_axes"] = std::array{numbers_of(staging.right), numbers_of(staging.up), numbers_of(staging.backward)};
  out["camera_position"] = numbers_of(staging.camera.position.value_or(Vec3()));
  out["camera_target"] = numbers_of(staging.camera.target.value_or(Vec3()));
  out["fov"] = staging.camera.fov;
  out["size"] = scene.render.size;
  out["domain_size"] = numbers_of(scene.domain.size);
  return out;
}

/// The callables run on this thread, and what they raise ends the export. `report(frame, last)` is the place for
/// Ctrl-C.
std::vector<std::filesystem::path> export_files(const BakeReader& bake, const std::vector<std::string>& formats,
                                                const std::filesystem::path& folder, int first, std::optional<int> last,
                                                std::optional<int> first_number, std::optional<double> voxel_size,
                                                bool particles, const nb::callable& write_usd,
                                                const nb::callable& report, const nb::callable& warn) {
  ExportOptions options{folder, {}, first, last, first_number, particles, voxel_size};
  for (const std::string& name : formats) options.formats.insert(export_formats().at(name));
  options.write_usd = [&write_usd](const std::filesystem::path& path, const ExportedFrames& frames) {
    const GilRelease::Pause pause;
    write_usd(path, frames.first, frames.last, frames.first_number, frames.surface, frames.particles);
  };
  options.on_frame = [&report](int frame, int last_frame) {
    const GilRelease::Pause pause;
    report(frame, last_frame);
  };
  options.on_warning = [&warn](const std::string& text) {
    const GilRelease::Pause pause;
    warn(text);
  };
  const GilRelease release;
  return export_bake(bake, options).files;
}

}  // namespace

void bind_export(nb::module_& core) {
  nb::class_<BakeReader>(core, "Exporter")
      .def(nb::init<std::filesystem::path>(), WithoutGil())
      .def("describe", &describe_bake)
      .def("surface", [](const BakeReader& bake,
                         int frame) { return fetch([&] { return bake.read(frame, {.whitewater = false}).surface; }); })
      .def("particles",
           [](const BakeReader& bake, int frame) {
             return fetch([&] {
               return bake.read(frame, {.surface = false, .particles = true, .whitewater = false}).particles;
             });
           })
      .def("whitewater",
           [](const BakeReader& bake, int frame) {
             return fetch([&] { return bake.read(frame, {.surface = false}).whitewater; });
           })
      .def("poses",
           [](const BakeReader& bake, int frame) {
             std::vector<std::array<double, 7>> poses;
             for (const SolidState& state : bake.read(frame, {.surface = false, .whitewater = false}).solids) {
               const auto& [x, y, z, w] = state.rotation;
               poses.push_back({state.position.x, state.position.y, state.position.z, x, y, z, w});
             }
             return to_array<double>(std::move(poses));
           })
      .def("export", &export_files, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
           nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
}

}  // namespace upwell::python
