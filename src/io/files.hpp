/// Whole files in, whole files out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <ostream>
#include <string>

namespace upwell::io {

namespace fs = std::filesystem;

std::string lower_case(std::string text);
/// With its dot.
inline std::string lower_extension(const fs::path& path) { return lower_case(path.extension().string()); }

std::error_code last_error();
/// These throw an `OutputError` and an `InputError`.
[[noreturn]] void fail_to_write(const fs::path& path, const std::error_code& error);
[[noreturn]] void fail_to_read(const fs::path& path, const std::string& reason);

/// Whether anything has this name, be it a broken link.
bool is_taken(const fs::path& path);

/// Runs `work`, and reports what the file system refuses as an `OutputError`.
void on_disk(const std::function<void()>& work);

/// Throws an `InputError` if there is no such file.
std::uintmax_t size_to_read(const fs::path& path);
/// Throws an `InputError` if the file cannot be read or is larger than `most_bytes`.
std::string read_file(const fs::path& path, std::uintmax_t most_bytes);

/// Where a file is written until it is whole.
fs::path unfinished(const fs::path& path);
void discard_unfinished(const fs::path& path);

/// Gives the file its name only once `write` has succeeded, and otherwise throws an `OutputError`.
void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write);
void write_file(const fs::path& path, std::string_view bytes);
/// The same in two steps.
void write_unfinished(const fs::path& path, const std::function<void(std::ostream&)>& write);
void finish_file(const fs::path& path);

/// Adds all of `lines` to a file's end, or none of it and throws an `OutputError`.
void append_lines(const fs::path& path, std::string_view lines);

}  // namespace upwell::io
