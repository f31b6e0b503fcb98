#include "io/report/records.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/bake/file_list.hpp"
#include "io/bake/folder_lock.hpp"
#include "io/csv/csv_numbers.hpp"
#include "io/csv/csv_table.hpp"
#include "scene/messages.hpp"
#include "upwell/error.hpp"

namespace upwell::io {
namespace {

/// Finds the scene's names in a table's cells. A cell may have gained a `'` in front, a spreadsheet may have dropped
/// that again, and reading trims it. Names that differ only in that take turns, as their cells do.
class NameFinder {
 public:
  void add(const std::string& name, std::size_t place) { known_[key_of(name)].places.push_back(place); }

  std::optional<std::size_t> find(const std::string& cell) {
    const auto found = known_.find(key_of(cell));
    if (found == known_.end()) return std::nullopt;
    auto& [places, turn] = found->second;
    return places[turn++ % places.size()];
  }

 private:
  static std::string key_of(const std::string& name) {
    const std::size_t first = name.find_first_not_of("' \t");
    return first == std::string::npos ? "" : name.substr(first, name.find_last_not_of("' \t") + 1 - first);
  }

  struct Namesakes {
    std::vector<std::size_t> places;
    std::size_t turn = 0;
  };
  std::map<std::string, Namesakes> known_;
};

class TableGatherer {
 public:
  TableGatherer(const fs::path& folder, const Scene& scene, const std::stop_token& stop)
      : folder_(folder), scene_(scene), stop_(stop) {}

  Records read() {
    read_run();
    attempt("frames.csv", &TableGatherer::find_end);
    if (records_.frames > 0) attempt("frames.csv", &TableGatherer::read_frames);
    if (!scene_.probes.empty()) attempt("probes.csv", &TableGatherer::read_probes);
    attempt("loads.csv", &TableGatherer::read_loads);
    return std::move(records_);
  }

 private:
  bool is_running() const {
    try {
      return !try_to_share(folder_);
    } catch (const fs::filesystem_error&) {
      return false;
    }
  }

  void read_run() {
    RunRecord& run = records_.run;
    const fs::path path = folder_ / "report.json";
    // While a run is resumed, the file is still that of its earlier part.
    run.status = is_running() ? "running" : "stopped";
    if (run.status == "running" || !is_taken(path)) return;
    try {
      const nlohmann::json json = nlohmann::json::parse(read_file(path, 1U << 30));
      run = {json.value("status", run.status),
             json.value("version", ""),
             json.value("backend", ""),
             json.value("device", ""),
             json.value("threads", 0),
             json.value("surface_seconds", 0.0),
             json.value("stage_seconds", run.stage_seconds),
             json.value("warnings", run.warnings)};
    } catch (const std::exception& error) {
      run.status = "unknown";
      records_.gaps.push_back(fmt::format("report.json is damaged, and is left out: {}", error.what()));
    }
  }

  void attempt(const char* name, void (TableGatherer::*take)(CsvTable&)) {
    bad_cells_ = 0;
    try {
      CsvTable table(folder_ / name);
      (this->*take)(table);
    } catch (const InputError& error) {
      records_.gaps.push_back(fmt::format("{} is left out: {}", name, error.what()));
    }
    if (bad_cells_ == 0) return;
    records_.gaps.push_back(fmt::format("{} has no number in {} of its cells, first in line {}; they are left out",
                                        name, bad_cells_, first_bad_line_));
  }

  /// A number so large that its square would overflow counts as none.
  static std::optional<double> number_in(const CsvRow& row, std::size_t column) {
    const std::optional<double> value = column < row.cells.size() ? parse_number(row.cells[column]) : std::nullopt;
    return value && std::abs(*value) < 1e100 ? value : std::nullopt;
  }

  std::optional<double> number(const CsvRow& row, std::size_t column) {
    const std::optional<double> value = number_in(row, column);
    if (!value && bad_cells_++ == 0) first_bad_line_ = row.line;
    return value;
  }

  /// Calls `take(row, time)` for the rows up to the last frame.
  template <class Take>
  void for_each_row(CsvTable& table, const Take& take) {
    const std::size_t column = table.columns({"time"}).front();
    for (CsvRow row; !stop_.stop_requested() && table.next(row);) {
      // A spreadsheet may have rounded the times.
      const std::optional<double> time = number(row, column);
      if (time && *time <= records_.end * (1 + 1e-6)) take(row, *time);
    }
  }

  void find_end(CsvTable& table) {
    const std::size_t column = table.columns({"time"}).front();
    for (CsvRow row; table.next(row);) {
      const std::optional<double> time = number_in(row, column);
      records_.end = std::max(records_.end, time.value_or(0));
      records_.frames += time ? 1 : 0;
    }
  }

  // Columns that a user has added are none of the report's business.
  void read_frames(CsvTable& table) {
    std::map<std::string, std::size_t> columns;
    for (const char* name :
         {"substeps", "particles", "volume", "emitted", "drained", "kinetic_energy", "max_speed", "pressure_iterations",
          "max_divergence", "capped_solves", "peak_density", "step_seconds"}) {
      try {
        columns.emplace(name, table.columns({name}).front());
      } catch (const InputError& error) {
        records_.gaps.push_back(fmt::format("frames.csv is incomplete: {}", error.what()));
      }
    }
    try {
      columns.emplace("density_error", table.columns({"density_error"}).front());
    } catch (const InputError&) {
      // Only SPH has it.
    }
    for_each_row(table, [&](const CsvRow& row, double time) {
      for (const auto& [name, column] : columns) {
        const std::optional<double> value = number(row, column);
        if (!value) continue;
        records_.sums[name] += *value;
        // Frame 0 has taken no substep, so it has no cost and no solve to plot.
        const bool of_substeps =
            name == "substeps" || name == "pressure_iterations" || name == "max_divergence" || name == "step_seconds";
        if (time > 0 || !of_substeps)
          records_.by_frame.try_emplace(name, records_.end).first->second.add({time, *value});
      }
    });
  }

  void read_probes(CsvTable& table) {
    NameFinder names;
    for (std::size_t i = 0; i < scene_.probes.size(); ++i) names.add(probe_name(scene_, i), i);
    const std::vector<std::string>& header = table.header();
    const auto time_column = static_cast<std::size_t>(std::ranges::find(header, "time") - header.begin());
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (column == (time_column < header.size() ? time_column : 0)) continue;
      std::optional<std::size_t> probe = names.find(header[column]);
      // A spreadsheet may have spoilt the name, by taking it for a formula or saving it in a code page.
      if (!probe && column > 0 && header.size() == scene_.probes.size() + 1) probe = column - 1;
      if (!probe && header[column].empty()) continue;
      columns.push_back(column);
      records_.probes.push_back({probe ? probe_name(scene_, *probe) : header[column],
                                 probe ? std::optional(scene_.probes[*probe].kind) : std::nullopt,
                                 Series(records_.end)});
    }
    for_each_row(table, [&](const CsvRow& row, double time) {
      for (std::size_t i = 0; i < columns.size(); ++i) {
        if (const std::optional<double> value = number(row, columns[i]))
          records_.probes[i].readings.add({time, *value});
      }
    });
  }

  void read_loads(CsvTable& table) {
    const std::vector<std::size_t> columns = table.columns({"fx", "fy", "fz", "tx", "ty", "tz", "name"});
    NameFinder names;
    const auto add_name = [&](const std::string& name) {
      const Series none(records_.end);
      names.add(name, records_.loads.size());
      records_.loads.push_back({name, {none, none, none, none}, {none, none, none, none}});
      return records_.loads.size() - 1;
    };
    for (const Solid& solid : scene_.solids) {
      if (!solid.name.empty()) add_name(solid.name);
    }
    add_name("domain");
    // A column of other things than names must not use up the memory.
    const std::size_t most_names = 2 * records_.loads.size();
    for_each_row(table, [&](const CsvRow& row, double time) {
      const std::string name = columns.back() < row.cells.size() ? row.cells[columns.back()] : "";
      std::optional<std::size_t> place = names.find(name);
      if (!place && records_.loads.size() == most_names) refuse_cell(row.line, columns.back(), "names no solid");
      LoadRecord& load = records_.loads[place ? *place : add_name(name)];
      add_vector(row, time, std::span(columns).first(3), load.force);
      add_vector(row, time, std::span(columns).subspan(3, 3), load.torque);
    });
  }

  void add_vector(const CsvRow& row, double time, std::span<const std::size_t> columns, std::array<Series, 4>& series) {
    double squares = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::optional<double> value = number(row, columns[axis]);
      if (!value) return;
      series[axis].add({time, *value});
      squares += *value * *value;
    }
    series[3].add({time, std::sqrt(squares)});
  }

  const fs::path& folder_;
  const Scene& scene_;
  const std::stop_token& stop_;
  Records records_;
  std::size_t bad_cells_ = 0;
  std::size_t first_bad_line_ = 0;
};

}  // namespace

Records read_records(const fs::path& folder, const Scene& scene, const std::stop_token& stop) {
  Records records = TableGatherer(folder, scene, stop).read();
  std::erase_if(records.probes, [](const ProbeRecord& probe) { return probe.readings.empty(); });
  std::erase_if(records.loads, [](const LoadRecord& load) { return load.force[3].empty() || load.torque[3].empty(); });
  return records;
}

}  // namespace upwell::io
