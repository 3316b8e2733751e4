#pragma once

#include <atomic>

// Loading libcurl, libgit2 and libcrypto, with the thirty libraries behind them, takes longer than
// most comparisons, which call none of them. So each is opened when it is first called.
namespace risk {

enum class LazyLibrary { crypto, curl, git2 };

/// What the dynamic loader knows it by. lazy_library.cmake finds that out.
const char* file_of(LazyLibrary library);

/// Throws a FatalError if the library or the function is missing.
void* find_function(LazyLibrary library, const char* name);

/// Is called like the function itself.
template <typename Function>
class LazyFunction {
 public:
  constexpr LazyFunction(LazyLibrary library, const char* name) : library_(library), name_(name) {}

  operator Function*() const {
    if (address_ == nullptr) address_ = find_function(library_, name_);
    return reinterpret_cast<Function*>(address_.load());
  }

 private:
  LazyLibrary library_;
  const char* name_;
  mutable std::atomic<void*> address_ = nullptr;
};

}  // namespace risk

/// Hides a library's function behind a LazyFunction of the same name, in the namespace at hand.
// NOLINTBEGIN(bugprone-macro-parentheses): the name is also what is declared.
#define LAZY_FUNCTION(library, name)                                   \
  inline constinit const ::risk::LazyFunction<decltype(::name)> name { \
    ::risk::LazyLibrary::library, #name                                \
  }
// NOLINTEND(bugprone-macro-parentheses)
