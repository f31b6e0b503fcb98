#pragma once

#include <vector>

#include "scene/kinematics.hpp"
#include "solver/placing.hpp"

namespace upwell {

/// Where things are in a valid scene at time 0: its tank, and its shapes ready for queries. Points and distances are in
/// cells.
class Layout {
 public:
  /// If it is `draggable`, every solid, and what it carries, is packed so that it could start to move.
  explicit Layout(const Scene& scene, bool draggable = false);
  /// For a scene that the host has steered.
  Layout(const Scene& scene, Kinematics steered, bool draggable);
  /// For a scene that has changed since `earlier`, whose fields it shares. `steered` says which items move.
  Layout(const Scene& scene, Kinematics steered, const Layout& earlier);

  /// For seeding: with the shapes where they stand now, and perhaps with another liquid, which has no parent.
  Layout as_it_stands(const Scenery& now) const;
  Layout as_it_stands(const Scenery& now, const Liquid& only) const;

  const Tank& tank() const { return tank_; }
  const Kinematics& kinematics() const { return kinematics_; }
  const std::vector<Region>& liquids() const { return liquids_; }
  const std::vector<Region>& solids() const { return solids_; }
  /// The scene's, and then one beyond each open side.
  const std::vector<Region>& drains() const { return drains_; }
  /// One without a shape gets a plane that covers the tank.
  const std::vector<Region>& force_fields() const { return force_fields_; }

  const MeshFields& meshes() const { return *meshes_; }
  /// With everything at rest, and the force fields and inlets off.
  const Scenery& scenery() const { return scenery_; }
  /// Where the own coordinates of one of its shapes start: for an inlet relative to its pose, and otherwise in the
  /// world.
  const Rigid& frame_of(int shape) const { return frames_[shape]; }
  /// Whether any shape has one of these flags.
  bool has(uint flags) const { return (flags_ & flags) != 0; }
  /// Whether there are inlets, or shapes that can move.
  bool has_sources() const { return has_sources_; }

  ShapeView view(const ivec3& block) const { return {tank_, *meshes_, scenery_, block, at_end}; }

  /// Negative in solids. It never overstates.
  double solid_distance(const dvec3& point) const;
  /// The same, and negative beyond open sides too.
  double room_at(const dvec3& point) const;
  /// To one liquid's shape, whatever solids and walls take away from it.
  double liquid_distance(int liquid, const dvec3& point) const;

 private:
  void add_items(const Scene& scene);
  void add(PackedShape packed, const Rigid& pose = {});
  /// Of a shape that moves with `carrier`, and perhaps by itself too.
  PackedShape pack(const Region& region, int carrier, bool moves);
  void add_solids(const Scene& scene);
  void add_drains(const Scene& scene);
  Shape placed(const Shape& shape, const std::string& parent) const;

  Tank tank_;
  Kinematics kinematics_;
  std::vector<Region> liquids_;
  std::vector<Region> solids_;
  std::vector<Region> drains_;
  std::vector<Region> force_fields_;
  std::shared_ptr<MeshFields> meshes_ = std::make_shared<MeshFields>();
  Scenery scenery_;
  std::vector<Rigid> frames_;
  uint flags_ = 0;
  bool draggable_;
  bool has_sources_ = false;
};

}  // namespace upwell
