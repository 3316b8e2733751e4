#include "analyzer/model/policies/denials.h"

#include <algorithm>

#include "analyzer/model/custom/crds.h"
#include "analyzer/model/policies/admitted_object.h"
#include "analyzer/model/policies/enforcement.h"
#include "analyzer/model/policies/matching.h"

namespace risk {
namespace {

using Doubt = Denial::Doubt;

/// `current` is null in a creation, and `object` in a deletion.
Review review_of(const Upgrade& upgrade, const Object* object, const Object* current,
                 std::size_t moment) {
  const Target& target = upgrade.setting().target;
  const Object& subject = object != nullptr ? *object : *current;
  const std::string_view operation = !object ? "DELETE" : current ? "UPDATE" : "CREATE";
  Review review{
      .request = request_for(object ? upgrade.after() : upgrade.before(), subject, operation),
      .id = subject.id,
      .crd = crd_in_force(upgrade, subject.id, moment),
      .space = upgrade.derived<Timeline>().find(namespace_id(subject.id.ns), moment)};
  const auto tree_of = [&](const Object* one) {
    if (one == nullptr) return Node();
    const bool is_sent = one->lifecycle != Lifecycle::outside && !one->live.exists();
    return with_namespace(
        one == object || is_sent ? with_engine_marks(*one, target) : one->effective, one->id.ns);
  };
  review.object = tree_of(object);
  review.old_object = tree_of(current);
  review.compares_secrets =
      target.faithful_secrets || review.object["data"] == review.old_object["data"];
  return review;
}

/// For what the engine does not send as a part of the release.
Review unmarked_creation(const Upgrade& upgrade, const Object& object, std::size_t moment) {
  Review review = review_of(upgrade, &object, nullptr, moment);
  review.object = object.effective;
  return review;
}

bool may_be_mutated(const World& world, const Review& review) {
  for (const Object& configuration :
       world.of_kind(groups::admission, "MutatingWebhookConfiguration")) {
    for (const Callback& webhook : callbacks_of(configuration)) {
      if (intercepts(world, webhook, review.request) != Match::no) return true;
    }
  }
  const auto may_match = [&](const Node& criteria) {
    return match_resources(criteria, review).is != PolicyMatch::Is::no;
  };
  for (const Object& binding : world.of_kind(groups::admission, "MutatingAdmissionPolicyBinding")) {
    const Node& terms = binding.effective["spec"];
    const Object* policy = world.find(
        make_id(groups::admission, "MutatingAdmissionPolicy", "", terms["policyName"].text()));
    if (policy != nullptr && may_match(policy->effective["spec"]["matchConstraints"]) &&
        may_match(terms["matchResources"]))
      return true;
  }
  return false;
}

/// Asks the policies about requests, and keeps what they leave open.
struct Referee {
  const Upgrade& upgrade;
  OpenPolicies& open;
  const Enforcement& enforcement = upgrade.derived<Enforcement>();

  std::vector<Denial> denials(const Review& review, const Id& subject, std::size_t moment) const {
    std::vector<Denial> all;
    for (const Ruling& ruling : enforcement.rulings(review, moment)) {
      if (ruling.decision.is == Decision::Is::unknown) {
        open[ruling.decision.text].insert(ruling.policy.name);
        continue;
      }
      const bool is_unchanged = review.object == review.old_object;
      const Doubt doubt = !ruling.is_sure_match                     ? Doubt::labels
                          : may_be_mutated(upgrade.after(), review) ? Doubt::mutation
                          : ruling.is_of_other_release && broke_it_before(review, ruling.policy)
                              ? Doubt::passed_before
                              : Doubt::none;
      all.push_back({subject, ruling.policy, review.request.operation, ruling.decision.text, doubt,
                     is_unchanged});
    }
    return all;
  }

  bool broke_it_before(Review review, const Id& policy) const {
    if (!review.object.exists() || !review.old_object.exists()) return false;
    review.object = review.old_object;
    review.converted.clear();
    return is_denied_by(policy, review, 0);
  }

  bool is_denied_by(const Id& policy, const Review& review, std::size_t moment) const {
    return std::ranges::any_of(enforcement.rulings(review, moment), [&](const Ruling& ruling) {
      return ruling.policy == policy && ruling.decision.is == Decision::Is::denies;
    });
  }

  /// A change takes the server about a second to act on, so either state may be in force.
  std::vector<Denial> denials_in_flight(const Review& review, std::size_t moment) const {
    std::vector<Denial> all = denials(review, review.id, moment);
    if (moment < enforcement.first_change()) return all;
    const std::vector<Denial> at_start = denials(review, review.id, 0);
    for (Denial& denial : all) {
      if (std::ranges::count(at_start, denial.policy, &Denial::policy) == 0)
        denial.doubt = Doubt::race;
    }
    for (Denial denial : at_start) {
      denial.doubt = Doubt::race;
      // Parameters are read as they are written, so only a policy itself lingers.
      if (std::ranges::count(all, denial.policy, &Denial::policy) == 0 &&
          is_rewritten(denial.policy, moment))
        all.push_back(std::move(denial));
    }
    return all;
  }

  bool is_rewritten(const Id& policy, std::size_t moment) const {
    return std::ranges::any_of(
        upgrade.derived<Timeline>().steps().first(moment), [&](const Step& step) {
          const Node& spec = step.object.effective["spec"];
          const bool concerns =
              step.object.id == policy ||
              (is_policy_or_binding(step.object.id) && spec["policyName"].text() == policy.name);
          return concerns && (!step.write || !step.write->current ||
                              step.write->current->effective["spec"] != spec);
        });
  }
};

}  // namespace

DeniedRequests::DeniedRequests(const Upgrade& upgrade) {
  const Referee referee{upgrade, open};
  if (!referee.enforcement.has_bindings()) return;
  const auto add = [](std::vector<Denial>& list, std::vector<Denial> more) {
    std::ranges::move(more, std::back_inserter(list));
  };
  if (upgrade.engine().stores_release()) {
    const Object record = revision_secret(upgrade.setting().target);
    add(now, referee.denials(unmarked_creation(upgrade, record, 0), record.id, 0));
  }
  const std::span<const Step> steps = upgrade.derived<Timeline>().steps();
  for (const Step& step : steps) {
    if (step.prunes())
      add(now, referee.denials_in_flight(review_of(upgrade, nullptr, &step.object, step.moment),
                                         step.moment));
    if (!step.sends()) continue;
    const Object* current = step.action == Step::Action::update ? step.write->current : nullptr;
    Object sent = step.object;
    if (const auto workload = as_workload(sent, upgrade.setting().extensions);
        workload && !current && sent.id.is("", "Pod"))
      sent.effective = pod_of(*workload, upgrade.after()).effective;
    std::vector<Denial> denied =
        referee.denials_in_flight(review_of(upgrade, &sent, current, step.moment), step.moment);
    if (denied.empty() && step.write && steps.size() >= referee.enforcement.first_change()) {
      OpenPolicies ignored;
      add(later, Referee{upgrade, ignored}.denials(review_of(upgrade, &sent, &sent, steps.size()),
                                                   sent.id, steps.size()));
    }
    add(now, std::move(denied));
  }
}

DeniedPods::DeniedPods(const Upgrade& upgrade) {
  const Referee referee{upgrade, open};
  if (!referee.enforcement.has_bindings()) return;
  const std::size_t end = upgrade.derived<Timeline>().steps().size();
  for (const NewPods& pods : upgrade.derived<PodsToStart>().all) {
    if (pods.after.id().is("", "Pod")) continue;
    std::vector<Object> created{pod_of(pods.after, upgrade.after())};
    if (std::optional<Object> owner = pod_owner_of(pods.after, upgrade.setting().version))
      created.push_back(std::move(*owner));
    std::set<Id> deniers;
    for (const Object& object : created) {
      const Review review = unmarked_creation(upgrade, object, end);
      for (Denial& denial : referee.denials(review, pods.after.id(), end)) {
        if (!deniers.insert(denial.policy).second) continue;
        if (referee.is_rewritten(denial.policy, end) &&
            !referee.is_denied_by(denial.policy, review, 0))
          denial.doubt = Doubt::race;
        all.push_back({pods, object.id.kind, std::move(denial)});
      }
    }
  }
}

}  // namespace risk
