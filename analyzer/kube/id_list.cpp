#include "analyzer/kube/id_list.h"

#include <set>

#include "analyzer/base/text.h"

namespace risk {

void add_ids(std::vector<Id>& list, const std::vector<Id>& more) {
  std::set<Id> seen(list.begin(), list.end());
  for (const Id& id : more) {
    if (seen.insert(id).second) list.push_back(id);
  }
}

std::string ids_and_verb(const std::vector<Id>& ids, std::string_view verb) {
  return say("{} {}{}", list_of(ids), verb, ids.size() == 1 ? "s" : "");
}

}  // namespace risk
