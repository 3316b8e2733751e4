#include "analyzer/source/archive.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <charconv>

#include "analyzer/base/error.h"
#include "analyzer/base/text.h"

namespace risk {
namespace {

constexpr std::size_t most_megabytes = 100;
constexpr std::size_t block_size = 512;

std::string gunzip(const Source& archive) {
  z_stream stream{};
  constexpr int gzip_header = 16;
  int status = inflateInit2(&stream, MAX_WBITS + gzip_header);
  stream.next_in = reinterpret_cast<const Bytef*>(archive.bytes.data());
  stream.avail_in = static_cast<uInt>(archive.bytes.size());
  std::string bytes;
  std::array<char, 65536> buffer;
  while (status == Z_OK && bytes.size() <= most_megabytes << 20U) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(buffer.data(), buffer.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  if (status == Z_STREAM_END) return bytes;
  throw Error(archive.name, 0,
              status == Z_OK ? say("unpacks to more than the limit of {} MB", most_megabytes)
                             : "is not a chart archive, or is damaged");
}

std::string_view until_nul(std::string_view field) { return field.substr(0, field.find('\0')); }

struct Header {
  std::string name;
  std::size_t size = 0;
  char type = 0;
};

Header read_header(std::string_view block) {
  Header header{.name = std::string(until_nul(block.substr(0, 100))), .type = block[156]};
  const std::string_view size = trim(block.substr(124, 12));
  std::from_chars(size.data(), size.data() + size.size(), header.size, 8);
  const std::string_view prefix = until_nul(block.substr(345, 155));
  if (until_nul(block.substr(257, 6)) == "ustar" && !prefix.empty()) {
    header.name = say("{}/{}", prefix, header.name);
  }
  return header;
}

std::string_view path_in_extended_header(std::string_view records) {
  constexpr std::string_view key = " path=";
  const std::size_t start = records.find(key);
  if (start == std::string_view::npos) return {};
  records.remove_prefix(start + key.size());
  return records.substr(0, records.find('\n'));
}

}  // namespace

std::vector<Source> unpack_archive(const Source& archive) {
  const std::string bytes = gunzip(archive);
  const std::string_view tar = bytes;
  std::vector<Source> files;
  std::string_view long_name;
  for (std::size_t at = 0; at + block_size <= tar.size() && tar[at] != '\0';) {
    const Header header = read_header(tar.substr(at, block_size));
    const std::string_view content = tar.substr(at + block_size, header.size);
    if (header.type == '0' || header.type == '\0') {
      files.push_back(
          {long_name.empty() ? header.name : std::string(long_name), std::string(content)});
    }
    long_name = header.type == 'L'   ? until_nul(content)
                : header.type == 'x' ? path_in_extended_header(content)
                                     : std::string_view();
    at += block_size + (content.size() + block_size - 1) / block_size * block_size;
  }
  return files;
}

}  // namespace risk
