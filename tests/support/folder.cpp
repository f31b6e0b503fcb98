#include "support/folder.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace upwell::test {

namespace fs = std::filesystem;

fs::path fixtures() { return fs::read_symlink("/proc/self/exe").parent_path() / "fixtures"; }

Folder::Folder() {
  std::string pattern = fs::temp_directory_path() / "upwell-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
  fs::create_directory(root_ / "files");
  fs::create_directory_symlink(fs::read_symlink("/proc/self/exe").parent_path(), root_ / "bin");
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

fs::path Folder::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((*this / name).parent_path());
  std::ofstream(*this / name, std::ios::binary) << bytes;
  return *this / name;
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
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(*this / name));
  }
  std::ranges::sort(names);
  return names;
}

Outcome Folder::shell(const std::string& command) const {
  write("../command", "cd \"$(dirname \"$0\")/files\"\nexec >../out 2>../err\nPATH=$PWD/../bin:$PATH\n" + command);
  const int status = std::system(("sh '" + (root_ / "command").string() + "'").c_str());
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

}  // namespace upwell::test
