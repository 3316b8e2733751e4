#include "analyzer/model/apply/release_size.h"

#include <zlib.h>

#include <array>

#include "analyzer/yaml/json.h"

namespace risk {
namespace {

/// Helm gzips the record and then encodes it in base64.
constexpr std::size_t most_compressed_bytes = std::size_t{1024} * 1024 / 4 * 3;
/// Content that a chart copies into its manifest is in the record twice.
constexpr std::size_t doubtful_bytes = most_compressed_bytes / 2;

std::size_t written_bytes(const Side& side) {
  std::size_t bytes = 0;
  for (const Object& object : side.objects) bytes += object.origin.bytes;
  return bytes;
}

/// A lower bound for the record. Stops at the limit.
std::size_t compressed_bytes(const Side& side) {
  z_stream stream{};
  if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) throw std::bad_alloc();
  const auto feed = [&](std::string text, int flush) {
    std::array<Bytef, 16384> discarded{};
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = static_cast<uInt>(text.size());
    do {
      stream.next_out = discarded.data();
      stream.avail_out = discarded.size();
      deflate(&stream, flush);
    } while (stream.avail_out == 0);
  };
  for (const Object& object : side.objects) {
    if (stream.total_out > most_compressed_bytes) break;
    std::string text = to_json(object.declared, Layout::compact, Secrets::revealed);
    // The record holds aliases as they are written, not expanded.
    if (text.size() > 2 * object.origin.bytes) text.resize(object.origin.bytes);
    feed(std::move(text), Z_NO_FLUSH);
  }
  feed({}, Z_FINISH);
  deflateEnd(&stream);
  return stream.total_out;
}

ReleaseSize judge(const Side& side) {
  const std::size_t bytes = compressed_bytes(side);
  if (bytes > most_compressed_bytes) return ReleaseSize::too_large;
  return bytes > doubtful_bytes ? ReleaseSize::doubtful : ReleaseSize::fits;
}

}  // namespace

ReleaseSize release_size(const Sides& sides) {
  const std::size_t bytes = written_bytes(sides.new_side);
  const bool grows = bytes > written_bytes(sides.old_side) / 100 * 101;
  if (bytes < doubtful_bytes || !grows) return ReleaseSize::fits;
  const ReleaseSize size = judge(sides.new_side);
  // If the old release was as large, it is stored in another way or with less beside it.
  return size != ReleaseSize::fits && judge(sides.old_side) < size ? size : ReleaseSize::fits;
}

}  // namespace risk
