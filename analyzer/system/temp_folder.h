#pragma once

#include <atomic>
#include <string>
#include <string_view>

namespace risk {

/// An owner-only folder that goes with this object, or when the program is interrupted.
/// Several threads may use one.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& path() const { return path_; }

  /// Each makes something new in the folder, with a name that ends in `name`, and gives its path.
  std::string add_folder(std::string_view name) const;
  std::string add_file(std::string_view name, std::string_view bytes) const;

 private:
  std::string unused_path(std::string_view name) const;

  std::string path_;
  mutable std::atomic<unsigned> count_ = 0;
};

}  // namespace risk
