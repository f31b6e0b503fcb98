#pragma once

#include <map>
#include <set>
#include <vector>

#include "bodies/encounter.hpp"

namespace upwell::bodies {

/// Contacts and joints between movers. Lengths are in cells, and the free movers come first.
class Constraints {
 public:
  /// Names a contact from one substep to the next: its movers, its place on the first, and its normal.
  using Key = std::array<int, 8>;
  using Forces = std::map<Key, double>;

  struct Outcome {
    /// Of each mover.
    std::vector<Screw> travels;
    /// What eases it out of the gap besides. This is no velocity, so that nothing is launched.
    std::vector<Screw> pushes;
    /// The sum of its contacts' impulses, without friction.
    std::vector<dvec3> bearings;
    /// The part of that from movers that are not free, as a travel.
    std::vector<dvec3> stops;
    Forces forces;
  };

  /// One for each mover.
  explicit Constraints(std::vector<Collider> colliders)
      : colliders_(std::move(colliders)), solver_(colliders_.size()) {}

  /// Hinges two free movers to each other, at a line that is given as they start. They then pass through each other.
  void join(std::span<const Mover> movers, int child, int parent, const dvec3& point, const dvec3& axis);
  /// Lets a mover pass through all that it overlaps now, as a wheel must through its axle.
  void excuse_overlaps(std::span<const Mover> movers, int mover);

  /// No contact is pushed apart by more than `most_push`.
  Outcome solve(std::span<const Mover> movers, double dt, double most_push);
  /// Sets the first guess of the solves that follow.
  void start_from(Forces forces) { forces_ = std::move(forces); }
  void archive(Archive& state);

 private:
  using Pair = std::pair<int, int>;

  /// What one solve has found.
  struct Found {
    std::map<Pair, Encounter> encounters;
    std::map<Key, std::size_t> indices;
    std::vector<Contact> contacts;
    /// Of each contact: its room, which is negative within the gap.
    std::vector<double> rooms;

    /// Of contacts with the same key, only the nearest is kept.
    void add(const Key& key, const Contact& contact);
  };

  /// With the smaller first.
  Pair pair_of(int a, int b) const;
  /// Those whose bounds may meet on these travels.
  std::vector<Pair> near_pairs(std::span<const Mover> movers) const;
  /// Adds the contacts at the start or on the way, and returns whether there were any.
  bool search(std::span<const Mover> movers, bool on_the_way, double dt, Found& found) const;
  Key key_of(const Contact& contact, const Rigid& first_pose) const;
  std::vector<Joint> placed_joints(std::span<const Mover> movers) const;
  std::vector<Joint> joints_for_travel(std::span<const Mover> movers) const;
  std::vector<Screw> pushes_for(std::span<const Mover> movers, std::span<const Screw> travels, const Found& found,
                                double most_push);

  std::vector<Collider> colliders_;
  /// In each mover's own coordinates.
  std::vector<Joint> joints_;
  std::set<Pair> excused_;
  Forces forces_;
  ImpulseSolver solver_;
};

}  // namespace upwell::bodies
