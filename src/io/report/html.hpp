/// Text, numbers and units as a page shows them.
#pragma once

#include <string>
#include <string_view>

namespace upwell::io {

/// Any bytes as valid UTF-8 that stays text, in an element or in a quoted attribute.
std::string escaped(const std::string& text);
/// The same, set apart so that a name written from right to left cannot reorder what is around it.
std::string name_in_html(const std::string& name);
/// For an `<img>`, from the bytes of a PNG or JPEG file.
std::string data_address(std::string_view image);

/// A unit in which values near some size read well.
struct Unit {
  std::string symbol;
  /// How many of the SI unit it is.
  double size = 1;
};

/// `symbol` is that of the SI unit, such as "Pa" or "m³", and may be empty.
Unit fitting_unit(const std::string& symbol, double value);

/// With a true minus sign.
std::string with_minus(std::string number);
/// "1.23 kPa".
std::string quantity(double value, const std::string& symbol);
/// "1,234,567".
std::string grouped(double count);
/// "12.3 s", or "1 h 5 min".
std::string wall_time(double seconds);

}  // namespace upwell::io
