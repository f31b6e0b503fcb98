/// What scene files and checkpoints call each enumerator, in its order.
#pragma once

#include <array>

#include "upwell/scene.hpp"

namespace upwell {

constexpr auto words_for(UpAxis /*any*/) { return std::array{"y", "z"}; }
constexpr auto words_for(Side /*any*/) { return std::array{"-x", "+x", "-y", "+y", "-z", "+z"}; }
constexpr auto words_for(Method /*any*/) { return std::array{"apic", "flip", "sph"}; }
constexpr auto words_for(PressureSolver /*any*/) { return std::array{"multigrid", "relaxation"}; }
constexpr auto words_for(Adaptive /*any*/) { return std::array{"off", "inventory", "band", "full"}; }
constexpr auto words_for(Search /*any*/) { return std::array{"grid", "tree"}; }
constexpr auto words_for(Preset /*any*/) {
  return std::array{"water", "sea_water", "oil", "milk", "honey", "molten_chocolate", "mercury"};
}
constexpr auto words_for(LiquidLook /*any*/) { return std::array{"clear", "opaque", "metal"}; }
constexpr auto words_for(SolidLook /*any*/) { return std::array{"opaque", "glass", "hidden"}; }
constexpr auto words_for(Interpolation /*any*/) { return std::array{"linear", "smooth"}; }
constexpr auto words_for(ProbeKind /*any*/) { return std::array{"height", "pressure", "speed"}; }
constexpr auto words_for(Style /*any*/) { return std::array{"water", "sprites", "mesh", "blobs"}; }
constexpr auto words_for(RenderShape /*any*/) { return std::array{"surface", "sphere", "cube"}; }

}  // namespace upwell
