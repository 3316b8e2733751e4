#include <zlib.h>
#include <array>

#include "analyzer/check/rule.h"
#include "analyzer/yaml/json.h"

namespace risk::rules::apply::release_too_large {
namespace {

/// Helm gzips the record and then encodes it in base64.
constexpr std::size_t most_compressed_bytes = 1024 * 1024 / 4 * 3;

std::size_t written_bytes(const Side& side) {
  std::size_t bytes = 0;
  for (const Object& object : side.objects) bytes += object.origin.bytes;
  return bytes;
}

/// A lower bound for the record, which also holds the chart and the values. Stops at the limit.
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

Findings check(const Upgrade& upgrade) {
  const Side& before = upgrade.sides().old_side;
  const Side& after = upgrade.sides().new_side;
  const std::size_t bytes = written_bytes(after);
  // Content that a chart copies into its manifest is in the record twice.
  constexpr std::size_t risky_bytes = most_compressed_bytes / 2;
  const bool grows = bytes > written_bytes(before) / 100 * 101;
  if (!upgrade.setting().target.stores_release || bytes < risky_bytes || !grows) return {};
  const std::size_t size = compressed_bytes(after);
  const bool certain = size > most_compressed_bytes;
  // If the old release was as large, it is stored in another way or with less beside it.
  if (size < risky_bytes ||
      compressed_bytes(before) > (certain ? most_compressed_bytes : risky_bytes)) {
    return {};
  }
  const Object* largest = &after.objects.front();
  for (const Object& object : after.objects) {
    if (object.origin.bytes > largest->origin.bytes) largest = &object;
  }
  return {{.subject = largest->id,
           .severity = certain ? Severity::error : Severity::warning,
           .message = say("The manifest alone {} the release record's 1 MiB; its largest object is "
                          "{}, at {} KiB",
                          certain ? "exceeds" : "takes over half of", largest->id,
                          largest->origin.bytes / 1024),
           .impact = certain
                         ? "Helm cannot store the release, and refuses the upgrade"
                         : "With the chart's files and values, Helm may be unable to store it"}};
}

}  // namespace

extern const Rule rule{
    .id = "apply/release-too-large",
    .severity = Severity::error,
    .summary =
        "The release record would exceed the 1 MiB that the Secret which stores it can hold.",
    .fix = "Move large content out of the chart, split the release, or use Helm's SQL storage.",
    .check = check};
}  // namespace risk::rules::apply::release_too_large
