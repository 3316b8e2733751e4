#pragma once

#include <memory>
#include <string>

#include "analyzer/source/git/file_tree.h"
#include "analyzer/source/git/libgit_functions.h"

// For the .cpp files of this folder alone.
namespace risk::repo::libgit {

/// Owns what a libgit2 call hands out through `out()`.
template <typename Object, const auto& release>
class Owned {
 public:
  Owned() = default;
  ~Owned() { release(object_); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;

  Object** out() { return &object_; }
  Object* get() const { return object_; }

 private:
  Object* object_ = nullptr;
};

inline std::string last_error() {
  const git_error* error = git_error_last();
  return error ? error->message : "libgit2 gave no reason";
}

[[noreturn]] inline void fail_to_read(const std::string& what) {
  throw FatalError(say("the repository is damaged: cannot read {} ({})", what, last_error()));
}

inline std::string text_of(const git_oid& id) { return git_oid_tostr_s(&id); }

inline git_oid id_of(const std::string& text) {
  git_oid id{};
  git_oid_fromstr(&id, text.c_str());
  return id;
}

}  // namespace risk::repo::libgit
