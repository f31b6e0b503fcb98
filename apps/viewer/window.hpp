#pragma once

#include <functional>

#include "render/workshop.hpp"
#include "upwell/render.hpp"

namespace upwell::viewer {

using glm::dvec2;
using glm::ivec2;

/// What the user did, unless a panel took it. Events are kept in order, so that none is lost in a slow frame.
struct Input {
  enum class Kind { key, press, release, move, scroll };

  Kind kind = Kind::key;
  /// GLFW's number of the key or the button. A letter is the one that the keyboard's layout gives.
  int code = 0;
  bool shift = false;
  /// The pointer's, in the picture's pixels.
  dvec2 position{0};
  /// Of the wheel, away from the user.
  double turns = 0;
};

/// A window that shows a picture from a buffer, with Dear ImGui on top. There is one at a time.
class Window {
 public:
  /// Opens the device too. Throws an `InputError` if there is no display, or no device that can draw on it.
  Window(const ivec2& size, const WorldOptions& options);
  ~Window();

  const std::shared_ptr<vulkan::Gpu>& gpu() const;
  bool is_closed() const;
  void set_title(const std::string& title);

  /// Waits for input, but no longer than this, and then fits the picture to the window.
  std::vector<Input> take_input(double seconds);
  /// Ends that wait, from any thread.
  static void wake();
  /// In pixels. It is 0 while the window is minimised.
  ivec2 size() const;
  /// The order of a pixel's bytes.
  bool is_blue_first() const;

  /// `draw` makes Dear ImGui's calls. Without `pixels` the background is plain. If there is a `copy`, it gets what is
  /// shown, or stays as it is if the window has just changed and nothing could be shown.
  void present(const vulkan::Buffer* pixels, const std::function<void()>& draw, Picture* copy = nullptr);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace upwell::viewer
