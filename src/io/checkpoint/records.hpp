/// A checkpoint's frame: a header, and then records that are each compressed and checksummed (docs/checkpoints.md).
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <span>
#include <vector>

namespace upwell::io {

/// Raise it with any change that an earlier Upwell would misread or ignore, and add a fixture to tests/fixtures.
inline constexpr std::uint32_t checkpoint_version = 1;
/// FlatBuffers' offsets end at 2 GB. A checkpoint may have any number of records.
inline constexpr std::size_t most_record_bytes = 2'000'000'000;

using Bytes = std::vector<std::byte>;
using ByteSink = std::function<void(std::span<const std::byte>)>;

struct ByteSource {
  std::uintmax_t size = 0;
  /// Fills the span with the next bytes. It is never asked for more than there are.
  std::function<void(std::span<std::byte>)> read;
};

/// The bytes must outlive it.
ByteSource source_of(std::span<const std::byte> bytes);

Bytes compress(std::span<const std::byte> record);

class RecordWriter {
 public:
  RecordWriter(ByteSink sink, int threads);

  /// `make` returns a record from `compress`, and runs on another thread. Records are written in the order of the
  /// calls.
  void add(std::function<Bytes()> make);
  void finish();

 private:
  void write_oldest();

  ByteSink sink_;
  std::size_t most_pending_;
  std::uint64_t checksum_;
  std::deque<std::future<Bytes>> pending_;
};

/// All of it throws `Damage`, but for a newer version, which is a plain `InputError`. Neither names the file.
class RecordReader {
 public:
  explicit RecordReader(ByteSource source);

  bool at_end() const { return pending_.empty() && source_.size == 0; }
  /// Checked and decompressed.
  Bytes next();

 private:
  Bytes take(std::size_t count);
  template <class T>
  T take();

  /// Its size is what is left.
  ByteSource source_;
  std::uint64_t checksum_ = 0;
  std::deque<std::future<Bytes>> pending_;
};

}  // namespace upwell::io
