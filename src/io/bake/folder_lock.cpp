#include "io/bake/folder_lock.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#endif

namespace upwell::io {
namespace {

/// A lock is one byte far past the file's end, since Windows and SMB keep others from a byte that is locked.
constexpr std::int64_t first_lock_byte = std::int64_t{1} << 40;

[[noreturn]] void fail_to_lock(const std::filesystem::path& path) {
#ifdef _WIN32
  throw std::filesystem::filesystem_error("", path, {static_cast<int>(GetLastError()), std::system_category()});
#else
  throw std::filesystem::filesystem_error("", path, {errno, std::generic_category()});
#endif
}

std::shared_ptr<void> try_to_hold(const std::filesystem::path& folder, bool shared) {
#ifdef _WIN32
  // Holding the folder itself would keep files from being renamed in it.
  HANDLE file = CreateFileW((folder / ".upwell-lock").c_str(), shared ? GENERIC_READ : GENERIC_WRITE,
                            shared ? FILE_SHARE_READ | FILE_SHARE_DELETE : 0, nullptr, OPEN_ALWAYS,
                            FILE_ATTRIBUTE_HIDDEN | (shared ? 0 : FILE_FLAG_DELETE_ON_CLOSE), nullptr);
  if (file != INVALID_HANDLE_VALUE) return {file, CloseHandle};
  if (GetLastError() == ERROR_SHARING_VIOLATION) return nullptr;
  fail_to_lock(folder);
#else
  DIR* entries = opendir(folder.c_str());
  if (entries == nullptr) fail_to_lock(folder);
  std::shared_ptr<void> lock(entries, closedir);
  if (flock(dirfd(entries), (shared ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0 && errno == EWOULDBLOCK) return nullptr;
  return lock;
#endif
}

}  // namespace

std::shared_ptr<void> try_to_lock(const std::filesystem::path& folder) { return try_to_hold(folder, false); }
std::shared_ptr<void> try_to_share(const std::filesystem::path& folder) { return try_to_hold(folder, true); }

// On a file system without locks, one process can still do its work.
std::shared_ptr<void> wait_for_lock(const std::filesystem::path& file, std::uint32_t number) {
#ifdef _WIN32
  HANDLE handle = CreateFileW(file.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) fail_to_lock(file);
  OVERLAPPED byte{};
  byte.Offset = number;
  byte.OffsetHigh = first_lock_byte >> 32;
  LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &byte);
  return {handle, CloseHandle};
#else
  std::FILE* stream = std::fopen(file.c_str(), "ae");
  if (stream == nullptr) fail_to_lock(file);
  struct flock byte {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = first_lock_byte + number, .l_len = 1
  };
  while (fcntl(fileno(stream), F_OFD_SETLKW, &byte) != 0 && errno == EINTR) continue;
  return {stream, [](std::FILE* held) { std::fclose(held); }};
#endif
}

}  // namespace upwell::io
