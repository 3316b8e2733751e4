"""`upgrade`, `rollback` and `snapshot` against a real release. No run of helm-risk here may write anything."""
import base64
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CHARTS = ROOT / "testdata" / "charts"
NOTES = CHARTS / "notes"
READS = re.compile(r"helm (history|get all|version|env|pull|template|upgrade --dry-run=server) "
                   r"|kubectl (get|config current-context|apply --dry-run=server) ")
only_helm4 = pytest.mark.parametrize("helm", ["4"], indirect=True)


class User:
    """Runs Helm, and helm-risk with that Helm, on release `app`."""

    def __init__(self, risk, helm, kubectl, folder):
        self.risk, self.binary, self.kubectl, self.folder = risk, helm.binary, kubectl, folder
        self.log = folder / "calls.log"
        (folder / "bin").mkdir()
        for name, real in (("helm", shutil.which(helm.binary)), ("kubectl", shutil.which("kubectl"))):
            (folder / "bin" / name).write_text(f'#!/bin/sh\necho "{name} $1 $2 $3" >>"{self.log}"\nexec {real} "$@"\n')
            (folder / "bin" / name).chmod(0o755)
        self.env = {"PATH": f"{folder / 'bin'}:{os.environ['PATH']}", "HELM_BIN": ""}

    def helm(self, verb, *arguments, check=True):
        done = subprocess.run([self.binary, verb, "app", *arguments, "-n", self.kubectl.namespace],
                              capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr
        return done

    def run(self, *arguments, env=None):
        done = self.risk(*arguments, "-n", self.kubectl.namespace, env={**self.env, **(env or {})})
        assert [call for call in self.log.read_text().splitlines() if not READS.match(call)] == []
        return done

    def check(self, verb, *arguments, code, env=None):
        done = self.run(verb, "app", *arguments, "--format=json", env=env)
        assert done.returncode == code, done.stderr + done.stdout
        return json.loads(done.stdout)["releases"][0]

    def edited(self, chart, *edits):
        copy = self.folder / "edited"
        shutil.copytree(chart, copy, dirs_exist_ok=True)
        for file, old, new in edits:
            (copy / file).parent.mkdir(exist_ok=True)
            (copy / file).write_text((copy / file).read_text().replace(old, new) if old else new)
        return copy

    def resource_versions(self):
        kinds = "secrets,configmaps,serviceaccounts,roles,rolebindings,statefulsets,deployments,pvc"
        return {item["metadata"]["uid"]: item["metadata"]["resourceVersion"]
                for item in self.kubectl.get(kinds)["items"]}


@pytest.fixture
def user(risk, helm, kubectl, tmp_path):
    return User(risk, helm, kubectl, tmp_path)


def alarms(release):
    return {finding["rule"]: finding for finding in reversed(release["findings"]) if finding["severity"] != "note"}


def of_family(release, family):
    return [finding for rule, finding in alarms(release).items() if rule.startswith(family)]


def changed(release):
    return {field["path"]: field for change in release["changes"] for field in change["fields"]
            if "checksum" not in field["path"]}  # The first upgrade settles that of a generated password.


def install_ci(user):
    user.helm("install", CHARTS / "ci")
    outsider = (CHARTS / "ci" / "cluster.yaml").read_text().partition("outside the release.")[2]
    user.kubectl.apply(outsider.replace("namespace: ci", f"namespace: {user.kubectl.namespace}"))


def test_the_role_incident_through_the_plugin_changes_nothing(user, risk, wait_for):
    install_ci(user)
    plugin = user.folder / "plugins" / "risk"
    (plugin / "bin").mkdir(parents=True)
    shutil.copy(ROOT / "plugin.yaml", plugin)
    (plugin / "bin" / "helm-risk").symlink_to(risk.path)
    wait_for(lambda: all(one["status"].get("currentReplicas") for one in user.kubectl.get("statefulsets")["items"]))
    before = user.resource_versions()

    done = subprocess.run(
        [user.binary, "risk", "upgrade", "app", CHARTS / "ci", "-n", user.kubectl.namespace, "--server-dry-run",
         "-f", CHARTS / "ci" / "incident.yaml", "--install", "--atomic", "--wait", "--timeout", "1m", "--format=json"],
        env={**os.environ, "HELM_PLUGINS": str(plugin.parent)}, capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    first = json.loads(done.stdout)["releases"][0]["findings"][0]
    assert first["rule"].startswith("rbac/") and first["severity"] == "error"
    assert "controller-1" in first["impact"]
    assert first["causes"] == ["agents.separateNamespace"]
    assert user.resource_versions() == before
    assert user.kubectl.get("namespace", f"{user.kubectl.namespace}-builds") is None


def test_an_unrelated_set_drops_a_stored_value_and_its_claim(user):
    user.helm("install", NOTES, "--set", "persistence.enabled=true,replicas=1,unused=1")
    release = user.check("upgrade", NOTES, "--set", "logLevel=debug", code=2)
    assert [f["message"] for f in release["findings"] if f["rule"] == "values/stored-value-dropped"] == [
        "This command drops the stored value persistence.enabled=true"]
    assert [f["causes"] for f in of_family(release, "data/") if f["object"]["kind"] == "PersistentVolumeClaim"] == [
        ["persistence.enabled"]]

    for flags in ([], ["--set", "logLevel=debug", "--reset-then-reuse-values"]):
        assert alarms(user.check("upgrade", NOTES, *flags, code=0)) == {}
    user.helm("upgrade", NOTES, "--set", "logLevel=debug")
    claim = user.kubectl.get("pvc", "app")
    assert claim is None or "deletionTimestamp" in claim["metadata"]


def test_a_routine_bump_with_a_lookup_password(user):
    user.helm("install", NOTES)
    release = user.check("upgrade", user.edited(NOTES, ("Chart.yaml", "1.0.0", "1.0.1")), code=0)
    assert alarms(release) == {}
    assert [change["object"]["kind"] for change in release["changes"]] == ["Deployment"]
    assert (release["old"], release["new"][-13:]) == ("revision 1 (notes 1.0.0)", "(notes 1.0.1)")


def test_after_a_failed_upgrade_the_deployed_revision_counts(user):
    user.helm("install", NOTES)
    broken = user.edited(NOTES, ("templates/deployment.yaml", "{app:", "{name:"))
    assert user.helm("upgrade", broken, check=False).returncode != 0
    release = user.check("upgrade", broken, code=2)
    assert release["old"].startswith("revision 1 ")
    assert of_family(release, "apply/")[0]["path"].startswith("spec.selector")
    assert "Revision 2 is failed" in " ".join(release["notices"])


def test_a_pending_release_is_an_error_and_the_rest_is_still_checked(user, wait_for):
    user.helm("install", NOTES, "--set", "persistence.enabled=true")
    upgrade = subprocess.Popen([user.binary, "upgrade", "app", NOTES, "-n", user.kubectl.namespace, "--wait"])
    wait_for(lambda: user.kubectl.get("secrets", "--selector=status=pending-upgrade"))
    upgrade.kill()
    upgrade.wait()

    release = user.check("upgrade", NOTES, "--set", "logLevel=debug", code=2)
    assert of_family(release, "apply/") == [alarms(release)["apply/release-pending"]]
    assert of_family(release, "data/") and of_family(release, "values/")
    assert "data.password" not in changed(release)
    [command] = alarms(release)["apply/release-pending"]["fix"]["commands"]
    subprocess.run(command, shell=True, check=True, capture_output=True)
    assert alarms(user.check("upgrade", NOTES, code=0)) == {}


def test_large_values_and_defaults(user):
    many = "".join(f"rule{number}: {{team: \"\\a{number}\", levels: [1, 2]}}\n" for number in range(1500))
    chart = user.edited(NOTES, ("values.yaml", "", (NOTES / "values.yaml").read_text() + many), ("many.yaml", "", many))
    user.helm("install", chart, "-f", chart / "many.yaml")
    release = user.check("upgrade", chart, "--reuse-values", "--set=replicas=3", code=0)
    assert list(changed(release)) == ["spec.replicas"]


def test_values_that_the_new_chart_refuses(user):
    user.helm("install", NOTES, "--set=replicas=2")
    chart = user.edited(NOTES, ("values.schema.json", "", '{"properties": {"replicas": {"minimum": 3}}}'))
    assert list(alarms(user.check("upgrade", chart, code=2))) == ["apply/values-refused"]
    assert user.helm("upgrade", chart, check=False).returncode == 1


@pytest.mark.parametrize("template", ["", "{{ $_ := .Capabilities.KubeVersion }}"])
def test_the_chart_is_rendered_for_the_version_that_is_asked_for(user, template):
    metadata = (NOTES / "Chart.yaml").read_text() + "kubeVersion: <1.99.0-0\n"
    chart = user.edited(NOTES, ("Chart.yaml", "", metadata), ("templates/version.yaml", "", template))
    user.helm("install", chart)
    assert alarms(user.check("upgrade", chart, "--kube-version=1.98", code=0)) == {}
    assert list(alarms(user.check("upgrade", chart, "--kube-version=1.99", code=2))) == ["apply/values-refused"]


def test_no_release(user):
    for arguments in (["upgrade", "app", NOTES], ["rollback", "app"]):
        done = user.run(*arguments)
        assert (done.returncode, done.stdout) == (1, "")
        assert f"there is no release app in namespace {user.kubectl.namespace}" in done.stderr
    release = user.check("upgrade", NOTES, "--install", code=0)
    assert alarms(release) == {}
    assert {change["action"] for change in release["changes"]} == {"added"}


def test_an_unreachable_cluster(user):
    for arguments in (["upgrade", "app", NOTES, "--install"], ["snapshot"]):
        done = user.run(*arguments, "--kube-apiserver", "https://127.0.0.1:1")
        assert (done.returncode, done.stdout) == (1, "")
        assert "127.0.0.1:1" in done.stderr and "refused" in done.stderr


def test_the_shipped_role_in_one_namespace_and_in_all(user, request):
    install_ci(user)
    name = user.kubectl.namespace
    user.kubectl.apply((ROOT / "docs" / "examples" / "read-only-role.yaml").read_text())
    user.kubectl("create", "rolebinding", "reader", "--clusterrole=helm-risk-reader", f"--user={name}")
    release = user.check("upgrade", CHARTS / "ci", "--set", "agents.separateNamespace=true", "--kube-as-user", name,
                         "--server-dry-run", code=2)
    assert "controller-1" in json.dumps(of_family(release, "rbac/"))
    assert of_family(release, "apply/") == []
    assert "You may not list" in " ".join(release["unchecked"])

    user.kubectl("create", "clusterrolebinding", name, "--clusterrole=helm-risk-reader", f"--user={name}")
    request.addfinalizer(lambda: user.kubectl("delete", "clusterrolebinding", name))
    release = user.check("upgrade", CHARTS / "ci", "--set", "logLevel=debug", code=0, env={"HELM_KUBEASUSER": name})
    assert "You may not list" not in " ".join(release["unchecked"])


def test_drift_meets_the_releases_apply_method(user, helm):
    user.helm("install", NOTES)
    user.kubectl("set", "env", "deployment/app", "LOG_LEVEL=trace")
    release = user.check("upgrade", NOTES, code=0 if helm.major == "3" else 2)
    if helm.major == "4":
        assert "apply/refused-in-dry-run" not in alarms(user.check("upgrade", NOTES, "--server-dry-run", code=2))
        assert user.helm("upgrade", NOTES, check=False).returncode != 0
        release = user.check("upgrade", NOTES, "--force-conflicts", code=0)
    [field] = changed(release).values()
    assert (field["old"], field["new"]) == ("trace", "info")


def test_a_foreign_object_is_one_error_unless_it_is_taken_over(user):
    user.helm("install", NOTES)
    user.kubectl("create", "configmap", "extra")
    extra = "{apiVersion: v1, kind: ConfigMap, metadata: {name: extra}}"
    chart = user.edited(NOTES, ("templates/extra.yaml", "", extra))
    [finding] = alarms(user.check("upgrade", chart, code=2)).values()
    assert finding["rule"].startswith("apply/") and finding["object"]["name"] == "extra"
    assert alarms(user.check("upgrade", chart, "--take-ownership", code=0)) == {}


def test_a_kind_that_is_not_served_is_one_error(user):
    user.helm("install", NOTES)
    chart = user.edited(NOTES, ("templates/x.yaml", "", "{apiVersion: x.example/v1, kind: X, metadata: {name: x}}"))
    release = user.check("upgrade", chart, code=2)
    assert [finding["rule"][:6] for finding in alarms(release).values()] == ["apply/"]
    assert "data.password" not in changed(release)


def test_the_server_dry_run_covers_quotas(user, wait_for):
    user.helm("install", NOTES)
    user.kubectl("create", "quota", "small", "--hard=count/configmaps=0")
    wait_for(lambda: user.kubectl.get("quota", "small")["status"])
    chart = user.edited(NOTES, ("templates/x.yaml", "", "{apiVersion: v1, kind: ConfigMap, metadata: {name: x}}"))
    [finding] = of_family(user.check("upgrade", chart, "--server-dry-run", code=2), "apply/")
    assert finding["object"]["name"] == "x" and "quota" in finding["message"].lower()
    assert user.helm("upgrade", chart, check=False).returncode != 0


def test_reuse_values_hides_new_defaults(user):
    user.helm("install", NOTES, "--set", "replicas=2")
    chart = user.edited(NOTES, ("values.yaml", "replicas: 1\nlogLevel: info", "replicas: 3\nlogLevel: warn\nidle: 1"))
    release = user.check("upgrade", chart, "--reuse-values", code=0)
    assert [(f["rule"], f["causes"]) for f in release["findings"]] == [("values/new-default-hidden", ["logLevel"])]
    assert alarms(user.check("upgrade", NOTES, "--reuse-values", code=0)) == {}


@pytest.mark.parametrize("flags", [[], ["--reuse-values"]])
def test_a_stored_key_that_is_refused_hides_nothing_else(user, flags):
    user.helm("install", NOTES, "--set=replicas=2,logLevel=debug")
    chart = user.edited(NOTES, ("values.schema.json", "", '{"properties": {"replicas": {"maximum": 1}}}'),
                        ("templates/deployment.yaml", ".Values.logLevel", '"fixed"'))
    found = alarms(user.check("upgrade", chart, *flags, code=2))
    assert {rule: finding["causes"] for rule, finding in found.items()} == {
        "apply/values-refused": ["replicas"], "values/ignored-key": ["logLevel"], "availability/scaled-down": []}


def test_what_the_chart_and_its_subchart_say_since_the_stored_revision(user):
    def at(version, notes):
        return user.edited(
            NOTES, ("Chart.yaml", "", f"{{apiVersion: v2, name: notes, version: 1.0.0, appVersion: {version}, "
                                      f"dependencies: [{{name: db, version: {version}}}]}}"),
            ("templates/NOTES.txt", "", notes), ("charts/.keep", "", ""),
            ("charts/db/Chart.yaml", "", f"{{apiVersion: v2, name: db, version: {version}}}"),
            ("charts/db/UPGRADE.md", "", "## 1.0.0\nOld.\n## 2.0.0\nDump first."),
            ("charts/db/templates/a.yaml", "", "{apiVersion: v1, kind: ConfigMap, metadata: {name: db}}"))
    user.helm("install", at("1.0.0", "WARNING: there are no backups."))
    release = user.check("upgrade", at("2.0.0", "WARNING: there are no backups.\n\nWARNING: v1 is off."), code=0)
    assert [(note["chart"], note["text"]) for note in release["upgradeNotes"]] == [("db", "Dump first.")]
    assert sorted(finding["message"] for finding in release["findings"]) == [
        "Chart db goes from 1.0.0 to 2.0.0, a new major version", "Chart notes now warns: WARNING: v1 is off.",
        f"notes in Deployment {user.kubectl.namespace}/app goes from 1.0.0 to 2.0.0, a new major version"]


@only_helm4
def test_a_stored_key_that_the_new_chart_ignores(user):
    user.helm("install", NOTES, "--set", "logLevel=debug")
    chart = user.edited(NOTES, ("values.yaml", "logLevel: info", "log: {level: info}"),
                        ("templates/deployment.yaml", "logLevel", "log.level"))
    assert "log.level" in alarms(user.check("upgrade", chart, code=0))["values/ignored-key"]["message"]
    assert alarms(user.check("upgrade", chart, "--set", "log.level=debug", code=0)) == {}


@pytest.mark.parametrize("helm", ["3"], indirect=True)
def test_post_renderers_and_hooks_count(user):
    user.helm("install", NOTES)
    release = user.check("upgrade", NOTES, "--post-renderer=sed", "--post-renderer-args=s/info/warn/", code=0)
    assert [field["new"] for field in changed(release).values()] == ["warn"]

    account = ("templates/account.yaml", "", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: new}}")
    chart = user.edited(NOTES, account, ("templates/hook.yaml", "", """
        {apiVersion: v1, kind: Pod, metadata: {name: migrate, annotations: {helm.sh/hook: pre-upgrade}},
         spec: {serviceAccountName: new, restartPolicy: Never, containers: [{name: a, image: "a:1"}]}}"""))
    assert of_family(user.check("upgrade", chart, code=2), "hook/")
    assert alarms(user.check("upgrade", chart, "--no-hooks", code=0)) == {}


@only_helm4
def test_crds_are_installed_first_and_never_upgraded(user, request):
    group = f"{user.kubectl.namespace}.example"
    definition = f"""
        {{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {{name: notes.{group}}},
         spec: {{group: {group}, scope: Namespaced, names: {{kind: Note, plural: notes}},
                versions: [{{name: v1, served: true, storage: true, schema: {{openAPIV3Schema:
                  {{type: object, properties: {{spec: {{type: object, properties:
                    {{a: {{type: string}}}}}}}}}}}}}}]}}}}"""
    note = ("templates/note.yaml", "", f"{{apiVersion: {group}/v1, kind: Note, metadata: {{name: a}}}}")
    chart = user.edited(NOTES, ("crds/note.yaml", "", definition), note)
    assert alarms(user.check("upgrade", chart, "--install", code=0)) == {}
    assert user.kubectl.get("crd", f"notes.{group}") is None
    user.helm("install", chart)
    request.addfinalizer(lambda: user.kubectl("delete", "crd", f"notes.{group}"))
    unchanged = user.check("upgrade", chart, code=0)
    assert (unchanged["findings"], changed(unchanged)) == ([], {})
    chart = user.edited(NOTES, ("crds/note.yaml", "", definition.replace("{a:", "{b: {type: string}, a:")), note)
    assert of_family(user.check("upgrade", chart, code=0), "crd/")


def test_a_rollback_that_deletes_a_claim(user):
    user.helm("install", NOTES)
    user.helm("upgrade", NOTES, "--set", "persistence.enabled=true")
    release = user.check("rollback", "--wait", code=2)
    assert (release["old"][:10], release["new"][:10]) == ("revision 2", "revision 1")
    assert of_family(release, "data/")
    assert user.check("rollback", "2", code=0)["changes"] == []
    assert "has no revision 7; it has 2 and 1" in user.run("rollback", "app", "7").stderr


def test_a_rollback_onto_a_kept_object_is_judged_as_helm_does(user):
    user.helm("install", user.edited(NOTES, ("templates/kept.yaml", "", (
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: kept, annotations: {helm.sh/resource-policy: keep}}}"))))
    user.helm("upgrade", NOTES)
    predicted = user.run("rollback", "app").returncode
    assert predicted == (2 if user.helm("rollback", check=False).returncode else 0)


@only_helm4
def test_a_snapshot_holds_no_secret_and_serves_without_a_cluster(user, risk, kube_version):
    install_ci(user)
    name, file, password = user.kubectl.namespace, user.folder / "cluster.json", "correct-horse-battery"
    subprocess.run([user.binary, "install", "notes", NOTES, "-n", name, f"--set=password={password}"],
                   check=True, capture_output=True)
    user.kubectl.apply(f"{{apiVersion: v1, kind: Secret, metadata: {{name: applied}}, stringData: {{a: {password}}}}}")
    user.kubectl("set", "env", "statefulset/controller-1", f"COPY={password}", f"URL=pg://app:{password}@db")
    assert "no namespace typo" in user.run("snapshot", "--only-namespace", f"{name},typo").stderr
    assert user.run("snapshot", "--output", file).returncode == 0
    saved = file.read_text()
    assert file.stat().st_mode & 0o777 == 0o600
    assert json.loads(saved)["kubeVersion"] == kube_version
    assert [text for text in (password, base64.b64encode(password.encode()).decode(), "sh.helm.release")
            if text in saved] == []

    offline = {"env": {"KUBECONFIG": "/dev/null", "HELM_BIN": user.binary}}
    incident = risk.release("diff", CHARTS / "ci", "--new-values", CHARTS / "ci" / "incident.yaml", "-n", name,
                            "--live", file, **offline)
    assert "controller-1" in incident["findings"][0]["impact"]
    routine = risk.release("diff", NOTES, "--set", f"password={password}", "--new-set", "replicas=2", "-n", name,
                           "--release", "notes", "--live", file, **offline)
    assert (routine["findings"], list(changed(routine))) == ([], ["spec.replicas"])
