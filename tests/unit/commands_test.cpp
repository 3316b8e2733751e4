#include "analyzer/describe/commands.h"

#include "tests/unit/trees.h"

namespace risk::commands_test {

const Target target{.release = "app", .ns = "shop"};

TEST_CASE("each edit has a command") {
  using Action = ClusterEdit::Action;
  const Id set = make_id("apps", "StatefulSet", "shop", "db");
  const std::pair<ClusterEdit, std::string> rows[] = {
      {{Action::remove, make_id("example.com", "Queue", "", "-a b")},
       "kubectl delete 'queue.example.com/-a b'"},
      {{Action::remove, make_id("batch", "Job", "shop", "once")},
       "kubectl delete job once --namespace shop --ignore-not-found"},
      {{Action::orphan, set}, "kubectl delete statefulset db --namespace shop --cascade=orphan"},
      {{.action = Action::label,
        .object = make_id("", "Pod", "shop", ""),
        .selector = {{"a", "1"}, {"b", "2"}},
        .pairs = {{"c", "3"}},
        .dropped = {"d"},
        .overwrites = true},
       "kubectl label pod --namespace shop --selector a=1,b=2 c=3 d- --overwrite"},
      {{.action = Action::annotate, .object = set, .pairs = {{"a", "$(b)"}}},
       "kubectl annotate statefulset db --namespace shop 'a=$(b)'"},
      {{.action = Action::patch, .object = set, .patch = tree_of("{a: null}")},
       R"(kubectl patch statefulset db --namespace shop --type=merge --patch '{"a":null}')"},
      {{Action::stop, set}, "kubectl scale statefulset db --namespace shop --replicas=0"},
      {{Action::restart, set}, "kubectl rollout restart statefulset db --namespace shop"},
      {{Action::create_namespace, namespace_id("shop")}, "kubectl create namespace shop"},
      {{Action::apply_crds},
       "helm show crds ./chart | kubectl apply --server-side --force-conflicts --filename -"},
  };
  const Procedure procedure{.chart = {{"", "./chart"}}};
  const Redactor redactor;
  Commands commands(procedure, target, redactor);
  for (const auto& [edit, command] : rows)
    CHECK(commands.of({.edits = {edit}}) == Strings{command});
}

TEST_CASE("a secret setting becomes a variable, and its neighbours stay") {
  const Procedure procedure{.command = {{"", "upgrade"},
                                        {"set", R"(tag=2,db.password=a\,b9Xk2,zones={a,b})"},
                                        {"set-string", "db_password=other-9Xk2"},
                                        {"repo", "https://me:s3cr3t-9Xk2@charts.example.com"}}};
  const Redactor redactor;
  Commands commands(procedure, target, redactor);
  CHECK(
      commands.deploy() ==
      R"(helm upgrade --set tag=2,db.password="${PLAN_DB_PASSWORD:?}",'zones={a,b}' )"
      R"(--set-string db_password="${PLAN_DB_PASSWORD_2:?}" --repo "${PLAN_REPO:?}" --namespace shop)");
  CHECK(commands.variables() == Strings{"PLAN_DB_PASSWORD", "PLAN_DB_PASSWORD_2", "PLAN_REPO"});
}

}  // namespace risk::commands_test
