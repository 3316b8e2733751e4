#pragma once

#include <string>
#include <vector>

#include "cli/forge/destination.h"

// The comments of one pull request.
namespace risk::forge {

struct Comment {
  std::int64_t id = 0;
  std::string body;
};

/// The number of the open pull request whose head is the commit that was analysed; empty if there
/// is none any more.
std::string find_by_head(Destination& destination);

/// The comments that start with `marker` and that the token's own account wrote, oldest first.
std::vector<Comment> own_comments(Destination& destination, std::string_view marker);

void create_comment(Destination& destination, const std::string& body);
void update_comment(Destination& destination, const Comment& comment);
void delete_comment(Destination& destination, const Comment& comment);

}  // namespace risk::forge
