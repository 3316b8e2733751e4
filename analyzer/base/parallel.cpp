#include "analyzer/base/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace risk {
namespace {

std::atomic<std::size_t> usable_cores = std::max(1U, std::thread::hardware_concurrency());

/// A std::thread has 512 KiB of stack on macOS, too little for input that nests up to our limits.
class Helper {
 public:
  explicit Helper(std::function<void()> task) : task_(std::move(task)) {
    constexpr std::size_t stack_bytes = 8U << 20U;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    has_started_ = pthread_create(&thread_, &attributes, run, this) == 0;
    pthread_attr_destroy(&attributes);
  }
  ~Helper() {
    if (has_started_) pthread_join(thread_, nullptr);
  }
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;

  /// In a virtual machine, Linux leaves a new thread on its parent's core for some milliseconds.
  void move_to_other_core() const {
#ifdef __linux__
    cpu_set_t all;
    if (!has_started_ || sched_getaffinity(0, sizeof all, &all) != 0) return;
    cpu_set_t others = all;
    CPU_CLR(sched_getcpu(), &others);
    for (const cpu_set_t* cores : {&others, &all})
      pthread_setaffinity_np(thread_, sizeof all, cores);
#endif
  }

 private:
  static void* run(void* self) {
    static_cast<Helper*>(self)->task_();
    return nullptr;
  }

  std::function<void()> task_;
  pthread_t thread_{};
  bool has_started_ = false;  ///< If not, the other threads do its share.
};

/// One call of parallel_for.
class Loop {
 public:
  Loop(std::size_t count, const std::function<void(std::size_t)>& work)
      : count_(count), work_(work), failed_index_(count) {}

  bool has_work() const { return next_ < count_; }
  /// Whether a call of `outer` started it, at any depth.
  bool is_within(const Loop& outer) const {
    return parent_ != nullptr && (parent_ == &outer || parent_->is_within(outer));
  }

  void take_turns() {
    const Loop* const former = std::exchange(running, this);
    for (std::size_t index = 0; (index = next_++) < count_;) {
      try {
        work_(index);
      } catch (...) {
        next_ = count_;  // Lower indexes have all been taken, so the first failure is still seen.
        const std::scoped_lock lock(mutex_);
        if (index > failed_index_) continue;
        failed_index_ = index;
        failure_ = std::current_exception();
      }
    }
    running = former;
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  std::size_t guests = 0;  ///< The threads that help, under the pool's lock.

 private:
  static inline thread_local const Loop* running = nullptr;

  const Loop* parent_ = running;
  std::size_t count_;
  const std::function<void(std::size_t)>& work_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex mutex_;
  std::size_t failed_index_;
  std::exception_ptr failure_;
};

/// A thread for each further core, which helps with any loop that has work left.
class Pool {
 public:
  void run(Loop& loop) {
    std::unique_lock lock(mutex_);
    open_.push_back(&loop);
    call_helper();
    changed_.notify_all();
    lock.unlock();
    loop.take_turns();
    lock.lock();
    std::erase(open_, &loop);
    // Work from elsewhere might need a lock that our caller holds.
    const auto is_ours = [&](const Loop* other) { return other->is_within(loop); };
    while (loop.guests > 0) {
      if (!help(lock, is_ours)) changed_.wait(lock);
    }
  }

 private:
  /// Each helper calls the next, so a short loop does not start a thread on every core.
  void call_helper() {
    if (idle_ > 0) return called_.notify_one();
    if (helpers_.size() + 1 < core_count())
      helpers_.emplace_back([this] { serve(); }).move_to_other_core();
  }

  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      if (help(lock, [](const Loop* /*any*/) { return true; })) continue;
      ++idle_;
      called_.wait(lock);
      --idle_;
    }
  }

  template <typename Filter>
  bool help(std::unique_lock<std::mutex>& lock, const Filter& admits) {
    const auto found = std::ranges::find_if(
        open_, [&](const Loop* loop) { return loop->has_work() && admits(loop); });
    if (found == open_.end()) return false;
    Loop& loop = **found;
    ++loop.guests;
    call_helper();
    lock.unlock();
    loop.take_turns();
    lock.lock();
    if (--loop.guests == 0) changed_.notify_all();
    return true;
  }

  std::mutex mutex_;
  std::condition_variable called_;   ///< Idle helpers wait for it.
  std::condition_variable changed_;  ///< Callers wait for it, until their guests have left.
  std::vector<Loop*> open_;
  std::deque<Helper> helpers_;
  std::size_t idle_ = 0;
};

}  // namespace

std::size_t core_count() { return usable_cores; }

void set_core_count(std::size_t count) { usable_cores = std::max<std::size_t>(count, 1); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  std::size_t threads) {
  Loop loop(count, work);
  if (threads == 0 && count > 1) {
    static Pool* const pool = new Pool;  // Never freed: its threads outlive main.
    pool->run(loop);
  } else {
    std::deque<Helper> helpers;
    while (helpers.size() + 1 < std::min(threads, count))
      helpers.emplace_back([&] { loop.take_turns(); });
    loop.take_turns();
  }
  loop.rethrow();
}

void run_together(std::initializer_list<std::function<void()>> tasks, std::size_t threads) {
  parallel_for(
      tasks.size(), [&](std::size_t index) { std::data(tasks)[index](); }, threads);
}

}  // namespace risk
