#include "io/checkpoint/records.hpp"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>

#include <cstring>

#include "base/archive.hpp"

namespace upwell::io {
namespace {

/// It is the same in every version, so that any Upwell can tell a newer checkpoint from a damaged one.
struct FileHeader {
  std::array<char, 12> signature{'U', 'P', 'W', 'E', 'L', 'L', ' ', 'S', 'A', 'V', 'E', '\n'};
  std::uint32_t version = checkpoint_version;
  std::uint64_t checksum = 0;

  std::uint64_t right_checksum() const { return XXH3_64bits(this, offsetof(FileHeader, checksum)); }
};

struct RecordHeader {
  std::uint64_t size = 0;
  /// Seeded with the one before it, so that records cannot be lost, swapped or taken from another checkpoint.
  std::uint64_t checksum = 0;
};

static_assert(std::endian::native == std::endian::little && sizeof(FileHeader) == 24);

/// Most of a checkpoint is the noise in floats, on which higher levels gain about 1% for twice the time.
constexpr int zstd_level = 1;
constexpr int most_threads = 8;
constexpr std::size_t records_ahead = 4;

std::uint64_t checksum_of(const Bytes& bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

Bytes decompress(const Bytes& packed) {
  const std::uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  Bytes record(size <= most_record_bytes ? size : 0);
  if (ZSTD_decompress(record.data(), record.size(), packed.data(), packed.size()) != size || size != record.size())
    throw Damage("a record cannot be decompressed");
  return record;
}

}  // namespace

ByteSource source_of(std::span<const std::byte> bytes) {
  return {bytes.size(), [bytes](std::span<std::byte> to) mutable {
            std::ranges::copy(bytes.first(to.size()), to.begin());
            bytes = bytes.subspan(to.size());
          }};
}

Bytes compress(std::span<const std::byte> record) {
  Bytes packed(ZSTD_compressBound(record.size()));
  const std::size_t size = ZSTD_compress(packed.data(), packed.size(), record.data(), record.size(), zstd_level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

RecordWriter::RecordWriter(ByteSink sink, int threads)
    : sink_(std::move(sink)), most_pending_(std::min(threads, most_threads)) {
  FileHeader header;
  checksum_ = header.checksum = header.right_checksum();
  sink_(std::as_bytes(std::span(&header, 1)));
}

void RecordWriter::add(std::function<Bytes()> make) {
  pending_.push_back(std::async(std::launch::async, std::move(make)));
  if (pending_.size() > most_pending_) write_oldest();
}

void RecordWriter::finish() {
  while (!pending_.empty()) write_oldest();
}

void RecordWriter::write_oldest() {
  const Bytes packed = pending_.front().get();
  pending_.pop_front();
  checksum_ = checksum_of(packed, checksum_);
  const RecordHeader header{packed.size(), checksum_};
  sink_(std::as_bytes(std::span(&header, 1)));
  sink_(packed);
}

Bytes RecordReader::take(std::size_t count) {
  if (count > source_.size) throw Damage("it is cut short");
  Bytes bytes(count);
  source_.read(bytes);
  source_.size -= count;
  return bytes;
}

template <class T>
T RecordReader::take() {
  T value;
  std::memcpy(static_cast<void*>(&value), take(sizeof value).data(), sizeof value);
  return value;
}

RecordReader::RecordReader(ByteSource source) : source_(std::move(source)) {
  const auto header = take<FileHeader>();
  if (header.signature != FileHeader().signature) throw Damage("it does not start as a checkpoint does");
  if (header.checksum != header.right_checksum() || header.version == 0) throw Damage("its header's checksum is wrong");
  if (header.version > checkpoint_version) {
    throw InputError(fmt::format("it has format version {}, but this Upwell reads up to version {}; use a newer Upwell",
                                 header.version, checkpoint_version));
  }
  checksum_ = header.checksum;
}

Bytes RecordReader::next() {
  while (pending_.empty() || (pending_.size() < records_ahead && source_.size > 0)) {
    const auto header = take<RecordHeader>();
    if (header.size > ZSTD_compressBound(most_record_bytes)) throw Damage("a record's size is wrong");
    Bytes packed = take(header.size);
    checksum_ = checksum_of(packed, checksum_);
    if (header.checksum != checksum_) throw Damage("a record's checksum is wrong");
    pending_.push_back(std::async(std::launch::async, decompress, std::move(packed)));
  }
  Bytes record = pending_.front().get();
  pending_.pop_front();
  return record;
}

}  // namespace upwell::io
