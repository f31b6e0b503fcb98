#include "render/video.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <vector>

#include "io/files.hpp"
#include "upwell/error.hpp"

namespace upwell::render {
namespace {

struct Child {
  pid_t process = 0;
  /// Leads to its standard input. A socket, unlike a pipe, can report the reader's end without a signal.
  int input = -1;
};

/// Starts a program on the path in a folder, without a shell. Returns 0, or the cause of failure.
int start(std::vector<std::string> words, const std::filesystem::path& folder, Child& child) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return errno;
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  // It must hear Ctrl-C, which this thread may have blocked.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const int error = posix_spawnp(&child.process, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  child.input = ends[1];
  return error;
}

/// Returns false if the file cannot be read, or the child does not take all of it.
bool feed(const Child& child, const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::array<char, 1 << 16> piece{};
  while (const std::streamsize size = file.read(piece.data(), piece.size()).gcount()) {
    // Ctrl-Z cuts a send short.
    for (std::string_view left(piece.data(), static_cast<std::size_t>(size)); !left.empty();) {
      const ssize_t sent = send(child.input, left.data(), left.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) return false;
      if (sent > 0) left.remove_prefix(static_cast<std::size_t>(sent));
    }
  }
  return file.eof();
}

}  // namespace

std::string frame_name(int frame) { return fmt::format("{:04}.png", frame); }

// ffmpeg runs in the folder, so that it never sees the user's path, in which it would read "%", ":" and "-" as syntax.
// It is fed the frames: left to find them, it reads on past `last`, where others may still be drawing.
bool encode_video(const std::filesystem::path& folder, const std::string& name, int first, int last, double fps) {
  const std::filesystem::path part = io::unfinished(folder / name);
  std::vector<std::string> words{"ffmpeg", "-nostdin", "-loglevel", "error", "-y"};
  const auto add = [&words](const char* option, std::string value) {
    words.insert(words.end(), {option, std::move(value)});
  };
  add("-framerate", fmt::to_string(fps));
  add("-f", "png_pipe");
  add("-i", "pipe:0");
  // Players want even sides, and take video to be in BT.709.
  add("-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p");
  add("-colorspace", "bt709");
  add("-color_primaries", "bt709");
  add("-color_trc", "iec61966-2-1");
  add("-crf", "17");
  add("-movflags", "+faststart");
  add("-f", "mp4");
  words.push_back(part.filename());
  Child child;
  const int error = start(std::move(words), folder, child);
  bool fed = error == 0;
  for (int frame = first; fed && frame <= last; ++frame) fed = feed(child, folder / frame_name(frame));
  close(child.input);
  if (error == ENOENT) return false;
  int status = 0;
  if (error == 0 && waitpid(child.process, &status, 0) == child.process && status == 0 && fed) return true;
  io::discard_unfinished(folder / name);
  throw OutputError(fmt::format("cannot write {}: {}; the frames are kept", (folder / name).string(),
                                error != 0 ? std::generic_category().message(error) : "ffmpeg failed"));
}

}  // namespace upwell::render
