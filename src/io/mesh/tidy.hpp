#pragma once

#include <string>
#include <string_view>

namespace upwell::io {

/// A mesh file without the harmless variations that Assimp refuses or misreads. `extension` is in lower case.
std::string tidied(std::string_view extension, std::string_view bytes);

/// A file's name, from the way that a glTF may spell it: "my%20cube.bin".
std::string percent_decoded(std::string name);

}  // namespace upwell::io
