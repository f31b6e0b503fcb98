#pragma once

#include <map>
#include <string>
#include <vector>

#include "geometry/rigid.hpp"
#include "scene/roster.hpp"
#include "scene/trajectory.hpp"

namespace upwell {

inline constexpr int no_solid = -1;

/// Where `motion`, `parent` and the host put the items of a valid scene. A free body, and whatever it carries, counts
/// as standing where it starts. Poses are in the world unless they are an item's own, which are in its parent's
/// coordinates. Times before 0 are as 0.
class Kinematics {
 public:
  explicit Kinematics(const Scene& scene);

  /// `no_solid` for an empty name.
  int find(const std::string& name) const { return name.empty() ? no_solid : names_.at(name); }
  int parent_of(ItemRef item) const { return at(item).parent; }
  int parent_of(int solid) const { return solids()[solid].parent; }
  /// The free body that a solid is or is a part of, or `no_solid`, which is also the answer for `no_solid`.
  int body_of(int solid) const { return solid == no_solid ? no_solid : solids()[solid].body; }
  /// The same for the host's bodies. Their parts may move within them.
  int host_body_of(int solid) const;
  /// Whether it has a motion or a guide or is free, or something that carries it does. False for `no_solid`.
  bool moves(int solid) const { return solid != no_solid && moves({List::solids, solid}); }
  bool moves(ItemRef item) const;
  bool moves_itself(ItemRef item) const { return at(item).moves_itself(); }

  /// The identity for `no_solid`.
  Rigid solid_pose(int solid, double time) const;
  /// As the scene defines it at time 0, whatever the host has done since.
  Rigid start_pose(int solid) const;
  /// It turns the inlet's `velocity`, and its position is the nozzle's.
  Rigid inlet_pose(int inlet, double time) const;
  Rigid own_pose(ItemRef item, double time) const;
  /// What a guide has done to an item, in its parent's coordinates.
  Rigid own_displacement(ItemRef item, double time) const;

  /// Shifts a solid that is no part of a free body evenly from `from` to `to`, so that its position ends at `target`.
  /// It keeps that shift. Poses before `from`, but for those at time 0, are forgotten.
  void drag(int solid, const dvec3& target, double from, double to);

  /// An even way from one own pose to another, which takes the place of an item's motion.
  struct Guide {
    Rigid before;
    Rigid after;
    double from = 0;
    double to = 0;

    Rigid at(double time) const;
  };
  void guide(ItemRef item, const Guide& way);
  bool is_guided(ItemRef item) const { return at(item).guide.has_value(); }
  /// Says whether a guided solid is a body of the host's.
  void set_hosted(int solid, bool hosted) { at({List::solids, solid}).hosted = hosted; }

  /// Takes over what was done to an item before the scene changed.
  void inherit(ItemRef item, const Kinematics& earlier, ItemRef earlier_item);
  /// What the host has done.
  void archive(Archive& state);

 private:
  struct Shift {
    dvec3 before{0};
    dvec3 after{0};
    double from = 0;
    double to = 0;

    dvec3 at(double time) const;
  };

  struct Item {
    Trajectory path;
    int parent = no_solid;
    bool has_motion = false;
    int body = no_solid;
    std::optional<Shift> shift;
    std::optional<Guide> guide;
    bool hosted = false;

    bool moves_itself() const { return has_motion || shift || guide; }
  };

  const std::vector<Item>& solids() const { return lists_.front(); }
  const Item& at(ItemRef item) const { return lists_[static_cast<int>(item.list)][item.place]; }
  Item& at(ItemRef item) { return lists_[static_cast<int>(item.list)][item.place]; }

  std::map<std::string, int> names_;
  std::array<std::vector<Item>, list_count> lists_;
};

inline Rigid to_rigid(const Pose& pose) { return {to_glm(pose.position), to_glm(pose.rotation)}; }
inline bool is_free(const Solid& solid) { return solid.density || solid.mass; }

}  // namespace upwell
