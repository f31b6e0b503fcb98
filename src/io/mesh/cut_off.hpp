#pragma once

#include <string>
#include <string_view>

namespace upwell::io {

/// What shows that a mesh file has lost its end, or nothing. Assimp reads such files in part without a word.
/// `extension` is in lower case, with its dot.
std::string sign_of_cutting(std::string_view extension, std::string_view bytes);

}  // namespace upwell::io
