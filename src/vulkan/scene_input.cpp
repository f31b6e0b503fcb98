#include "vulkan/scene_input.hpp"

#include "solver/sweep_weight.hpp"

namespace upwell::vulkan {
namespace {

ivec3 nearest_cell(const Tank& tank, const dvec3& world) {
  return glm::clamp(glm::round(tank.to_cells(world)), dvec3(0), dvec3(tank.cells));
}

TankInput tank_input(const Tank& tank) {
  const ivec3 zero_cell = nearest_cell(tank, dvec3(0));
  return {.cells = tank.cells,
          .seeds = tank.seeds,
          .last_width = tank.extent - dvec3(tank.cells - 1),
          .against_gravity = tank.against_gravity(),
          .up_axis = tank.up_axis,
          .no_slip = tank.slip ? 0U : 1U,
          .cell = static_cast<float>(tank.cell),
          .zero_cell = zero_cell,
          .zero_corner = tank.to_world(zero_cell)};
}

class ShapePacker {
 public:
  explicit ShapePacker(const Tank& tank) : tank_(tank) {}

  void add(const Region& region, bool slip) {
    region_ = &region;
    const glm::dmat3& axes = region.rotation();
    const ivec3 anchor = nearest_cell(tank_, region.centre());
    anchor_ = (tank_.to_world(anchor) - region.position()) * axes;
    shapes_.push_back({.anchor = anchor,
                       .axes = {axes[0], axes[1], axes[2]},
                       .side = region.inverted() ? -1.0F : 1.0F,
                       .no_slip = slip ? 0U : 1U});
    std::visit([this](const auto& geometry) { pack(geometry, shapes_.back()); }, region.geometry());
  }

  Shapes upload(Gpu& gpu) const {
    return {static_cast<uint>(shapes_.size()), gpu.upload(shapes_), gpu.upload(tree_), gpu.upload(triangles_)};
  }

 private:
  /// From the region's scaled frame to cells from the anchor.
  dvec3 to_cells(const dvec3& scaled) const { return (scaled - anchor_) / tank_.cell; }
  dvec3 to_cells(const Vec3& own) const { return to_cells(to_glm(own) * region_->scale()); }

  void pack(const Box& box, DeviceShape& shape) const {
    shape.kind = shape_box;
    shape.from = glm::min(to_cells(box.min), to_cells(box.max));
    shape.to = glm::max(to_cells(box.min), to_cells(box.max));
  }
  void pack(const Plane& plane, DeviceShape& shape) const {
    const dvec3 normal = glm::normalize(to_glm(plane.normal) / region_->scale());
    shape.kind = shape_plane;
    shape.from = normal;
    shape.radius = static_cast<float>(-glm::dot(to_cells(plane.point), normal));
  }
  void pack(const Sphere& ball, DeviceShape& shape) const {
    pack(Capsule{ball.center, ball.center, ball.radius}, shape);
  }
  template <class Round>
  void pack(const Round& round, DeviceShape& shape) const {
    const double least = smallest(glm::abs(region_->scale()));
    const dvec3 stretch = region_->scale() / least;
    shape.kind = std::is_same_v<Round, Cylinder> ? shape_cylinder : shape_capsule;
    shape.scale = stretch;
    shape.from = to_cells(round.from) / stretch;
    shape.to = to_cells(round.to) / stretch;
    shape.radius = static_cast<float>(round.radius * least / tank_.cell);
  }
  void pack(const Mesh& /*mesh*/, DeviceShape& shape) {
    shape.kind = shape_mesh;
    shape.root = static_cast<uint>(tree_.size());
    const auto first_triangle = static_cast<uint>(triangles_.size() / 3);
    const double face = tank_.cell * tank_.cell;
    for (const TriangleTree::Node& node : region_->tree().nodes()) {
      tree_.push_back({to_cells(node.bounds.low), to_cells(node.bounds.high), node.area / face, to_cells(node.centre),
                       static_cast<float>(node.far_squared / face),
                       node.first + (node.triangles > 0 ? first_triangle : shape.root),
                       static_cast<uint>(node.triangles)});
    }
    for (const Corners& corners : region_->tree().triangles()) {
      for (const dvec3& corner : corners) triangles_.emplace_back(to_cells(corner));
    }
  }

  const Tank& tank_;
  /// The region being added, and its anchor in its scaled frame.
  const Region* region_ = nullptr;
  dvec3 anchor_{0};
  std::vector<DeviceShape> shapes_;
  std::vector<TreeNode> tree_;
  std::vector<vec3> triangles_;
};

}  // namespace

Control first_control(const Scene& scene, const Tank& tank) {
  Control control{};
  control.launches[launch_one] = launch_of(1, 1);
  control.launches[launch_probes] = launch_of(scene.probes.size(), 1);
  control.tank = tank_input(tank);
  control.affine = scene.solver.method == Method::apic ? 1 : 0;
  control.flip_ratio = scene.solver.method == Method::flip ? static_cast<float>(scene.solver.flip_ratio) : 0;
  control.shape_count = scene.solids.size();
  // Down to 4³ cells, which is sure to be a bottom.
  control.level_count = 1 + static_cast<int>(std::bit_width(static_cast<uint>(largest(tank.cells) - 1) / 4));
  control.small_limit = small_unknowns;
  for (int level = 0; level <= last_doubling; ++level) {
    for (int sweep = 0; sweep < sweeps_on(level); ++sweep)
      control.sweep_weights[level][sweep] = sweep_weight(sweep, sweeps_on(level));
  }
  return control;
}

StepInput step_input(const StepParams& params, const Tank& tank) {
  const DensityOptions& density = params.density;
  return {.kick = tank.gravity * params.dt,
          .cells_per_speed = static_cast<float>(params.dt / tank.cell),
          // Rounded down, so that a solve which meets it also meets the one asked for.
          .tolerance = std::nextafter(static_cast<float>(params.pressure.tolerance * tank.cell), 0.0F),
          .max_iterations = static_cast<uint>(params.pressure.max_iterations),
          .plain_sweeps = params.pressure.method == PressureSolver::relaxation ? 1U : 0U,
          .density_iterations = static_cast<uint>(density.max_iterations),
          .density_rate = density.rate,
          .max_density_error = density.max_error,
          .density_tolerance = density.tolerance,
          .density_reduction = density.reduction,
          .max_shift = density.max_shift};
}

Shapes upload_shapes(Gpu& gpu, const Layout& layout) {
  ShapePacker packer(layout.tank());
  for (std::size_t i = 0; i < layout.solids().size(); ++i) packer.add(layout.solids()[i], layout.slips(i));
  return packer.upload(gpu);
}

std::vector<DeviceProbe> device_probes(std::span<const ProbeQuery> queries, const Tank& tank) {
  std::vector<DeviceProbe> probes;
  for (const auto& [kind, position, in_tank] : queries) {
    const ivec3 cell = glm::min(ivec3(position), tank.cells - 1);
    probes.push_back({in_tank ? static_cast<int>(kind) : -1, cell, position - dvec3(cell)});
  }
  return probes;
}

}  // namespace upwell::vulkan
