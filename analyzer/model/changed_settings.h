#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/model/upgrade.h"

namespace risk {

/// A flag, a variable, a key of a ConfigMap or Secret, or a setting in a file there.
struct ChangedSetting {
  enum class Form { flag, variable, key, in_file };

  Form form;
  std::string name;  ///< As written; in a file, its path.
  std::string file;
  /// Nothing if it is not set, and "true" for a flag with no value. Both are in the clear, even
  /// from a Secret: no part of them, nor a name in a file, may reach a message if `at` is sealed.
  std::optional<std::string> before;
  std::optional<std::string> after;
  Node at;
  bool is_null = false;  ///< A file asks for the default.
};

/// The settings of one container, ConfigMap or Secret that differ.
struct SettingsChange {
  Id owner;
  std::string container;      ///< Empty for a ConfigMap or Secret.
  bool has_siblings = false;  ///< Whether the pod has other containers.
  bool same_program = false;  ///< Whether what reads them keeps its image.
  bool is_renamed = false;
  std::vector<ChangedSetting> settings;
};

/// Of containers and objects that both sides have. A flag that is given several times is a list,
/// whose items cannot be paired, and is left out.
struct ChangedSettings {
  explicit ChangedSettings(const Upgrade& upgrade);
  std::vector<SettingsChange> all;
};

}  // namespace risk
