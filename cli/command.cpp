#include "cli/command.h"

namespace risk::cli {

std::optional<std::string> Arguments::value(std::string_view name) const {
  const Strings all = values(name);
  if (all.empty()) return std::nullopt;
  return all.back();
}

Strings Arguments::values(std::string_view name) const {
  Strings all;
  for (const Given& flag : flags) {
    if (flag.name == name) all.push_back(flag.value);
  }
  return all;
}

bool Arguments::is_on(std::string_view name) const {
  return value(name).value_or("false") != "false";
}

Flags operator+(Flags first, const Flags& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace risk::cli
