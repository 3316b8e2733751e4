#include "analyzer/redact/redactor.h"

#include "analyzer/redact/credentials.h"
#include "analyzer/redact/randomness.h"
#include "analyzer/yaml/rebuild.h"

namespace risk {
namespace {

Node with_masks(const Node& value, const Spans& spans) {
  return spans.empty() ? value : Node::string(with_marks(value.text(), spans, secret_mask));
}

}  // namespace

Spans Redactor::find_known(std::string_view text) const {
  Spans found = secrets_.find_in(text);
  append(found, sensitive_.find_in(text));
  return found;
}

/// A message quotes a value without the name that gave it away. A short one may be any other word,
/// so it counts only if it is all of the text, or in quotes.
Spans Redactor::find_quoted(std::string_view message) const {
  if (placed_.has(message)) return {message};
  Spans found = placed_.find_in(message);
  std::erase_if(found, [&](std::string_view span) {
    const std::string_view before(message.data(), span.data());
    const bool is_quoted = before.ends_with('"') || before.ends_with('\'');
    return names_.contains(std::string(span)) || !(is_quoted || is_worth_searching(span));
  });
  return found;
}

std::string Redactor::scrub(std::string_view text) const {
  Spans found = find_credentials_in_message(text);
  append(found, guessed_.find_in(text));
  append(found, find_quoted(text));
  std::erase_if(found,
                [&](std::string_view span) { return unmasked_.contains(std::string(span)); });
  append(found, find_known(text));
  return is_sensitive(text) ? std::string(secret_mask) : with_marks(text, found, secret_mask);
}

bool Redactor::has_credential(std::string_view word) const {
  return !find_credentials_in_message(word).empty() || !sensitive_.find_in(word).empty();
}

bool Redactor::is_secret(const Node& value, const ValuePlace& place) const {
  const std::string text(trim(value.text()));
  if (value.is_secret() || secrets_.has(text)) return true;
  if (unmasked_.contains(text) ||
      (place.suspicion == Suspicion::likely && secret_names_.contains(text)))
    return false;
  return place.hides(text) || guessed_.has(text) || (place.in_command && arguments_.has(text));
}

Node Redactor::mask_scalar(const Node& value, const ValuePlace& place,
                           std::string_view name) const {
  const std::string_view text = value.text();
  // A mask over the user `postgres` would tell what the password is.
  const bool is_plain = place.is_setting && !place.in_command && !value.is_secret() &&
                        is_plain_word(text) && !place.hides(text);
  if ((place.keeps(text) || is_plain) && !is_sensitive(text)) return value;
  if (is_secret(value, place)) return Node::string(secret_mask);
  if (unmasked_.contains(std::string(trim(text)))) return mask_known(value);
  Spans found = find_credentials(text, place, name);
  append(found, guessed_.find_in(text));
  if (place.in_command) append(found, arguments_.find_in(text));
  std::erase_if(found,
                [&](std::string_view span) { return unmasked_.contains(std::string(span)); });
  append(found, find_known(text));
  return with_masks(value, found);
}

Node Redactor::mask_tree(const Node& value, const ValuePlace& place, std::string_view name) const {
  if (value.is_scalar()) return mask_scalar(value, place, name);
  if (value.is_map()) {
    std::vector<Entry> entries;
    for (const Entry& entry : value.entries())
      entries.push_back(
          {scrub(entry.key), mask_tree(entry.value, place.inside(entry.key), entry.key)});
    return Node::map(std::move(entries));
  }
  if (!value.is_list()) return value;
  std::vector<Node> items;
  for (std::size_t i = 0; i < value.size(); ++i)
    items.push_back(mask_tree(value.item(i), place.inside(name_of_item(value, i)), name));
  return Node::list(std::move(items));
}

Node Redactor::mask(const Node& value, const Strings& names) const {
  const bool is_binary = !names.empty() && names.front() == "binaryData";
  if (is_binary && value.exists()) return Node::string(secret_mask);
  return mask_tree(value, ValuePlace::of(names), names.empty() ? "" : names.back());
}

Node Redactor::mask_known(const Node& value) const {
  if (value.is_secret()) return Node::string(secret_mask);
  if (value.is_scalar()) {
    Spans found = find_known(value.text());
    if (mentions_secret_kind(value.text())) append(found, find_credentials(value.text()));
    return with_masks(value, found);
  }
  if (value.is_list()) return map_items(value, [&](const Node& item) { return mask_known(item); });
  return map_entries(value, [&](const Entry& entry) { return mask_known(entry.value); });
}

}  // namespace risk
