// The parts of `Folder` that need POSIX.
#include <sys/wait.h>

#include <cstdlib>

#include "support/folder.hpp"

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

Outcome Folder::shell(const std::string& command) const {
  write("../command", "cd \"$(dirname \"$0\")/files\"\nexec >../out 2>../err\nPATH=$PWD/../bin:$PATH\n" + command);
  const int status = std::system(("sh '" + (root_ / "command").string() + "'").c_str());
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

}  // namespace upwell::test
