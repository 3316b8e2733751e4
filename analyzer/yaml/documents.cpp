#include "analyzer/yaml/documents.h"

#include <algorithm>

#include "analyzer/base/error.h"
#include "analyzer/base/limits.h"
#include "analyzer/base/parallel.h"
#include "analyzer/base/text.h"
#include "analyzer/base/unicode.h"
#include "analyzer/yaml/json.h"
#include "analyzer/yaml/long_lists.h"
#include "analyzer/yaml/parser.h"
#include "analyzer/yaml/simple_reader.h"

namespace risk {
namespace {

/// yaml-cpp would take long to refuse a larger file of broken JSON.
constexpr std::size_t flow_style_bytes = 2 * limits::mebibyte;

/// The first line on which a template action stands where YAML cannot have one.
int template_line(const Chunk& chunk) {
  int number = chunk.first_line;
  for (const std::string_view line : split_lines(chunk.text)) {
    const bool is_action = trim(line).starts_with("{{") || contains_any(line, {": {{", "- {{"});
    if (is_action &&
        contains_any(line, {".Values", ".Release", ".Chart", "include ", "template "})) {
      return number;
    }
    ++number;
  }
  return 0;
}

/// What starts like JSON may still be YAML in flow style, unless it is too large for anyone to have
/// written so. If it is neither, the error about JSON is the one to give.
Document parse_json_like(const Chunk& chunk, FileContext& file) {
  try {
    return {.root = parse_json(chunk.text, file.name, chunk.first_line)};
  } catch (const Error& not_json) {
    const std::size_t first_key = chunk.text.find_first_not_of("{[ \t\n");
    if (first_key == std::string_view::npos || chunk.text[first_key] != '"')
      return parse_yaml(chunk, file);
    if (chunk.text.size() > flow_style_bytes) throw;
    try {
      return parse_yaml(chunk, file);
    } catch (const Error&) {
      throw Error(not_json);
    }
  }
}

Document parse_chunk(const Chunk& chunk, FileContext& file) {
  const std::string_view content = trim(chunk.text);
  if (content.starts_with('{') || content.starts_with('[')) return parse_json_like(chunk, file);
  std::optional<Document> simple = read_simple_yaml(chunk, file);
  return simple ? std::move(*simple) : parse_yaml(chunk, file);
}

Document read_chunk(const Chunk& chunk, FileContext& file) {
  refuse_long_lists(chunk, file.name);
  try {
    Document document = parse_chunk(chunk, file);
    document.line = document.root.line();
    document.template_path = chunk.template_path;
    document.bytes = chunk.text.size();
    return document;
  } catch (const Error&) {
    const int line = template_line(chunk);
    if (line == 0) throw;
    throw Error(file.name, line, std::string(unrendered_template));
  }
}

}  // namespace

std::vector<Document> read_documents(const Source& source) {
  std::string converted;
  const std::string_view text = decode_text(source, converted);
  const std::vector<Chunk> chunks = split_documents(text, source.name);
  FileContext file{source.name};
  std::vector<Document> documents(chunks.size());
  const auto read_one = [&](std::size_t i) { documents[i] = read_chunk(chunks[i], file); };
  try {
    parallel_for(chunks.size(), read_one);
  } catch (const Error&) {
    if (file.alias_bytes.exchange(0) <= limits::alias_bytes) throw;
    // The documents share that limit, so only reading in order finds the line that passes it.
    parallel_for(chunks.size(), read_one, 1);
  }
  std::erase_if(documents, [](const Document& document) { return !document.root.exists(); });
  return documents;
}

Node read_document(const Source& source) {
  const std::vector<Document> documents = read_documents(source);
  if (documents.size() > 1) {
    throw Error(source.name, documents[1].line,
                "a second document starts here; only one is allowed");
  }
  return documents.empty() ? Node() : documents.front().root;
}

}  // namespace risk
