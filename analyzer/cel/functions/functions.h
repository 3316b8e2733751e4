#pragma once

#include <span>
#include <string>
#include <string_view>

#include "analyzer/cel/library.h"

// The parts of `base_library`, one a file, and what other code needs of them.
namespace risk::cel {

void add_operators(Library& library);
void add_conversions(Library& library);
void add_time(Library& library);
void add_strings(Library& library);
void add_formatting(Library& library);
void add_regexes(Library& library);
void add_lists(Library& library);
void add_optionals(Library& library);
void add_urls(Library& library);
void add_network(Library& library);
void add_semver(Library& library);
/// The methods that compare two opaque values of one type, by their items.
void add_ranking(Library& library, std::string_view type);

/// A field or item, for `a.b` and `a[b]`; with `is_optional`, for `a.?b` and `a[?b]`.
Value select(const Value& owner, const Value& key, bool is_optional);
/// `string(value)`.
Value to_string(const Value& value);
Value sorted_by(std::span<const Value> items, std::span<const Value> keys);

// Each gives an error for text that it cannot read.
Value parse_real(std::string_view text);
Value parse_duration(std::string_view text);   ///< "1h30m".
Value parse_timestamp(std::string_view text);  ///< RFC 3339.
Value parse_url(std::string_view text);        ///< Absolute, or a path from the root.
Value check_regex(std::string_view pattern);

std::string timestamp_text(Timestamp timestamp);

}  // namespace risk::cel
