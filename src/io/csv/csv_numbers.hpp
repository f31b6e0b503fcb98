#pragma once

#include <optional>
#include <string>

#include "scene/limits.hpp"

namespace upwell::io {

/// With a decimal point or a decimal comma.
std::optional<double> parse_number(std::string text);

/// Throws an `InputError` about a cell: "line 3, column 2: text". `column` counts from 0.
[[noreturn]] void refuse_cell(std::size_t line, std::size_t column, const std::string& text);

/// Reads the numbers of one CSV file, which have decimal points or decimal commas, but not both.
class CsvNumbers {
 public:
  explicit CsvNumbers(char separator, double most = limits::magnitude)
      : usual_mark_(separator == ';' ? ',' : '.'), most_(most) {}

  double read(const std::string& cell, std::size_t line, std::size_t column);

  /// Call it after the last number. It refuses a file whose marks might all separate thousands, as in "1,250".
  void require_clear_mark() const;

 private:
  struct Example {
    char mark;
    std::string cell;
    std::size_t line;
    std::size_t column;
  };

  /// The one that goes with the file's separator.
  char usual_mark_;
  double most_;
  std::optional<Example> first_;
  bool surely_decimal_ = false;
};

}  // namespace upwell::io
