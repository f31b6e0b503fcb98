#include "io/report/sketch.hpp"

#include <fmt/format.h>

#include "geometry/rigid.hpp"

namespace upwell::io {
namespace {

constexpr double most_sketch_width = 480;
constexpr double most_sketch_height = 300;
constexpr int shades = 8;

ivec3 viewing_axes(const Tank& tank) {
  const dvec3 size = tank.world_bounds().size();
  const int other = 3 - tank.up_axis;
  return size.x >= size[other] ? ivec3(0, tank.up_axis, other) : ivec3(other, tank.up_axis, 0);
}

/// Twice the signed area in the picture.
double area_of(const dvec3& a, const dvec3& b, const dvec3& c) { return glm::cross(b - a, c - a).z; }

}  // namespace

Sketcher::Sketcher(const Scene& scene)
    : tank_(scene.domain),
      bounds_(tank_.world_bounds()),
      axes_(viewing_axes(tank_)),
      pixel_(std::max(bounds_.size()[axes_.x] / most_sketch_width, bounds_.size()[axes_.y] / most_sketch_height)),
      width_(std::max(1, static_cast<int>(std::lround(bounds_.size()[axes_.x] / pixel_)))),
      height_(std::max(1, static_cast<int>(std::lround(bounds_.size()[axes_.y] / pixel_)))) {
  for (const Solid& solid : scene.solids) {
    std::optional<Region>& region = solids_.emplace_back();
    if (solid.look != SolidLook::hidden) region.emplace(solid.shape.with_position({}).with_rotation({}), solid.shell);
  }
}

dvec3 Sketcher::to_picture(const dvec3& world) const {
  const dvec3 place = world - bounds_.low;
  return {place[axes_.x] / pixel_, height_ - place[axes_.y] / pixel_, place[axes_.z]};
}

dvec3 Sketcher::to_world(const dvec3& picture) const {
  dvec3 world = bounds_.low;
  world[axes_.x] += picture.x * pixel_;
  world[axes_.y] += (height_ - picture.y) * pixel_;
  world[axes_.z] += picture.z;
  return world;
}

// The surface is closed, so the depth is the sum of the places where a line leaves it, less those where it enters.
Sketcher::Depths Sketcher::depths_of(const SurfaceMesh& surface) const {
  // Off the pixel's centre, which would lie on the edges of a mesh that is aligned with it.
  const dvec3 offset(0.500137, 0.500291, 0);
  Depths depths(static_cast<std::size_t>(width_) * height_);
  for (const Triangle& triangle : surface.triangles) {
    const auto corner = [&](int i) { return to_picture(to_glm(surface.positions[triangle[i]])) - offset; };
    const dvec3 a = corner(0);
    const dvec3 b = corner(1);
    const dvec3 c = corner(2);
    const double area = area_of(a, b, c);
    if (!std::isnormal(area)) continue;
    const dvec3 size(width_, height_, 0);
    const ivec3 first = glm::clamp(glm::ceil(glm::min(a, glm::min(b, c))), dvec3(0), size);
    const ivec3 end = glm::clamp(glm::floor(glm::max(a, glm::max(b, c))) + 1.0, dvec3(0), size);
    for_each_point({first.x, first.y, 0}, {end.x, end.y, 1}, [&](const ivec3& at) {
      const dvec3 weights = dvec3(area_of(at, b, c), area_of(a, at, c), area_of(a, b, at)) / area;
      if (smallest(weights) >= 0)
        depths[at.y * width_ + at.x] += glm::sign(area) * glm::dot(weights, dvec3(a.z, b.z, c.z));
    });
  }
  // Which of the two is positive depends on whether the view mirrors the world.
  for (double& depth : depths) depth = std::abs(depth);
  return depths;
}

Sketcher::Depths Sketcher::depths_of(const Particles& particles) const {
  // Each is spread over a square of a cell, which hides the lattice that they start on.
  const double half = std::max(tank_.cell / pixel_, 1.0) / 2;
  const double depth = tank_.particle_volume() / (4 * half * half * pixel_ * pixel_);
  const dvec3 size(width_, height_, 0);
  Depths depths(static_cast<std::size_t>(width_) * height_);
  for (const Float3& position : particles.positions) {
    const dvec3 centre = to_picture(to_glm(position));
    if (!std::isfinite(centre.x + centre.y + centre.z)) continue;
    const ivec3 first = glm::clamp(glm::round(centre - half), dvec3(0), size);
    const ivec3 end = glm::clamp(glm::round(centre + half), dvec3(0), size);
    for_each_point({first.x, first.y, 0}, {end.x, end.y, 1},
                   [&](const ivec3& at) { depths[at.y * width_ + at.x] += depth; });
  }
  return depths;
}

std::vector<bool> Sketcher::solid_pixels(const std::vector<SolidState>& solids) const {
  std::vector<bool> covered(static_cast<std::size_t>(width_) * height_);
  for (std::size_t i = 0; i < solids.size(); ++i) {
    const std::optional<Region>& region = solids_[i];
    if (!region) continue;
    const Rigid pose{to_glm(solids[i].position), to_glm(solids[i].rotation)};
    const Rigid to_own = pose.inverse();
    const bool endless = !std::isfinite(largest(region->bounds().size()));
    const double cut =
        to_picture(endless ? bounds_.centre() : glm::clamp(pose(region->centre()), bounds_.low, bounds_.high)).z;
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_;) {
        // In pixels. A wall that is thinner than one must show too.
        const double distance = region->distance(to_own(to_world({x + 0.5, y + 0.5, cut}))) / pixel_ - 0.7;
        const int alike = static_cast<int>(std::clamp<double>(std::abs(distance), 1, width_ - x));
        if (distance < 0) std::fill_n(covered.begin() + y * width_ + x, alike, true);
        x += alike;
      }
    }
  }
  return covered;
}

std::string Sketcher::covering(const std::function<bool(int pixel)>& covers) const {
  std::string path;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const int first = x;
      while (x < width_ && covers(y * width_ + x)) ++x;
      if (x > first) path += fmt::format("M{} {}h{}v1H{}", first, y, x - first, first);
    }
  }
  return path;
}

std::string Sketcher::svg(const Frame& frame) const {
  const Depths depths = frame.surface.triangles.empty() ? depths_of(frame.particles) : depths_of(frame.surface);
  std::string paths;
  for (int shade = 0; shade < shades; ++shade) {
    // The steps start small, so that spray and sheets show beside a full tank.
    const double least = 0.01 * tank_.cell + bounds_.size()[axes_.z] * std::pow(1.0 * shade / shades, 2);
    const std::string path = covering([&](int pixel) { return depths[pixel] > least; });
    if (!path.empty()) paths += fmt::format(R"(<path class="liquid" d="{}"/>)", path);
  }
  const std::vector<bool> solid = solid_pixels(frame.solids);
  return fmt::format(R"(<svg class="sketch" viewBox="0 0 {0} {1}" role="img" aria-label="The tank from the side">)"
                     R"(<rect width="{0}" height="{1}"/><path class="solid" d="{2}"/>{3}</svg>)",
                     width_, height_, covering([&solid](int pixel) { return solid[pixel]; }), paths);
}

}  // namespace upwell::io
