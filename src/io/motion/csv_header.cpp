#include "io/motion/csv_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "io/csv/csv_numbers.hpp"
#include "io/files.hpp"
#include "upwell/error.hpp"

namespace upwell::io {
namespace {

constexpr int most_rows_above = 100;

/// A header's cell, such as "X [mm]", in lower case.
struct Label {
  std::string name;
  std::string unit;
};

Label split_label(const std::string& cell) {
  // NumPy starts its header with "# ".
  const std::string text = lower_case(cell.substr(std::min(cell.find_first_not_of("# "), cell.size())));
  const std::size_t end = std::min(text.find_first_of(" _/(["), text.size());
  Label label{text.substr(0, end), text.substr(end)};
  std::erase_if(label.unit, [](char c) { return std::string_view(" _/()[]").find(c) != std::string_view::npos; });
  if (label.name == "t") label.name = "time";
  return label;
}

struct Units {
  std::map<std::string, double> factors;
  /// For a message.
  std::string_view choice;
};

std::optional<Units> units_of(const std::string& name) {
  if (name == "time") return Units{{{"", 1}, {"s", 1}, {"sec", 1}, {"seconds", 1}, {"ms", 1e-3}}, "s or ms"};
  if (name == "x" || name == "y" || name == "z") {
    return Units{{{"", 1}, {"m", 1}, {"cm", 1e-2}, {"mm", 1e-3}}, "m, cm or mm"};
  }
  if (name == "rx" || name == "ry" || name == "rz") {
    // The degree sign in UTF-8, and in Windows' own encoding.
    const double radian = 180 / std::numbers::pi;
    return Units{{{"", 1}, {"deg", 1}, {"degrees", 1}, {"°", 1}, {"\xB0", 1}, {"rad", radian}}, "deg or rad"};
  }
  if (name == "qx" || name == "qy" || name == "qz" || name == "qw") return Units{{{"", 1}, {"-", 1}}, "none"};
  return std::nullopt;
}

/// A name counts for less if what follows it is no unit, as in a title that starts with "Time".
int likeness_to_header(const CsvRow& row) {
  int score = 0;
  for (const std::string& cell : row.cells) {
    const Label label = split_label(cell);
    if (const std::optional<Units> units = units_of(label.name)) score += units->factors.contains(label.unit) ? 2 : 1;
  }
  return score;
}

CsvHeader likeliest_header(std::string_view text) {
  CsvHeader header{.body = CsvRows(text, ',')};
  int best = 1;
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvRows rows(text, separator);
    CsvRow row;
    for (int above = 0; above <= most_rows_above && rows.next(row); ++above) {
      const int score = likeness_to_header(row);
      if (score <= best) continue;
      best = score;
      header = {row, rows};
    }
  }
  if (!header.row.cells.empty()) return header;
  throw InputError(
      fmt::format("has no header; save it as UTF-8 CSV, with commas, semicolons or tabs, under a row that "
                  "names its columns: {}",
                  wanted_columns));
}

std::map<std::string, Column> named_columns(const CsvRow& row, std::vector<std::size_t>& unknown) {
  std::map<std::string, Column> columns;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (row.cells[i].empty()) continue;
    const auto refuse = [&](const std::string& text) {
      refuse_cell(row.line, i, fmt::format("\"{:.40}\" {}", row.cells[i], text));
    };
    const auto [name, unit] = split_label(row.cells[i]);
    const Units units = units_of(name).value_or(Units());
    if (units.factors.empty()) {
      unknown.push_back(i);
      continue;
    }
    if (!units.factors.contains(unit)) refuse(fmt::format("has an unknown unit; it must be {}", units.choice));
    if (!columns.emplace(name, Column{i, units.factors.at(unit)}).second) refuse("is there twice; keep one");
  }
  return columns;
}

}  // namespace

bool has_any(const Columns& columns) {
  return std::ranges::any_of(columns, [](const auto& column) { return column.has_value(); });
}

CsvHeader find_header(std::string_view text) {
  CsvHeader header = likeliest_header(text);
  const std::map<std::string, Column> columns = named_columns(header.row, header.unknown);
  const auto group = [&columns](const std::string& prefix) {
    Columns found;
    for (std::size_t axis = 0; axis < found.size(); ++axis) {
      if (const auto column = columns.find(prefix + "xyzw"[axis]); column != columns.end())
        found[axis] = column->second;
    }
    return found;
  };
  header.position = group("");
  header.degrees = group("r");
  header.quaternion = group("q");
  const auto require = [&header](bool holds, std::string_view fault) {
    if (holds) return;
    throw InputError(fmt::format("line {}: the header has {}; give {}", header.row.line, fault, wanted_columns));
  };
  require(columns.contains("time"), "no time");
  require(columns.size() > 1, "nothing but time");
  require(!has_any(header.degrees) || !has_any(header.quaternion), "both angles and a quaternion");
  header.time = columns.at("time");
  return header;
}

}  // namespace upwell::io
