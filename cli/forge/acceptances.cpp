#include "cli/forge/acceptances.h"

#include <cstdio>
#include <map>

#include "analyzer/base/unicode.h"
#include "renderers/formats.h"

namespace risk::forge {
namespace {

/// A fingerprint may end in the number of its copy.
bool looks_like_id(std::string_view word) {
  constexpr std::size_t shortest = 8;
  return word.size() >= shortest &&
         word.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
}

bool is_trusted(Destination& destination, const Comment& comment) {
  std::string why = "that takes write access";
  try {
    if (author_may_write(destination, comment)) return true;
  } catch (const Error& error) {
    why = say("cannot tell who has write access ({})", error.what());
  }
  const std::string warning =
      say("helm-risk: warning: {} accepts no finding: {}", comment.author, why);
  std::fputs((printable(warning) + "\n").c_str(), stderr);
  return false;
}

}  // namespace

std::vector<report::Acceptance> acceptances_of(const Comment& comment) {
  const std::string_view body = trim(comment.body);
  const std::string start = say("{} ", renderers::accept_command);
  if (comment.is_own || !body.starts_with(start)) return {};
  Strings ids;
  Strings reason;
  for (const std::string_view word :
       split(trim(split_lines(body)[0].substr(start.size() - 1)), ' ')) {
    if (!word.empty()) (reason.empty() && looks_like_id(word) ? ids : reason).emplace_back(word);
  }
  constexpr std::size_t widest_reason = 200;
  const std::string why = reason.empty() ? "" : ": " + shorten(join(reason, " "), widest_reason);
  std::vector<report::Acceptance> acceptances;
  for (const std::string& id : ids)
    acceptances.push_back({id, say("by {}, for this pull request{}", comment.author, why)});
  return acceptances;
}

std::vector<report::Acceptance> acceptances_in(Destination& destination,
                                               const std::vector<Comment>& comments) {
  std::vector<report::Acceptance> all;
  std::map<std::string, bool> trusted;
  for (const Comment& comment : comments) {
    const std::vector<report::Acceptance> asked = acceptances_of(comment);
    if (asked.empty()) continue;
    if (!trusted.contains(comment.author))
      trusted[comment.author] = is_trusted(destination, comment);
    if (trusted[comment.author]) all.insert(all.end(), asked.begin(), asked.end());
  }
  return all;
}

}  // namespace risk::forge
