// The only file that includes OpenVDB's headers, which are slow to compile.
#include <openvdb/io/Archive.h>
#include <openvdb/math/Proximity.h>
#include <openvdb/openvdb.h>
#include <openvdb/tools/MeshToVolume.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <sstream>

#include "io/export/openvdb/crossings.hpp"
#include "io/export/openvdb/module.hpp"

namespace upwell::io {
namespace {

using openvdb::Coord;
using openvdb::FloatGrid;
using openvdb::Int32Grid;
using openvdb::Vec3d;
using openvdb::Vec3s;
using openvdb::Vec3SGrid;
using openvdb::math::Transform;

/// In voxels, on each side of the surface. OpenVDB's tools expect this much.
constexpr float half_width = 3;

Vec3s to_vdb(const Float3& v) { return {v[0], v[1], v[2]}; }

/// The surface in a grid's coordinates.
struct VoxelMesh {
  VoxelMesh(const SurfaceMesh& surface, const Transform& transform) {
    for (const Float3& position : surface.positions)
      points.emplace_back(transform.worldToIndex(Vec3d(to_vdb(position))));
    for (const auto& [a, b, c] : surface.triangles) triangles.emplace_back(a, b, c);
  }

  std::vector<Vec3s> points;
  std::vector<openvdb::Vec3I> triangles;
};

/// Calls `visit(leaf)` for all leaves, on many threads.
template <class Tree, class Visit>
void for_each_leaf(Tree& tree, const Visit& visit) {
  std::vector<typename Tree::LeafNodeType*> leaves;
  tree.getNodes(leaves);
  tbb::parallel_for(std::size_t{0}, leaves.size(), [&](std::size_t i) { visit(*leaves[i]); });
}

void make_signed(FloatGrid& distance, const VoxelMesh& mesh, const std::vector<Triangle>& triangles) {
  std::vector<Float3> points;
  for (const Vec3s& point : mesh.points) points.push_back({point.x(), point.y(), point.z()});
  const Crossings crossings(points, triangles);
  for_each_leaf(distance.tree(), [&](auto& leaf) {
    for (auto voxel = leaf.beginValueOn(); voxel; ++voxel) {
      const Coord at = voxel.getCoord();
      if (crossings.encloses(at.x(), at.y(), at.z())) voxel.setValue(-*voxel);
    }
  });
  openvdb::tools::signedFloodFill(distance.tree());
}

/// Each voxel of the band gets the velocity at the nearest point of the surface.
void add_surface_velocity(Vec3SGrid& velocity, const FloatGrid& distance, const Int32Grid& nearest,
                          const VoxelMesh& mesh, const std::vector<Float3>& velocities) {
  for (auto leaf = distance.tree().cbeginLeaf(); leaf; ++leaf)
    velocity.tree().touchLeaf(leaf->origin())->setValueMask(leaf->getValueMask());
  for_each_leaf(velocity.tree(), [&](auto& leaf) {
    const auto* faces = nearest.tree().probeConstLeaf(leaf.origin());
    for (auto voxel = leaf.beginValueOn(); voxel; ++voxel) {
      const openvdb::Vec3I& face = mesh.triangles[faces->getValue(voxel.pos())];
      Vec3d shares;
      openvdb::math::closestPointOnTriangleToPoint(mesh.points[face[0]], mesh.points[face[1]], mesh.points[face[2]],
                                                   voxel.getCoord().asVec3d(), shares);
      // A triangle without area may have no shares to give.
      if (!shares.isFinite()) shares = Vec3d(1.0 / 3);
      Vec3s sum(0);
      for (int i = 0; i < 3; ++i) sum += to_vdb(velocities[face[i]]) * static_cast<float>(shares[i]);
      voxel.setValue(sum);
    }
  });
}

/// Voxels in the liquid that are deeper than the band get the particles' mean, weighted as in a trilinear transfer.
void add_inner_velocity(Vec3SGrid& velocity, const FloatGrid& distance, const Particles& particles, double reach) {
  FloatGrid weights;
  auto weight_at = weights.getUnsafeAccessor();
  auto velocity_at = velocity.getUnsafeAccessor();
  const auto distance_at = distance.getConstUnsafeAccessor();
  for (std::size_t i = 0; i < particles.positions.size(); ++i) {
    const Vec3d place = distance.worldToIndex(Vec3d(to_vdb(particles.positions[i])));
    for (const Coord& at : openvdb::CoordBBox(Coord::ceil(place - reach), Coord::floor(place + reach))) {
      float depth = 0;
      if (distance_at.probeValue(at, depth) || depth > 0) continue;
      const Vec3d nearness = Vec3d(1) - openvdb::math::Abs(at.asVec3d() - place) / reach;
      const auto weight = static_cast<float>(nearness.product());
      if (weight <= 0) continue;
      float total = 0;
      weight_at.modifyValue(at, [&](float& sum) { total = sum += weight; });
      velocity_at.modifyValue(
          at, [&](Vec3s& mean) { mean += (to_vdb(particles.velocities[i]) - mean) * (weight / total); });
    }
  }
}

/// Writes what `io::File` would, with the offsets that let a program read one grid alone.
class MemoryFile : public openvdb::io::Archive {
 public:
  std::string bytes_of(const openvdb::GridCPtrVec& grids) const {
    std::ostringstream stream(std::ios::binary);
    stream.exceptions(std::ios::badbit);
    openvdb::MetaMap about;
    about.insertMeta("creator", openvdb::StringMetadata("Upwell"));
    Archive::write(stream, grids, /*seekable=*/true, about);
    std::string bytes = std::move(stream).str();
    // The header's tag, by which readers notice a changed file, is random. One made from the content is repeatable.
    const std::string random_tag = getUniqueTag();
    const std::size_t start = bytes.find(random_tag);
    if (start == std::string::npos) return bytes;
    const std::string_view content = std::string_view(bytes).substr(start + random_tag.size());
    const boost::uuids::name_generator_sha1 tag_of(boost::uuids::uuid{});
    bytes.replace(start, random_tag.size(), to_string(tag_of(content.data(), content.size())));
    return bytes;
  }
};

}  // namespace

void upwell_encode_vdb(const VdbContent& content, std::string& bytes) {
  openvdb::initialize();
  // As a simulation's cells do, voxels have their corners and not their centres on whole multiples of their size.
  const Transform::Ptr transform = Transform::createLinearTransform(content.voxel_size);
  transform->postTranslate(Vec3d(content.voxel_size / 2));

  const VoxelMesh mesh(content.surface, *transform);
  openvdb::util::NullInterrupter never;
  Int32Grid nearest;
  const FloatGrid::Ptr distance = openvdb::tools::meshToVolume<FloatGrid>(
      never, openvdb::tools::QuadAndTriangleDataAdapter<Vec3s, openvdb::Vec3I>(mesh.points, mesh.triangles), *transform,
      half_width, half_width, openvdb::tools::UNSIGNED_DISTANCE_FIELD, &nearest);
  make_signed(*distance, mesh, content.surface.triangles);
  distance->setName("surface");
  distance->setGridClass(openvdb::GRID_LEVEL_SET);

  const Vec3SGrid::Ptr velocity = Vec3SGrid::create();
  velocity->setTransform(transform);
  add_surface_velocity(*velocity, *distance, nearest, mesh, content.surface.velocities);
  add_inner_velocity(*velocity, *distance, content.particles, content.reach / content.voxel_size);
  velocity->setName("vel");
  // It turns and scales with the grid, and does not shift with it.
  velocity->setVectorType(openvdb::VEC_CONTRAVARIANT_RELATIVE);
  velocity->setIsInWorldSpace(true);

  bytes = MemoryFile().bytes_of({distance, velocity});
}

}  // namespace upwell::io
