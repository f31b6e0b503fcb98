/// Scenes, meshes and pictures.
#include <cstring>

#include "io/scene/setting.hpp"
#include "results.hpp"

namespace upwell::python {
namespace {

namespace fs = std::filesystem;

template <class Scalar, std::ptrdiff_t... shape>
using Array = nb::ndarray<const Scalar, nb::shape<shape...>, nb::c_contig, nb::device::cpu>;

template <class Element, class Input>
std::vector<Element> to_vector(const Input& array) {
  std::vector<Element> elements(array.nbytes() / sizeof(Element));
  if (!elements.empty()) std::memcpy(elements.data(), array.data(), array.nbytes());
  return elements;
}

void save_mesh(const fs::path& path, const Array<float, -1, 3>& vertices,
               const Array<std::uint32_t, -1, 3>& triangles) {
  const std::vector<Float3> zeros(vertices.shape(0));
  save_ply(path, SurfaceMesh{to_vector<Float3>(vertices), zeros, zeros, to_vector<Triangle>(triangles)});
}

void save_picture(const fs::path& path, const Array<std::uint8_t, -1, -1, 4>& pixels) {
  save_png(path,
           {static_cast<int>(pixels.shape(1)), static_cast<int>(pixels.shape(0)), to_vector<std::uint8_t>(pixels)});
}

}  // namespace

void bind_files(nb::module_& core) {
  // These two are opaque to Python.
  const nb::class_<SceneFile> scene_file(core, "SceneFile");
  const nb::class_<Scene> scene(core, "Scene");
  nb::class_<io::Setting>(core, "Setting")
      .def("read", &io::Setting::read, WithoutGil())
      .def("size",
           [](const io::Setting& setting) {
             const Vec3& size = setting.scene().domain.size;
             return std::array{size.x, size.y, size.z};
           })
      .def("duration", [](const io::Setting& setting) { return setting.scene().time.duration; })
      .def("frame_seconds", [](const io::Setting& setting) { return setting.scene().time.frame_seconds(); });
  core.def("read_scene", &read_scene_file, WithoutGil());
  core.def("parse_scene", &parse_scene_file, WithoutGil());
  core.def("examples", [] {
    std::vector<std::pair<std::string_view, std::string_view>> texts;
    for (const Example& example : examples()) texts.emplace_back(example.name, example.text);
    return texts;
  });
  core.def("save_mesh", &save_mesh, WithoutGil());
  core.def("save_picture", &save_picture, WithoutGil());
}

}  // namespace upwell::python
