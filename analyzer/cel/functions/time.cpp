#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "analyzer/base/text.h"
#include "analyzer/cel/characters.h"
#include "analyzer/cel/functions/functions.h"

namespace risk::cel {
namespace {

namespace chrono = std::chrono;
__extension__ using Nanos = __int128;

constexpr std::int64_t second = 1'000'000'000;
constexpr std::int64_t minute = 60 * second;
constexpr std::int64_t hour = 60 * minute;
/// The years 1 to 9999.
constexpr std::int64_t first_second = -62'135'596'800;
constexpr std::int64_t last_second = 253'402'300'799;

Nanos nanos_of(const Value& value) {
  if (value.is(Kind::duration)) return value.as_integer();
  return Nanos{value.as_timestamp().seconds} * second + value.as_timestamp().nanos;
}

Value duration_of(Nanos nanos) {
  using Limits = std::numeric_limits<std::int64_t>;
  if (nanos < Limits::min() || nanos > Limits::max()) return Value::error("duration out of range");
  return Value::duration(static_cast<std::int64_t>(nanos));
}

Value timestamp_of(Nanos nanos, std::int32_t offset) {
  const Nanos rest = (nanos % second + second) % second;
  const Nanos seconds = (nanos - rest) / second;
  if (seconds < first_second || seconds > last_second)
    return Value::error("timestamp out of range");
  return Value::timestamp(
      {static_cast<std::int64_t>(seconds), static_cast<std::int32_t>(rest), offset});
}

template <int sign>
Value shift(Arguments arguments) {
  const Value& a = arguments[0];
  const Value& b = arguments[1];
  const Nanos result = nanos_of(a) + sign * nanos_of(b);
  if (a.kind() == b.kind()) return duration_of(result);
  return timestamp_of(result, a.as_timestamp().offset + b.as_timestamp().offset);
}

struct Calendar {
  explicit Calendar(std::int64_t seconds)
      : day(chrono::floor<chrono::days>(chrono::sys_seconds(chrono::seconds(seconds)))),
        date(day),
        time(chrono::sys_seconds(chrono::seconds(seconds)) - day) {}

  chrono::sys_days day;
  chrono::year_month_day date;
  chrono::hh_mm_ss<chrono::seconds> time;
};

/// In seconds. The rules of named zones are not at hand.
Value offset_of(std::string_view zone) {
  if (is_one_of(zone, {"", "UTC"})) return Value::integer(0);
  if (!contains(zone, ":")) return Value::unknown("a named time zone");
  static const RE2 form(R"(([+-]?)(\d{1,2}):(\d{1,2}))");
  std::string sign;
  int hours = 0;
  int minutes = 0;
  if (!RE2::FullMatch(std::string(zone), form, &sign, &hours, &minutes))
    return Value::error("invalid time zone");
  return Value::integer(std::int64_t{sign == "-" ? -60 : 60} * (hours * 60 + minutes));
}

enum class Part { year, month, day_of_year, date, day, weekday, hours, minutes, seconds, millis };

template <Part part>
Value timestamp_part(Arguments arguments) {
  const Value offset = offset_of(arguments.size() > 1 ? arguments[1].text() : "");
  if (offset.is_failure()) return offset;
  const Timestamp timestamp = arguments[0].as_timestamp();
  const Calendar local(timestamp.seconds + offset.as_integer());
  const std::int64_t parts[] = {static_cast<int>(local.date.year()),
                                static_cast<unsigned>(local.date.month()) - 1,
                                (local.day - chrono::sys_days(local.date.year() / 1 / 1)).count(),
                                static_cast<unsigned>(local.date.day()),
                                static_cast<unsigned>(local.date.day()) - 1,
                                chrono::weekday(local.day).c_encoding(),
                                local.time.hours().count(),
                                local.time.minutes().count(),
                                local.time.seconds().count(),
                                timestamp.nanos / 1'000'000};
  return Value::integer(parts[static_cast<std::size_t>(part)]);
}

template <std::int64_t unit>
Value duration_in(Arguments arguments) {
  return Value::integer(arguments[0].as_integer() / unit);
}

/// "5" gives 500,000,000.
std::int64_t fraction_nanos(std::string digits) {
  digits.resize(9, '0');
  return parse_integer(digits).value_or(0);
}

std::int64_t unit_named(std::string_view name) {
  if (name == "ns") return 1;
  if (is_one_of(name, {"us", "µs", "μs"})) return 1'000;
  if (name == "ms") return 1'000'000;
  return name == "s" ? second : name == "m" ? minute : name == "h" ? hour : 0;
}

}  // namespace

Value parse_duration(std::string_view text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text == "0") return Value::duration(0);
  const auto take = [&](bool (*test)(char)) {
    const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
    text.remove_prefix(taken.size());
    return taken;
  };
  Nanos total = 0;
  do {
    const std::string_view whole = take(is_digit);
    const bool has_point = text.starts_with('.');
    text.remove_prefix(has_point ? 1 : 0);
    const std::string_view fraction = take(is_digit).substr(0, 18);
    const std::int64_t unit = unit_named(take([](char c) { return c != '.' && !is_digit(c); }));
    const std::optional<std::int64_t> count = whole.empty() ? 0 : parse_integer(whole);
    if (unit == 0 || !count || (whole.empty() && fraction.empty()))
      return Value::error("invalid duration");
    Nanos part = Nanos{parse_integer(fraction).value_or(0)} * unit;
    for (std::size_t i = 0; i < fraction.size(); ++i) part /= 10;
    total += Nanos{*count} * unit + part;
  } while (!text.empty() && total >> 64 == 0);
  return duration_of(sign * total);
}

Value parse_timestamp(std::string_view text) {
  static const RE2 form(
      R"((\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))))");
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  std::int64_t hours = 0;
  std::int64_t minutes = 0;
  std::int64_t seconds = 0;
  std::string fraction;
  std::string zone;
  const bool fits = RE2::FullMatch(std::string(text), form, &year, &month, &day, &hours, &minutes,
                                   &seconds, &fraction, &zone);
  const chrono::year_month_day date{chrono::year(year), chrono::month(month), chrono::day(day)};
  if (!fits || !date.ok() || hours > 23 || minutes > 59 || seconds > 59)
    return Value::error("invalid timestamp");
  const std::int64_t offset = offset_of(zone).as_integer();
  const std::int64_t days = chrono::sys_days(date).time_since_epoch().count();
  const std::int64_t local = ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
  return timestamp_of(Nanos{local - offset} * second + fraction_nanos(fraction),
                      static_cast<std::int32_t>(offset));
}

std::string timestamp_text(Timestamp timestamp) {
  const Calendar local(timestamp.seconds + timestamp.offset);
  std::string fraction = "." + std::to_string(second + timestamp.nanos).substr(1);
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  const int minutes = std::abs(timestamp.offset) / 60;
  const std::string zone = fmt::format(
      fmt::runtime("{}{:02}:{:02}"), timestamp.offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
  return fmt::format(fmt::runtime("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}{}"),
                     static_cast<int>(local.date.year()), static_cast<unsigned>(local.date.month()),
                     static_cast<unsigned>(local.date.day()), local.time.hours().count(),
                     local.time.minutes().count(), local.time.seconds().count(), fraction,
                     minutes == 0 ? "Z" : zone);
}

void add_time(Library& library) {
  library.add("duration(string) -> duration",
              [](Arguments a) { return parse_duration(a[0].text()); });
  library.add("timestamp(string) -> timestamp",
              [](Arguments a) { return parse_timestamp(a[0].text()); });
  library.add("timestamp(int) -> timestamp",
              [](Arguments a) { return timestamp_of(Nanos{a[0].as_integer()} * second, 0); });
  library.add("_+_(duration, duration) -> duration", shift<1>);
  library.add("_+_(duration, timestamp) -> timestamp", shift<1>);
  library.add("_+_(timestamp, duration) -> timestamp", shift<1>);
  library.add("_-_(duration, duration) -> duration", shift<-1>);
  library.add("_-_(timestamp, duration) -> timestamp", shift<-1>);
  library.add("_-_(timestamp, timestamp) -> duration", shift<-1>);
  library.add("duration .getHours() -> int", duration_in<hour>);
  library.add("duration .getMinutes() -> int", duration_in<minute>);
  library.add("duration .getSeconds() -> int", duration_in<second>);
  // The specification asks for the part below a second, but Kubernetes gives the total.
  library.add("duration .getMilliseconds() -> int", duration_in<1'000'000>);
  constexpr std::pair<std::string_view, Implementation> getters[] = {
      {"FullYear", timestamp_part<Part::year>},
      {"Month", timestamp_part<Part::month>},
      {"DayOfYear", timestamp_part<Part::day_of_year>},
      {"Date", timestamp_part<Part::date>},
      {"DayOfMonth", timestamp_part<Part::day>},
      {"DayOfWeek", timestamp_part<Part::weekday>},
      {"Hours", timestamp_part<Part::hours>},
      {"Minutes", timestamp_part<Part::minutes>},
      {"Seconds", timestamp_part<Part::seconds>},
      {"Milliseconds", timestamp_part<Part::millis>}};
  for (const auto& [name, getter] : getters) {
    library.add(say("timestamp .get{}() -> int", name), getter);
    library.add(say("timestamp .get{}(string) -> int", name), getter);
  }
}

}  // namespace risk::cel
