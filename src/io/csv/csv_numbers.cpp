#include "io/csv/csv_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "upwell/error.hpp"

namespace upwell::io {
namespace {

bool might_be_thousands(const std::string& cell, std::size_t mark, double value) {
  const bool three_digits = cell.size() == mark + 4 && cell.find_first_of("eE") == std::string::npos;
  return three_digits && std::abs(value) >= 1 && std::abs(value) < 1000;
}

}  // namespace

std::optional<double> parse_number(std::string text) {
  constexpr std::string_view typeset_minus = "\u2212";
  if (text.starts_with(typeset_minus)) text.replace(0, typeset_minus.size(), "-");
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  std::ranges::replace(text, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

void refuse_cell(std::size_t line, std::size_t column, const std::string& text) {
  throw InputError(fmt::format("line {}, column {}: {}", line, column + 1, text));
}

double CsvNumbers::read(const std::string& cell, std::size_t line, std::size_t column) {
  if (cell.empty()) refuse_cell(line, column, "is empty; fill it in, or remove its row or its column");
  const std::optional<double> value = parse_number(cell);
  if (!value) {
    refuse_cell(line, column,
                fmt::format("is \"{:.40}\", but must be a number such as 0{}5, without a unit or thousands separators",
                            cell, usual_mark_));
  }
  if (std::isnan(*value) || std::abs(*value) > most_) {
    refuse_cell(line, column, fmt::format("is {}, but must be a number from {:g} to {:g}", cell, -most_, most_));
  }
  const std::size_t mark = cell.find_first_of(".,");
  if (mark == std::string::npos) return *value;
  if (!first_) first_ = Example{cell[mark], cell, line, column};
  if (cell[mark] != first_->mark) {
    refuse_cell(line, column,
                fmt::format(R"(is "{}", but line {} has "{}"; use one decimal mark, and no thousands separators)", cell,
                            first_->line, first_->cell));
  }
  surely_decimal_ |= cell[mark] == usual_mark_ || !might_be_thousands(cell, mark, *value);
  return *value;
}

void CsvNumbers::require_clear_mark() const {
  if (!first_ || surely_decimal_) return;
  refuse_cell(first_->line, first_->column,
              fmt::format(R"("{}" may have a decimal mark or a thousands separator; write decimals with "{}", and )"
                          "thousands without a separator",
                          first_->cell, usual_mark_));
}

}  // namespace upwell::io
