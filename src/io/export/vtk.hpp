/// VTK's XML files: PolyData (.vtp) with raw appended arrays, and ParaView's collections of them (.pvd).
#pragma once

#include <span>

#include "io/export/staging.hpp"
#include "io/files.hpp"
#include "upwell/export.hpp"

namespace upwell::io {

void save_vtp(const fs::path& path, const SurfaceMesh& surface, double time);
void save_vtp(const fs::path& path, const Particles& particles, double time);
void save_vtp(const fs::path& path, const Whitewater& whitewater, double time);
/// The solids with these places in the scene, where they stand. Those that never move are given no time.
void save_vtp(const fs::path& path, const Scene& scene, const Staging& staging, std::span<const int> solids,
              std::span<const SolidState> states, std::optional<double> time);

struct SeriesEntry {
  double time;
  int part;
  /// Neither of these may hold markup. The file is relative to the series.
  std::string name, file;
};

void save_pvd(const fs::path& path, std::span<const SeriesEntry> entries);

}  // namespace upwell::io
