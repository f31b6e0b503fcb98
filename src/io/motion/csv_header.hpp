/// Which columns a motion table has.
#pragma once

#include <array>
#include <optional>

#include "io/csv/csv_rows.hpp"

namespace upwell::io {

inline constexpr std::string_view wanted_columns = "time, and any of x, y, z and either rx, ry, rz or qx, qy, qz, qw";

struct Column {
  /// From 0.
  std::size_t index = 0;
  /// From the header's unit to seconds, metres or degrees.
  double factor = 1;
};

/// A column for each of x, y, z and w that the table has.
using Columns = std::array<std::optional<Column>, 4>;

struct CsvHeader {
  CsvRow row;
  /// What follows it.
  CsvRows body;
  Column time;
  Columns position;
  Columns degrees;
  Columns quaternion;
  /// Columns with any other heading.
  std::vector<std::size_t> unknown;
};

/// The header is the row near the top, and the separator is the one, that give the most known names. So titles and a
/// "sep=" line need no rules of their own. Throws an `InputError` unless its known names go together.
CsvHeader find_header(std::string_view text);

bool has_any(const Columns& columns);

}  // namespace upwell::io
