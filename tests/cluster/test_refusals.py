"""Helm's own refusals and those that need a snapshot: each is predicted, happens, and yields to our fix."""
import base64
import json
import random
import subprocess

import pytest


def document(api_version, kind, name, metadata=None, **fields):
    body = {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **(metadata or {})}, **fields}
    return f"---\n{json.dumps(body)}\n"


def settings(name="base", value="a", **metadata):
    return document("v1", "ConfigMap", name, metadata, data={"key": value})


def service(name="web", app="web", **spec):
    return document("v1", "Service", name, spec={"selector": {"app": app}, "ports": [{"port": 80}], **spec})


def deployment(app="web", image="web:1.0", replicas=1):
    template = {"metadata": {"labels": {"app": app}}, "spec": {"containers": [{"name": "web", "image": image}]}}
    return document("apps/v1", "Deployment", "web",
                    spec={"replicas": replicas, "selector": {"matchLabels": {"app": app}}, "template": template})


@pytest.fixture
def predict(risk, release, kubectl, kube_version, tmp_path):
    """The findings of one rule, with a snapshot of the given kinds."""
    def findings(rule, old, new, kinds=None):
        (tmp_path / "old.yaml").write_text(old)
        (tmp_path / "new.yaml").write_text(new)
        flags = [*release.flags, "--kube-version", kube_version]
        if kinds:
            (tmp_path / "live.json").write_text(json.dumps(kubectl.get(kinds)))
            flags += ["--live", "live.json"]
        report = risk.release("diff", "old.yaml", "new.yaml", *flags, cwd=tmp_path)
        return [finding for finding in report["findings"] if finding["rule"] == rule]
    return findings


def run_fix(finding):
    assert finding["fix"]["commands"]
    for command in finding["fix"]["commands"]:
        subprocess.run(["bash", "-c", command], check=True, capture_output=True)


def refused_until_fixed(release, new, finding, words):
    assert finding["severity"] == "error"
    assert words in release.upgrade(new).stderr
    run_fix(finding)
    release.upgrade(new, check=True)


def test_an_unowned_object_is_adopted(release, kubectl, predict):
    old, new = settings(), settings() + settings("extra")
    release.install(old)
    kubectl.apply(settings("extra"))
    [finding] = predict("apply/not-owned", old, new, "configmaps")
    refused_until_fixed(release, new, finding, "invalid ownership metadata")


@pytest.mark.parametrize("helm", ["4"], indirect=True)
def test_an_adopted_object_with_other_data_conflicts(release, kubectl, predict):
    old, new = settings(), settings() + settings("extra", "b")
    release.install(old)
    kubectl.apply(settings("extra"))
    run_fix(*predict("apply/not-owned", old, new, "configmaps"))
    [finding] = predict("apply/field-conflict", old, new, "configmaps")
    assert f": .{finding['path']}" in release.upgrade(new).stderr


def test_a_former_hook_is_adopted(release, predict):
    old = settings() + settings("extra", annotations={"helm.sh/hook": "pre-install"})
    new = settings() + settings("extra", "b")
    release.install(old, hooks=True)
    [finding] = predict("apply/not-owned", old, new)
    refused_until_fixed(release, new, finding, "invalid ownership metadata")


def test_a_missing_namespace_is_created(release, kubectl, predict):
    other = f"{release.namespace}-other"
    old, new = settings(), settings() + settings("extra", namespace=other)
    release.install(old)
    [finding] = predict("apply/missing-namespace", old, new, "namespaces")
    refused_until_fixed(release, new, finding, "not found")
    kubectl("delete", "namespace", other, "--wait=false")


def test_a_renamed_service_gets_its_node_port(release, kubectl, predict):
    old, new = (service(name, type="NodePort", ports=[{"port": 80, "nodePort": 30021}]) for name in ("web", "site"))
    release.install(old)
    [finding] = predict("apply/address-taken", old, new)
    refused_until_fixed(release, new, finding, "already allocated")
    kubectl("delete", "service", "site")


def test_a_headless_service_gets_an_address(release, kubectl, predict):
    old, new = service(clusterIP="None"), service()
    release.install(old)
    [finding] = predict("behavior/not-applied-as-written", old, new)
    release.upgrade(new, check=True)
    assert kubectl.get("service", "web")["spec"]["clusterIP"] == "None"
    run_fix(finding)
    release.upgrade(new, check=True)
    assert kubectl.get("service", "web")["spec"]["clusterIP"] != "None"


def test_fields_set_by_hand_conflict_only_server_side(release, kubectl, predict):
    old, new = settings() + deployment(replicas=0), settings() + deployment(replicas=0, image="web:1.1")
    release.install(old)
    kubectl("scale", "deployment", "web", "--replicas=1")
    kubectl("patch", "configmap", "base", "--patch", '{"data": {"key": "b", "other": "c"}}')
    paths = {finding["path"] for finding in predict("apply/field-conflict", old, new, "configmaps,deployments")}
    done = release.upgrade(new)
    assert paths == set(path for path in ("spec.replicas", "data.key") if f": .{path}" in done.stderr)
    assert bool(paths) == bool(done.returncode) == (release.helm.major == "4")


def test_a_new_object_rendered_twice_stops_only_helm_3(release, predict):
    old, new = settings(), settings() + settings("extra") * 2
    release.install(old)
    refused = release.upgrade(new).returncode != 0
    assert bool(predict("apply/duplicate-object", old, new)) == refused == (release.helm.major == "3")


def test_a_release_too_large_to_store(release, predict):
    noise = random.Random(1).randbytes
    new = "".join(settings(f"blob-{n}", base64.b64encode(noise(300_000)).decode()) for n in range(3))
    release.install(settings())
    [finding] = predict("apply/release-record", settings(), new)
    assert finding["severity"] == "error"
    assert "Too long" in release.upgrade(new).stderr


def test_a_refused_deployment_strands_its_service(release, kubectl, predict):
    old, new = service() + deployment(), service(app="site") + deployment(app="site")
    release.install(old)
    [finding] = predict("apply/immutable-field", old, new)
    assert f"Service {release.namespace}/web is still updated and then matches no running pod" in finding["impact"]
    assert release.upgrade(new).returncode != 0
    assert kubectl.get("service", "web")["spec"]["selector"] == {"app": "site"}
    assert kubectl.get("deployment", "web")["spec"]["template"]["metadata"]["labels"] == {"app": "web"}


def test_empty_parameters_of_a_class_fail_until_they_are_left_out(release, kubectl, predict):
    def storage_class(**fields):
        return document("storage.k8s.io/v1", "StorageClass", kubectl.namespace, provisioner="example.com/a", **fields)
    old, new = storage_class(parameters={}) + settings(), storage_class(parameters={}) + settings(value="b")
    release.install(old)
    assert [finding["severity"] for finding in predict("apply/stated-empty", old, new)] == ["error"]
    assert "updates to parameters are forbidden" in release.upgrade(new).stderr
    assert predict("apply/stated-empty", old, storage_class() + settings(value="b")) == []
    release.upgrade(storage_class() + settings(value="b"), check=True)
