#include "analyzer/model/apply/adoption.h"

#include "analyzer/model/custom/custom_resources.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

/// What the cluster has beyond the manifest, such as defaults, is no difference.
void add_unapplied(const Node& written, const Node& held, const std::string& path, Strings& paths) {
  if (written == held || !written.exists()) return;
  const bool is_like = written.type() == held.type() && !written.is_scalar() &&
                       (written.is_map() || written.size() == held.size());
  if (!is_like) return paths.push_back(path);
  for (const auto& [key, value] : written.entries())
    add_unapplied(value, held[key], key_path(path, key), paths);
  for (std::size_t i = 0; i < written.items().size(); ++i)
    add_unapplied(written.item(i), held.item(i), item_path(path, written.item(i), i), paths);
}

}  // namespace

Strings fields_unapplied_by_adoption(const Upgrade& upgrade, const Write& write) {
  const Object& object = write.object;
  Strings paths;
  if (write.previous == nullptr && write.current != nullptr && write.current->live.exists() &&
      is_custom(object.id) && upgrade.engine().stores_release() &&
      upgrade.method_for(object.id) == ApplyMethod::client) {
    add_unapplied(object.declared.without("metadata").without("status"), object.effective, "",
                  paths);
  }
  return paths;
}

}  // namespace risk
