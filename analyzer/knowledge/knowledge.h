#pragma once

#include <memory>
#include <string_view>
#include <vector>

namespace risk {

struct Ecosystem;
struct KindRow;
struct Program;

/// What is known of other software: the embedded files, and the rows that the config adds. A file
/// is parsed when a question first concerns it. Copies are cheap, and any thread may ask.
class Knowledge {
 public:
  Knowledge() = default;
  Knowledge(std::vector<Ecosystem> ecosystems, std::vector<Program> programs);

  /// The rows about a kind, the embedded ones first.
  std::vector<const KindRow*> of_kind(std::string_view group, std::string_view kind) const;
  /// What an image of this repository runs; null if that is not known. The config has the last
  /// word.
  const Program* program_in(std::string_view repository) const;
  /// The programs that may serve an API group.
  std::vector<const Program*> programs_serving(std::string_view group) const;

 private:
  struct Configured;
  std::shared_ptr<const Configured> configured_;
};

}  // namespace risk
