#include "io/report/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace upwell::io {

std::string escaped(const std::string& text) {
  using nlohmann::json;
  std::string html;
  for (const char c : json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>()) {
    const bool control = static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t';
    if (control || std::string_view("&<>\"'").find(c) != std::string_view::npos) {
      // Unicode has a picture for each control character.
      html += fmt::format("&#{};", c + (control ? 0x2400 : 0));
    } else {
      html += c;
    }
  }
  return html;
}

std::string name_in_html(const std::string& name) { return "<bdi>" + escaped(name) + "</bdi>"; }

std::string data_address(std::string_view image) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string address = fmt::format("data:image/{};base64,", image.starts_with("\x89PNG") ? "png" : "jpeg");
  for (std::size_t first = 0; first < image.size(); first += 3) {
    const std::string_view group = image.substr(first, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i) bits |= static_cast<unsigned char>(group[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) address += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return address;
}

Unit fitting_unit(const std::string& symbol, double value) {
  if (value == 0 || symbol.empty()) return {symbol};
  // A value that rounds up to 1000 takes the next unit.
  const int thousands = static_cast<int>(std::floor(std::log10(std::abs(value) * 1.0005) / 3));
  if (symbol == "m³") {
    const int step = std::clamp(thousands, -3, 0);
    return {std::array{"µL", "mL", "L", "m³"}[step + 3], std::pow(1e3, step)};
  }
  if (symbol == "/s") {
    const int step = std::clamp(thousands, -3, 0);
    return {std::array{"×\u00A010⁻⁹/s", "×\u00A010⁻⁶/s", "×\u00A010⁻³/s", "/s"}[step + 3], std::pow(1e3, step)};
  }
  const bool everyday = symbol == "s" || symbol == "m" || symbol == "m/s";
  if (everyday && std::abs(value) >= 0.1) return {symbol};
  const int step = std::clamp(thousands, -3, 4);
  return {std::array{"n", "µ", "m", "", "k", "M", "G", "T"}[step + 3] + symbol, std::pow(1e3, step)};
}

std::string with_minus(std::string number) { return number.starts_with('-') ? number.replace(0, 1, "−") : number; }

std::string quantity(double value, const std::string& symbol) {
  const Unit unit = fitting_unit(symbol, value);
  const double shown = value / unit.size + 0.0;
  const std::string number =
      std::abs(shown) >= 999.5 && std::abs(shown) < 1e12 ? grouped(shown) : fmt::format("{:.3g}", shown);
  return with_minus(number) + (symbol.empty() ? "" : "\u00A0" + unit.symbol);
}

std::string grouped(double count) {
  std::string digits = fmt::format("{:.0f}", count);
  for (auto place = std::ssize(digits) - 3; place > (count < 0 ? 1 : 0); place -= 3) digits.insert(place, ",");
  return digits;
}

std::string wall_time(double seconds) {
  const double whole = std::round(seconds);
  if (whole < 60) return quantity(seconds, "s");
  if (whole < 3600) return fmt::format("{:.0f}\u00A0min {:.0f}\u00A0s", std::floor(whole / 60), std::fmod(whole, 60));
  return fmt::format("{:.0f}\u00A0h {:.0f}\u00A0min", std::floor(whole / 3600),
                     std::floor(std::fmod(whole, 3600) / 60));
}

}  // namespace upwell::io
