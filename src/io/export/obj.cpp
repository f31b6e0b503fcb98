#include "io/export/obj.hpp"

#include <fmt/compile.h>

namespace upwell::io {

void save_obj(const fs::path& path, const SurfaceMesh& surface) {
  write_file(path, [&surface](std::ostream& out) {
    const auto print = [&out](const auto& format, auto... numbers) {
      std::array<char, 128> line;
      out.write(line.data(), fmt::format_to(line.data(), format, numbers...) - line.data());
    };
    out << "# Upwell, in metres\no surface\n";
    for (const auto& [x, y, z] : surface.positions) print(FMT_COMPILE("v {} {} {}\n"), x, y, z);
    for (const auto& [x, y, z] : surface.normals) print(FMT_COMPILE("vn {} {} {}\n"), x, y, z);
    out << "s 1\n";
    for (const auto& [a, b, c] : surface.triangles)
      print(FMT_COMPILE("f {0}//{0} {1}//{1} {2}//{2}\n"), a + 1, b + 1, c + 1);
  });
}

}  // namespace upwell::io
