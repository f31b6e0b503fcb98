#pragma once

#include <fstream>

#include "io/csv/csv_rows.hpp"
#include "io/files.hpp"

namespace upwell::io {

/// One of a bake's tables, read a piece at a time. A spreadsheet may have saved it again, and a run may be adding to
/// it. Messages of the `InputError`s leave it to the caller to name the file.
class CsvTable {
 public:
  explicit CsvTable(const fs::path& path);

  const std::vector<std::string>& header() const { return header_; }
  char separator() const { return separator_; }
  /// The places of these columns, whose names are in lower case.
  std::vector<std::size_t> columns(const std::vector<std::string>& names) const;

  /// Returns false at the end. A last row that was cut short as it was written is left out.
  bool next(CsvRow& row);

 private:
  void read_piece();
  /// Puts the next whole rows into `rows_`, or returns false.
  bool refill();

  std::ifstream file_;
  char separator_ = ',';
  std::vector<std::string> header_;
  /// What `rows_` reads, and what comes after that.
  std::string text_;
  std::string unread_;
  CsvRows rows_{{}, ','};
  std::size_t lines_before_ = 0;
};

}  // namespace upwell::io
