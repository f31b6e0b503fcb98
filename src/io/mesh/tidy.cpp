#include "io/mesh/tidy.hpp"

#include <algorithm>
#include <charconv>

#include "io/mesh/cut_off.hpp"

namespace upwell::io {
namespace {

/// Assimp does not count ".5" among the numbers of a vertex.
std::string with_leading_zeros(std::string_view obj) {
  std::string whole;
  char line_start = 0;
  char before = '\n';
  for (const char c : obj) {
    if (before == '\n') line_start = c;
    if (line_start == 'v' && c == '.' && std::isdigit(static_cast<unsigned char>(before)) == 0) whole += '0';
    whole += before = c;
  }
  return whole;
}

}  // namespace

std::string tidied(std::string_view extension, std::string_view bytes) {
  // Assimp would take a byte-order mark for part of the first line, and silently lose a vertex.
  std::string tidy(bytes.substr(extension != ".bin" && bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  if (extension == ".ply") {
    // It would skip a first data byte that happens to be a line feed.
    constexpr std::string_view last_line = "\nend_header\n";
    if (const std::size_t at = tidy.find(last_line); at != std::string::npos) {
      tidy.insert(at + last_line.size() - 1, "\r");
    }
  } else if (extension == ".obj") {
    const auto indents = [](char kept, char next) { return kept == '\n' && (next == ' ' || next == '\t'); };
    tidy.erase(std::unique(tidy.begin(), tidy.end(), indents), tidy.end());
    tidy.erase(0, tidy.find_first_not_of(" \t"));
    tidy = with_leading_zeros(tidy);
  } else if (extension == ".stl") {
    if (const auto size = binary_stl_size(tidy)) {
      // Padding, such as a last line end, but less than a triangle that the count has missed.
      if (tidy.size() > *size && tidy.size() - *size < stl_triangle_bytes) tidy.resize(*size);
    } else {
      std::ranges::transform(tidy, tidy.begin(), [](unsigned char c) { return std::tolower(c); });
    }
  }
  return tidy;
}

std::string percent_decoded(std::string name) {
  for (std::size_t i = 0; i + 2 < name.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = &name[i + 1];
    if (name[i] != '%' || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) continue;
    name.replace(i, 3, 1, static_cast<char>(byte));
  }
  return name;
}

}  // namespace upwell::io
