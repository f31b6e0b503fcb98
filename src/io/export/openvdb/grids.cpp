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
/// Within this many voxels, every face has been tried.
constexpr double surely_nearest = 0.85;

Vec3s to_vdb(const Float3& v) { return {v[0], v[1], v[2]}; }

/// A point of the surface, as seen from a voxel.
struct Foot {
  /// In voxels.
  double distance = std::numeric_limits<double>::infinity();
  Vec3s velocity{0};
};

/// The surface in a grid's coordinates.
struct VoxelMesh {
  VoxelMesh(const SurfaceMesh& surface, const Transform& transform) : velocities(surface.velocities) {
    for (const Float3& position : surface.positions)
      points.emplace_back(transform.worldToIndex(Vec3d(to_vdb(position))));
    for (const auto& [a, b, c] : surface.triangles) triangles.emplace_back(a, b, c);
  }

  Foot foot_on(int triangle, const Coord& voxel) const {
    const openvdb::Vec3I& face = triangles[triangle];
    Vec3d shares;
    const Vec3d point = openvdb::math::closestPointOnTriangleToPoint(points[face[0]], points[face[1]], points[face[2]],
                                                                     voxel.asVec3d(), shares);
    Foot foot{(point - voxel.asVec3d()).length()};
    for (int i = 0; i < 3; ++i) foot.velocity += to_vdb(velocities[face[i]]) * static_cast<float>(shares[i]);
    return foot;
  }

  /// OpenVDB's unsigned conversion may give a voxel a face that is not its nearest. A neighbour then has a better one.
  Foot nearest_foot(const Int32Grid::ConstUnsafeAccessor& faces, const Coord& voxel) const {
    Foot best;
    for (const Coord& step : {Coord(0), Coord(-1, 0, 0), Coord(1, 0, 0), Coord(0, -1, 0), Coord(0, 1, 0),
                              Coord(0, 0, -1), Coord(0, 0, 1)}) {
      int face = 0;
      if (!faces.probeValue(voxel + step, face)) continue;
      const Foot foot = foot_on(face, voxel);
      if (foot.distance < best.distance) best = foot;
      if (best.distance < surely_nearest) break;
    }
    return best;
  }

  std::vector<Vec3s> points;
  std::vector<openvdb::Vec3I> triangles;
  const std::vector<Float3>& velocities;
};

/// Makes a level set of unsigned distances, and gives its band the velocity at the nearest point of the surface.
void fill_band(FloatGrid& distance, Vec3SGrid& velocity, const Int32Grid& faces, const VoxelMesh& mesh,
               const std::vector<Triangle>& triangles) {
  std::vector<Float3> points;
  points.reserve(mesh.points.size());
  for (const Vec3s& point : mesh.points) points.push_back({point.x(), point.y(), point.z()});
  const Crossings crossings(points, triangles);
  std::vector<std::pair<FloatGrid::TreeType::LeafNodeType*, Vec3SGrid::TreeType::LeafNodeType*>> leaves;
  for (auto leaf = distance.tree().beginLeaf(); leaf; ++leaf)
    leaves.emplace_back(leaf.getLeaf(), velocity.tree().touchLeaf(leaf->origin()));
  const double voxel_size = distance.voxelSize().x();
  tbb::parallel_for(std::size_t{0}, leaves.size(), [&](std::size_t i) {
    const auto& [distances, velocities] = leaves[i];
    const auto face_at = faces.getConstUnsafeAccessor();
    for (auto voxel = distances->beginValueOn(); voxel; ++voxel) {
      const Coord at = voxel.getCoord();
      const Foot foot = mesh.nearest_foot(face_at, at);
      if (foot.distance >= half_width) {
        distances->setValueOff(voxel.pos(), distance.background());
        continue;
      }
      const double side = crossings.encloses(at.x(), at.y(), at.z()) ? -1 : 1;
      voxel.setValue(static_cast<float>(side * foot.distance * voxel_size));
      velocities->setValueOn(voxel.pos(), foot.velocity);
    }
  });
  openvdb::tools::pruneInactive(distance.tree());
  openvdb::tools::pruneInactive(velocity.tree());
  openvdb::tools::signedFloodFill(distance.tree());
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
      half_width, half_width, openvdb::tools::UNSIGNED_DISTANCE_FIELD | openvdb::tools::DISABLE_NARROW_BAND_TRIMMING,
      &nearest);
  distance->setName("surface");
  distance->setGridClass(openvdb::GRID_LEVEL_SET);

  const Vec3SGrid::Ptr velocity = Vec3SGrid::create();
  velocity->setTransform(transform);
  fill_band(*distance, *velocity, nearest, mesh, content.surface.triangles);
  add_inner_velocity(*velocity, *distance, content.particles, content.reach / content.voxel_size);
  velocity->setName("vel");
  // It turns and scales with the grid, and does not shift with it.
  velocity->setVectorType(openvdb::VEC_CONTRAVARIANT_RELATIVE);
  velocity->setIsInWorldSpace(true);

  bytes = MemoryFile().bytes_of({distance, velocity});
}

}  // namespace upwell::io
