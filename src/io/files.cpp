#include "io/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "base/utf8_path.hpp"
#include "upwell/error.hpp"

namespace upwell::io {

std::error_code last_error() { return {errno, std::generic_category()}; }

void fail_to_write(const fs::path& path, const std::error_code& error) {
  throw OutputError(fmt::format("cannot write {}: {}", path.string(), error.message()));
}

void fail_to_read(const fs::path& path, const std::string& reason) {
  throw InputError(fmt::format("cannot read {}: {}", path.string(), reason));
}

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

std::uintmax_t size_to_read(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail_to_read(path, error == std::errc::not_supported ? "it is not a regular file" : error.message());
  return size;
}

std::string read_file(const fs::path& path, std::uintmax_t most_bytes) {
  const std::uintmax_t size = size_to_read(path);
  if (size > most_bytes)
    throw InputError(fmt::format("{} has {} bytes, but the limit is {}", path.string(), size, most_bytes));
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), std::ssize(bytes))) fail_to_read(path, last_error().message());
  return bytes;
}

fs::path unfinished(const fs::path& path) {
  return path.parent_path() / utf8_path("." + utf8_text(path.filename()) + ".part");
}

void discard_unfinished(const fs::path& path) {
  std::error_code ignored;
  fs::remove(unfinished(path), ignored);
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

void on_disk(const std::function<void()>& work) {
  try {
    work();
  } catch (const fs::filesystem_error& error) {
    throw OutputError(fmt::format("cannot write {}: {}", error.path1().string(), error.code().message()));
  }
}

void write_unfinished(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  try {
    std::ofstream file(unfinished(path), std::ios::binary);
    if (file) write(file);
    if (file) file.close();
    if (!file) fail_to_write(path, last_error());
  } catch (...) {
    discard_unfinished(path);
    throw;
  }
}

void finish_file(const fs::path& path) {
  std::error_code error;
  fs::rename(unfinished(path), path, error);
  if (!error) return;
  discard_unfinished(path);
  fail_to_write(path, error);
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  write_unfinished(path, write);
  finish_file(path);
}

void write_file(const fs::path& path, std::string_view bytes) {
  write_file(path, [bytes](std::ostream& out) { out << bytes; });
}

void append_lines(const fs::path& path, std::string_view lines) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail_to_write(path, error);
  std::ofstream file(path, std::ios::binary | std::ios::app);
  file << lines;
  file.close();
  if (file) return;
  const std::error_code cause = last_error();
  fs::resize_file(path, size, error);
  fail_to_write(path, cause);
}

}  // namespace upwell::io
