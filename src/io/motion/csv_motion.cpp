#include "io/motion/csv_motion.hpp"

#include <fmt/format.h>

#include "io/csv/csv_numbers.hpp"
#include "io/motion/csv_header.hpp"
#include "scene/limits.hpp"
#include "scene/trajectory.hpp"
#include "upwell/error.hpp"

namespace upwell::io {
namespace {

class KeyReader {
 public:
  KeyReader(const CsvHeader& header, const Placement& fixed)
      : header_(header), fixed_(fixed), numbers_(header.body.separator()) {}

  MotionKey read(const CsvRow& row) {
    require_headings(row);
    require_only_remarks(row);
    MotionKey key{.time = number(row, header_.time)};
    if (has_any(header_.position)) key.position = vector(row, header_.position, fixed_.position);
    if (has_any(header_.degrees)) key.rotation = vector(row, header_.degrees, as_degrees(fixed_.rotation));
    if (has_any(header_.quaternion)) key.rotation = quaternion(row);
    return key;
  }

  void finish() const { numbers_.require_clear_mark(); }

 private:
  /// Columns before the first heading are let pass: they are row numbers or a margin.
  void require_headings(const CsvRow& row) const {
    const std::vector<std::string>& headings = header_.row.cells;
    const std::size_t first = std::ranges::find_if_not(headings, &std::string::empty) - headings.begin();
    for (std::size_t i = first; i < row.cells.size(); ++i) {
      if (row.cells[i].empty() || (i < headings.size() && !headings[i].empty())) continue;
      refuse_cell(row.line, i,
                  fmt::format("\"{:.40}\" has no heading; remove it{}", row.cells[i],
                              header_.body.separator() == ',' ? ", or use semicolons with decimal commas" : ""));
    }
  }

  /// Numbers under an unknown heading may well be a misspelt axis, which must not be dropped without a word.
  void require_only_remarks(const CsvRow& row) const {
    for (const std::size_t i : header_.unknown) {
      if (i >= row.cells.size() || !parse_number(row.cells[i])) continue;
      refuse_cell(header_.row.line, i,
                  fmt::format("\"{:.40}\" is an unknown column of numbers; keep only {}", header_.row.cells[i],
                              wanted_columns));
    }
  }

  double number(const CsvRow& row, const Column& column) {
    if (column.index >= row.cells.size()) {
      refuse_cell(row.line, column.index,
                  fmt::format("is missing; the row is cut off, or is not separated by {:?} as the header is",
                              header_.body.separator()));
    }
    return numbers_.read(row.cells[column.index], row.line, column.index) * column.factor;
  }

  glm::dvec4 numbers(const CsvRow& row, const Columns& columns, glm::dvec4 values) {
    for (int axis = 0; axis < 4; ++axis) {
      if (const std::optional<Column>& column = columns[axis]) values[axis] = number(row, *column);
    }
    return values;
  }

  Vec3 vector(const CsvRow& row, const Columns& columns, const Vec3& fixed) {
    return to_vec3(dvec3(numbers(row, columns, {to_glm(fixed), 0})));
  }

  Quaternion quaternion(const CsvRow& row) {
    const glm::dquat fixed = to_glm(as_quaternion(fixed_.rotation));
    const glm::dvec4 q = numbers(row, header_.quaternion, {fixed.x, fixed.y, fixed.z, fixed.w});
    if (!std::isnormal(glm::dot(q, q))) {
      throw InputError(fmt::format("line {}: the quaternion is all zeros; no rotation is qw = 1", row.line));
    }
    return {q.x, q.y, q.z, q.w};
  }

  const CsvHeader& header_;
  const Placement& fixed_;
  CsvNumbers numbers_;
};

}  // namespace

Keyframes read_csv_motion(std::string bytes, const Placement& fixed) {
  const std::string text = decoded_text(std::move(bytes));
  CsvHeader header = find_header(text);
  KeyReader reader(header, fixed);
  std::vector<MotionKey> keys;
  for (CsvRow row; header.body.next(row);) {
    if (row.cells.front().starts_with("# ")) continue;  // A comment, and not a spreadsheet's "#REF!".
    const MotionKey key = reader.read(row);
    if (!keys.empty() && key.time - keys.back().time < limits::least_length) {
      refuse_cell(row.line, header.time.index,
                  fmt::format("is {} s, but must be later than the row before it, which is at {} s; sort the rows, or "
                              "save the times with more digits",
                              key.time, keys.back().time));
    }
    if (keys.size() == limits::motion_keys) {
      throw InputError(fmt::format("has more than {} rows, which is the limit; thin them out", limits::motion_keys));
    }
    keys.push_back(key);
  }
  reader.finish();
  if (keys.empty()) throw InputError(fmt::format("has no rows under its header in line {}", header.row.line));
  return {std::move(keys), Interpolation::smooth};
}

}  // namespace upwell::io
