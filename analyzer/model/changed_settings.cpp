#include "analyzer/model/changed_settings.h"

#include <algorithm>
#include <map>
#include <set>

#include "analyzer/diff/embedded.h"
#include "analyzer/kube/fields/arguments.h"
#include "analyzer/model/changed_texts.h"
#include "analyzer/model/links/references.h"
#include "analyzer/model/pods/container_change.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

using Form = ChangedSetting::Form;
using SettingList = std::vector<ChangedSetting>;

struct Stated {
  std::optional<std::string> value;  ///< Nothing if it cannot be compared.
  Node at;
};
using StatedByName = std::map<std::string, Stated>;

StatedByName stated_flags(const Node& container) {
  StatedByName flags;
  for (const Argument& flag : container_arguments(container)) {
    if (!flag.name.empty() &&
        !flags.try_emplace(flag.spelled, Stated{flag.value.value_or("true"), flag.at}).second)
      flags[flag.spelled].value.reset();
  }
  return flags;
}

StatedByName stated_variables(const Node& container) {
  StatedByName variables;
  for (const Node& item : container["env"].items()) {
    Stated& stated = variables[std::string(item["name"].text())] = {.at = item};
    if (!item["valueFrom"].exists()) stated.value = item["value"].text();
  }
  return variables;
}

void compare_stated(Form form, const StatedByName& before, const StatedByName& after,
                    SettingList& into) {
  for (const auto& [name, now] : after) {
    const auto was = before.find(name);
    if (!now.value ||
        (was != before.end() && (!was->second.value || was->second.value == now.value)))
      continue;
    into.push_back({form, name, "", was == before.end() ? std::nullopt : was->second.value,
                    now.value, now.at});
  }
  for (const auto& [name, was] : before) {
    if (was.value && !after.contains(name))
      into.push_back({form, name, "", was.value, std::nullopt, was.at});
  }
}

struct FileComparison {
  const std::string& file;
  Node at;
  SettingList& into;

  void walk(const Node& before, const Node& after, const std::string& path) const {
    if (before == after) return;
    for (const Entry& entry : after.entries())
      walk(before[entry.key], entry.value, key_path(path, entry.key));
    for (const Entry& entry : before.entries()) {
      if (after[entry.key].is_missing()) walk(entry.value, Node(), key_path(path, entry.key));
    }
    if (before.is_list() && (after.is_list() || !after.exists())) walk_items(before, after, path);
    for (std::size_t index = 0; !before.exists() && index < after.items().size(); ++index)
      walk(Node(), after.item(index), index_path(path, index));
    if (before.is_map() || before.is_list() || after.is_map() || after.is_list()) return;
    ChangedSetting setting{
        .form = Form::in_file, .name = path, .file = file, .at = at, .is_null = after.is_null()};
    if (before.exists()) setting.before = before.text();
    if (!after.is_missing()) setting.after = after.text();
    if (setting.before != setting.after) into.push_back(std::move(setting));
  }

  /// An item follows the one of its name, else the one at its index while the length stays.
  void walk_items(const Node& before, const Node& after, const std::string& path) const {
    std::set<std::uint64_t> kept;
    for (const Node& item : after.items()) kept.insert(item.hash());
    for (std::size_t index = 0; index < before.size(); ++index) {
      const Node& item = before.item(index);
      if (kept.contains(item.hash())) continue;
      if (item["name"].is_scalar()) {
        walk(item, after.item_with("name", item["name"].text()), index_path(path, index));
      } else if (after.size() == before.size() || after.size() == 0) {
        walk(item, after.item(index), index_path(path, index));
      }
    }
  }
};

SettingList compare_data(const Node& before, const Node& after) {
  SettingList settings;
  for (const Entry& entry : after.entries()) {
    const Node& former = before[entry.key];
    if (former == entry.value) continue;
    ChangedSetting whole{
        .form = Form::key, .name = entry.key, .after = clear_text(entry.value), .at = entry.value};
    if (former.exists()) whole.before = clear_text(former);
    settings.push_back(whole);
    const Node was = whole.before ? parse_embedded(entry.key, *whole.before) : Node();
    const Node now = was.exists() ? parse_embedded(entry.key, *whole.after) : Node();
    if (now.exists()) FileComparison{entry.key, entry.value, settings}.walk(was, now, "");
  }
  for (const Entry& entry : before.entries()) {
    if (!after[entry.key].exists())
      settings.push_back(
          {Form::key, entry.key, "", clear_text(entry.value), std::nullopt, entry.value});
  }
  return settings;
}

}  // namespace

ChangedSettings::ChangedSettings(const Upgrade& upgrade) {
  std::set<Id> with_new_image;
  for (const ContainerChange& change : container_changes(upgrade)) {
    if (!change.same_image()) with_new_image.insert(change.id());
    if (change.before.without("image") == change.after.without("image")) continue;
    SettingsChange settings{change.id(), change.name(),
                            change.workload.after.containers().size() > 1, change.same_image(),
                            change.workload.renamed()};
    compare_stated(Form::flag, stated_flags(change.before), stated_flags(change.after),
                   settings.settings);
    compare_stated(Form::variable, stated_variables(change.before), stated_variables(change.after),
                   settings.settings);
    if (!settings.settings.empty()) all.push_back(std::move(settings));
  }
  const Sides& sides = upgrade.sides();
  for (const Object& object : sides.new_side.objects) {
    if ((!object.id.is("", "ConfigMap") && !object.id.is("", "Secret")) ||
        object.lifecycle == Lifecycle::test)
      continue;
    const Object* former = sides.old_side.find(sides.former_id(object.id));
    if (former == nullptr || former->effective["data"] == object.effective["data"]) continue;
    // What no pod names is read through the API, by a program that the inputs may not show.
    const std::vector<Id> users = upgrade.after().derived<References>().users_of(object.id);
    const bool same_program = !users.empty() && std::ranges::none_of(users, [&](const Id& user) {
      return with_new_image.contains(user);
    });
    all.push_back({object.id, "", false, same_program, former->id != object.id,
                   compare_data(former->effective["data"], object.effective["data"])});
  }
}

}  // namespace risk
