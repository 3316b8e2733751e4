#include "analyzer/yaml/parser.h"

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>

#include "analyzer/base/base64.h"
#include "analyzer/base/limits.h"
#include "analyzer/base/text.h"
#include "analyzer/base/unicode.h"
#include "analyzer/yaml/scalar.h"
#include "analyzer/yaml/strictness.h"

namespace risk {
namespace {

class Events final : public YAML::EventHandler {
 public:
  Events(const Chunk& chunk, TreeBuilder& tree)
      : chunk_(chunk), tree_(tree), strict_(chunk, tree) {}

  int last_line() const { return last_line_; }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override { strict_.finish(); }
  void OnAnchor(const YAML::Mark& mark, const std::string& name) override {
    strict_.anchor(name, line(mark));
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    tree_.alias(anchor, line(mark));
  }

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    strict_.null(offset(mark), line(mark));
    tree_.plain("", line(mark), anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    strict_.scalar(offset(mark), line(mark));
    if (tag == "?") return tree_.plain(value, line(mark), anchor);
    if (tag.starts_with(standard_tag)) {
      return tagged(std::string_view(tag).substr(standard_tag.size()), value, line(mark), anchor);
    }
    // yaml-cpp writes the escapes \_ and \N as single bytes.
    tree_.string(is_valid_utf8(value) ? value : repair_utf8(value), line(mark), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    strict_.open(offset(mark), line(mark), false, style == YAML::EmitterStyle::Flow);
    tree_.open_list(line(mark), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    strict_.open(offset(mark), line(mark), true, style == YAML::EmitterStyle::Flow);
    tree_.open_map(line(mark), anchor);
  }
  void OnSequenceEnd() override { OnMapEnd(); }
  void OnMapEnd() override {
    strict_.close();
    tree_.close();
  }

 private:
  static constexpr std::string_view standard_tag = "tag:yaml.org,2002:";

  static std::size_t offset(const YAML::Mark& mark) {
    return static_cast<std::size_t>(std::max(mark.pos, 0));
  }
  int line(const YAML::Mark& mark) { return last_line_ = chunk_.first_line + mark.line; }

  void tagged(std::string_view type, const std::string& text, int at, YAML::anchor_t anchor) {
    if (type == "binary") {
      const auto bytes = decode_base64(replace_all(text, " ", ""));
      if (!bytes) tree_.fail(at, "the !!binary value is not base64");
      return tree_.string(*bytes, at, anchor);
    }
    if (!is_one_of(type, {"int", "float", "bool", "null"})) return tree_.string(text, at, anchor);
    const Node value = plain_scalar(text, tree_.value_line(at)).value_or(Node());
    const bool fits = type == "int"     ? value.is_integer()
                      : type == "float" ? value.is_number()
                      : type == "bool"  ? value.is_boolean()
                                        : value.is_null();
    if (!fits) tree_.fail(at, say("the value is no !!{}", type));
    tree_.scalar(value, at, anchor);
  }

  const Chunk& chunk_;
  TreeBuilder& tree_;
  Strictness strict_;
  int last_line_ = chunk_.first_line;
};

/// yaml-cpp queues every token of a flow collection before its own depth guard sees one.
void refuse_runaway_brackets(const Chunk& chunk, const TreeBuilder& tree) {
  constexpr int most_open = 10'000;  // Brackets in text count too, so this is generous.
  int open = 0;
  int line = chunk.first_line;
  for (const char c : chunk.text) {
    if (c == '\n') ++line;
    if ((c == ']' || c == '}') && open > 0) --open;
    if ((c == '[' || c == '{') && ++open > most_open) tree.fail(line, limits::too_deep());
  }
}

std::string cause_of(const std::string& message) {
  using namespace YAML::ErrorMsg;  // NOLINT(google-build-using-namespace)
  if (message == MAP_VALUE)
    return "a `:` is out of place; check the indentation, or quote the value";
  if (message == END_OF_MAP || message == END_OF_SEQ || message == BLOCK_ENTRY) {
    return "this does not continue the lines above; check the indentation and the quotes";
  }
  if (message == END_OF_SEQ_FLOW) return "a `[` is not closed, or a comma is missing";
  if (message == END_OF_MAP_FLOW) return "a `{` is not closed, or a comma is missing";
  if (message == UNKNOWN_TOKEN) return "a value that starts with this character needs quotes";
  if (message.starts_with(UNKNOWN_ANCHOR))
    return "unknown alias; quote a value that starts with `*`";
  return message.substr(0, message.find(": "));  // What follows quotes the input.
}

bool has_more(const YAML::Parser& parser) {
  try {
    return static_cast<bool>(parser);
  } catch (const YAML::Exception&) {
    return true;
  }
}

}  // namespace

Document parse_yaml(const Chunk& chunk, FileContext& file) {
  TreeBuilder tree(file);
  refuse_runaway_brackets(chunk, tree);
  // Without the end marker, a quote that is never closed would swallow the rest in silence.
  const std::string_view marker = chunk.text.ends_with('\n') ? "...\n" : "\n...\n";
  std::istringstream stream(std::string(chunk.text).append(marker));
  YAML::Parser parser(stream);
  Events events(chunk, tree);
  try {
    parser.HandleNextDocument(events);  // Once only: a stray comma gives documents without end.
  } catch (const YAML::DeepRecursion&) {
    tree.fail(events.last_line(), limits::too_deep());
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::DOC_IN_SCALAR) {
      tree.fail(events.last_line(), "broken YAML: a quote at or after this line is not closed");
    }
    const bool at_end =
        error.mark.is_null() || static_cast<std::size_t>(error.mark.pos) >= chunk.text.size();
    tree.fail(at_end ? events.last_line() : chunk.first_line + error.mark.line,
              "broken YAML: " + cause_of(error.msg));
  }
  Document document = tree.finish();
  document.has_ignored_rest = has_more(parser);
  if (document.has_ignored_rest && !document.root.exists()) {
    tree.fail(events.last_line(), "broken YAML: a document cannot start with this character");
  }
  return document;
}

}  // namespace risk
