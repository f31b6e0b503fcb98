#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace upwell::io {

inline constexpr std::size_t stl_header_bytes = 84;
inline constexpr std::size_t stl_triangle_bytes = 50;

/// The bytes that an STL file's header asks for, or nothing if the file is text.
std::optional<std::uint64_t> binary_stl_size(std::string_view bytes);

std::uint64_t faces_in_ply_header(std::istream& file);

/// What shows that a mesh file has lost its end, or nothing. Assimp reads such files in part without a word.
/// `extension` is in lower case, with its dot.
std::string sign_of_cutting(std::string_view extension, std::string_view bytes);

}  // namespace upwell::io
