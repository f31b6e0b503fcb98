#include "io/csv/csv_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/csv/csv_numbers.hpp"
#include "upwell/error.hpp"

namespace upwell::io {
namespace {

constexpr std::size_t piece_bytes = 1 << 20;

/// Up to the last line break that is not within quotes.
std::size_t length_of_whole_rows(std::string_view text) {
  std::size_t length = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (!quoted && (text[i] == '\n' || text[i] == '\r')) length = i + 1;
  }
  return length;
}

}  // namespace

CsvTable::CsvTable(const fs::path& path) : file_(path, std::ios::binary) {
  if (!file_) throw InputError(std::generic_category().message(errno));
  read_piece();
  // UTF-16 can only be decoded as a whole.
  while (file_ && (unread_.starts_with('\xFF') || unread_.starts_with('\xFE'))) read_piece();
  unread_ = decoded_text(std::move(unread_));
  const std::size_t mark = unread_.find_first_of(",;\t\r\n");
  if (mark != std::string::npos && (unread_[mark] == ';' || unread_[mark] == '\t')) separator_ = unread_[mark];
  if (CsvRow first; next(first)) header_ = std::move(first.cells);
}

std::vector<std::size_t> CsvTable::columns(const std::vector<std::string>& names) const {
  std::vector<std::size_t> places;
  for (const std::string& name : names) {
    places.push_back(std::ranges::find(header_, name, lower_case) - header_.begin());
    if (places.back() == header_.size()) throw InputError(fmt::format("its first row names no column \"{}\"", name));
  }
  return places;
}

bool CsvTable::next(CsvRow& row) {
  while (!rows_.next(row)) {
    if (!refill()) return false;
  }
  row.line += lines_before_;
  if (header_.empty() || text_.ends_with('\n') || text_.ends_with('\r')) return true;
  // Some spreadsheets end a file without a line break too.
  return (row.cells.size() >= header_.size() && parse_number(row.cells.back())) ||
         text_.find('\n') != std::string::npos;
}

void CsvTable::read_piece() {
  const std::size_t kept = unread_.size();
  unread_.resize(kept + piece_bytes);
  file_.read(&unread_[kept], piece_bytes);
  if (file_.bad()) throw InputError(std::generic_category().message(errno));
  unread_.resize(kept + file_.gcount());
}

bool CsvTable::refill() {
  std::size_t length = 0;
  while ((length = length_of_whole_rows(unread_)) == 0 && file_) {
    if (unread_.size() > 16 * piece_bytes) throw InputError("a row does not end; look for a quote that is not closed");
    read_piece();
  }
  lines_before_ += std::ranges::count(text_, '\n');
  text_.assign(unread_, 0, length > 0 ? length : std::string::npos);
  unread_.erase(0, text_.size());
  rows_ = CsvRows(text_, separator_);
  return !text_.empty();
}

}  // namespace upwell::io
