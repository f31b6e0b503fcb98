// How viscous liquid grips solids and walls, and the free bodies' part in its conjugate gradients. Needs cells.h. The
// unit of mass is a cell of liquid, and a stiffness is the impulse of a substep for each m/s.
// NOLINTBEGIN(*-braced-init-list): GLSL has none.

inline constexpr int most_viscous_iterations = 400;
/// In cells a substep: what a free body's velocity may still be off by.
inline constexpr float viscous_slack = 1e-3F;

/// Springs toward a solid's velocity along each axis, and one more along `area`.
struct Grip {
  /// As in `Contact`.
  int owner;
  vec3 springs;
  vec3 area;
  /// From the owner's hub.
  vec3 arm;
};

inline Grip no_grip() {
  const Grip none = {-1, vec3(0), vec3(0), vec3(0)};
  return none;
}

inline bool holds_anything(UPWELL_IN(Grip) grip) {
  return grip.owner >= 0 && (grip.springs != vec3(0) || grip.area != vec3(0));
}

inline Wrench no_wrench() { return wrench_of(vec3(0), vec3(0)); }

inline vec3 velocity_under(UPWELL_IN(Grip) grip, UPWELL_IN(Wrench) motion) {
  return motion.linear + cross(motion.angular, grip.arm);
}

/// What it gives to its owner, if the liquid slips by at this velocity and the spring along `area` has this tension.
inline Wrench drag_of(UPWELL_IN(Grip) grip, vec3 slip, float tension) {
  return wrench_of(grip.springs * slip - tension * grip.area, grip.arm);
}

/// How far it outweighs a body's own inertia. `along_area` is the stiffness of the last spring.
inline float hold_of(UPWELL_IN(Grip) grip, float along_area, UPWELL_IN(Mobility) mobility) {
  float hold = 0;
  UPWELL_LOOP for (int axis = 0; axis < 4; ++axis) {
    const Wrench lever = wrench_of(axis < 3 ? vec3(unit(axis)) : grip.area, grip.arm);
    hold += (axis < 3 ? grip.springs[axis % 3] : along_area) * work_of(lever, respond(mobility, lever));
  }
  return hold;
}

/// A free body's six unknowns. A hinged one has no finite mass, so each direction comes with its own momentum.
struct BodyDrag {
  Wrench residual;
  Wrench direction;
  Wrench momentum;
  /// Of the operator and the direction.
  Wrench product;
  /// Of its velocity, so far.
  Wrench change;
  /// The drag that gives it that change. The grips' own sum holds their rounding, which stiff liquid magnifies.
  Wrench drag;
  /// Times the mobility, this is the preconditioner.
  float scale;
};

inline BodyDrag start_body(UPWELL_IN(Wrench) push, UPWELL_IN(Wrench) drag, float hold) {
  const BodyDrag body = {sum_of(push, drag), no_wrench(),      no_wrench(),       no_wrench(),
                         no_wrench(),        scaled(push, -1), 1 / (1 + hold / 6)};
  return body;
}

/// Its part in the residual's norm, and the largest error that this leaves in its velocity.
inline vec2 measure_body(UPWELL_IN(BodyDrag) body, UPWELL_IN(Mobility) mobility) {
  const Wrench error = respond(mobility, body.residual);
  return vec2(body.scale * work_of(body.residual, error), max(length(error.linear), 4 * length(error.angular)));
}

inline void turn_body(UPWELL_INOUT(BodyDrag) body, UPWELL_IN(Mobility) mobility, float beta) {
  body.momentum = sum_of(scaled(body.residual, body.scale), scaled(body.momentum, beta));
  body.direction = respond(mobility, body.momentum);
}

/// Takes what the direction drags it by. Returns its part in the curvature.
inline float bend_body(UPWELL_INOUT(BodyDrag) body, UPWELL_IN(Wrench) drag) {
  body.product = sum_of(body.momentum, scaled(drag, -1));
  return work_of(body.direction, body.product);
}

inline void step_body(UPWELL_INOUT(BodyDrag) body, float alpha) {
  body.change = sum_of(body.change, scaled(body.direction, alpha));
  body.drag = sum_of(body.drag, scaled(body.momentum, alpha));
  body.residual = sum_of(body.residual, scaled(body.product, -alpha));
}

/// A diagonal preconditioner hardly sees that a whole lump lags behind its fall. This is the norm of a lag of 2%, for
/// particles that each gain this momentum from gravity, and the sum of their inverse diagonals.
inline float norm_of_lag(vec3 weight, float inverses) {
  return weight == vec3(0) ? endless : 4e-4F * dot(weight, weight) * inverses;
}

/// Where a solve may end. Norms are squared.
inline float last_norm_for(float first_norm, float most_norm, bool with_free_bodies, float cells_per_speed) {
  // Free bodies start it far off, with a substep's whole fall.
  const float reduction = with_free_bodies ? 5e-4F : 3e-3F;
  const float slack = viscous_slack / cells_per_speed;
  return min(max(reduction * reduction * first_norm, 1e-6F * slack * slack), most_norm);
}

// NOLINTEND(*-braced-init-list)
