/// Plots over time. The lines are SVG that stretches and the labels are HTML, so they read well at any width.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/report/series.hpp"

namespace upwell::io {

/// The style sheet has this many colours.
inline constexpr std::size_t most_lines = 6;

struct Line {
  /// Plain text. A chart's only line needs none.
  std::string name;
  const Series* series = nullptr;
};

struct Chart {
  /// HTML.
  std::string title;
  /// The symbol of the values' SI unit.
  std::string unit;
  std::vector<Line> lines;
  /// Whether the axis must reach zero, and whether its ticks must be whole numbers.
  bool from_zero = true;
  bool counts = false;
  /// A dashed level, and what it is.
  std::optional<double> level;
  std::string level_name;
};

/// Round values, 1, 2 or 5 times a power of ten apart, from at most `low` to at least `high`.
std::vector<double> round_ticks(double low, double high, double least_step = 0);

/// For times from 0 to `end`. Lines without samples are left out, and so is a chart without lines.
std::string chart_html(Chart chart, double end);

}  // namespace upwell::io
