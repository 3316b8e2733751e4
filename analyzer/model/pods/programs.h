#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/knowledge/program.h"
#include "analyzer/kube/fields/image.h"
#include "analyzer/model/pods/environment.h"
#include "analyzer/model/upgrade.h"

// What containers and operators run, in the light of analyzer/knowledge/programs.
namespace risk {

/// Null if the image is not known.
const Program* program_of(const Setting& setting, const Node& container);

/// Whether anyone can pull from it.
bool is_public_registry(const Setting& setting, std::string_view host);

/// One image in the place of another.
struct VersionStep {
  VersionStep(const Setting& setting, std::string_view before, std::string_view after);

  Image was;
  Image now;
  const Program* earlier;  ///< Either is null if the image is not known.
  const Program* program;
  Version from;  ///< Either is empty if the tag does not tell.
  Version to;

  bool keeps_program() const;
  std::string_view name() const { return program != nullptr ? program->name : now.name(); }
  /// From a tag that names a version to one such as "latest".
  bool starts_floating() const;
  bool changes_major() const;
  bool crosses(const Version& version) const;
  /// The row that rules the step out, one that refuses first; null if none does.
  const StepRow* ruled_out_by() const;
};

/// An image that an operator runs for an object of the release, if the upgrade changes it.
struct OperatedImage {
  const Object* object;
  Node at;
  std::string before;
  std::string after;
  bool converts;  ///< The operator takes the data to a new major version itself.
};

std::vector<OperatedImage> operated_images(const Upgrade& upgrade);

/// Where a known program keeps its files: as it is told, else by default. Either way the result has
/// one name, so that two sides compare.
std::optional<Parameter> data_folder_of(const World& world, const Workload& workload,
                                        const Node& container);

/// The first flag, variable, key of the program's ConfigMaps or line of its files that meets the
/// test.
std::optional<Parameter> find_setting(const World& world, const Workload& workload,
                                      const Node& container, const SettingTest& test);

}  // namespace risk
