#include <fmt/format.h>

#include <bit>

#include "io/files.hpp"
#include "upwell/io.hpp"

namespace upwell {
namespace {

static_assert(std::endian::native == std::endian::little, "values are written as they lie in memory");

std::string vertex_header(std::size_t count, std::initializer_list<const char*> floats) {
  std::string header = fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", count);
  for (const char* name : floats) header += fmt::format("property float {}\n", name);
  return header;
}

template <class... Values>
void write_record(std::ostream& out, const Values&... values) {
  std::array<char, (sizeof(Values) + ...)> record;
  char* next = record.data();
  ((next = std::copy_n(reinterpret_cast<const char*>(&values), sizeof values, next)), ...);
  out.write(record.data(), record.size());
}

}  // namespace

void save_ply(const std::filesystem::path& path, const SurfaceMesh& surface) {
  const std::size_t count = surface.positions.size();
  if (surface.normals.size() != count || surface.velocities.size() != count) {
    throw InputError("save_ply: a surface needs a normal and a velocity for each position");
  }
  io::write_file(path, [&](std::ostream& out) {
    out << vertex_header(count, {"x", "y", "z", "nx", "ny", "nz", "vx", "vy", "vz"})
        << fmt::format("element face {}\nproperty list uchar int vertex_indices\nend_header\n",
                       surface.triangles.size());
    for (std::size_t i = 0; i < count; ++i)
      write_record(out, surface.positions[i], surface.normals[i], surface.velocities[i]);
    for (const Triangle& triangle : surface.triangles) write_record(out, std::uint8_t{3}, triangle);
  });
}

void save_ply(const std::filesystem::path& path, const Particles& particles) {
  const std::size_t count = particles.positions.size();
  if (particles.velocities.size() != count || particles.ids.size() != count) {
    throw InputError("save_ply: particles need a velocity and an id for each position");
  }
  io::write_file(path, [&](std::ostream& out) {
    out << vertex_header(count, {"x", "y", "z", "vx", "vy", "vz"}) << "property uint id\nend_header\n";
    for (std::size_t i = 0; i < count; ++i)
      write_record(out, particles.positions[i], particles.velocities[i], particles.ids[i]);
  });
}

}  // namespace upwell
