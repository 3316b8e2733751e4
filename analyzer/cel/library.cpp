#include "analyzer/cel/library.h"

#include "analyzer/cel/functions/functions.h"

namespace risk::cel {

void Library::add(std::string_view signature, Implementation call, Price price) {
  Overload overload{.call = call, .price = price, .since = since_};
  const std::size_t arrow = signature.find(") -> ");
  overload.result = Type::parse(signature.substr(arrow + 5));
  signature = signature.substr(0, arrow);
  if (const std::size_t dot = signature.find(" ."); dot != std::string_view::npos) {
    overload.is_method = true;
    overload.parameters.push_back(Type::parse(signature.substr(0, dot)));
    signature.remove_prefix(dot + 2);
  }
  const std::size_t open = signature.find('(');
  overload.name = signature.substr(0, open);
  for (Type& type : parse_types(signature.substr(open + 1)))
    overload.parameters.push_back(std::move(type));
  std::vector<Overload>& namesakes = by_name_[overload.name];
  namesakes.push_back(std::move(overload));
}

std::span<const Overload> Library::overloads(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::span<const Overload>() : found->second;
}

Library base_library() {
  Library library;
  for (const auto add :
       {add_operators, add_conversions, add_time, add_strings, add_formatting, add_regexes,
        add_lists, add_optionals, add_urls, add_network, add_semver}) {
    library.since(0);
    add(library);
  }
  return library;
}

}  // namespace risk::cel
