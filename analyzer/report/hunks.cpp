#include "analyzer/report/hunks.h"

namespace risk::report {

std::vector<std::pair<std::size_t, std::size_t>> runs_to_show(std::string_view signs,
                                                              std::size_t context) {
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  for (std::size_t at = 0; at < signs.size(); ++at) {
    if (signs[at] == ' ' || signs[at] == 'x') continue;
    const std::size_t shown = runs.empty() ? 0 : runs.back().second;
    std::size_t first = at;
    while (first > shown && at - first < context && signs[first - 1] == ' ') --first;
    std::size_t last = at + 1;
    while (last < signs.size() && last - at <= context && signs[last] == ' ') ++last;
    if (runs.empty() || first > shown) runs.emplace_back(first, last);
    runs.back().second = last;
  }
  return runs;
}

}  // namespace risk::report
