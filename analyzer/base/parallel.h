#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>

namespace risk {

/// The machine's cores, until the program sets how many of them it may use.
std::size_t core_count();
void set_core_count(std::size_t count);

/// Calls `work(0)` to `work(count - 1)`. Idle cores help, so loops may nest and may be short.
/// Work that waits for other programs can ask for a number of `threads` of its own instead.
/// If calls throw, the exception of the lowest index is rethrown, so errors do not depend on
/// timing.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  std::size_t threads = 0);
/// The same for tasks that differ.
void run_together(std::initializer_list<std::function<void()>> tasks, std::size_t threads = 0);

}  // namespace risk
