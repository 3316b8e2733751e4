#include "analyzer/redact/shown_objects.h"

#include <algorithm>

#include "analyzer/diff/embedded.h"
#include "analyzer/diff/list_keys.h"
#include "analyzer/redact/credentials.h"
#include "analyzer/redact/scanner.h"
#include "analyzer/yaml/path.h"
#include "analyzer/yaml/rebuild.h"

namespace risk {
namespace {

bool any_row(const std::vector<KindPath>& rows, std::string_view kind, const auto& fits) {
  return std::ranges::any_of(
      rows, [&](const KindPath& row) { return glob_match(row.kind, kind) && fits(row.path); });
}

/// A row may name an item by its position, by any of its fields, or as a flag.
Strings item_spellings(const std::string& path, const Node& list, std::size_t index) {
  const Node& item = list.item(index);
  Strings paths{index_path(path, index)};
  for (const Entry& entry : item.entries()) {
    if (entry.value.is_scalar())
      paths.push_back(keyed_item_path(path, entry.key, entry.value.text()));
  }
  const std::string_view flag = item.text().starts_with('-')
                                    ? item.text().substr(0, item.text().find_first_of("= "))
                                    : flag_before(list, index);
  if (!flag.empty()) paths.push_back(keyed_item_path(path, "flag", flag));
  return paths;
}

}  // namespace

ShownPlace::ShownPlace(const FieldFilter& filter, const Id& id)
    : filter_(&filter), kind_(id.kind), paths_{""} {}

ShownPlace ShownPlace::inside(std::string_view name, const Strings& paths) const {
  ShownPlace inner = *this;
  if (!name.empty()) inner.names_.emplace_back(name);
  inner.paths_.clear();
  const Extensions& rows = filter_->extensions;
  for (const std::string& path : paths) {
    const auto is_above = [&](const std::string& row) { return path_within(row, path); };
    const auto is_below = [&](const std::string& row) {
      return path_leads_to(path, row) && !is_above(row);
    };
    inner.is_sensitive_ |= any_row(rows.sensitive, kind_, is_above);
    inner.is_unmasked_ |= any_row(rows.unmask, kind_, is_above);
    if (any_row(rows.sensitive, kind_, is_below) || any_row(rows.unmask, kind_, is_below))
      inner.paths_.push_back(path);
  }
  return inner;
}

ShownPlace ShownPlace::key(std::string_view key) const {
  Strings paths;
  for (const std::string& path : paths_) paths.push_back(key_path(path, key));
  return inside(key, paths);
}

ShownPlace ShownPlace::item(const Node& list, std::size_t index) const {
  Strings paths;
  for (const std::string& path : paths_) paths = concat({paths, item_spellings(path, list, index)});
  return inside(name_of_item(list, index), paths);
}

std::string ShownPlace::show_key(std::string_view key) const {
  if (filter_->secrets == Secrets::revealed) return std::string(key);
  return is_sensitive_ ? std::string(secret_mask) : filter_->redactor.scrub(key);
}

Node ShownPlace::show(const Node& value) const {
  if (filter_->secrets == Secrets::revealed)
    return with_strings(value, [](const Node& text) { return Node::string(text.reveal()); });
  if (is_sensitive_) return Node::string(secret_mask);
  // The first two levels hold the names of files, which `mask` would hide under binaryData.
  if (value.is_map() && (!paths_.empty() || names_.size() < 2)) {
    std::vector<Entry> entries;
    for (const Entry& entry : value.entries())
      entries.push_back({show_key(entry.key), key(entry.key).show(entry.value)});
    return Node::map(std::move(entries));
  }
  if (value.is_list() && !paths_.empty()) {
    std::vector<Node> items;
    for (std::size_t index = 0; index < value.size(); ++index)
      items.push_back(item(value, index).show(value.item(index)));
    return Node::list(std::move(items));
  }
  const auto leads_inside = [&](const std::string& row) {
    return std::ranges::any_of(paths_,
                               [&](const std::string& path) { return path_leads_to(path, row); });
  };
  if (any_row(filter_->extensions.sensitive, kind_, leads_inside) &&
      (contains(trim(value.text()), "\n") || parse_embedded(names_.back(), value.text()).exists()))
    return Node::string(secret_mask);
  return is_unmasked_ ? filter_->redactor.mask_known(value) : filter_->redactor.mask(value, names_);
}

bool ShownPlace::allows_context(const Node& file, const Node& shown) const {
  return filter_->secrets == Secrets::revealed ||
         (file == shown && (is_unmasked_ || !mentions_credential(file.text())));
}

}  // namespace risk
