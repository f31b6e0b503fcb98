/// What each command does. Results go to standard output; progress and messages to standard error.
#pragma once

#include <optional>
#include <string>

#include "upwell/io.hpp"

namespace upwell::cli {

enum ExitStatus { done = 0, failed = 1, bad_input = 2, interrupted = 130 };

struct SceneArguments {
  /// A file or an example; empty for the default example.
  std::string name;
  Overrides overrides;
};

struct NamedScene {
  std::string name;
  SceneFile file;
};

bool is_example(const std::string& name);
bool is_scene_file(const SceneArguments& arguments);
/// The example's, or the file's without its ending.
std::string scene_name(const SceneArguments& arguments);
NamedScene open_scene(const SceneArguments& arguments);

struct RunArguments {
  std::optional<std::string> out;
  bool overwrite = false;
  bool resume = false;
  bool audit = false;
  bool quiet = false;
  WorldOptions world;
};

/// "[x, y, z]", to four digits.
std::string describe(const Vec3& v);
/// "1 frame", "2 frames".
std::string frame_count(int frames);

ExitStatus run_scene(SceneArguments scene, RunArguments arguments);
void check_scene(const SceneArguments& scene);
/// Lists them all if `name` is empty.
void print_examples(const std::string& name);
void print_devices();

}  // namespace upwell::cli
