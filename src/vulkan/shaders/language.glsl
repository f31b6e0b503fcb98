// What all kernels share, the renderer's too: the other half of base/shared.hpp, plain arrays, and small functions.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_vote : require

// clang-format off
#define inline
#define constexpr const
#define UPWELL_IN(Type) Type
#define UPWELL_INOUT(Type) inout Type
#define UPWELL_LOOP [[dont_unroll]]
#define UPWELL_UNROLL
#define UPWELL_BUFFER(Name) layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Name
#define ARRAY(Name, Type, alignment) \
  layout(buffer_reference, scalar, buffer_reference_align = alignment) buffer Name { Type at[]; }
#define ARGUMENTS layout(push_constant, scalar) uniform Arguments
// clang-format on

/// Chooses among the forms of one kernel.
layout(constant_id = 0) const uint variant = 0;

ARRAY(Floats, float, 4);
ARRAY(Uints, uint, 4);
ARRAY(Uvec2s, uvec2, 8);
ARRAY(Uvec3s, uvec3, 4);
ARRAY(Vec3s, vec3, 4);
ARRAY(Vec4s, vec4, 16);

#define thread gl_LocalInvocationIndex

float smallest(vec3 v) { return min(v.x, min(v.y, v.z)); }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
int smallest(ivec3 v) { return min(v.x, min(v.y, v.z)); }
int largest(ivec3 v) { return max(v.x, max(v.y, v.z)); }

ivec3 unit(int axis) { return ivec3(axis == 0, axis == 1, axis == 2); }
/// The step to side 0 to 5: −x, +x, −y, +y, −z, +z.
ivec3 step_to(int side) { return (side % 2 * 2 - 1) * unit(side / 2); }
ivec3 cube_corner(int corner) { return ivec3(corner & 1, corner >> 1 & 1, corner >> 2); }

/// Points of a cube are numbered with x fastest.
ivec3 point_at(uint index, int side) { return ivec3(index % side, index / side % side, index / (side * side)); }
uint point_index(ivec3 point, int side) { return point.x + side * (point.y + side * point.z); }

float corner_weight(ivec3 corner, vec3 fraction) {
  const vec3 weights = mix(1 - fraction, fraction, bvec3(corner));
  return weights.x * weights.y * weights.z;
}

vec3 direction_of(vec3 v) { return dot(v, v) > 0 ? v / length(v) : vec3(0); }

/// The bits of a magnitude. They order as it does, with NaN on top, and no compiler can assume that away.
uint size_bits(float value) { return floatBitsToUint(value) & 0x7FFFFFFFU; }
bool is_finite(float value) { return size_bits(value) < 0x7F800000U; }
