/// The library's results as dictionaries, whose keys are the fields of the package's classes. This needs the GIL.
#pragma once

#include "bindings.hpp"

namespace upwell::python {

/// Of a scene's items, in its order.
struct Names {
  explicit Names(const Scene& scene);

  std::vector<std::string> solids;
  std::vector<std::string> probes;
};

struct NamedStats {
  FrameStats stats;
  /// The samples are of the items that there were during the step, and the states of those that there are now.
  Names sampled;
  Names present;
};

/// A NumPy array of `Scalar` that takes over the vector's memory.
template <class Scalar, class Element>
nb::object to_array(std::vector<Element> elements, std::initializer_list<std::size_t> shape) {
  auto owned = std::make_unique<std::vector<Element>>(std::move(elements));
  void* data = owned->data();
  const nb::capsule owner(owned.release(),
                          [](void* held) noexcept { delete static_cast<std::vector<Element>*>(held); });
  return nb::ndarray<nb::numpy, Scalar>(data, shape, owner).cast();
}

/// With a row for each element, or one dimension if they are scalars.
template <class Scalar, class Element>
nb::object to_array(std::vector<Element> elements) {
  const std::size_t rows = elements.size();
  if constexpr (std::is_same_v<Element, Scalar>) {
    return to_array<Scalar>(std::move(elements), {rows});
  } else {
    return to_array<Scalar>(std::move(elements), {rows, sizeof(Element) / sizeof(Scalar)});
  }
}

nb::dict to_python(Particles particles);
nb::dict to_python(Whitewater whitewater);
nb::dict to_python(SurfaceMesh surface);
nb::dict to_python(const SolidState& state);
nb::dict to_python(const NamedStats& named);
nb::dict to_python(const Profile& profile);
nb::dict to_python(const Device& device);
nb::object to_python(Picture picture);

/// Calls `work` without the GIL, and converts its result.
template <class Work>
auto fetch(const Work& work) {
  return to_python([&work] {
    const GilRelease release;
    return work();
  }());
}

}  // namespace upwell::python
