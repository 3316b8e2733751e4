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
  // Helm's switches take each of these.
  return !is_one_of(lower(value(name).value_or("false")), {"false", "f", "0"});
}

Flags operator+(Flags first, const Flags& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Strings Arguments::items(std::string_view name) const {
  Strings found;
  for (const std::string& list : values(name)) {
    for (const std::string_view item : split(list, ',')) {
      if (!item.empty()) found.emplace_back(item);
    }
  }
  return found;
}

}  // namespace risk::cli
