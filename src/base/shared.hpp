/// What lets a header with the ending .h compile as C++ as well as GLSL. language.glsl is the other half.
#pragma once

#include <cstdint>
#include <glm/exponential.hpp>
#include <glm/integer.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include "base/math.hpp"

/// Parameters that are large, and parameters that are changed.
#define UPWELL_IN(Type) const Type&
#define UPWELL_INOUT(Type) Type&  // NOLINT(bugprone-macro-parentheses): it is a type.
/// Keeps a shader compiler from unrolling the loop that follows.
#define UPWELL_LOOP
/// Has a C++ compiler unroll a loop over axes or sides, so that vectors stay in registers.
#define UPWELL_UNROLL _Pragma("GCC unroll 6")

namespace upwell {

using uint = std::uint32_t;
using glm::abs;
using glm::clamp;
using glm::floor;
using glm::mat3;
using glm::max;
using glm::min;
using glm::mix;
using glm::sqrt;
using glm::vec2;
using glm::vec4;

/// A buffer, read as shaders read theirs: `values.at[i]`.
template <class T>
struct View {
  const T* at = nullptr;
};

}  // namespace upwell
