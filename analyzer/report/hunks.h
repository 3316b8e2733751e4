#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace risk::report {

/// The runs of lines, each as its first and one past its last, that hold the changes and `context`
/// lines around them. `signs` has ' ', '-' or '+' for each line, or 'x' for one that no run may
/// hold.
std::vector<std::pair<std::size_t, std::size_t>> runs_to_show(std::string_view signs,
                                                              std::size_t context);

}  // namespace risk::report
