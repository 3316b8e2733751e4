#include "analyzer/assess/locate.h"

#include <algorithm>

#include "analyzer/yaml/path.h"

namespace risk {
namespace {

/// Every form of an object, those that the chart renders first.
std::vector<const Object*> forms_of(const Id& id, const Upgrade& upgrade) {
  const Sides& sides = upgrade.sides();
  std::vector<const Object*> forms{
      sides.new_side.find(id), sides.old_side.find(sides.former_id(id)), upgrade.after().find(id),
      upgrade.before().find(sides.former_id(id))};
  std::erase(forms, nullptr);
  return forms;
}

std::optional<std::string> path_in(const std::vector<const Object*>& forms, const Node& at) {
  for (const Object* form : forms) {
    for (const Node* tree : {&form->declared, &form->effective, &form->live}) {
      if (auto path = path_to(*tree, at)) return path;
    }
  }
  return std::nullopt;
}

/// Points at the field in the new manifest, else in the old one, else as near as the first gets.
report::Location field_location(const std::vector<const Object*>& forms, const std::string& path) {
  if (forms.empty()) return {};
  const auto tree_of = [](const Object* form) {
    return form->declared.exists() ? form->declared : form->live;
  };
  const auto has_field = std::find_if(forms.begin(), forms.end(), [&](const Object* form) {
    return lookup(form->declared, path).exists();
  });
  const Object* form = has_field == forms.end() ? forms.front() : *has_field;
  report::Location location = location_of(*form);
  location.line = std::max(location.line, nearest(tree_of(form), path).line());
  return location;
}

void place(const Finding& finding, const Upgrade& upgrade, Found& result) {
  std::vector<const Object*> forms = forms_of(finding.subject, upgrade);
  for (const Object& copy : upgrade.sides().new_side.copies_of(finding.subject)) {
    if (!finding.at.is_missing() && path_to(copy.declared, finding.at)) forms = {&copy};
  }
  std::optional<std::string> path =
      finding.path.empty() ? path_in(forms, finding.at) : finding.path;
  // A file of the release is more use to a reviewer than the snapshot.
  const auto is_rendered = [](const std::vector<const Object*>& all) {
    return !all.empty() && all.front()->declared.exists();
  };
  result.path = path.value_or("");
  constexpr std::size_t most_searched = 20;
  for (std::size_t i = 0; i < std::min(finding.related.size(), most_searched); ++i) {
    if (is_rendered(forms) && (path || finding.at.is_missing())) break;
    const std::vector<const Object*> others = forms_of(finding.related[i], upgrade);
    const std::optional<std::string> other_path = path_in(others, finding.at);
    if (!is_rendered(others) || (is_rendered(forms) && !other_path)) continue;
    forms = others;
    path = other_path;
  }
  result.location = field_location(forms, path.value_or(""));
  if (result.location.file.empty()) result.location.file = upgrade.inputs().new_label;
}

std::string cause_of(const Found& found, const Upgrade& upgrade) {
  const Finding& finding = found.finding;
  const auto deleted = std::find_if(finding.related.begin(), finding.related.end(),
                                    [&](const Id& id) { return upgrade.deletes(id); });
  std::optional<Id> cause = finding.cause;
  if (!cause && (upgrade.deletes(finding.subject) || found.is_rejection())) cause = finding.subject;
  if (!cause && deleted != finding.related.end()) cause = *deleted;
  const Sides& sides = upgrade.sides();
  const Id& about = cause ? *cause : finding.subject;
  const bool by_rename =
      sides.renamed_to.contains(about) || (cause && sides.renamed_from.contains(about));
  if (by_rename && !found.is_rejection())
    return std::string(rename_cause) + to_text(sides.former_id(about));
  return cause ? (found.is_rejection() ? "refused " : "") + to_text(*cause) : "";
}

}  // namespace

report::ObjectName name_of(const Object& object) {
  return {object.api_version, object.id.kind, object.id.ns, object.id.name};
}

report::Location location_of(const Object& object) {
  return {object.origin.file, object.origin.line, object.origin.template_path};
}

report::ObjectName name_of(const Id& id, const Upgrade& upgrade) {
  const std::vector<const Object*> forms = forms_of(id, upgrade);
  const std::string guess = id.group.empty() ? "v1" : id.group + "/v1";
  return {forms.empty() ? guess : forms.front()->api_version, id.kind, id.ns, id.name};
}

void locate(const Upgrade& upgrade, Found& found) {
  place(found.finding, upgrade, found);
  found.cause = cause_of(found, upgrade);
}

}  // namespace risk
