#include "io/export/sequences.hpp"

#include <fmt/format.h>

#include "io/export/obj.hpp"
#include "io/export/staging.hpp"
#include "io/export/vdb.hpp"
#include "io/export/vtk.hpp"
#include "scene/tank.hpp"

namespace upwell::io {
namespace {

/// Of a simulation cell. Finer voxels would show nothing new, and soon fill the memory.
constexpr double finest_voxel = 1.0 / 16;
constexpr double coarsest_voxel = 16;

Sequence vdb_sequence(const Scene& scene, const ExportOptions& options) {
  require_vdb("--format vdb");
  const double cell = Tank(scene.domain).cell;
  const double voxel_size = options.voxel_size.value_or(voxel_size_of(scene));
  const bool suits = voxel_size >= finest_voxel * cell && voxel_size <= coarsest_voxel * cell;
  if (!suits) {
    throw InputError(fmt::format("--voxel-size {}: with cells of {:.4g} m, give one from {:.4g} to {:.4g} m",
                                 voxel_size, cell, finest_voxel * cell, coarsest_voxel * cell));
  }
  return {"vdb/", ".vdb", [=](const fs::path& path, const Frame& frame, double /*time*/) {
            save_vdb(path, frame.surface, voxel_size, frame.particles, cell);
          }};
}

void add_vtk_solids(const BakeReader& bake, const ExportedFrames& frames, std::vector<Sequence>& sequences) {
  const Scene& scene = bake.scene();
  const auto staging = std::make_shared<const Staging>(staging_of(scene));
  const std::vector<SolidState> states = bake.read(frames.first, {.surface = false, .whitewater = false}).solids;
  for (const bool moving : {false, true}) {
    std::vector<int> solids;
    for (int i = 0; i < std::ssize(states); ++i) {
      const SolidModel& model = staging->solids[i];
      if (states[i].moves == moving && model.look != SolidLook::hidden && !model.mesh.triangles.empty())
        solids.push_back(i);
    }
    if (solids.empty()) continue;
    const auto save = [&scene, staging, solids, moving](const fs::path& path, const Frame& frame, double time) {
      save_vtp(path, scene, *staging, solids, frame.solids, moving ? std::optional(time) : std::nullopt);
    };
    sequences.push_back({moving ? "vtk/moving/" : "vtk/fixed/", ".vtp", save, "solids", !moving});
  }
}

}  // namespace

std::string Sequence::file(const ExportedFrames& frames, int frame) const {
  return fmt::format("{}{:04}{}", prefix, frames.number_of(still ? frames.first : frame), ending);
}

std::vector<Sequence> sequences_of(const BakeReader& bake, const ExportedFrames& frames, const ExportOptions& options) {
  std::vector<Sequence> sequences;
  if (options.formats.contains(ExportFormat::vdb)) sequences.push_back(vdb_sequence(bake.scene(), options));
  if (options.formats.contains(ExportFormat::obj)) {
    sequences.push_back({"obj/", ".obj", [](const fs::path& path, const Frame& frame, double /*time*/) {
                           save_obj(path, frame.surface);
                         }});
  }
  if (!options.formats.contains(ExportFormat::vtk)) return sequences;
  const auto add_vtk = [&sequences](const std::string& name, auto Frame::*part) {
    const auto save = [part](const fs::path& path, const Frame& frame, double time) {
      save_vtp(path, frame.*part, time);
    };
    sequences.push_back({"vtk/" + name + "/", ".vtp", save, name});
  };
  if (frames.surface) add_vtk("surface", &Frame::surface);
  if (frames.particles) add_vtk("particles", &Frame::particles);
  if (bake.scene().whitewater.enabled) add_vtk("whitewater", &Frame::whitewater);
  add_vtk_solids(bake, frames, sequences);
  return sequences;
}

void save_series(const fs::path& path, const std::string& series, const std::vector<Sequence>& sequences,
                 const BakeReader& bake, const ExportedFrames& frames) {
  std::vector<SeriesEntry> entries;
  for (int frame = frames.first; frame <= frames.last; ++frame) {
    int part = 0;
    for (const Sequence& sequence : sequences) {
      if (sequence.series != series) continue;
      const fs::path file = fs::path(sequence.file(frames, frame)).lexically_relative("vtk");
      entries.push_back({bake.stats()[frame].time, part++, file.parent_path().string(), file.generic_string()});
    }
  }
  save_pvd(path, entries);
}

}  // namespace upwell::io
