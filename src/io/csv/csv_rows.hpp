/// From the bytes of a CSV file to rows of cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace upwell::io {

/// UTF-8 without a byte-order mark, from UTF-8 or from UTF-16 with one. Throws an `InputError` for broken UTF-16.
std::string decoded_text(std::string bytes);

struct CsvRow {
  /// Where it starts, from 1.
  std::size_t line = 0;
  /// Without their quotes and the spaces around them.
  std::vector<std::string> cells;
};

/// Reads rows that end in LF, CRLF or CR, and skips those whose cells are all empty.
class CsvRows {
 public:
  CsvRows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  char separator() const { return separator_; }
  /// Returns false at the end.
  bool next(CsvRow& row);

 private:
  std::string take_cell();
  std::string take_quoted();
  bool take(char wanted);

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
};

}  // namespace upwell::io
