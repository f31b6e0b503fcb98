#include "progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace upwell::cli {
namespace {

using Seconds = std::chrono::duration<double>;

std::string describe(double seconds) {
  const long whole = std::lround(seconds);
  if (seconds < 10) return fmt::format("{:.1f} s", seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

/// The bar and `text`, cut so that the line never wraps.
std::string with_bar(double share, const std::string& text) {
  winsize window{};
  const int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
  const int width = std::clamp(columns - 62, 8, 30);
  const std::string filled(static_cast<std::size_t>(share * width), '#');
  return fmt::format("[{:-<{}}] {}", filled, width, text).substr(0, columns - 1);
}

}  // namespace

Progress::Progress(bool quiet) : quiet_(quiet), terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (bar_showing_) std::cerr << '\n';
}

void Progress::show(int frame, int last_frame, const std::string& opening) {
  if (shown_at_ == Clock::time_point()) first_frame_ = frame;
  const double waited = Seconds(Clock::now() - shown_at_).count();
  if (quiet_ || (frame > first_frame_ && frame < last_frame && waited < (terminal_ ? 0.1 : 2))) return;
  std::string text = fmt::format("frame {}/{}, ", frame, last_frame);
  if (frame == first_frame_) {
    text += opening;
  } else {
    const double latest = waited / (frame - shown_frame_);
    seconds_a_frame_ =
        shown_frame_ == first_frame_ ? latest : std::lerp(seconds_a_frame_, latest, terminal_ ? 0.1 : 0.5);
    text += seconds_a_frame_ > 1 ? describe(seconds_a_frame_) + " a frame"
                                 : fmt::format("{:.1f} frames/s", 1 / seconds_a_frame_);
    text += fmt::format(", {} left", describe(seconds_a_frame_ * (last_frame - frame)));
  }
  shown_at_ = Clock::now();
  shown_frame_ = frame;
  bar_showing_ = terminal_;
  const double share = last_frame > first_frame_ ? 1.0 * (frame - first_frame_) / (last_frame - first_frame_) : 1;
  std::cerr << (terminal_ ? "\r" + with_bar(share, text) + "\x1b[K" : text + "\n");
}

void Progress::say(const std::string& line) {
  std::cerr << (bar_showing_ ? "\r\x1b[K" : "") << line << '\n';
  bar_showing_ = false;
}

std::string Progress::elapsed() const { return describe(Seconds(Clock::now() - start_).count()); }

}  // namespace upwell::cli
