#pragma once

#include <chrono>
#include <string>

namespace upwell::cli {

/// Progress through frames, on standard error: a bar on a terminal, and otherwise a plain line now and then.
class Progress {
 public:
  explicit Progress(bool quiet);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  /// Leaves the cursor on a fresh line.
  ~Progress();

  /// The first frame has no pace to tell of yet, and gets the `opening` instead.
  void show(int frame, int last_frame, const std::string& opening);
  /// Prints a line that stays, quiet or not.
  void say(const std::string& line);
  /// Since this was made, such as "1 min 12 s".
  std::string elapsed() const;

 private:
  using Clock = std::chrono::steady_clock;

  int first_frame_ = 0;
  bool quiet_;
  bool terminal_;
  bool bar_showing_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_at_;
  int shown_frame_ = 0;
  /// Smoothed over the latest lines, since frames get dearer as liquid speeds up.
  double seconds_a_frame_ = 0;
};

}  // namespace upwell::cli
