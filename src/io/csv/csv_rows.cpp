#include "io/csv/csv_rows.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "upwell/error.hpp"

namespace upwell::io {
namespace {

std::string from_utf16(std::string_view bytes) {
  constexpr const char* damaged = "is cut off or damaged UTF-16; save it again, as UTF-8";
  if (bytes.size() % 2 != 0) throw InputError(damaged);
  const std::size_t high = bytes.front() == '\xFF' ? 1 : 0;
  const auto byte = [bytes](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
  std::u16string units;
  for (std::size_t i = 2; i < bytes.size(); i += 2)
    units += static_cast<char16_t>(byte(i + high) << 8 | byte(i + 1 - high));
  try {
    // A path is the one converter of the standard library that is not deprecated, and Windows has no iconv.
    const std::u8string text = std::filesystem::path(units).u8string();
    return {text.begin(), text.end()};
  } catch (const std::runtime_error&) {
    throw InputError(damaged);
  }
}

std::string trimmed(std::string_view cell) {
  for (std::size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view space : {" ", "\t", "\u00A0"}) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return std::string(cell);
}

}  // namespace

std::string decoded_text(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return from_utf16(bytes);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

bool CsvRows::next(CsvRow& row) {
  while (!rest_.empty()) {
    row.line = line_;
    row.cells.assign(1, take_cell());
    while (take(separator_)) row.cells.push_back(take_cell());
    take('\r');
    take('\n');
    ++line_;
    if (!std::ranges::all_of(row.cells, &std::string::empty)) return true;
  }
  return false;
}

std::string CsvRows::take_cell() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
  std::string cell = take_quoted();
  const std::array ends{separator_, '\r', '\n'};
  const std::string_view plain = rest_.substr(0, rest_.find_first_of(ends.data(), 0, ends.size()));
  rest_.remove_prefix(plain.size());
  return trimmed(cell.append(plain));
}

/// A quote that is never closed is left as an ordinary character.
std::string CsvRows::take_quoted() {
  std::string text;
  while (rest_.starts_with('"')) {
    const std::size_t close = rest_.find('"', 1);
    if (close == std::string_view::npos) break;
    text += rest_.substr(1, close - 1);
    rest_.remove_prefix(close + 1);
    if (rest_.starts_with('"')) text += '"';
  }
  line_ += std::ranges::count(text, '\n');
  return text;
}

bool CsvRows::take(char wanted) {
  if (!rest_.starts_with(wanted)) return false;
  rest_.remove_prefix(1);
  return true;
}

}  // namespace upwell::io
