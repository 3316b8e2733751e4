#include "analyzer/yaml/simple_reader.h"

#include "analyzer/base/error.h"
#include "analyzer/base/text.h"
#include "analyzer/yaml/cursor.h"

namespace risk {
namespace {

constexpr std::size_t longest_key = 512;

bool is_quote(char c) { return c == '"' || c == '\''; }

/// An unquoted scalar between brackets. It may hold spaces, and the colon of a URL.
std::string_view plain_in_flow(std::string_view text) {
  constexpr std::string_view ends = ",:[]{}?#\t";
  std::size_t end = text.find_first_of(ends);
  while (end != std::string_view::npos && text.substr(end).starts_with("://"))
    end = text.find_first_of(ends, end + 1);
  return text.substr(0, text.substr(0, end).find_last_not_of(' ') + 1);
}

/// Each function starts at content, and ends at the next content after what it reads.
class SimpleReader {
 public:
  SimpleReader(const Chunk& chunk, FileContext& file)
      : at_(chunk.text, chunk.first_line), tree_(file) {}

  Document run() {
    if (at_.at_line_end()) at_.advance();
    if (at_.column() != 0 || (!at_dash() && key_size() == std::string_view::npos))
      throw NotSimple();
    block(Cursor::end);
    if (at_.column() != Cursor::end) throw NotSimple();
    return tree_.finish();
  }

 private:
  bool at_dash() const { return at_.rest() == "-" || at_.rest().starts_with("- "); }

  /// The size of the key that starts here, up to its colon.
  std::size_t key_size() const {
    const std::string_view line = at_.rest().substr(0, longest_key);
    if (line.empty()) return std::string_view::npos;
    const auto ends_key = [&](std::size_t at) {
      return at < line.size() && line[at] == ':' &&
             (at + 1 == at_.rest().size() || at_.rest()[at + 1] == ' ');
    };
    if (is_quote(line[0])) {
      const std::size_t close = line.find(line[0], 1);
      return close != std::string_view::npos && ends_key(close + 1) && line[close - 1] != '\\'
                 ? close + 1
                 : std::string_view::npos;
    }
    const bool may_be_mark = line[0] == '.' || line[0] == '-' || line[0] == '\xef';
    if (!starts_plain(line) ||
        (may_be_mark && is_one_of(line.substr(0, 3), {"...", "---", "\xef\xbb\xbf"})))
      return std::string_view::npos;
    for (std::size_t at = 1; at < line.size() && line[at] != '#' && line[at] != '\t'; ++at) {
      if (line[at] == ':' && ends_key(at)) return line[at - 1] == ' ' ? std::string_view::npos : at;
    }
    return std::string_view::npos;
  }

  void block(int parent) {
    if (at_dash()) return list(at_.column());
    if (key_size() != std::string_view::npos) return map(at_.column());
    value(parent);
  }

  void map(int column) {
    tree_.open_map(at_.line());
    while (at_.column() == column) {
      const std::size_t size = key_size();
      if (size == std::string_view::npos) throw NotSimple();
      if (is_quote(at_.rest().front())) {
        tree_.string(at_.quoted(true), at_.line());
      } else {
        tree_.plain(at_.rest().substr(0, size), at_.line());
        at_.skip(size);
      }
      at_.skip(1);
      at_.at_line_end() ? value_below(column, true) : value(column);
    }
    close(column);
  }

  void list(int column) {
    tree_.open_list(at_.line());
    while (at_.column() == column && at_dash()) {
      at_.skip(1);
      at_.at_line_end() ? value_below(column, false) : block(column);
    }
    close(column);
  }

  void close(int column) {
    if (at_.column() > column) throw NotSimple();
    tree_.close();
  }

  /// A map's list may stand in the map's own column.
  void value_below(int parent, bool in_map) {
    const int line = at_.line();
    at_.advance();
    if (at_.column() > parent) return block(parent);
    if (in_map && at_.column() == parent && at_dash()) return list(parent);
    tree_.plain("", line);
  }

  void value(int parent) {
    const int line = at_.line();
    const char first = at_.rest().front();
    if (first == '|' || first == '>') return tree_.string(at_.block(parent), line);
    if (first == '[' || first == '{') {
      flow_value();
    } else if (is_quote(first)) {
      tree_.string(at_.quoted(false), line);
    } else {
      return tree_.plain(at_.plain(parent), line);
    }
    at_.advance();
  }

  bool take(std::string_view sign) {
    const bool is_there = at_.rest().starts_with(sign);
    if (is_there) at_.skip(sign.size());
    at_.skip_spaces();
    return is_there;
  }

  void flow_collection(bool is_map) {
    is_map ? tree_.open_map(at_.line()) : tree_.open_list(at_.line());
    const std::string_view closing = is_map ? "}" : "]";
    for (bool more = !take(closing); more; more = !take(closing)) {
      if (at_.rest().empty()) continue_on_next_line();
      const std::size_t left = at_.rest().size();
      flow_value();
      if (is_map && (left - at_.rest().size() > longest_key || !take(": "))) throw NotSimple();
      if (is_map) flow_value();
      at_.skip_spaces();
      if (!at_.rest().starts_with(closing) && !take(",")) throw NotSimple();
    }
    tree_.close();
  }

  void continue_on_next_line() {
    at_.advance();
    if (at_.column() <= 0) throw NotSimple();
  }

  void flow_value() {
    if (take("[")) return flow_collection(false);
    if (take("{")) return flow_collection(true);
    const std::string_view rest = at_.rest();
    if (!rest.empty() && is_quote(rest.front())) {
      tree_.string(at_.quoted(true), at_.line());
    } else {
      const std::string_view word = plain_in_flow(rest);
      if (!starts_plain(word)) throw NotSimple();
      tree_.plain(word, at_.line());
      at_.skip(word.size());
    }
  }

  Cursor at_;
  TreeBuilder tree_;
};

}  // namespace

std::optional<Document> read_simple_yaml(const Chunk& chunk, FileContext& file) {
  try {
    return SimpleReader(chunk, file).run();
  } catch (const NotSimple&) {
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;  // The full parser says what is wrong.
  }
}

}  // namespace risk
