#include "analyzer/yaml/json.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "analyzer/base/text.h"
#include "analyzer/yaml/tree_builder.h"

namespace risk {
namespace {

using Json = nlohmann::json;

/// Feeds the parser and counts the lines that it has passed.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  int* line;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    if (*at++ == '\n') ++*line;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
};

struct JsonEvents final : Json::json_sax_t {
  TreeBuilder& tree;
  int line;

  JsonEvents(TreeBuilder& builder, int first_line) : tree(builder), line(first_line) {}

  int here() const { return tree.value_line(line); }
  bool add(Node value) {
    tree.scalar(std::move(value), line);
    return true;
  }

  bool null() override { return add(Node::null(here())); }
  bool boolean(bool value) override { return add(Node::boolean(value, here())); }
  bool number_integer(std::int64_t value) override { return add(Node::integer(value, here())); }
  bool number_unsigned(std::uint64_t value) override {
    if (value > std::numeric_limits<std::int64_t>::max()) {
      return add(Node::real(static_cast<double>(value), here()));
    }
    return number_integer(static_cast<std::int64_t>(value));
  }
  bool number_float(double value, const std::string& /*text*/) override {
    return add(Node::real(value, here()));
  }
  bool string(std::string& value) override {
    tree.string(value, line);
    return true;
  }
  bool key(std::string& value) override { return string(value); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override {
    tree.open_map(line);
    return true;
  }
  bool start_array(std::size_t /*size*/) override {
    tree.open_list(line);
    return true;
  }
  bool end_object() override {
    tree.close();
    return true;
  }
  bool end_array() override { return end_object(); }

  // The library's message quotes the input, which may be a secret.
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const bool cut_off = contains(error.what(), "unexpected end of input");
    tree.fail(line, cut_off ? "the JSON is cut off" : "this is not valid JSON");
  }
};

struct Writer {
  Layout layout;
  Secrets secrets;
  std::string out;

  void new_line(std::size_t depth) {
    if (layout == Layout::indented) out.append("\n").append(2 * depth, ' ');
  }

  void write_children(const Node& node, std::size_t depth) {
    for (std::size_t i = 0; i < node.size(); ++i) {
      if (i > 0) out += ',';
      new_line(depth + 1);
      if (node.is_map()) {
        out += json_string(node.entries()[i].key);
        out += layout == Layout::indented ? ": " : ":";
      }
      write(node.is_map() ? node.entries()[i].value : node.item(i), depth + 1);
    }
    if (node.size() > 0) new_line(depth);
  }

  void write(const Node& node, std::size_t depth) {
    if (node.is_map() || node.is_list()) {
      out += node.is_map() ? '{' : '[';
      write_children(node, depth);
      out += node.is_map() ? '}' : ']';
    } else if (node.is_secret() && secrets == Secrets::masked) {
      out += json_string(secret_mask);
    } else if (node.is_string()) {
      out += json_string(node.reveal());
    } else {
      out += node.exists() ? node.reveal() : "null";
    }
  }
};

}  // namespace

Node parse_json(std::string_view text, const std::string& file, int first_line) {
  FileContext context{file};
  TreeBuilder tree(context);
  JsonEvents events(tree, first_line);
  Json::sax_parse(CountingIterator{text.begin(), &events.line},
                  CountingIterator{text.end(), &events.line}, &events);
  return tree.finish().root;
}

std::string json_string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::all_of(text.begin(), text.end(), is_plain)) return '"' + std::string(text) + '"';
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string to_json(const Node& node, Layout layout, Secrets secrets) {
  Writer writer{layout, secrets};
  writer.write(node, 0);
  return std::move(writer.out);
}

}  // namespace risk
