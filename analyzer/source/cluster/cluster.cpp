#include "analyzer/source/cluster/cluster.h"

#include <algorithm>
#include <map>
#include <utility>

#include "analyzer/base/error.h"
#include "analyzer/base/parallel.h"
#include "analyzer/kube/schema/crd/definition.h"
#include "analyzer/model/policies/compiled_policy.h"
#include "analyzer/source/failure.h"

namespace risk {
namespace {

constexpr std::size_t most_runs_at_once = 4;
constexpr std::size_t most_kinds_a_run = 12;

/// One run of kubectl, which costs more than the several requests that it makes.
struct Batch {
  std::string ns;  ///< Empty for all.
  std::vector<ServedKind> kinds;

  std::string output;
  std::vector<ServedKind> forbidden;
};

/// Helm's own records are large, hold every Secret of the release, and matter to no rule.
bool may_hold_releases(const ServedKind& kind) {
  return kind.group.empty() && is_one_of(kind.kind, {"Secret", "ConfigMap"});
}

bool says_forbidden(std::string_view line, const ServedKind& kind) {
  return contains(line, "(Forbidden)") &&
         contains(line, say(R"(resource "{}" in API group "{}")", kind.resource, kind.group));
}

void run(const Kubectl& kubectl, Batch& batch) {
  Strings names;
  for (const ServedKind& kind : batch.kinds) {
    names.push_back(say("{}.{}.{}", kind.resource, kind.version, kind.group));
  }
  Strings arguments = {"get", join(names, ","), "--output=json", "--show-managed-fields",
                       batch.ns.empty() ? "--all-namespaces" : "--namespace=" + batch.ns};
  if (may_hold_releases(batch.kinds[0])) arguments.emplace_back("--selector=owner!=helm");
  Outcome outcome = kubectl.run(arguments);
  batch.output = std::move(outcome.output);
  if (outcome.succeeded()) return;
  const auto fail = [&] {
    return ToolError(say("cannot read the cluster: {}", failure_of(outcome)));
  };
  for (const std::string_view line : split_lines(outcome.errors)) {
    const auto kind =
        std::find_if(batch.kinds.begin(), batch.kinds.end(),
                     [&](const ServedKind& one) { return says_forbidden(line, one); });
    if (kind != batch.kinds.end()) {
      batch.forbidden.push_back(*kind);
      batch.kinds.erase(kind);
    } else if (!line.starts_with("Warning: ") && !is_log_line(line)) {
      throw fail();
    }
  }
  if (batch.forbidden.empty()) throw fail();
}

class Reader {
 public:
  Reader(const Kubectl& kubectl, const ReadingPlan& plan, const Progress& progress)
      : kubectl_(kubectl), plan_(plan), progress_(progress) {}

  Snapshot read() {
    for (const Listing& listing : plan_.listings) {
      listing.everywhere ? enqueue(listing.kind, "") : enqueue_locally(listing.kind);
    }
    while (!queue_.empty()) {
      std::vector<Batch> batches = std::exchange(queue_, {});
      const auto work = [&](std::size_t index) {
        const Batch& batch = batches[index];
        progress_(say("Reading {} in {}", count_of(batch.kinds.size(), "kind"), place(batch.ns)));
        run(kubectl_, batches[index]);
      };
      parallel_for(batches.size(), work, most_runs_at_once);
      for (Batch& batch : batches) take(batch);
    }
    read_definitions();
    Snapshot snapshot = read_snapshot(sources_);
    snapshot.coverage = coverage_;
    snapshot.asked_for = asked_for_;
    for (auto& [where, kinds] : forbidden_) {
      std::sort(kinds.begin(), kinds.end());
      snapshot.unchecked.push_back(say("You may not list {} in {}.", list_words(kinds, 20), where));
    }
    return snapshot;
  }

 private:
  static std::string place(const std::string& ns) {
    return ns.empty() ? "the whole cluster" : "namespace " + ns;
  }

  void enqueue(const ServedKind& kind, const std::string& ns) {
    const auto open = std::find_if(queue_.begin(), queue_.end(), [&](const Batch& batch) {
      return batch.ns == ns && batch.kinds.size() < most_kinds_a_run &&
             may_hold_releases(batch.kinds[0]) == may_hold_releases(kind);
    });
    open == queue_.end() ? queue_.push_back({ns, {kind}}) : open->kinds.push_back(kind);
  }

  void enqueue_locally(const ServedKind& kind) {
    for (const std::string& ns : plan_.namespaces) enqueue(kind, ns);
  }

  void take(Batch& batch) {
    for (const ServedKind& kind : batch.forbidden) {
      forbidden_[place(batch.ns)].push_back(kind.resource);
      if (batch.ns.empty() && kind.namespaced) enqueue_locally(kind);
    }
    for (const ServedKind& kind : batch.kinds)
      coverage_.push_back({kind.group, kind.kind, batch.ns});
    if (!batch.kinds.empty()) sources_.push_back({"the cluster", std::move(batch.output)});
  }

  void read_definitions() {
    if (plan_.definitions.empty()) return;
    progress_("Reading CustomResourceDefinitions");
    Strings arguments = {"get", "--output=json", "--show-managed-fields", "--ignore-not-found"};
    for (const std::string& name : plan_.definitions) {
      arguments.push_back("customresourcedefinitions.apiextensions.k8s.io/" + name);
    }
    Outcome outcome = kubectl_.run(arguments);
    if (contains(outcome.errors, "(Forbidden)")) {
      forbidden_[place("")].emplace_back("customresourcedefinitions");
      return;
    }
    if (!outcome.succeeded()) throw ToolError(say("cannot read CRDs: {}", failure_of(outcome)));
    if (!trim(outcome.output).empty())
      sources_.push_back({"the cluster", std::move(outcome.output)});
    for (const std::string& name : plan_.definitions)
      asked_for_.insert(make_id(groups::extensions, crd_kind, "", name));
  }

  const Kubectl& kubectl_;
  const ReadingPlan& plan_;
  const Progress& progress_;
  std::vector<Batch> queue_;

  std::vector<Source> sources_;
  std::vector<Coverage> coverage_;
  std::map<std::string, Strings> forbidden_;
  std::set<Id> asked_for_;
};

/// One plan for each namespace, as a plan lists all its kinds in all its namespaces.
std::map<std::string, ReadingPlan> plans_for_parameters(const ClusterApis& cluster,
                                                        const ReadingPlan& first,
                                                        const Snapshot& read) {
  std::map<std::string_view, const ServedKind*> kinds;
  for (const Object& object : read.objects) {
    const Node& kind = object.live["spec"]["paramKind"];
    if (object.id.is(groups::admission, policy_kind))
      kinds[object.id.name] =
          cluster.find(group_of(kind["apiVersion"].text()), kind["kind"].text());
  }
  std::map<std::string, ReadingPlan> plans;
  for (const Object& object : read.objects) {
    if (!object.id.is(groups::admission, policy_binding_kind)) continue;
    const Node& spec = object.live["spec"];
    const ServedKind* kind = kinds[spec["policyName"].text()];
    if (kind == nullptr || !spec["paramRef"].exists()) continue;
    const std::string named(spec["paramRef"]["namespace"].text());
    const bool is_anywhere =
        !kind->namespaced || (named.empty() && read.covers("", "ConfigMap", ""));
    for (const std::string& ns : is_anywhere     ? std::set<std::string>{""}
                                 : named.empty() ? first.namespaces
                                                 : std::set{named}) {
      if (read.covers(kind->group, kind->kind, ns)) continue;
      plans[ns].namespaces = ns.empty() ? first.namespaces : std::set{ns};
      plans[ns].add(*kind, is_anywhere);
    }
  }
  return plans;
}

}  // namespace

void add_reading(Snapshot& snapshot, const Snapshot& more) {
  std::set<Id> known;
  for (const Object& object : snapshot.objects) known.insert(object.id);
  std::ranges::copy_if(more.objects, std::back_inserter(snapshot.objects),
                       [&](const Object& object) { return !known.contains(object.id); });
  snapshot.coverage.insert(snapshot.coverage.end(), more.coverage.begin(), more.coverage.end());
  snapshot.unchecked = concat({snapshot.unchecked, more.unchecked});
}

Snapshot read_cluster(const Kubectl& kubectl, const ClusterApis& cluster, const ReadingPlan& plan,
                      const Progress& progress) {
  Snapshot snapshot = Reader(kubectl, plan, progress).read();
  for (const auto& entry : plans_for_parameters(cluster, plan, snapshot))
    add_reading(snapshot, Reader(kubectl, entry.second, progress).read());
  snapshot.given = true;
  snapshot.kube_version = cluster.version;
  snapshot.api_versions = cluster.api_versions;
  return snapshot;
}

}  // namespace risk
