#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

namespace upwell::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;

  friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "status " << outcome.status << ", out: " << outcome.out << ", err: " << outcome.err;
  }
};

/// An empty temporary folder, removed with this object. Names are relative to it.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::filesystem::path operator/(const std::string& name) const { return root_ / "files" / name; }

  /// Returns the file's path.
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const;
  std::vector<std::string> lines(const std::string& name) const;
  /// The files under a folder, hidden ones too, sorted.
  std::vector<std::string> list(const std::string& name) const;

  /// Runs a shell command here, with the built `upwell` first on the path.
  Outcome shell(const std::string& command) const;

 private:
  std::filesystem::path root_;
};

/// The copy of tests/fixtures beside the program.
std::filesystem::path fixtures();

/// A scene file of a few hundred particles and three frames after the first. More tables may be appended.
inline const std::string small_scene = R"([domain]
size = [1, 1, 1]
resolution = 8

[time]
duration = 0.1
fps = 30

[[liquid]]
name = "water"
box = { min = [0, 0, 0], max = [0.5, 0.5, 1] }
)";

}  // namespace upwell::test
