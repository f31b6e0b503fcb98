#pragma once

#include "io/files.hpp"

namespace upwell::io {

/// Returns once a file's content, or the names in a folder, would outlast a loss of power. Throws an `OutputError`.
void flush_to_disk(const fs::path& path);

/// As `finish_file`, such that a loss of power leaves either the earlier file or all of this one.
void finish_file_durably(const fs::path& path);
void write_file_durably(const fs::path& path, std::string_view bytes);

}  // namespace upwell::io
