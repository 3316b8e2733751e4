// libFuzzer targets for all that we parse ourselves. FUZZ_TARGET in the environment picks one.
#include <zlib.h>

#include <array>

#include "analyzer/base/unicode.h"
#include "analyzer/config/read_config.h"
#include "analyzer/diff/embedded.h"
#include "analyzer/kube/fields/arguments.h"
#include "analyzer/pipeline/parts/parts.h"
#include "analyzer/pipeline/pipeline.h"
#include "analyzer/redact/redactor.h"
#include "analyzer/report/saved.h"
#include "analyzer/source/helm/archive.h"
#include "analyzer/system/files.h"
#include "analyzer/yaml/scalar.h"
#include "cli/forge/acceptances.h"
#include "renderers/formats.h"
#include "rules/catalog.h"
#include "tests/fuzz/applications.h"
#include "tests/fuzz/credentials.h"
#include "tests/fuzz/expressions.h"
#include "tests/fuzz/gitops.h"
#include "tests/fuzz/notes.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/snapshots.h"
#include "tests/support/readers_agree.h"

namespace risk::fuzz {
namespace {

void render_all(const report::Report& report) {
  for (const renderers::Format& format : renderers::formats()) format.render(report, {.width = 60});
}

void splitter(const std::string& input) {
  const std::string name = "input";
  const std::string text = decode_text({name, input});
  for (const Chunk& chunk : split_documents(text, name))
    require(compare_readers(chunk) != Agreement::different);
  read_manifest(std::vector<Source>{{name, input}});
}

void scalars(const std::string& input) {
  const std::optional<Node> value = plain_scalar(input, 1);
  if (value && is_valid_utf8(input)) require(parse_json(to_json(*value), "input") == *value);
}

void flags(const std::string& input) {
  std::vector<Node> words;
  for (const std::string_view word : split(input, '\0')) words.push_back(Node::string(word));
  const Node container = Node::map({{"args", Node::list(words)}});
  container_arguments(container);
  require(parse_arguments(container["args"]).size() <= words.size());
  Redactor().mask(container, {});
}

void embedded(const std::string& input) {
  for (const char* name : {"a.yaml", "a.toml", "a.properties", "a.ini"})
    parse_embedded(name, input);
  const Node masked = Redactor().mask(Node::string(input), {});
  require(split(masked.text(), '\n').size() == split(input, '\n').size());
}

void config(const std::string& input) { read_config({"input", input}, {"data/a"}); }

void reports(const std::string& input) { render_all(report::read_saved({"input", input})); }

void archives(const std::string& input) {
  // One stored gzip member, so that the fuzzer's bytes reach the tar reader.
  const auto little_endian = [](std::size_t number, std::size_t size) {
    std::string bytes;
    for (; bytes.size() < size; number >>= 8U) bytes += static_cast<char>(number);
    return bytes;
  };
  const std::string header("\x1f\x8b\x08\0\0\0\0\0\0\0\x01", 11);
  const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(input.data()), input.size());
  Unpacker().unpack({"input", header + little_endian(input.size(), 2) +
                                  little_endian(~input.size(), 2) + input +
                                  little_endian(checksum, 4) + little_endian(input.size(), 4)});
}

/// The old and the new manifest, and perhaps a snapshot, with a NUL between them.
void judge(std::string_view input, const Config& config) {
  std::vector<std::vector<Source>> parts;
  for (const std::string_view part : split(input, '\0'))
    parts.push_back({{"input", std::string(part)}});
  parts.resize(3);
  const auto side = [&](std::size_t index) {
    return manifests_part("input", [&parts, index] { return parts[index]; });
  };
  const Proposal proposal{
      .old_parts = {side(0)}, .new_parts = {side(1)}, .live = read_snapshot(parts[2])};
  render_all({.releases = {Pipeline{rules::all(), config}.judge(proposal)}});
}

void upgrades(const std::string& input) { judge(input, Config()); }

/// A config, a NUL, and an upgrade for its rows to act on.
void knowledge(const std::string& input) {
  const std::size_t end = std::min(input.find('\0'), input.size());
  judge(input.substr(std::min(end + 1, input.size())),
        read_config({"input", input.substr(0, end)}, {"data/a"}));
}

void expressions(const std::string& input) { require(is_sound(input)); }

/// A comment on a pull request.
void comments(const std::string& input) {
  for (const report::Acceptance& accepted : forge::acceptances_of({.body = input})) {
    require(trim(input).starts_with(renderers::accept_command));
    require(contains(split_lines(trim(input))[0], accepted.id));
  }
  require(forge::acceptances_of({.body = input, .is_own = true}).empty());
}

struct FuzzTarget {
  std::string_view name;
  void (*run)(const std::string&);
};

constexpr std::array<FuzzTarget, 16> targets{{{"splitter", splitter},
                                              {"scalars", scalars},
                                              {"flags", flags},
                                              {"embedded", embedded},
                                              {"config", config},
                                              {"reports", reports},
                                              {"archives", archives},
                                              {"expressions", expressions},
                                              {"upgrades", upgrades},
                                              {"knowledge", knowledge},
                                              {"notes", notes},
                                              {"gitops", gitops},
                                              {"applications", applications},
                                              {"comments", comments},
                                              {"snapshots", snapshots},
                                              {"credentials", credentials}}};

}  // namespace
}  // namespace risk::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto* const target =
      std::find_if(risk::fuzz::targets.begin(), risk::fuzz::targets.end(),
                   [](const auto& one) { return one.name == risk::environment("FUZZ_TARGET"); });
  risk::fuzz::require(target != risk::fuzz::targets.end());
  try {
    target->run({data, size});
  } catch (const risk::Error&) {
    return 0;  // Refusing bad input is right.
  }
  return 0;
}
