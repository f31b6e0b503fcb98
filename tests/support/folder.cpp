#include "support/folder.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "base/utf8_path.hpp"

namespace upwell::test {

namespace fs = std::filesystem;

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

fs::path Folder::write(const std::string& name, const std::string& bytes) const {
  fs::path path = root_ / "files" / utf8_path(name);
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string Folder::read(const std::string& name) const {
  std::string bytes(fs::file_size(*this / name), '\0');
  std::ifstream(*this / name, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

std::vector<std::string> Folder::lines(const std::string& name) const {
  std::istringstream text(read(name));
  std::vector<std::string> all;
  for (std::string line; std::getline(text, line);) all.push_back(line);
  return all;
}

std::vector<std::string> Folder::list(const std::string& name) const {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(*this / name)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(*this / name).generic_string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace upwell::test
