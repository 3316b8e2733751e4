#include "analyzer/yaml/node.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <map>
#include <mutex>
#include <unordered_map>
#include <variant>

#include "analyzer/base/hash.h"
#include "analyzer/base/names.h"
#include "analyzer/base/text.h"
#include "analyzer/yaml/json.h"

namespace risk {

struct Node::Data {
  /// The items of a long list by the text under a key, for each key that has been asked about.
  struct Index {
    std::mutex mutex;
    std::map<std::string, std::unordered_map<std::string_view, const Node*>, std::less<>> by_key;
  };
  struct List {
    std::vector<Node> items;
    std::unique_ptr<Index> index;  ///< Null if the list is short enough to search.
  };

  Type type = Type::null;
  bool secret = false;
  int line = 0;
  std::uint64_t hash = 0;
  std::variant<std::string, List, std::vector<Entry>> content;

  static Node scalar(Type type, std::string_view text, int line, bool secret = false) {
    auto data = std::make_shared<Data>();
    data->type = type;
    data->secret = secret;
    data->line = line;
    data->hash = keyed_hash(text, static_cast<std::uint64_t>(type));
    data->content.emplace<std::string>(text);
    return Node(std::move(data));
  }

  template <typename Children>
  static Node collection(Type type, Children children, std::uint64_t hash, int line) {
    return Node(std::make_shared<Data>(Data{type, false, line, hash, std::move(children)}));
  }
};

namespace {

constinit const Node missing_node;

/// A map or a list of this size is searched from its start.
constexpr std::size_t most_searched = 32;

std::uint64_t mix(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93 + more;
  return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
}

bool key_before(const Entry& first, const Entry& second) {
  const auto initial = [](const Entry& entry) { return static_cast<unsigned char>(entry.key[0]); };
  return initial(first) != initial(second) ? initial(first) < initial(second)
                                           : first.key < second.key;
}

void sort_and_keep_last(std::vector<Entry>& entries) {
  const auto out_of_order = [](const Entry& a, const Entry& b) { return !key_before(a, b); };
  if (std::adjacent_find(entries.begin(), entries.end(), out_of_order) == entries.end()) return;
  // Sorting addresses moves each key only once.
  std::vector<Entry*> order;
  order.reserve(entries.size());
  for (Entry& entry : entries) order.push_back(&entry);
  std::sort(order.begin(), order.end(), [](const Entry* a, const Entry* b) {
    return a < b ? !key_before(*b, *a) : key_before(*a, *b);
  });
  std::vector<Entry> sorted;
  sorted.reserve(entries.size());
  for (Entry* entry : order) {
    if (!sorted.empty() && sorted.back().key == entry->key) sorted.pop_back();
    sorted.push_back(std::move(*entry));
  }
  entries = std::move(sorted);
}

}  // namespace

Node Node::null(int line) { return Data::scalar(Type::null, "", line); }

Node Node::boolean(bool value, int line) {
  return Data::scalar(Type::boolean, value ? "true" : "false", line);
}

Node Node::integer(std::int64_t value, int line) {
  return Data::scalar(Type::integer, std::to_string(value), line);
}

Node Node::real(double value, int line) {
  if (std::trunc(value) == value && -0x1p63 <= value && value < 0x1p63) {
    return integer(static_cast<std::int64_t>(value), line);
  }
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.begin(), digits.end(), value).ptr;
  return Data::scalar(Type::real, {digits.data(), end}, line);
}

Node Node::string(std::string_view value, int line) {
  return Data::scalar(Type::string, value, line);
}

Node Node::secret(std::string_view value, int line) {
  return Data::scalar(Type::string, value, line, true);
}

Node Node::sealed() const {
  return is_scalar() ? Data::scalar(type(), reveal(), line(), true) : *this;
}

Node Node::list(std::vector<Node> items, int line) {
  auto hash = static_cast<std::uint64_t>(Type::list);
  for (const Node& item : items) hash = mix(hash, item.hash());
  auto index = items.size() > most_searched ? std::make_unique<Data::Index>() : nullptr;
  return Data::collection(Type::list, Data::List{std::move(items), std::move(index)}, hash, line);
}

Node Node::map(std::vector<Entry> entries, int line) {
  sort_and_keep_last(entries);
  std::erase_if(entries, [](const Entry& entry) { return entry.value.is_missing(); });
  auto hash = static_cast<std::uint64_t>(Type::map);
  for (const Entry& entry : entries) hash = mix(hash, keyed_hash(entry.key, entry.value.hash()));
  return Data::collection(Type::map, std::move(entries), hash, line);
}

Node::Type Node::type() const { return data_ ? data_->type : Type::missing; }
bool Node::is_secret() const { return data_ && data_->secret; }
int Node::line() const { return data_ ? data_->line : 0; }
std::uint64_t Node::hash() const { return data_ ? data_->hash : 0; }

const Node& Node::operator[](std::string_view key) const {
  const auto* all = data_ ? std::get_if<std::vector<Entry>>(&data_->content) : nullptr;
  if (all == nullptr) return missing_node;
  // Few keys of a map are of one size, so this seldom has to compare any letters.
  if (all->size() <= most_searched) {
    for (const Entry& entry : *all) {
      if (entry.key.size() == key.size() && entry.key == key) return entry.value;
    }
    return missing_node;
  }
  const auto found =
      std::lower_bound(all->begin(), all->end(), key,
                       [](const Entry& entry, std::string_view k) { return entry.key < k; });
  return found != all->end() && found->key == key ? found->value : missing_node;
}

const Node& Node::item(std::size_t index) const {
  return index < items().size() ? items()[index] : missing_node;
}

const Node& Node::item_with(std::string_view key, std::string_view text) const {
  Data::Index* const index = is_list() ? std::get<Data::List>(data_->content).index.get() : nullptr;
  if (index == nullptr) {
    for (const Node& item : items()) {
      if (item[key].is_scalar() && item[key].text() == text) return item;
    }
    return missing_node;
  }
  const std::scoped_lock lock(index->mutex);
  const auto [known, is_new] = index->by_key.try_emplace(std::string(key));
  for (const Node& item : is_new ? items() : std::span<const Node>()) {
    if (item[key].is_scalar()) known->second.try_emplace(item[key].text(), &item);
  }
  const auto found = known->second.find(text);
  return found == known->second.end() ? missing_node : *found->second;
}

bool Node::has_item(std::string_view text) const {
  return std::any_of(items().begin(), items().end(),
                     [&](const Node& item) { return item.is_scalar() && item.text() == text; });
}

std::span<const Node> Node::items() const {
  if (!is_list()) return {};
  return std::get<Data::List>(data_->content).items;
}

std::span<const Entry> Node::entries() const {
  if (!is_map()) return {};
  return std::get<std::vector<Entry>>(data_->content);
}

std::size_t Node::size() const {
  return is_string() ? reveal().size() : items().size() + entries().size();
}

std::string_view Node::reveal() const {
  if (!is_scalar()) return "";
  return std::get<std::string>(data_->content);
}

std::string_view Node::text() const { return is_secret() ? "" : reveal(); }

std::string_view Node::text_or(std::string_view fallback) const {
  return text().empty() ? fallback : text();
}

bool Node::boolean_or(bool fallback) const { return is_boolean() ? text() == "true" : fallback; }

std::int64_t Node::integer_or(std::int64_t fallback) const {
  return is_integer() ? parse_integer(text()).value_or(fallback) : fallback;
}

double Node::number_or(double fallback) const {
  return is_number() ? std::strtod(std::string(text()).c_str(), nullptr) : fallback;
}

Node Node::with(std::string_view key, Node value) const {
  if (is_map() && (*this)[key].is(value)) return *this;
  std::vector<Entry> changed;
  changed.reserve(entries().size() + 1);
  changed.assign(entries().begin(), entries().end());
  Entry entry{std::string(key), std::move(value)};
  const auto place = std::lower_bound(changed.begin(), changed.end(), entry, key_before);
  if (place != changed.end() && place->key == key) {
    *place = std::move(entry);
  } else {
    changed.insert(place, std::move(entry));
  }
  return map(std::move(changed), line());
}

std::string to_text(const Node& node) {
  if (node.is_missing()) return "unset";
  if (node.is_secret()) return std::string(secret_mask);
  return node.text().empty() ? to_json(node) : std::string(node.text());
}

std::string to_text(Node::Type type) {
  constexpr Names<Node::Type, 8> names{
      {"nothing", "null", "a boolean", "an integer", "a number", "a string", "a list", "a map"}};
  return names.of(type);
}

std::vector<std::string> texts_of(const Node& list) {
  std::vector<std::string> texts;
  for (const Node& item : list.items()) texts.emplace_back(item.text());
  return texts;
}

}  // namespace risk
