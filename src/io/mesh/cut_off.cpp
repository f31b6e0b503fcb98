#include "io/mesh/cut_off.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <sstream>
#include <vector>

#include "scene/limits.hpp"

namespace upwell::io {
namespace {

std::uint64_t read_unsigned(std::string_view bytes, bool big_endian = false) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value = value << 8 | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  }
  return value;
}

std::string_view last_line(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  return text.substr(text.find_last_of("\r\n") + 1);
}

std::string check_stl(std::string_view bytes) {
  const std::optional<std::uint64_t> size = binary_stl_size(bytes);
  if (!size)
    return last_line(bytes).find("endsolid") == std::string_view::npos ? "it does not end with \"endsolid\"" : "";
  return bytes.size() == *size ? "" : fmt::format("its triangles need {} bytes, but it has {}", *size, bytes.size());
}

std::string check_obj(std::string_view bytes) {
  std::istringstream line{std::string(last_line(bytes))};
  std::string word;
  if (!(line >> word) || (word != "f" && word != "v") || line >> word >> word >> word) return {};
  return "its last line is incomplete";
}

/// Bytes in a PLY type, from its name in either spelling, such as "uchar" or "uint8".
std::size_t ply_size(const std::string& type) {
  if (type.ends_with("char") || type.ends_with('8')) return 1;
  if (type.ends_with("short") || type.ends_with("16")) return 2;
  return type == "double" || type.ends_with("64") ? 8 : 4;
}

struct PlyProperty {
  /// 0 unless the property is a list.
  std::size_t length_size = 0;
  std::size_t size = 0;
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;
};

/// Steps over one property's values. Returns false if the file ends first.
bool skip_values(std::istream& in, const std::string& format, const PlyProperty& property) {
  std::uint64_t length = 1;
  std::string word;
  if (format == "ascii") {
    if (property.length_size > 0) in >> length;
    for (; length > 0 && in >> word;) --length;
    return !in.fail();
  }
  if (property.length_size > 0) {
    word.resize(property.length_size);
    in.read(word.data(), std::ssize(word));
    length = read_unsigned(word, format == "binary_big_endian");
  }
  return length <= limits::mesh_bytes &&
         !in.seekg(static_cast<std::streamoff>(length * property.size), std::ios::cur).fail();
}

struct PlyHeader {
  std::string format;
  std::vector<PlyElement> elements;
};

/// `in` fails if the header does not end.
PlyHeader read_ply_header(std::istream& in) {
  std::string format;
  std::vector<PlyElement> elements;
  for (std::string line; !line.starts_with("end_header") && std::getline(in, line);) {
    std::istringstream words(line);
    std::array<std::string, 4> word;
    words >> word[0] >> word[1];
    if (word[0] == "format") format = word[1];
    if (word[0] == "element") words >> elements.emplace_back(PlyElement{word[1]}).count;
    if (word[0] != "property" || elements.empty()) continue;
    words >> word[2] >> word[3];
    elements.back().properties.push_back(word[1] == "list" ? PlyProperty{ply_size(word[2]), ply_size(word[3])}
                                                           : PlyProperty{0, ply_size(word[1])});
  }
  return {std::move(format), std::move(elements)};
}

std::string check_ply(std::string_view bytes) {
  std::istringstream in{std::string(bytes)};
  const PlyHeader header = read_ply_header(in);
  if (!in) return "its header does not end";
  for (const auto& [name, count, properties] : header.elements) {
    for (std::uint64_t i = 0; i < count && !properties.empty(); ++i) {
      if (std::ranges::all_of(properties, [&](const PlyProperty& one) { return skip_values(in, header.format, one); }))
        continue;
      return fmt::format("it ends at {} {} of {}", name, i + 1, count);
    }
  }
  return {};
}

}  // namespace

std::optional<std::uint64_t> binary_stl_size(std::string_view bytes) {
  // Binary files may start with "solid" too, but the top byte of their triangle count is too small to be text.
  if (bytes.size() < stl_header_bytes || static_cast<unsigned char>(bytes[stl_header_bytes - 1]) >= '\t')
    return std::nullopt;
  return stl_header_bytes + stl_triangle_bytes * read_unsigned(bytes.substr(stl_header_bytes - 4, 4));
}

std::uint64_t faces_in_ply_header(std::istream& file) {
  const PlyHeader header = read_ply_header(file);
  const auto faces = std::ranges::find(header.elements, "face", &PlyElement::name);
  return faces == header.elements.end() ? 0 : faces->count;
}

std::string sign_of_cutting(std::string_view extension, std::string_view bytes) {
  if (bytes.empty()) return "it is empty";
  if (extension == ".stl") return check_stl(bytes);
  if (extension == ".obj") return check_obj(bytes);
  if (extension == ".ply") return check_ply(bytes);
  return {};
}

}  // namespace upwell::io
