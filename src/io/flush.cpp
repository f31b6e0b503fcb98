#include "io/flush.hpp"

#include <fcntl.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace upwell::io {

void flush_to_disk(const fs::path& path) {
#ifdef _WIN32
  if (fs::is_directory(path)) return;  // NTFS journals names by itself.
  const int file = _wopen(path.c_str(), _O_WRONLY);
  const bool flushed = file >= 0 && _commit(file) == 0;
#else
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  // Some network file systems have nothing to flush for a folder.
  const bool flushed = file >= 0 && (fsync(file) == 0 || errno == EINVAL);
#endif
  const std::error_code cause = last_error();
  if (file >= 0) close(file);
  if (!flushed) fail_to_write(path, cause);
}

void finish_file_durably(const fs::path& path) {
  flush_to_disk(unfinished(path));
  finish_file(path);
  flush_to_disk(fs::absolute(path).parent_path());
}

void write_file_durably(const fs::path& path, std::string_view bytes) {
  write_unfinished(path, [bytes](std::ostream& out) { out << bytes; });
  finish_file_durably(path);
}

}  // namespace upwell::io
