#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/export/openvdb/module.hpp"
#include "io/export/vdb.hpp"
#include "io/files.hpp"
#include "scene/tank.hpp"
#include "solver/meshing.hpp"
#include "upwell/export.hpp"

#ifdef UPWELL_VDB_MODULE
#include <dlfcn.h>
#include <sys/auxv.h>
#endif

namespace upwell {
namespace {

/// Beyond this many voxels from the origin, a float cannot tell one from the next.
constexpr double furthest_voxel = 1 << 24;

struct VdbModule {
  decltype(&io::upwell_encode_vdb) encode = nullptr;
  /// Why there is none.
  std::string lack;
};

#ifdef UPWELL_VDB_MODULE
/// Looks beside the program or library that holds this code, then in its prefix, and then where the system looks.
VdbModule open_vdb_module() {
  static const char here = 0;
  Dl_info holder{};
  dladdr(&here, &holder);
  // Of a program, that gives only the name by which it was called.
  Dl_info program{};
  dladdr(reinterpret_cast<const void*>(getauxval(AT_PHDR)), &program);  // NOLINT(performance-no-int-to-ptr)
  std::error_code ignored;
  const io::fs::path folder =
      io::fs::canonical(holder.dli_fbase == program.dli_fbase ? "/proc/self/exe" : holder.dli_fname, ignored)
          .parent_path();
  io::fs::path path = UPWELL_VDB_MODULE;
  for (const io::fs::path& near : {folder / UPWELL_BIN_TO_LIB, folder}) {
    if (!folder.empty() && io::fs::exists(near / UPWELL_VDB_MODULE, ignored)) path = near / UPWELL_VDB_MODULE;
  }
  void* module = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* encode = module == nullptr ? nullptr : dlsym(module, "upwell_encode_vdb");
  if (encode == nullptr) return {.lack = fmt::format("OpenVDB cannot be loaded: {}", dlerror())};
  return {reinterpret_cast<decltype(VdbModule::encode)>(encode)};
}
#else
VdbModule open_vdb_module() { return {.lack = "this build has no OpenVDB; configure it with -DUPWELL_BUILD_VDB=ON"}; }
#endif

const VdbModule& vdb_module() {
  static const VdbModule module = open_vdb_module();
  return module;
}

void require_sound(const io::VdbContent& content) {
  const auto& [surface, voxel_size, particles, reach] = content;
  const auto require = [](bool holds, const char* what) {
    if (!holds) throw InputError(what);
  };
  require(voxel_size >= 2e-5 && voxel_size <= 1e5, "OpenVDB needs a voxel size from 0.00002 to 100000 m");
  require(reach > 0 && reach <= 64 * voxel_size, "the particles' reach must be above 0, and at most 64 voxels");
  require(surface.velocities.size() == surface.positions.size() &&
              particles.velocities.size() == particles.positions.size(),
          "each position needs a velocity");
  for (const Triangle& triangle : surface.triangles)
    require(std::ranges::max(triangle) < surface.positions.size(), "a face is no triangle of the vertices");
  for (const auto* positions : {&surface.positions, &particles.positions}) {
    for (const Float3& position : *positions) {
      require(glm::all(glm::lessThan(glm::abs(to_glm(position)), dvec3(furthest_voxel * content.voxel_size))),
              "a position is not finite, or more than 16 million voxels from the origin");
    }
  }
}

}  // namespace

bool has_vdb() { return vdb_module().encode != nullptr; }

void require_vdb(const std::string& asker) {
  if (!has_vdb()) throw InputError(fmt::format("{}: {}", asker, vdb_module().lack));
}

double voxel_size_of(const Scene& scene) {
  return Tank(scene.domain).cell * nodes_per_block(1) / nodes_per_block(scene.surface.detail);
}

void save_vdb(const std::filesystem::path& path, const SurfaceMesh& surface, double voxel_size) {
  save_vdb(path, surface, voxel_size, {}, voxel_size);
}

void save_vdb(const std::filesystem::path& path, const SurfaceMesh& surface, double voxel_size,
              const Particles& particles, double reach) {
  require_vdb(path.string());
  const io::VdbContent content{surface, voxel_size, particles, reach};
  try {
    require_sound(content);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot make {}: {}", path.string(), error.what()));
  }
  std::string bytes;
  vdb_module().encode(content, bytes);
  io::write_file(path, bytes);
}

}  // namespace upwell
