#include "io/report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/report/html.hpp"

namespace upwell::io {
namespace {

/// The side of the SVG's square, in the whole numbers that paths are written in.
constexpr double plot_side = 2000;

struct Axis {
  double low = 0;
  double high = 1;
  std::vector<double> ticks;
  Unit unit;

  double share(double value) const { return std::clamp((value - low) / (high - low), 0.0, 1.0); }

  /// All have as many decimals as tell them apart.
  std::string label(double tick) const {
    const double step = (ticks[1] - ticks[0]) / unit.size;
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-6)));
    const double shown = tick / unit.size;
    if (tick == 0) return "0";
    if (std::max(-low, high) / unit.size < 1e-2 || std::abs(shown) >= 1e7)
      return with_minus(fmt::format("{:.5g}", shown));
    return with_minus(decimals == 0 ? grouped(shown) : fmt::format("{:.{}f}", shown, decimals));
  }
};

Axis time_axis(double end) {
  Axis axis{.high = end > 0 ? end : 1};
  axis.ticks = round_ticks(0, axis.high);
  std::erase_if(axis.ticks, [&axis](double tick) { return tick > axis.high * (1 + 1e-6); });
  axis.unit = fitting_unit("s", axis.high);
  return axis;
}

Axis value_axis(const Chart& chart) {
  std::vector<double> values;
  for (const Line& line : chart.lines)
    values.insert(values.end(), {line.series->lowest().value, line.series->highest().value});
  if (chart.from_zero) values.push_back(0);
  if (chart.level) values.push_back(*chart.level);
  auto [low, high] = std::ranges::minmax(values);
  // A line that is level but for rounding must look level.
  const double size = std::max(-low, high);
  if (size < 1e-100) {
    high = 1;
  } else if (high - low < 1e-4 * size) {
    low -= 1e-2 * size;
    high += 1e-2 * size;
  }
  std::vector<double> ticks = round_ticks(low, high, chart.counts ? 1 : 0);
  return {ticks.front(), ticks.back(), ticks, fitting_unit(chart.unit, std::max(-low, high))};
}

long across(const Axis& axis, double time) { return std::lround(axis.share(time) * plot_side); }
long down(const Axis& axis, double value) { return std::lround((1 - axis.share(value)) * plot_side); }

/// A lone sample becomes a dot.
std::string line_path(const Series& series, const Axis& times, const Axis& values, std::size_t colour) {
  const std::vector<Sample> samples = series.outline();
  std::string points;
  for (const auto& [time, value] : samples) points += fmt::format(" {},{}", across(times, time), down(values, value));
  const bool lone = samples.size() == 1;
  return fmt::format(R"(<path class="line c{}{}" d="M{}{}"/>)", colour, lone ? " dot" : "", points.substr(1),
                     lone ? "h0" : "");
}

std::string summary(const Series& series, const Chart& chart) {
  const std::string low = quantity(series.lowest().value, chart.unit);
  std::string high = quantity(series.highest().value, chart.unit);
  const double swing = (series.highest().value - series.lowest().value) / 2;
  if (low == high && (chart.from_zero || swing == 0)) return high;
  if (low == high) return fmt::format("{} ± {}", high, quantity(swing, chart.unit));
  if (!chart.from_zero) return fmt::format("{} to {}", low, high);
  return fmt::format("peak {} at {}", quantity(series.peak().value, chart.unit), quantity(series.peak().time, "s"));
}

std::string legend(const Chart& chart) {
  std::string items;
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    const auto& [name, series] = chart.lines[i];
    items += fmt::format(R"(<li><i class="c{}"></i>{}<span>{}</span>)", i, name.empty() ? "" : name_in_html(name),
                         summary(*series, chart));
  }
  if (chart.level) {
    items += fmt::format(R"(<li><i class="level"></i><bdi>{}</bdi><span>{}</span>)", chart.level_name,
                         quantity(*chart.level, chart.unit));
  }
  return fmt::format(R"(<ul class="legend">{}</ul>)", items);
}

}  // namespace

std::vector<double> round_ticks(double low, double high, double least_step) {
  constexpr double most_steps = 6;
  const double wanted = std::max((high - low) / most_steps, least_step);
  const double power = std::pow(10, std::floor(std::log10(wanted)));
  double step = 10 * power;
  for (const double factor : {5, 2, 1}) {
    if (factor * power >= wanted * (1 - 1e-9)) step = factor * power;
  }
  // Noise about a tick, such as zero, does not earn the axis another step.
  const double first = std::floor(low / step + 1e-3);
  const auto steps = static_cast<int>(std::max(std::ceil(high / step - 1e-3) - first, 1.0));
  std::vector<double> ticks;
  for (int i = 0; i <= steps; ++i) ticks.push_back((first + i) * step);
  return ticks;
}

std::string chart_html(Chart chart, double end) {
  std::erase_if(chart.lines, [](const Line& line) { return line.series == nullptr || line.series->empty(); });
  if (chart.lines.empty()) return {};
  const Axis times = time_axis(end);
  const Axis values = value_axis(chart);

  std::string grid;
  std::string labels;
  for (const double tick : values.ticks) {
    grid += fmt::format("M0,{}h{}", down(values, tick), plot_side);
    labels += fmt::format(R"(<span class="y" style="bottom:{:.2f}%">{}</span>)", 100 * values.share(tick),
                          values.label(tick));
  }
  for (const double tick : times.ticks) {
    grid += fmt::format("M{},0v{}", across(times, tick), plot_side);
    labels +=
        fmt::format(R"(<span class="x" style="left:{:.2f}%">{}</span>)", 100 * times.share(tick), times.label(tick));
  }
  std::string paths = fmt::format(R"(<path class="grid" d="{}"/>)", grid);
  if (values.low <= 0 && values.high >= 0)
    paths += fmt::format(R"(<path class="zero" d="M0,{}h{}"/>)", down(values, 0), plot_side);
  if (chart.level) paths += fmt::format(R"(<path class="level" d="M0,{}h{}"/>)", down(values, *chart.level), plot_side);
  for (std::size_t i = 0; i < chart.lines.size(); ++i) paths += line_path(*chart.lines[i].series, times, values, i);

  return fmt::format(
      R"(<figure class="card"><h3>{0} <small>{1}</small></h3><div class="plot"><svg viewBox="0 0 {2} {2}" )"
      R"(preserveAspectRatio="none" aria-hidden="true">{3}</svg>{4}<span class="axis">time, {5}</span></div>{6}</figure>)"
      "\n",
      chart.title, values.unit.symbol, plot_side, paths, labels, times.unit.symbol, legend(chart));
}

}  // namespace upwell::io
