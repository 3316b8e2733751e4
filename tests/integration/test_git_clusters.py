"""The releases of one cluster are one world."""
import json
import shutil

import pytest
import yaml
from git_repo import alarms, claim, settings
from gitops_repo import manifest

KEPT = claim(annotations="{helm.sh/resource-policy: keep}")
MOVES = ("availability/shared-object-deleted", "warning")
OTHER = settings(name="other")


def reader(**source):
    pod = {"containers": [{"name": "app", "image": "app:1", **source}]}
    return manifest("apps/v1", "Deployment", "web", "", spec={
        "selector": {"matchLabels": {"app": "web"}},
        "template": {"metadata": {"labels": {"app": "web"}}, "spec": pod}})


def crd(*served):
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "monitors.example.com", "", spec={
        "group": "example.com", "scope": "Namespaced", "names": {"kind": "Monitor", "plural": "monitors"},
        "versions": [{"name": name, "served": name in served, "storage": name == "v2", "schema": schema}
                     for name in ("v1", "v2")]})


def monitor(version="v1", interval="30s"):
    return manifest(f"example.com/{version}", "Monitor", "web", "", spec={"interval": interval})


def templates(**charts):
    return {f"{name}/templates/all.yaml": "---\n".join(texts) for name, texts in charts.items()}


def install(repo, options={}, config={}, **charts):
    releases = [{"name": name, "namespace": "shop", "chart": name, **options.get(name, {})} for name in charts]
    return repo.commit({".helm-risk.yaml": yaml.safe_dump({"releases": releases, **config}), **templates(**charts),
                        **{f"{name}/Chart.yaml": f"{{apiVersion: v2, name: {name}, version: 1.0.0}}"
                           for name in charts}})


@pytest.fixture
def renders(tmp_path, monkeypatch):
    """Gives the name of the release for each `helm template` so far."""
    log, wrapper = tmp_path / "renders", tmp_path / "helm"
    wrapper.write_text(f'#!/bin/sh\necho "$*" >>{log}\nexec {shutil.which("helm")} "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("HELM_BIN", str(wrapper))
    return lambda: sorted(line.rstrip("/").split("/")[-1].split()[0] for line in log.read_text().splitlines()
                          if line.startswith("template"))


READS = reader(envFrom=[{"configMapRef": {"name": "settings"}}])


@pytest.mark.parametrize("web, options, found", [
    (READS, {}, [("reference/deleted-object-in-use", "error")]),
    (reader(), {}, []),
    (READS, {"cluster": "us"}, []),
], ids=["still-reads", "stops-reading", "other-cluster"])
def test_one_deletes_what_another_reads(repo, web, options, found):
    install(repo, {"web": options}, db=[settings(), OTHER], web=[READS])
    assert alarms(repo.write(templates(db=[OTHER], web=[web])).releases()[0]) == found


def test_one_drops_a_key_that_another_reads(repo):
    key = {"name": "COLOUR", "valueFrom": {"configMapKeyRef": {"name": "settings", "key": "colour"}}}
    install(repo, db=[settings()], web=[reader(env=[key])])
    release = repo.replace("db/templates/all.yaml", "colour", "color").release()
    assert alarms(release) == [("reference/missing-key", "error")]


@pytest.mark.parametrize("version, severity", [("v1", "error"), ("v2", "warning")])
def test_a_version_that_another_declares_is_withdrawn(repo, version, severity):
    install(repo, {"web": {"namespace": "front"}}, operator=[crd("v1", "v2")], web=[monitor(version)])
    assert alarms(repo.write(templates(operator=[crd("v2")])).release()) == [("crd/version-not-served", severity)]


@pytest.mark.parametrize("version, found", [("v1", [("apply/custom-kind-not-served", "error")]), ("v2", [])])
def test_a_new_resource_is_held_to_the_crd_of_another(repo, version, found):
    install(repo, operator=[crd("v2")], web=[OTHER])
    assert alarms(repo.write(templates(web=[OTHER, monitor(version)])).release()) == found


@pytest.mark.parametrize("moved, of_giver, of_taker", [(KEPT, [], [("apply/not-owned", "error")]),
                                                       (settings(), [MOVES], [])], ids=["kept", "deleted"])
def test_an_object_moves(repo, moved, of_giver, of_taker):
    install(repo, one=[OTHER, moved], two=[reader()])
    one, two = repo.write(templates(one=[OTHER], two=[reader(), moved])).releases()
    assert (alarms(one), alarms(two)) == (of_giver, of_taker)


def test_the_config_says_which_kinds_have_no_namespace(repo):
    config = {"ecosystems": [{"name": "Monitoring", "groups": ["example.com"],
                              "kinds": [{"kind": "Monitor", "clusterWide": True}]}]}
    install(repo, {"two": {"namespace": "front"}}, config, one=[OTHER, monitor()], two=[reader()])
    assert MOVES in alarms(repo.write(templates(one=[OTHER], two=[reader(), monitor()])).releases()[-1])


GATED = '{{ if .Capabilities.APIVersions.Has "example.com/v1" }}\n' + monitor() + "{{ end }}\n"


@pytest.mark.parametrize("served, config, changes", [("v1", {}, 1), ("v2", {}, 0),
                                                     ("v2", {"apiVersions": ["example.com/v1"]}, 1)])
def test_a_chart_asks_for_an_api(repo, served, config, changes):
    install(repo, {"operator": {"cluster": "us"}} if config else {}, config, operator=[crd(served)],
            web=[OTHER, GATED])
    assert len(repo.replace("web/templates/all.yaml", "30s", "60s").release()["changes"]) == changes


def test_others_are_rendered_only_on_need_and_once(repo, renders):
    install(repo, {"far": {"namespace": "edge"}}, one=[settings(), settings(name="a")],
            two=[OTHER, settings(name="b")], web=[reader()], far=[claim()])
    repo.write(templates(one=[settings("red"), settings(name="a")])).release()
    assert renders() == ["one"] * 2
    repo.write(templates(one=[settings()], two=[OTHER])).releases()
    assert renders() == ["one"] * 4 + ["two"] * 2 + ["web"]


def test_a_release_that_does_not_render_is_named(repo):
    install(repo, db=[settings(), OTHER], web=["{{ fail }}"])
    assert "could not be rendered: web" in str(repo.write(templates(db=[OTHER])).release()["unchecked"])


def test_shards_see_each_others_releases(risk, repo, tmp_path):
    install(repo, one=[OTHER, KEPT], two=[reader()]).write(templates(one=[OTHER], two=[reader(), KEPT]))
    for index in (1, 2):
        repo.run("HEAD", "--shard", f"{index}/2", "--report", f"json={tmp_path / str(index)}")
    merged = risk("render", tmp_path / "1", tmp_path / "2", "--format", "json")
    assert (merged.returncode, merged.stdout) == (2, repo.run("HEAD", "--format", "json").stdout)


@pytest.mark.parametrize("flags, checked", [([], 2), (["--config-from", "base"], 2), (["--kube-version", "1.31"], 0)])
def test_a_newer_cluster_checks_every_release(repo, flags, checked):
    old_api = manifest("flowcontrol.apiserver.k8s.io/v1beta3", "PriorityLevelConfiguration", "web", "",
                       spec={"type": "Exempt"})
    install(repo, config={"kubeVersion": "1.31"}, db=[OTHER], web=[old_api]).replace(".helm-risk.yaml", "31", "32")
    releases = json.loads(repo.run("HEAD", "--format", "json", *flags).stdout)["releases"]
    assert [("apply/unserved-api", "error") in alarms(release) for release in releases] == [False, True][:checked]


def guard(expression):
    admission = "admissionregistration.k8s.io/v1"
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["UPDATE"], "resources": ["configmaps"]}
    return [manifest(admission, "ValidatingAdmissionPolicy", "guard", "", spec={
                "matchConstraints": {"resourceRules": [rule]}, "validations": [{"expression": expression}]}),
            manifest(admission, "ValidatingAdmissionPolicyBinding", "guard", "", spec={
                "policyName": "guard", "validationActions": ["Deny"]})]


def data(size):
    return manifest("v1", "ConfigMap", "sizes", "", data={"size": size})


@pytest.mark.parametrize("old, new, found", [("s", "m", []), ("s", "xl", ["error"]), ("xl", "xxl", ["warning"])])
def test_the_policy_of_another_release_applies(repo, renders, old, new, found):
    elsewhere = {name: {"namespace": name} for name in ("rules", "idle")}
    install(repo, elsewhere, rules=guard("object.data.size.size() == 1"), idle=[OTHER], web=[data(old)])
    release = repo.write(templates(web=[data(new)])).release()
    assert alarms(release) == [("apply/denied-by-policy", severity) for severity in found]
    assert "idle" not in renders()


def test_a_policy_that_the_same_change_alters_elsewhere_is_unchecked(repo):
    install(repo, rules=guard("true"), web=[data("s")])
    releases = repo.write(templates(rules=guard("false"), web=[data("m")])).releases()
    assert [alarm for release in releases for alarm in alarms(release)] == []
    assert "Admission policies that this change adds or alters in other releases: guard." in releases[1]["unchecked"]
