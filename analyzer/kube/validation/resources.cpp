#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

constexpr std::string_view huge_pages = "hugepages-";

bool is_native(std::string_view name) {
  return !contains(name, "/") || contains(name, "kubernetes.io/");
}

void check_whole_pages(const Field& field, const Quantity& amount) {
  const std::optional<Quantity> page = parse_quantity(field.key().substr(huge_pages.size()));
  field.since(22).must(page && page->whole > 0 && amount.whole % page->whole == 0,
                       "be a whole number of pages");
}

void check_request(const Field& request, const Field& limit) {
  const std::optional<Quantity> asked = parse_quantity(request.node());
  const std::optional<Quantity> most = parse_quantity(limit.node());
  if (!is_overcommittable(request.key())) {
    limit.required();
    request.must(!asked || !most || *asked == *most, say("equal its limit, {}", limit.node()));
  } else if (asked && most && *asked > *most) {
    request.must(false, say("be at most its limit, {}", limit.node()));
  }
}

}  // namespace

bool is_extended_resource(std::string_view name) {
  return !is_native(name) && !name.starts_with("requests.") &&
         qualified_name.accepts(say("requests.{}", name));
}

bool is_container_resource(std::string_view name) {
  if (!qualified_name.accepts(name)) return false;
  if (contains(name, "/")) return is_native(name) || is_extended_resource(name);
  return is_one_of(name, {"cpu", "memory", "ephemeral-storage"}) || name.starts_with(huge_pages);
}

bool is_overcommittable(std::string_view name) {
  return is_native(name) && !name.starts_with(huge_pages);
}

void check_container_amounts(const Field& amounts) {
  constexpr Format resource_name{
      is_container_resource,
      "cpu, memory, ephemeral-storage, hugepages-SIZE or a name such as example.com/gpu"};
  for (const Field& field : amounts.entries()) {
    const std::optional<Quantity> amount = field.key_is(resource_name).amount();
    if (!amount) continue;
    field.must(!is_extended_resource(field.key()) || amount->nanos == 0, "be a whole number");
    if (field.key().starts_with(huge_pages)) check_whole_pages(field, *amount);
  }
}

void check_resources(const Field& resources) {
  bool has_huge_pages = false;
  bool has_cpu_or_memory = false;
  for (const std::string_view key : {"limits", "requests"}) {
    check_container_amounts(resources[key]);
    for (const Entry& entry : resources.node()[key].entries()) {
      has_huge_pages |= entry.key.starts_with(huge_pages);
      has_cpu_or_memory |= is_one_of(entry.key, {"cpu", "memory"});
    }
  }
  resources.reject_if(has_huge_pages && !has_cpu_or_memory, "needs cpu or memory with huge pages");
  for (const Field& request : resources["requests"].entries()) {
    check_request(request, resources["limits"][request.key()]);
  }
}

}  // namespace risk::validation
