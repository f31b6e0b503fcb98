#include "io/bake/tables.hpp"

#include <fmt/format.h>

#include <fstream>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

namespace upwell::io {
namespace {

/// A cell that a spreadsheet shows as text, and never runs as a formula.
std::string text_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::ostringstream cell;
  cell << std::quoted(text, '"', '"');
  return cell.str();
}

std::string cells(const Vec3& v) { return fmt::format("{},{},{}", v.x, v.y, v.z); }

std::string load_row(double time, const std::string& name, const Load& load) {
  return fmt::format("{},{},{},{}\n", time, text_cell(name), cells(load.force), cells(load.torque));
}

}  // namespace

std::string frames_header(const Scene& scene) {
  std::string header =
      "frame,time,substeps,particles,volume,emitted,drained,kinetic_energy,max_speed,pressure_iterations,"
      "max_divergence,capped_solves,peak_density,step_seconds";
  if (scene.solver.adaptive != Adaptive::off)
    header += ",inventory_volume,inventory_peak_fill,limited_donors,inventory_volume_error,inventory_momentum_error";
  if (scene.solver.method == Method::sph) header += ",density_error";
  if (scene.material.viscosity > 0) header += ",viscosity_iterations";
  if (scene.whitewater.enabled) header += ",whitewater_particles,whitewater_dropped";
  return header + '\n';
}

std::string frames_row(const Scene& scene, int frame, const FrameStats& stats) {
  std::string row = fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{}", frame, stats.time, stats.substeps,
                                stats.particles, stats.volume, stats.emitted, stats.drained, stats.kinetic_energy,
                                stats.max_speed, stats.pressure_iterations, stats.max_divergence, stats.capped_solves,
                                stats.peak_density, stats.step_seconds);
  if (scene.solver.adaptive != Adaptive::off) {
    row += fmt::format(",{},{},{},{},{}", stats.inventory_volume, stats.inventory_peak_fill, stats.limited_donors,
                       stats.inventory_volume_error, stats.inventory_momentum_error);
  }
  if (scene.solver.method == Method::sph) row += fmt::format(",{}", stats.density_error);
  if (scene.material.viscosity > 0) row += fmt::format(",{}", stats.viscosity_iterations);
  if (scene.whitewater.enabled) row += fmt::format(",{},{}", stats.whitewater_particles, stats.whitewater_dropped);
  return row + '\n';
}

std::string probes_header(const Scene& scene) {
  std::string header = "time";
  for (const Probe& probe : scene.probes) header += "," + text_cell(probe.name);
  return header + "\n";
}

std::string probes_rows(std::span<const ProbeSample> samples) {
  std::string rows;
  for (const auto& [time, values] : samples) {
    rows += fmt::format("{}{}{}\n", time, values.empty() ? "" : ",", fmt::join(values, ","));
  }
  return rows;
}

std::string bodies_header() { return "time,name,x,y,z,qx,qy,qz,qw,vx,vy,vz\n"; }

std::string bodies_rows(const Scene& scene, const FrameStats& stats) {
  std::string rows;
  for (std::size_t i = 0; i < stats.solids.size(); ++i) {
    const SolidState& state = stats.solids[i];
    const std::string& name = scene.solids[i].name;
    if (name.empty() || !state.moves) continue;
    const auto& [x, y, z, w] = state.rotation;
    rows += fmt::format("{},{},{},{},{},{},{},{}\n", stats.time, text_cell(name), cells(state.position), x, y, z, w,
                        cells(state.velocity));
  }
  return rows;
}

std::string poses_header() { return "frame,solid,x,y,z,qx,qy,qz,qw\n"; }

std::string poses_rows(int frame, const FrameStats& stats) {
  std::string rows;
  for (std::size_t i = 0; i < stats.solids.size(); ++i) {
    const SolidState& state = stats.solids[i];
    const auto& [x, y, z, w] = state.rotation;
    if (state.moves) rows += fmt::format("{},{},{},{},{},{},{}\n", frame, i, cells(state.position), x, y, z, w);
  }
  return rows;
}

std::string loads_header() { return "time,name,fx,fy,fz,tx,ty,tz\n"; }

std::string loads_rows(const Scene& scene, std::span<const LoadSample> samples) {
  std::string rows;
  for (const auto& [time, solids, domain] : samples) {
    for (std::size_t i = 0; i < solids.size(); ++i) {
      if (!scene.solids[i].name.empty()) rows += load_row(time, scene.solids[i].name, solids[i]);
    }
    rows += load_row(time, "domain", domain);
  }
  return rows;
}

std::string report_json(const Device& device, const BakeResult& result, const std::string& status,
                        const std::vector<std::string>& warnings) {
  const Profile& profile = result.profile;
  const nlohmann::ordered_json report{
      {"version", version()},
      {"status", status},
      {"backend", device.backend},
      {"device", device.name},
      {"threads", device.threads},
      {"frames", result.frames},
      {"substeps", profile.substeps},
      {"particle_steps", profile.particle_steps},
      {"total_pressure_iterations", profile.total_pressure_iterations},
      {"mean_pressure_iterations",
       static_cast<double>(profile.total_pressure_iterations) / std::max(1.0, static_cast<double>(profile.substeps))},
      {"peak_pressure_iterations", profile.peak_pressure_iterations},
      {"active_cells", profile.active_cells},
      {"audited_solves", result.audited_solves},
      {"failed_audits", result.failed_audits},
      {"capped_solves", profile.capped_solves},
      {"step_seconds", profile.step_seconds},
      {"surface_seconds", profile.surface_seconds},
      {"stage_seconds", profile.stage_seconds},
      {"warnings", warnings}};
  return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

bool reports_done(const std::filesystem::path& report) {
  const auto values = nlohmann::ordered_json::parse(std::ifstream(report), nullptr, false);
  return values.contains("status") && values["status"] == "done";
}

}  // namespace upwell::io
