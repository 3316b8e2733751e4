"""Finding Applications: in what other releases render, and from the generators of ApplicationSets."""
import json

import pytest
from argocd_repo import FINALIZER, OFF, PRUNES, app_spec, application, own
from git_repo import CLAIM_DELETED, alarms, edits, where
from gitops_repo import LOST, URL, manifest


def listed(repo, *keys):
    """The Applications of the working tree, once committed."""
    releases = json.loads(repo.commit().listing("--format", "json"))
    keys = keys or ("name", "namespace")
    return sorted(tuple(release[key] or "" for key in keys) for release in releases if release["engine"] == "argocd")


def by_name(repo):
    return {release["name"]: release for release in repo.releases()}


def parent_chart(name, child, values="colour: blue"):
    return {f"charts/{name}/Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n",
            f"charts/{name}/values.yaml": values, f"charts/{name}/templates/child.yaml": child}


def passing_on(path, name, **more):
    return application(own(path, helm={"valuesObject": {"colour": "{{ .Values.colour }}"}}), name=name, **more)


def root(path="charts/apps", **more):
    return application(own(path), name="root", namespace="argocd", **more)


def test_a_value_reaches_a_grandchild(repo):
    repo.commit({"root.yaml": root(), **parent_chart("apps", passing_on("charts/team", "team")),
                 **parent_chart("team", passing_on("charts/shop", "shop"))})
    assert listed(repo) == [("root", "argocd"), ("shop", "prod"), ("team", "prod")]
    report = repo.write({"charts/apps/values.yaml": "colour: red"}).risk.report("git", "HEAD", cwd=repo.path)
    assert report["complete"] and [edits(release) for release in report["releases"]] == [[("blue", "red")]] * 3


def test_an_edit_of_a_childs_chart_is_judged_as_that_child(repo):
    repo.commit({"root.yaml": root(), **parent_chart("apps", passing_on("charts/shop", "web"))})
    release = repo.replace("charts/shop/values.yaml", "true", "false").release()
    assert (release["name"], release["namespace"], alarms(release)) == ("web", "prod", LOST)


def test_a_chart_that_nothing_installs_is_a_root_for_each_values_file(repo):
    repo.commit({**parent_chart("apps", passing_on("charts/shop", "shop")), "charts/apps/values-eu.yaml": "colour: a",
                 "charts/apps/ci/test-values.yaml": "colour: b"})
    assert listed(repo, "name", "cluster", "definition") == [
        ("shop", cluster, "charts/apps/templates/child.yaml") for cluster in ("", "charts/apps/values-eu.yaml")]
    assert edits(by_name(repo.write({"charts/apps/values-eu.yaml": "colour: c"}))["shop"]) == [("a", "c")]


def test_a_link_to_a_roots_values_is_no_release_of_its_own(repo):
    repo.write({**parent_chart("apps", passing_on("charts/shop", "shop")), "charts/apps/values-eu.yaml": "colour: a"})
    (repo.path / "charts/apps/ci").mkdir()
    (repo.path / "charts/apps/ci/eu-values.yaml").symlink_to("../values-eu.yaml")
    repo.commit().write({"charts/apps/values-eu.yaml": "colour: c"})
    report = repo.risk.report("git", "HEAD", cwd=repo.path)
    assert report["complete"] and sorted(release["name"] for release in report["releases"]) == ["apps", "shop"]


def test_a_chart_that_a_root_installs_is_not_also_tried_as_a_root(repo):
    repo.write({**parent_chart("apps", passing_on("charts/team", "team")),
                **parent_chart("team", passing_on("charts/shop", "shop")), "charts/team/values-eu.yaml": "colour: a"})
    assert listed(repo, "name", "cluster") == [("shop", ""), ("team", "")]


def test_a_child_that_only_the_bare_defaults_break_is_no_failure(repo):
    child = application(own(helm={"valueFiles": ["values-{{ .Values.colour }}.yaml"]}))
    repo.commit({**parent_chart("apps", passing_on("charts/shop", "other"), "colour: ''"),
                 "charts/apps/values-eu.yaml": "colour: eu", "charts/shop/values-eu.yaml": "{}"})
    done = repo.write({"charts/apps/templates/new.yaml": child}).run()
    assert done.returncode == 0 and "values that the defaults of charts/apps lack" in " ".join(done.stdout.split())
    [broken] = [one for one in repo.write({"charts/apps/values-eu.yaml": "colour: typo"}).broken() if one["error"]]
    assert "values-typo.yaml" in broken["error"]


@pytest.mark.parametrize("installer, severity", [({}, "warning"), ({"root.yaml": root(policy=PRUNES)}, "error")])
def test_a_root_that_nothing_installs_may_not_be_pruned(repo, installer, severity):
    repo.commit({**installer, **parent_chart("apps", passing_on("charts/shop", "other")),
                 "charts/apps/templates/shop.yaml": passing_on("charts/shop", "shop", metadata=FINALIZER),
                 "charts/apps/templates/team.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: team}"})
    releases = repo.write({"charts/apps/templates/shop.yaml": None, "charts/apps/templates/team.yaml": None}).releases()
    found = {alarm for release in releases for alarm in alarms(release) if alarm[0].startswith("data/")}
    assert found == {(CLAIM_DELETED, severity), ("data/namespace-deleted", severity)}


def test_a_chart_that_installs_itself_has_the_values_that_it_says(repo):
    itself = application(own("charts/apps", helm={"valuesObject": {"colour": "green"}}), name="root")
    repo.commit(parent_chart("apps", f"{itself}---\n" + passing_on("charts/shop", "shop-{{ .Values.colour }}")))
    assert listed(repo, "name") == [("root",), ("shop-green",)]


def test_a_chart_of_the_config_may_be_a_parent(repo):
    repo.write({".helm-risk.yaml": "discover: {}\nreleases: [{name: apps, chart: charts/apps, set: [colour=red]}]",
                **parent_chart("apps", passing_on("charts/shop", "shop-{{ .Values.colour }}"))})
    assert listed(repo, "name") == [("shop-red",)]


def test_the_edits_of_an_overlay_reach_its_applications(repo):
    def patched(namespace):
        patch = json.dumps([{"op": "replace", "path": "/spec/destination/namespace", "value": namespace}])
        return application(own("apps", kustomize={"patches": [{"target": {"kind": "Application"}, "patch": patch}]}),
                           name="root")
    repo.write({"root.yaml": patched("eu"), "apps/kustomization.yaml": "resources: [shop.yaml]",
                "apps/shop.yaml": application(own())})
    assert listed(repo) == [("root", "prod"), ("shop", "eu")]
    assert alarms(by_name(repo.write({"root.yaml": patched("us")}))["shop"]) == LOST


def test_a_root_among_its_own_children_counts_once(repo):
    repo.write({"apps/root.yaml": root("apps"), "apps/shop.yaml": application(own()),
                "apps/old.yaml": "# +argocd:skip-file-rendering\n" + application(own(), name="old")})
    assert listed(repo, "name", "definition") == [("root", "apps/root.yaml"), ("shop", "apps/shop.yaml")]
    assert where(repo.replace("charts/shop/values.yaml", "true", "false").release()) == ("charts/shop/values.yaml", 3)


@pytest.mark.parametrize("parent, child, removed, expected", [
    ({}, FINALIZER, ["apps/shop.yaml"], ["error"]),
    ({}, {}, ["apps/shop.yaml"], []),
    ({"policy": {}}, FINALIZER, ["apps/shop.yaml"], ["warning"]),
    ({}, {**FINALIZER, "annotations": {"argocd.argoproj.io/sync-options": "Prune=false"}}, ["apps/shop.yaml"], []),
    ({"policy": {}, "metadata": FINALIZER}, FINALIZER, ["apps/shop.yaml", "root.yaml"], ["error"]),
    ({}, FINALIZER, ["apps/shop.yaml", "root.yaml"], []),
], ids=["pruned", "no-finalizer", "pruned-by-hand", "spared", "cascade", "orphaned"])
def test_a_child_goes_only_if_its_parent_deletes_it(repo, parent, child, removed, expected):
    repo.commit({"root.yaml": root("apps", **parent), "apps/shop.yaml": application(own(), metadata=child),
                 "apps/other.yaml": application(own(), name="other")})
    found = alarms(by_name(repo.write(dict.fromkeys(removed)))["shop"])
    assert [severity for rule, severity in found if rule == CLAIM_DELETED] == expected


def test_the_children_of_a_parent_that_breaks_do_not_seem_removed(repo):
    repo.commit({"root.yaml": root(), **parent_chart("apps", passing_on("charts/shop", "shop", metadata=FINALIZER))})
    releases = repo.write({"charts/apps/templates/broken.yaml": "{{ if }}"}).broken()
    assert sorted(release["name"] for release in releases) == ["Applications of root", "root"]


def test_a_chain_without_end_is_cut_and_named(repo):
    child = application(own("charts/apps", helm={"valuesObject": {"colour": "{{ .Values.colour }}x"}}),
                        name="{{ .Values.colour }}")
    found = listed(repo.write({"root.yaml": root(), **parent_chart("apps", child)}), "name", "unchecked")
    assert len(found) == 10 and "through 8 parents" in found[0][1][0]


def generating(generators, name, namespace="prod", source=own(), **more):
    return manifest("argoproj.io/v1alpha1", "ApplicationSet", "shops", "argocd", spec={
        **more, "generators": generators,
        "template": {"metadata": {"name": name}, "spec": app_spec(source, namespace=namespace)}})


def cluster_secret(name, **labels):
    return "---\n" + manifest("v1", "Secret", f"cluster-{name}", "argocd", metadata={
        "labels": {"argocd.argoproj.io/secret-type": "cluster", **labels}, "annotations": {"example.com/zone": "z1"}},
        stringData={"name": name, "server": f"https://{name}.example.com"})


def clusters(values=None, **labels):
    return {"clusters": {"selector": {"matchLabels": labels}, **({"values": values} if values else {})}}


def elements(*rows, **more):
    return {"list": {"elements": list(rows), **more}}


FILES = {"git": {"repoURL": URL, "files": [{"path": "teams/*/team.yaml"}]}}
GO = {"goTemplate": True}


@pytest.mark.parametrize("definition, expected", [
    (generating([{"clusters": {}}], "{{name}}"), ["eu prod", "in-cluster prod", "us prod"]),
    (generating([clusters({"ns": "{{name}}-x"}, tier="prod")], "{{metadata.annotations.example.com/zone}}",
                "{{values.ns}}"), ["z1 eu-x"]),
    (generating([{"merge": {"mergeKeys": ["server"], "generators": [
        clusters({"ns": "usual"}, paid="yes"), clusters({"ns": "special"}, tier="prod"),
        elements({"server": "https://else.example.com"})]}}], "{{name}}", "{{values.ns}}"), ["eu special", "us usual"]),
    (generating([{"matrix": {"generators": [FILES, {"clusters": {
        "selector": {"matchLabels": {"tier": "{{.tier}}"}}, "values": {"id": "{{.path.basename | lower}}-{{.name}}"}}}
    ]}}], "{{.values.id}}", **GO), ["sales-team-eu prod"]),
    (generating([{"matrix": {"generators": [FILES, elements(elementsYaml="{{ .apps | toJson }}")]}}],
                "{{ normalize .path.basename }}-{{ .app | normalize }}", '{{ .ns | default "other" }}', **GO),
     ["sales-team-a-b other", "sales-team-c own"]),
    (generating([{**elements({"k": "a", "on": "yes"}, {"k": "b", "on": "no"}),
                  "selector": {"matchLabels": {"on": "yes"}}}], "{{k}}"), ["a prod"]),
    (generating([elements({"k": "a"}), elements({"k": "b"}, template={"metadata": {"name": ""}, "spec": {
        "destination": {"namespace": "own"}}})], "{{k}}"), ["a prod", "b own"]),
    (generating([elements({"k": "a", "apart": True}, {"k": "b"})], "{{.k}}", **GO,
                templatePatch="{{- if .apart }}\nspec: {destination: {namespace: apart}}\n{{- end }}"),
     ["a apart", "b prod"]),
    (generating([{"git": {**FILES["git"], "pathParamPrefix": "team"}}], "{{team.path[0]}}", "{{apps.1.ns}}"),
     ["teams own"]),
    (generating([{"clusters": {"flatList": True}}], "{{ range .clusters }}{{ .name }}.{{ end }}", **GO),
     ["eu.us.in-cluster. prod"]),
], ids=["all-clusters", "selected", "merge", "matrix", "elements-yaml", "post-selector", "own-template", "patch",
        "prefix", "flat-list"])
def test_generators(repo, definition, expected):
    repo.write({"set.yaml": definition,
                "clusters.yaml": cluster_secret("eu", tier="prod", paid="yes") + cluster_secret("us", paid="yes"),
                "teams/Sales-Team/team.yaml": "tier: prod\napps: [{app: A_b}, {app: c, ns: own}]"})
    assert [" ".join(release) for release in listed(repo)] == expected


def test_clusters_come_from_the_config_or_from_a_chart(repo):
    repo.write({"set.yaml": generating([clusters(tier="prod")], "{{name}}")})
    [(name, [reason])] = listed(repo, "name", "unchecked")
    assert name == "shops" and "discover.clusters" in reason
    repo.write({".helm-risk.yaml": "discover: {clusters: [{name: eu, labels: {tier: prod}}, {name: dev}]}"})
    assert listed(repo, "name") == [("eu",)]
    repo.write({"root.yaml": root(), **parent_chart("apps", cluster_secret("{{ .Values.colour }}", tier="prod"))})
    assert listed(repo, "name") == [("blue",), ("eu",), ("root",)]


def test_a_cluster_that_loses_a_label_loses_the_application(repo):
    repo.commit({"set.yaml": generating([clusters(tier="prod")], "{{name}}"),
                 "clusters.yaml": cluster_secret("eu", tier="prod")})
    assert LOST[0] in alarms(by_name(repo.write({"clusters.yaml": cluster_secret("eu", tier="dev")}))["eu"])


@pytest.mark.parametrize("policy, is_set_removed, is_lost", [
    ({}, False, True), ({"applicationsSync": "create-update"}, False, False),
    ({"applicationsSync": "create-delete"}, False, True), ({"applicationsSync": "create-update"}, True, True),
    ({"preserveResourcesOnDeletion": True}, True, False),
])
def test_the_sync_policy_of_a_set(repo, policy, is_set_removed, is_lost):
    repo.commit({"set.yaml": generating([elements({"k": "a"})], "{{k}}", syncPolicy=policy)})
    repo.write({"set.yaml": None if is_set_removed else generating([elements()], "{{k}}", syncPolicy=policy)})
    assert (LOST[0] in alarms(repo.release())) == is_lost


def test_a_missing_key_is_an_error_if_the_set_says_so(repo):
    def definition(name):
        return generating([elements({"k": "a"})], name, **GO, goTemplateOptions=["missingkey=error"])
    repo.commit({"set.yaml": definition("{{.k}}")})
    [release] = repo.write({"set.yaml": definition("{{.m}}")}).broken()
    assert "names a parameter" in release["error"]


def test_a_set_that_a_chart_renders(repo):
    escaped = generating([elements({"k": "a"})], "NAME", source=own(helm={"values": "VALUES"}), **GO).replace(
        "NAME", "'{{`{{ .k | repeat 2 }}`}}'").replace("VALUES", "{{ .Values.given | quote }}")
    repo.commit({"root.yaml": root(policy=PRUNES), **parent_chart("apps", escaped, "given: 'a: b'")})
    assert alarms(by_name(repo.write({"charts/apps/values.yaml": json.dumps({"given": OFF})}))["aa"]) == LOST
