#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/knowledge/condition.h"

// The rows of programs/*.yaml. docs/knowledge.md says what each field means.
namespace risk {

/// The numbers of a version. A short one, such as "8", floats to the newest of its series.
using Version = std::vector<std::int64_t>;

/// Empty unless the text is numbers with dots between them.
Version parse_version(std::string_view text);
std::string version_text(const Version& version);
bool reaches(const Version& version, const Version& bound);

/// Whether a repository ends with the parts of the glob: "controller" or "proxy/controller".
bool is_image(std::string_view glob, std::string_view repository);
bool is_any_image(const Strings& globs, std::string_view repository);

struct DataRow {
  Strings images;  ///< Empty for all of the program's.
  Version before;
  std::string folder;
  Strings settings;  ///< The variables and flags that move it.
};

/// A step between versions that the program does not take.
struct StepRow {
  enum class Level { major, minor, patch };

  /// It moves up by at most `most` at this level,
  std::optional<Level> stride;
  std::int64_t most = 0;
  /// or does not move down at this one,
  std::optional<Level> no_downgrade;
  /// or gets to `reaching` only from `needs` or later,
  Version reaching;
  Version needs;
  /// or opens the files of the program in these images only if they are older than `before`.
  Strings replaces;
  Version before;

  bool refuses = false;  ///< It does not start, as opposed to a step that is merely unsupported.
};

/// A flag, a variable, or a key of the program's configuration.
struct SettingTest {
  Strings names;
  Strings values;  ///< Empty for any.
};

struct ObjectTest {
  Strings groups;
  Strings kinds;
  Strings versions;  ///< Of the API; empty for any.
  Filter filter;
};

/// What stops working at a version, if all of the tests that are given hold.
struct BreakRow {
  Version at;
  std::optional<SettingTest> with;
  std::optional<SettingTest> without;
  std::optional<ObjectTest> objects;
  std::string effect;
  std::string fix;
  bool advisory = false;  ///< Most who meet the tests come to no harm.
};

/// The images in `images` may be at most `behind` minor versions behind those in `follows`, and
/// never ahead of them.
struct SkewRow {
  Strings images;
  Strings follows;
  std::int64_t behind = 0;
};

struct Program {
  std::string name;
  Strings images;
  Strings groups;  ///< The API groups that it serves, if a break retires a version of one.

  bool reloads_files = false;
  bool is_shell = false;
  bool is_database = false;
  std::string version_after;  ///< In a tag that has this mark, the version follows it.
  Version oldest;             ///< A lower number in a tag is that of something else in the image.
  Version two_part_majors_before;
  Strings servers;     ///< Commands.
  Strings clients;     ///< Words of a command that only uses the image's tools.
  Strings migrations;  ///< Words of a container that converts the data.
  std::string config_map_flag;
  Strings config_maps;
  std::vector<DataRow> data;
  std::vector<StepRow> steps;
  std::vector<BreakRow> breaks;
  std::vector<SkewRow> skews;
};

}  // namespace risk
