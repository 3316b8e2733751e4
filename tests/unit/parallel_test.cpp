#include "analyzer/base/parallel.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <latch>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace risk {
namespace {

/// The tests need helpers, also on a machine with one core.
struct ManyCores {
  ManyCores() { set_core_count(std::max<std::size_t>(real, 4)); }
  ~ManyCores() { set_core_count(real); }
  const std::size_t real = core_count();
};

}  // namespace

TEST_CASE_FIXTURE(ManyCores, "nested loops make each call once, on no more threads than cores") {
  constexpr std::size_t side = 20;
  std::vector<int> calls(side * side * side);
  std::mutex mutex;
  std::set<std::thread::id> threads;
  parallel_for(side, [&](std::size_t x) {
    parallel_for(side, [&](std::size_t y) {
      parallel_for(side, [&](std::size_t z) {
        const std::scoped_lock lock(mutex);
        ++calls[(x * side + y) * side + z];
        threads.insert(std::this_thread::get_id());
      });
    });
  });
  CHECK(calls == std::vector<int>(calls.size(), 1));
  CHECK(threads.size() <= core_count());
}

TEST_CASE_FIXTURE(ManyCores, "of calls that fail together, the first is reported") {
  for (const std::size_t threads : {0, 3}) {
    std::latch all_started(3);
    const auto fail = [&](std::size_t index) {
      all_started.arrive_and_wait();
      throw std::runtime_error(std::to_string(index));
    };
    CHECK_THROWS_WITH(parallel_for(3, fail, threads), "0");
  }
}

TEST_CASE_FIXTURE(ManyCores, "a caller that waits for its loop takes no work from outside it") {
  static thread_local bool is_busy = false;
  std::atomic<int> intrusions = 0;
  parallel_for(3, [&](std::size_t /*index*/) {
    parallel_for(200, [&](std::size_t /*index*/) {
      if (is_busy) ++intrusions;
      is_busy = true;
      parallel_for(4, [](std::size_t /*index*/) { std::this_thread::yield(); });
      is_busy = false;
    });
  });
  CHECK(intrusions == 0);
}

}  // namespace risk
