#include "analyzer/kube/expressions/message.h"

#include "analyzer/base/text.h"
#include "analyzer/base/unicode.h"

namespace risk {
namespace {

constexpr std::size_t longest_message = 300;

}  // namespace

std::string failure_message(const Node& entry, std::string_view source,
                            const cel::Value& computed) {
  std::string_view message = computed.is(cel::Kind::string) ? trim(computed.text()) : "";
  if (message.empty() || contains(message, "\n")) message = trim(entry["message"].text());
  return message.empty() ? say("{} does not hold", excerpt(source))
                         : shorten(message, longest_message);
}

std::string error_message(std::string_view source, const cel::Value& error) {
  const std::string text = say("{} cannot be evaluated", excerpt(source));
  return error.is(cel::Kind::error) ? say("{} ({})", text, shorten(error.text(), 100)) : text;
}

std::string excerpt(std::string_view source) {
  Strings lines;
  for (const std::string_view line : split_lines(trim(source))) lines.emplace_back(trim(line));
  return say("`{}`", shorten(join(lines, " "), 120));
}

}  // namespace risk
