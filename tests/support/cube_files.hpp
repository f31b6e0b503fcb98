/// The unit cube in each mesh format.
#pragma once

#include <map>
#include <string>

namespace upwell::test {

/// The bytes of each file, by name. "cube.gltf" needs "data/cube.bin", and both glTF files lift the cube by 2 along y.
std::map<std::string, std::string> cube_files();

}  // namespace upwell::test
