#include "scene/scene_archive.hpp"

#include "scene/words.hpp"

namespace upwell {

// Shapes and motions

void archive(Archive& state, Box& box) {
  state("min", box.min);
  state("max", box.max);
}

void archive(Archive& state, Sphere& sphere) {
  state("center", sphere.center);
  state("radius", sphere.radius);
}

template <class Round>
  requires std::is_same_v<Round, Cylinder> || std::is_same_v<Round, Capsule>
void archive(Archive& state, Round& round) {
  state("from", round.from);
  state("to", round.to);
  state("radius", round.radius);
}

void archive(Archive& state, Plane& plane) {
  state("point", plane.point);
  state("normal", plane.normal);
}

void archive(Archive& state, Shape& shape) {
  state.alternative("sphere", shape.geometry, Sphere());
  state.alternative("cylinder", shape.geometry, Cylinder());
  state.alternative("capsule", shape.geometry, Capsule());
  state.alternative("plane", shape.geometry, Plane());
  state.alternative("mesh", shape.geometry, Mesh(TriangleMesh()));
  state.alternative("box", shape.geometry, Box());
  state("scale", shape.scale);
  state("rotation", shape.rotation);
  state("position", shape.position);
  state("inverted", shape.inverted);
}

// There may be a million keys, so they are one row of numbers. For each: its time, the length of its position and that
// of its rotation, and then three and four places for those.
void archive(Archive& state, Keyframes& motion) {
  constexpr std::size_t stride = 10;
  std::vector<double> row;
  for (const auto& [time, position, rotation] : motion.keys) {
    const Vec3 at = position.value_or(Vec3());
    const Vec3* angles = rotation ? std::get_if<Vec3>(&*rotation) : nullptr;
    Quaternion turn = angles != nullptr ? Quaternion{angles->x, angles->y, angles->z} : Quaternion();
    if (rotation && angles == nullptr) turn = std::get<Quaternion>(*rotation);
    const double turn_length = angles != nullptr ? 3 : 4;
    row.insert(row.end(), {time, position ? 3.0 : 0.0, rotation ? turn_length : 0.0, at.x, at.y, at.z, turn.x, turn.y,
                           turn.z, turn.w});
  }
  state("keys", row);
  state.require(row.size() % stride == 0);
  for (std::size_t first = 0; state.is_loading() && first < row.size(); first += stride) {
    const double* values = &row[first];
    MotionKey& key = motion.keys.emplace_back(MotionKey{values[0]});
    if (values[1] == 3) key.position = Vec3{values[3], values[4], values[5]};
    if (values[2] == 3) key.rotation = Vec3{values[6], values[7], values[8]};
    if (values[2] == 4) key.rotation = Quaternion{values[6], values[7], values[8], values[9]};
  }
  state["interpolation"].choice(motion.interpolation, words_for(motion.interpolation));
}

void archive(Archive& state, Sine& sine) {
  state("amplitude", sine.amplitude);
  state("angle", sine.angle);
  state("period", sine.period);
}

void archive(Archive& state, Motion& motion) {
  if (state.is_loading() && state["period"].exists()) motion = Sine();
  std::visit([&state](auto& form) { archive(state, form); }, motion);
}

// Items

template <class Item>
void archive_item(Archive& state, Item& item) {
  state("name", item.name);
  state("parent", item.parent);
}

void archive(Archive& state, Liquid& liquid) {
  archive_item(state, liquid);
  archive(state, liquid.shape);
  state("velocity", liquid.velocity);
  state("angular_velocity", liquid.angular_velocity);
  state("connected_to", liquid.connected_to);
}

void archive(Archive& state, Hinge& hinge) {
  state("point", hinge.point);
  state("axis", hinge.axis);
}

void archive(Archive& state, Solid& solid) {
  archive_item(state, solid);
  archive(state, solid.shape);
  state("slip", solid.slip);
  state("contact_angle", solid.contact_angle);
  state("shell", solid.shell);
  state("motion", solid.motion);
  state("density", solid.density);
  state("mass", solid.mass);
  state("hinge", solid.hinge);
  state["look"].optional(solid.look, [&](SolidLook& look) { state["look"].choice(look, words_for(look)); });
  state("color", solid.color);
}

void archive(Archive& state, SpringEnd& end) {
  state.alternative("point", end, Vec3());
  state.alternative("solid", end, std::string());
}

void archive(Archive& state, Spring& spring) {
  archive_item(state, spring);
  state("between", spring.between);
  state("stiffness", spring.stiffness);
  state("damping", spring.damping);
  state("length", spring.length);
}

void archive(Archive& state, Inlet& inlet) {
  archive_item(state, inlet);
  state("position", inlet.position);
  state("radius", inlet.radius);
  state("size", inlet.size);
  state("velocity", inlet.velocity);
  state("start", inlet.start);
  state("stop", inlet.stop);
  state("motion", inlet.motion);
}

void archive(Archive& state, Drain& drain) {
  archive_item(state, drain);
  archive(state, drain.shape);
}

void archive(Archive& state, Attract& attract) {
  state("point", attract.point);
  state("strength", attract.strength);
}

void archive(Archive& state, Vortex& vortex) {
  state("point", vortex.point);
  state("axis", vortex.axis);
  state("strength", vortex.strength);
}

void archive(Archive& state, ForceField& field) {
  archive_item(state, field);
  if (state.is_loading() && state["scale"].exists()) field.shape.emplace();
  if (field.shape) archive(state, *field.shape);
  state("acceleration", field.acceleration);
  state("attract", field.attract);
  state("vortex", field.vortex);
}

void archive(Archive& state, Probe& probe) {
  archive_item(state, probe);
  state["kind"].choice(probe.kind, words_for(probe.kind));
  state("position", probe.position);
}

// Tables

void archive(Archive& state, Domain& domain) {
  state("size", domain.size);
  state("origin", domain.origin);
  state("cell", domain.cell);
  state("resolution", domain.resolution);
  state["up"].choice(domain.up, words_for(domain.up));
  state("gravity", domain.gravity);
  state("slip", domain.slip);
  state["open"].list(domain.open, [](Archive& item, Side& side) { item.choice(side, words_for(side)); });
}

void archive(Archive& state, TimeOptions& time) {
  state("duration", time.duration);
  state("fps", time.fps);
  state("speed", time.speed);
  state("settle", time.settle);
  state("cfl", time.cfl);
  state("step", time.step);
}

void archive(Archive& state, SolverOptions& solver) {
  state["method"].choice(solver.method, words_for(solver.method));
  state("tolerance", solver.tolerance);
  state("max_iterations", solver.max_iterations);
  state("density_iterations", solver.density_iterations);
  state("flip_ratio", solver.flip_ratio);
  state["pressure"].choice(solver.pressure, words_for(solver.pressure));
  state["adaptive"].choice(solver.adaptive, words_for(solver.adaptive));
  state("density_error", solver.density_error);
  state["search"].choice(solver.search, words_for(solver.search));
}

void archive(Archive& state, Material& material) {
  state("density", material.density);
  state("viscosity", material.viscosity);
  state("surface_tension", material.surface_tension);
  state("absorption", material.absorption);
  state("refractive_index", material.refractive_index);
  state["look"].choice(material.look, words_for(material.look));
  state("color", material.color);
}

void archive(Archive& state, WhitewaterOptions& whitewater) {
  state("enabled", whitewater.enabled);
  state("amount", whitewater.amount);
  state("max_particles", whitewater.max_particles);
}

void archive(Archive& state, SurfaceOptions& surface) {
  state("detail", surface.detail);
  state("smoothing", surface.smoothing);
  state("overlap", surface.overlap);
}

void archive(Archive& state, OutputOptions& output) {
  state("surface", output.surface);
  state("particles", output.particles);
  state("vdb", output.vdb);
  state("checkpoint_every", output.checkpoint_every);
}

void archive(Archive& state, Camera& camera) {
  state("position", camera.position);
  state("target", camera.target);
  state("fov", camera.fov);
}

void archive(Archive& state, RenderOptions& render) {
  state["style"].choice(render.style, words_for(render.style));
  state("size", render.size);
  state("samples", render.samples);
  state["shape"].choice(render.shape, words_for(render.shape));
  state("max_speed", render.max_speed);
  state("sun", render.sun);
}

void archive(Archive& state, Scene& scene) {
  state("domain", scene.domain);
  state("time", scene.time);
  state("solver", scene.solver);
  state("material", scene.material);
  state("liquid", scene.liquids);
  state("solid", scene.solids);
  state("spring", scene.springs);
  state("inlet", scene.inlets);
  state("drain", scene.drains);
  state("force_field", scene.force_fields);
  state("probe", scene.probes);
  state("surface", scene.surface);
  state("whitewater", scene.whitewater);
  state("output", scene.output);
  state("camera", scene.camera);
  state("render", scene.render);
}

}  // namespace upwell
