#pragma once

#include <map>
#include <memory>
#include <typeindex>

namespace risk {

/// Keeps analyses of an immutable owner, each built when it is first asked for. For one thread.
class DerivedCache {
 public:
  template <typename Analysis, typename Owner>
  const Analysis& get(const Owner& owner) const {
    std::shared_ptr<const void>& slot = slots_[typeid(Analysis)];
    if (!slot) slot = std::make_shared<const Analysis>(owner);
    return *static_cast<const Analysis*>(slot.get());
  }

 private:
  mutable std::map<std::type_index, std::shared_ptr<const void>> slots_;
};

}  // namespace risk
