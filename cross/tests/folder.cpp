// What tests/support/folder_posix.cpp has, on the standard library alone, and so without a shell.
#include "support/folder.hpp"

#include <random>

namespace upwell::test {

namespace fs = std::filesystem;

fs::path fixtures() { return "fixtures"; }

// The name is not ASCII, so that a path which passes through a Windows code page fails.
Folder::Folder() : root_(fs::temp_directory_path() / u8"upwell-test-\u6C34-") {
  root_ += std::to_string(std::random_device()());
  fs::create_directories(root_ / "files");
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the header declares it.
Outcome Folder::shell(const std::string& command) const {
  throw std::runtime_error("no shell here can run " + command);
}

}  // namespace upwell::test
