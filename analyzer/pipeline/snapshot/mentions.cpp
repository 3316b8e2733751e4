#include "analyzer/pipeline/snapshot/mentions.h"

#include "analyzer/base/text.h"

namespace risk {
namespace {

constexpr std::size_t longest_namespace = 63;

bool is_name_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || (c >= 'A' && c <= 'Z');
}

/// These are long or everywhere, and refer to nothing.
bool is_bookkeeping(KeyTrail keys) {
  return (keys.size() > 1 && keys[1] == std::string_view("managedFields")) ||
         is_one_of(keys.back(), {"apiVersion", "description", "caBundle",
                                 "kubectl.kubernetes.io/last-applied-configuration"});
}

void find_mentions_below(const Node& node, Strings& keys, const OnMention& on_mention) {
  if (node.is_string()) return find_mentions(keys, node.text(), on_mention);
  for (const Node& item : node.items()) find_mentions_below(item, keys, on_mention);
  for (const Entry& entry : node.entries()) {
    keys.push_back(entry.key);
    find_mentions_below(entry.value, keys, on_mention);
    keys.pop_back();
  }
}

}  // namespace

void find_mentions(KeyTrail keys, std::string_view value, const OnMention& on_mention) {
  if (keys.empty() || is_bookkeeping(keys)) return;
  const std::string_view field = keys.front();
  const std::string_view key = keys.back();
  if (field == "roleRef" && key == "name") return on_mention(role_mention(value));
  if (contains(key, "amespace") || key == "matchNames") on_mention(value);
  for (std::size_t start = 0, end = 0; start < value.size(); start = end + 1) {
    for (end = start; end < value.size() && is_name_letter(value[end]);) ++end;
    const std::string_view word = value.substr(start, end - start);
    const bool is_placed = (start > 0 && (value[start - 1] == '.' || value[start - 1] == ':')) ||
                           (end < value.size() && value[end] == '/');
    if (is_placed && word.size() <= longest_namespace &&
        word.find_first_not_of("0123456789Z") != std::string_view::npos)
      on_mention(word);
  }
}

void find_mentions(const Node& object, const OnMention& on_mention) {
  Strings keys;
  find_mentions_below(object, keys, on_mention);
}

std::string role_mention(std::string_view name) { return "role " + std::string(name); }

}  // namespace risk
