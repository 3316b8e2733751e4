#include <algorithm>
#include <map>

#include "analyzer/diff/embedded.h"
#include "analyzer/kube/fields/arguments.h"
#include "analyzer/kube/fields/image.h"
#include "analyzer/kube/schema/crd/definition.h"
#include "analyzer/redact/credentials.h"
#include "analyzer/redact/randomness.h"
#include "analyzer/redact/redactor.h"
#include "analyzer/yaml/path.h"
#include "analyzer/yaml/rebuild.h"

namespace risk {
namespace {

/// What a YAML parser's error quotes of a value such as `*abc`, if a template leaves it unquoted.
std::string_view as_yaml_name(std::string_view value) {
  if (!value.starts_with("{{") && value.find_first_of("*&!") != 0) return "";
  value.remove_prefix(std::min(value.find_first_not_of("*&!{ "), value.size()));
  return value.substr(0, value.find_first_of(" ,:?[]{}%@`"));
}

/// With each embedded file parsed, so that a path can lead into it.
Node with_files_opened(const Node& node, std::string_view name = {}) {
  if (node.is_string()) {
    const Node file = parse_embedded(name, node.text());
    return file.exists() ? file : node;
  }
  if (node.is_list())
    return map_items(node, [&](const Node& item) { return with_files_opened(item, name); });
  return map_entries(node,
                     [](const Entry& entry) { return with_files_opened(entry.value, entry.key); });
}

/// For a path that ends as `args[flag=--licence]`.
std::vector<Node> flag_values(const Node& tree, std::string_view path) {
  std::vector<Node> values;
  const std::size_t step = path.rfind("[flag=");
  if (step == std::string_view::npos) return values;
  for (const Node& words : select(tree, path.substr(0, step))) {
    for (const Argument& argument : parse_arguments(words)) {
      if (argument.value && path.substr(step) == say("[flag={}]", argument.spelled))
        values.push_back(Node::string(*argument.value));
    }
  }
  return values;
}

Strings values_at(const std::vector<KindPath>& rows, const Object& object, const Node& tree) {
  Strings values;
  for (const KindPath& row : rows) {
    if (!glob_match(row.kind, object.id.kind)) continue;
    std::vector<Node> found = select(tree, row.path);
    if (found.empty()) found = flag_values(tree, row.path);
    if (found.empty()) found = select(with_files_opened(tree), row.path);
    visit_values(Node::list(found), {}, "", [&](const Node& value, const ValuePlace&, auto) {
      if (value.is_scalar() && !value.is_boolean()) values.emplace_back(trim(value.text()));
      // Findings name a tag apart from its image.
      if (row.path.ends_with("image")) values.emplace_back(parse_image(value.text()).tag);
    });
  }
  return values;
}

/// Secrets also hold hosts, user names and environments, which the rest of a chart repeats.
bool is_plain_setting(const SecretValue& value) {
  const ValuePlace place = ValuePlace{}.inside(value.key);
  const std::string_view text = trim(value.bytes);
  if (place.suspicion >= Suspicion::likely) return !is_credential(text, Suspicion::certain);
  if (is_opaque(text)) return false;
  return text.size() < 8 || is_plain_word(text) || place.is_setting ||
         !is_credential(text, Suspicion::likely);
}

/// An argument or a connection string. Files are read only when they are shown, which saves time.
bool may_be_quoted(std::string_view text) {
  constexpr std::size_t longest = 1000;
  return text.size() <= longest && contains_any(text, {"=", "@"}) && !contains(text, "\n");
}

}  // namespace

Redactor::Redactor(const Inputs& inputs, const Extensions& extensions) {
  exempt(inputs.target.release);
  exempt(inputs.target.ns);
  for (const ChartRefusal& refusal : inputs.chart_refusals) learn(refusal.defaults);
  std::map<Id, Node> seen;  // Most of an object is the same on all sides.
  for (const Manifest* side : {&inputs.old_side, &inputs.new_side, &inputs.live.objects}) {
    for (const Object& object : *side) {
      const Node& tree = object.live.exists() ? object.live : object.declared;
      exempt(object.id.name);
      exempt(object.id.ns);
      if (object.id.kind == "Secret") secret_names_.insert(object.id.name);
      learn_rows(object, tree, extensions);
      for (const SecretValue& value : secret_values_in(tree)) learn_payload(value);
      if (object.id.kind == crd_kind) continue;
      const Node before = std::exchange(seen[object.id], tree);
      for (const std::string_view field : {"spec", "data", "roleRef"})
        learn_guesses(tree[field], field, false, before[field]);
      learn_guesses(tree["metadata"]["annotations"], "annotations", false,
                    before["metadata"]["annotations"]);
    }
  }
}

void Redactor::exempt(std::string_view name) {
  constexpr std::size_t longest_name = 253;
  if (name.empty() || name.size() > longest_name || names_.contains(std::string(name)) ||
      is_opaque(name))
    return;
  names_.emplace(name);
  for (KnownSecrets* known : {&secrets_, &guessed_}) known->remove(name);
  const std::size_t cut = name.find_first_of("-/:");
  if (cut == std::string_view::npos) return;
  exempt(name.substr(0, cut));
  exempt(name.substr(cut + 1));
}

void Redactor::add(KnownSecrets& known, std::string_view value) {
  if (!is_worth_searching(trim(value)) || names_.contains(std::string(trim(value)))) return;
  known.add(value);
  known.add(trim(value));
  if (as_yaml_name(value).size() >= 4) known.add(as_yaml_name(value));
}

void Redactor::learn_rows(const Object& object, const Node& tree, const Extensions& extensions) {
  for (const std::string& value : values_at(extensions.sensitive, object, tree))
    sensitive_.add(value);
  for (std::string& value : values_at(extensions.unmask, object, tree))
    unmasked_.insert(std::move(value));
}

void Redactor::learn_payload(const SecretValue& value) {
  exempt(value.key);
  if (!is_plain_setting(value)) add(secrets_, value.bytes);
  for (const std::string& part : parts_of_secret(value)) add(secrets_, part);
}

void Redactor::learn_secret(std::string_view value) {
  add(secrets_, value);
  for (const std::string& part : parts_of_secret({"", std::string(value)})) add(secrets_, part);
}

void Redactor::learn(const Node& tree) { learn_guesses(tree, "", true); }

/// Messages and paths quote values without what shows them to be credentials.
void Redactor::learn_guesses(const Node& tree, std::string_view name, bool reads_files,
                             const Node& seen) {
  const auto learn_one = [&](const Node& value, const ValuePlace& place, std::string_view key) {
    for (const std::string& word : credentials_in_command(value)) {
      add(guessed_, word);
      arguments_.add(word);
      placed_.add(word);
    }
    const std::string_view text = value.text();
    if (place.keeps(text)) {
      if (key == "secretName") secret_names_.emplace(text);
      exempt(text);
    } else if (place.hides(text)) {
      placed_.add(trim(text));
      // Plain words under a name that may mislead are not searched for in other fields.
      const bool is_plain =
          text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-_./") == std::string_view::npos;
      if (place.suspicion == Suspicion::certain || !is_plain) add(guessed_, text);
    } else if (reads_files || may_be_quoted(text)) {
      for (const std::string& part : parts_of_secret({std::string(key), std::string(text)}))
        add(guessed_, part);
    }
  };
  visit_values(tree, {}, name, learn_one, seen);
}

}  // namespace risk
