#include "analyzer/assess/redactor.h"

#include "analyzer/base/base64.h"
#include "analyzer/kube/image.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

/// What names an item of a list: its own `name`, or the flag before it.
std::string_view name_of_item(const Node& list, std::size_t index) {
  const std::string_view before = index > 0 ? list.item(index - 1).text() : "";
  const bool follows_flag = before.starts_with('-') && !contains(before, "=") &&
                            !list.item(index).text().starts_with('-');
  return follows_flag ? before : list.item(index)["name"].text_or(list.item(index)["key"].text());
}

std::size_t indent_of(std::string_view line) { return line.find_first_not_of(" -"); }

/// Tells which lines of a file are wholly secret because of what stands above them.
class SecretBlocks {
 public:
  bool covers(std::string_view line) {
    const std::string_view content = trim(line);
    const bool key_starts = contains(line, "-----BEGIN") && contains(line, "PRIVATE KEY");
    const bool covered =
        in_key_ || key_starts ||
        (indent_of(line) > block_indent_ && block_indent_ != std::string_view::npos) ||
        (after_name_ && content.starts_with("value:"));
    in_key_ = (in_key_ || key_starts) && !contains(line, "-----END");
    if (covered || content.empty()) return covered;

    const std::size_t colon = content.find(':');
    const std::string_view key = content.substr(0, colon);
    const std::string_view value =
        colon == std::string_view::npos ? "" : trim(content.substr(colon + 1));
    const bool opens_block = value.starts_with('|') || value.starts_with('>');
    block_indent_ =
        opens_block && is_credential_name(key) ? indent_of(line) : std::string_view::npos;
    after_name_ = key.ends_with("name") && is_credential_name(value);
    return false;
  }

 private:
  bool in_key_ = false;
  bool after_name_ = false;
  std::size_t block_indent_ = std::string_view::npos;
};

void exempt_names(const Object& object, KnownSecrets& known) {
  known.exempt(object.id.name);
  known.exempt(object.id.ns);
  for (const std::string_view word : split(object.id.name, '-')) known.exempt(word);
  for (const Node& image : select(object.declared, "spec.template.spec.containers[].image")) {
    known.exempt(parse_image(image.text()).name());
  }
  if (object.id.kind != "Secret") return;
  for (const std::string_view field : {"data", "stringData"}) {
    for (const Entry& entry : object.declared[field].entries()) known.exempt(entry.key);
  }
}

}  // namespace

Redactor::Redactor(const Inputs& inputs, const Extensions& extensions) {
  const auto sides = {&inputs.old_side, &inputs.new_side, &inputs.live.objects};
  for (const Manifest* side : sides) {
    for (const Object& object : *side) exempt_names(object, known_);
  }
  for (const Manifest* side : sides) {
    for (const Object& object : *side) {
      learn_object(object, object.live.exists() ? object.live : object.declared, extensions);
    }
  }
}

void Redactor::learn_object(const Object& object, const Node& tree, const Extensions& extensions) {
  for (const KindPath& place : extensions.sensitive) {
    if (!glob_match(place.kind, object.id.kind)) continue;
    for (const Node& value : select(tree, place.path)) learn_secret(value.text());
  }
  if (object.id.kind == "Secret") {
    if (tree["type"].text() == "helm.sh/release.v1") return;
    for (const Entry& entry : tree["stringData"].entries())
      learn_payload(entry.key, entry.value.reveal());
    for (const Entry& entry : tree["data"].entries()) {
      learn_payload(
          entry.key,
          decode_base64(entry.value.reveal()).value_or(std::string(entry.value.reveal())));
    }
  } else if (object.id.kind != "CustomResourceDefinition") {
    Strings names;
    for (const std::string_view field : {"spec", "data"}) learn_value(tree[field], names);
    learn_value(tree["metadata"]["annotations"], names);
  }
}

void Redactor::learn_payload(std::string_view key, std::string_view bytes) {
  // Short values under other keys are ports and user names, which are everywhere.
  constexpr std::size_t long_enough = 8;
  if (bytes.size() >= long_enough || is_credential_name(key)) learn_secret(bytes);
}

void Redactor::learn_secret(std::string_view value) {
  if (!may_be_credential(value)) return;
  known_.add(value);
  known_.add(trim(value));
  for (const std::string_view line : split_lines(value)) {
    for (const std::string_view credential : find_credentials(line, TextKind::file))
      known_.add(credential);
    constexpr std::size_t key_line = 40;
    if (line.size() >= key_line && !contains(line, " ")) known_.add(line);
  }
}

void Redactor::learn(const Node& tree) {
  Strings names;
  learn_value(tree, names);
}

void Redactor::learn_value(const Node& value, Strings& names) {
  const auto learn_child = [&](const Node& child, std::string_view name) {
    if (!name.empty()) names.emplace_back(name);
    learn_value(child, names);
    if (!name.empty()) names.pop_back();
  };
  for (const Entry& entry : value.entries()) learn_child(entry.value, entry.key);
  for (std::size_t i = 0; i < value.items().size(); ++i)
    learn_child(value.item(i), name_of_item(value, i));
  if (!value.is_scalar() || value.is_boolean()) return;
  const std::string_view text = value.text();
  if (is_credential_place(names)) {
    learn_secret(text);
  } else if (contains_any(text, {"=", "@"}) && !contains(text, "\n")) {
    for (const std::string_view credential : find_credentials(text, TextKind::sentence))
      known_.add(credential);
  }
}

std::string Redactor::mask_line(std::string_view line, TextKind kind) const {
  const std::string known = known_.mask(line);
  std::string result;
  const char* done = known.data();
  for (const std::string_view credential : find_credentials(known, kind)) {
    if (known_.is_public(credential)) continue;
    result.append(done, credential.data()).append(secret_mask);
    done = credential.data() + credential.size();
  }
  return result.append(done, known.data() + known.size());
}

Strings Redactor::mask_lines(std::string_view text, TextKind kind) const {
  Strings masked;
  SecretBlocks blocks;
  for (const std::string_view line : split(text, '\n')) {
    masked.push_back(blocks.covers(line) ? std::string(secret_mask) : mask_line(line, kind));
  }
  return masked;
}

std::string Redactor::scrub(std::string_view text) const {
  return join(mask_lines(contains(text, "\n") ? known_.mask(text) : text, TextKind::sentence),
              "\n");
}

Node Redactor::mask_scalar(const Node& value, const Strings& names) const {
  const std::string_view text = value.text();
  const bool is_binary = !names.empty() && names.front() == "binaryData";
  const bool by_name =
      is_credential_place(names) && may_be_credential(text) && !known_.is_public(text);
  if (value.is_secret() || is_binary || by_name) return Node::string(secret_mask);
  const std::string masked =
      join(mask_lines(contains(text, "\n") ? known_.mask(text) : text), "\n");
  return masked == text ? value : Node::string(masked);
}

Node Redactor::mask(const Node& value, Strings names) const {
  if (value.is_scalar()) return mask_scalar(value, names);
  const auto mask_child = [&](const Node& child, std::string_view name) {
    Strings inner = names;
    if (!name.empty()) inner.emplace_back(name);
    return mask(child, std::move(inner));
  };
  if (value.is_map()) {
    std::vector<Entry> entries;
    for (const Entry& entry : value.entries())
      entries.push_back({scrub(entry.key), mask_child(entry.value, entry.key)});
    return Node::map(std::move(entries));
  }
  if (!value.is_list()) return value;
  std::vector<Node> items;
  for (std::size_t i = 0; i < value.size(); ++i)
    items.push_back(mask_child(value.item(i), name_of_item(value, i)));
  return Node::list(std::move(items));
}

}  // namespace risk
