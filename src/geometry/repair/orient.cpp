#include "geometry/repair/orient.hpp"

#include "base/parallel.hpp"
#include "geometry/repair/enclosure.hpp"

namespace upwell {
namespace {

using Patch = Topology::Patch;

/// A patch that is no more open than this has an inside of its own.
constexpr double most_openness = 0.05;
/// Shared among the patches, each of which gets between 4 and 96.
constexpr int sample_budget = 50'000;

struct Verdict {
  bool turn = false;
  bool encloses = false;
  bool cavity = false;
  bool overlaps = false;
};

/// Turns the lesser area of each patch to agree with the greater.
std::vector<bool> follow_majorities(const TriangleMesh& mesh, const Topology& topology) {
  std::vector<bool> turned = topology.contrary();
  for (const Patch& patch : topology.patches()) {
    double balance = 0;
    for (const int face : patch.faces) {
      balance += (turned[face] ? -1 : 1) * glm::length(area_vector(corners_of(mesh, mesh.triangles[face])));
    }
    if (balance >= 0) continue;
    for (const int face : patch.faces) turned[face].flip();
  }
  return turned;
}

/// Decides which side of a patch is outside. The faces of each patch agree with each other.
class Judge {
 public:
  Judge(const std::vector<Corners>& faces, int patches)
      : faces_(faces), samples_(std::clamp(sample_budget / patches, 4, 96)) {
    if (patches == 1) return;
    tree_.emplace(faces);
    Enclosure whole;
    for (const Corners& corners : faces) whole.add(corners);
    mostly_inside_out_ = whole.has_volume() && whole.volume() < 0;
  }

  Verdict operator()(const Patch& patch) const {
    Enclosure enclosure;
    for (const int face : patch.faces) enclosure.add(faces_[face]);
    const bool inward = enclosure.has_volume() && enclosure.volume() < 0;
    const bool encloses = enclosure.has_volume() && enclosure.openness() <= most_openness;
    if (!tree_) return {.turn = inward, .encloses = encloses};
    return encloses ? by_nesting(*tree_, patch, inward) : by_sight(*tree_, patch);
  }

 private:
  struct Sample {
    dvec3 point;
    dvec3 normal;
    /// From the surface to a point just in front of it.
    dvec3 rise;
  };

  /// Samples lie towards the faces' corners, which are what sticks out of another part.
  Sample sample(const TriangleTree& tree, const Patch& patch, int i) const {
    const Corners& corners = faces_[patch.faces[patch.faces.size() * i / samples_]];
    const dvec3 normal = direction_of(area_vector(corners));
    return {glm::mix(centre_of(corners), corners[i % 3], 0.85), normal, 1e-6 * largest(tree.bounds().size()) * normal};
  }

  /// A patch is a cavity if it lies within others that are wound the other way. Any other is the outside of a part.
  Verdict by_nesting(const TriangleTree& tree, const Patch& patch, bool inward) const {
    int within = 0;
    int within_opposite = 0;
    int taken = 0;
    for (int i = 0; i < samples_; ++i) {
      const auto [point, normal, rise] = sample(tree, patch, i);
      if (normal == dvec3(0)) continue;
      // On its own outer side a patch adds nothing to the winding number.
      const double others = tree.winding_number(inward ? point - rise : point + rise);
      ++taken;
      within += std::abs(others) > 0.5 ? 1 : 0;
      within_opposite += (inward ? others : -others) > 0.5 ? 1 : 0;
    }
    // The lining of a bottle comes out at the neck.
    const bool cavity = within_opposite > 0 && within_opposite >= (patch.open ? 3 * taken / 4 : taken);
    return {.turn = inward != cavity, .encloses = true, .cavity = cavity, .overlaps = within > 0 && !cavity};
  }

  /// The outside of a scrap of surface is the side from which more rays escape (Takayama et al. 2014). If that is not
  /// clear, it is wound as the mesh is on the whole.
  Verdict by_sight(const TriangleTree& tree, const Patch& patch) const {
    int front = 0;
    int back = 0;
    for (int i = 0; i < samples_; ++i) {
      const auto [point, normal, rise] = sample(tree, patch, i);
      if (normal == dvec3(0)) continue;
      const dvec3 scatter(std::sin(2.4 * i + 1), std::sin(3.7 * i + 2), std::sin(5.3 * i + 3));
      const dvec3 direction = normal + 0.5 * scatter;
      front += tree.cast_ray(point + rise, direction) ? 0 : 1;
      back += tree.cast_ray(point - rise, -direction) ? 0 : 1;
    }
    const bool clear = std::abs(front - back) > std::max(samples_ / 4, std::min(front, back));
    return {.turn = clear ? back > front : mostly_inside_out_};
  }

  const std::vector<Corners>& faces_;
  int samples_;
  /// A lone patch needs none.
  std::optional<TriangleTree> tree_;
  bool mostly_inside_out_ = false;
};

}  // namespace

std::vector<bool> faces_to_turn(const TriangleMesh& mesh, const Topology& topology, MeshReport& report) {
  const std::vector<Patch>& patches = topology.patches();
  if (patches.empty()) return {};
  std::vector<bool> turned = follow_majorities(mesh, topology);
  std::vector<Corners> faces(mesh.triangles.size());
  parallel_for(faces.size(), Schedule::even, [&](int face) {
    faces[face] = corners_of(mesh, mesh.triangles[face]);
    if (turned[face]) std::swap(faces[face][0], faces[face][1]);
  });
  const Judge judge(faces, static_cast<int>(patches.size()));
  std::vector<Verdict> verdicts(patches.size());
  parallel_for(patches.size(), Schedule::balanced, [&](int i) { verdicts[i] = judge(patches[i]); });

  for (std::size_t i = 0; i < patches.size(); ++i) {
    const Verdict& verdict = verdicts[i];
    const bool as_a_part = verdict.turn && verdict.encloses;
    for (const int face : patches[i].faces) {
      if (verdict.turn) turned[face].flip();
      report.flipped_faces += static_cast<int>(turned[face] != as_a_part);
    }
    report.inside_out_parts += static_cast<int>(as_a_part && !verdict.cavity);
    report.cavities += static_cast<int>(verdict.cavity);
    report.overlapping_parts += static_cast<int>(verdict.overlaps);
  }
  return turned;
}

}  // namespace upwell
