#include "analyzer/kube/validation/parts.h"

namespace risk::validation {

void check_protocol(const Field& protocol) { protocol.one_of({"TCP", "UDP", "SCTP"}); }

void check_port_or_name(const Field& port) {
  if (port.node().is_string() && is_digits(port.text())) {
    port.must(false, "be a number without quotes, or the name of a port");
  }
  port.not_empty().within(1, largest_port).is(port_name);
}

std::optional<std::int64_t> check_count_or_percent(const Field& field, bool up_to_100) {
  if (!field.node().is_string()) return field.at_least(0).integer();
  const std::string_view number = field.text().substr(0, field.text().size() - 1);
  if (!field.text().ends_with('%') || !is_digits(number)) {
    field.must(false, "be a number without quotes, or a percentage such as 25%");
    return std::nullopt;
  }
  const std::optional<std::int64_t> percent = parse_integer(number);
  field.must(!up_to_100 || percent.value_or(0) <= 100, "be at most 100%");
  return percent;
}

void check_lone_wildcard(const Field& list) {
  list.required().reject_if(list.node().has_item("*") && list.node().size() > 1,
                            "cannot hold anything beside '*'");
}

}  // namespace risk::validation
