"""How Argo CD applies what it has rendered: sync options, ignored differences, hooks and `lookup`."""
import pytest
from argocd_repo import FINALIZER, PRUNES, application, own
from git_repo import CLAIM_DELETED, alarms, claim, edits, settings
from gitops_repo import LOST, manifest

IMMUTABLE = [("apply/immutable-field", "error")]
RECREATED = [("availability/workload-recreated", "warning")]
REPLACE_REFUSED = "apply/replace-refused"
TOO_LONG = "apply/last-applied-too-long"


def synced(*options, path="objects", **more):
    return application(own(path), policy={**PRUNES, "syncOptions": list(options)}, **more)


def asks(options):
    return {"argocd.argoproj.io/sync-options": options} if options else {}


def deployment(options="", tier="a", pod={}, **container):
    return manifest("apps/v1", "Deployment", "web", None, metadata={"annotations": asks(options)}, spec={
        "selector": {"matchLabels": {"tier": tier}}, "template": {"metadata": {"labels": {"tier": tier}}, "spec": {
            "containers": [{"name": "main", "image": "web:1.0", **container}], **pod}}})


def mounting(name="data", **container):
    return deployment(pod={"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": name}}]},
                      volumeMounts=[{"name": "data", "mountPath": "/data"}], **container)


def judged(repo, app, old, new):
    repo.commit({"app.yaml": app, "objects/all.yaml": old}).write({"objects/all.yaml": new})
    return repo.release("HEAD", "--kube-version", "1.34")


@pytest.mark.parametrize("of_application, of_object, severity", [
    ([], "", "warning"), ([], "ServerSideApply=true", "error"), (["ServerSideApply=true"], "", "error"),
    (["ServerSideApply=true"], "ServerSideApply=false", "warning"),
    (["ServerSideApply=true"], "Replace=true", "warning"),
])
def test_an_object_chooses_its_own_apply_method(repo, of_application, of_object, severity):
    release = judged(repo, synced(*of_application), deployment(of_object), deployment(of_object, colour="red"))
    assert alarms(release) == [("apply/unknown-field", severity)]


@pytest.mark.parametrize("of_application, of_object, change, expected", [
    ([], "Force=true,Replace=true", {"tier": "b"}, RECREATED),
    (["Replace=true"], "Force=true", {"image": "web:1.1"}, RECREATED),
    ([], "Force=true", {"tier": "b"}, RECREATED),
    ([], "Force=true", {"image": "web:1.1"}, []),
    ([], "Replace=true", {"tier": "b"}, IMMUTABLE),
    (["ServerSideApply=true"], "Force=true", {"tier": "b"}, IMMUTABLE),
])
def test_force_deletes_and_creates(repo, of_application, of_object, change, expected):
    release = judged(repo, synced(*of_application), deployment(of_object), deployment(of_object, **change))
    assert alarms(release) == expected


@pytest.mark.parametrize("options, expected", [([], LOST), (["ApplyOutOfSyncOnly=true"], [])])
def test_a_forced_claim_is_lost_at_any_sync_that_sends_it(repo, options, expected):
    repo.write({"objects/claim.yaml": claim(annotations=asks("Force=true,Replace=true"))})
    release = judged(repo, synced(*options), settings(), settings("red"))
    assert alarms(release) == expected
    fixes = [finding["fix"] for finding in release["findings"] if finding["rule"] == CLAIM_DELETED]
    assert all("Force" in fix["text"] and not fix["commands"] for fix in fixes)


def test_a_forced_config_map_is_there_for_its_users(repo):
    repo.write({"objects/web.yaml": deployment(envFrom=[{"configMapRef": {"name": "settings"}}]),
                "objects/settings.yaml": manifest("v1", "ConfigMap", "settings", None, data={"a": "b"},
                                                  metadata={"annotations": asks("Force=true,Replace=true")})})
    assert alarms(judged(repo, synced(), settings(name="other"), settings("red", "other"))) == []


JOB = manifest("batch/v1", "Job", "migrate", None, spec={"template": {"spec": {
    "restartPolicy": "Never", "containers": [{"name": "main", "image": "migrate:1.0"}]}}})


@pytest.mark.parametrize("beside, options, expected", [
    (claim() + "---\n" + mounting(), [], [(REPLACE_REFUSED, "error")]),
    (claim(), [], [(REPLACE_REFUSED, "warning")]),
    (claim() + "  volumeName: disk\n", [], []),
    (claim(), ["ApplyOutOfSyncOnly=true"], []),
    (JOB, [], [(REPLACE_REFUSED, "error")]),
], ids=["mounted", "unused", "stated", "not-sent", "job"])
def test_replace_drops_what_the_cluster_filled_in(repo, beside, options, expected):
    repo.write({"objects/beside.yaml": beside})
    assert alarms(judged(repo, synced("Replace=true", *options), settings(), settings("red"))) == expected


def test_turning_replace_on_is_a_change(repo):
    repo.commit({"app.yaml": synced(), "objects/job.yaml": JOB})
    assert alarms(repo.write({"app.yaml": synced("Replace=true")}).release()) == [(REPLACE_REFUSED, "error")]


def test_replace_takes_back_what_an_autoscaler_set(repo):
    repo.write({"objects/scaler.yaml": manifest("autoscaling/v2", "HorizontalPodAutoscaler", "web", None, spec={
        "minReplicas": 4, "maxReplicas": 8,
        "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}})})
    old, new = (deployment(image=image, resources={"requests": {"cpu": "1"}}) for image in ("web:1.0", "web:1.1"))
    assert alarms(judged(repo, synced(), old, new)) == []
    assert alarms(judged(repo, synced("Replace=true"), old, new)) == [("availability/replicas-reset", "warning")]


@pytest.mark.parametrize("old, new, options, expected", [
    ("a", "a" * 270_000, [], [(TOO_LONG, "error")]),
    ("a", "a" * 250_000, [], []),
    ("a", "a<" * 40_000, [], [(TOO_LONG, "error")]),
    ("a" * 270_000, "b" * 270_000, [], [(TOO_LONG, "warning")]),
    ("a", "a" * 270_000, ["ServerSideApply=true"], []),
    ("a", "a" * 270_000, ["Replace=true"], []),
], ids=["grows", "fits", "escapes", "was-so", "server-side", "replace"])
def test_the_size_of_the_last_applied_annotation(repo, old, new, options, expected):
    assert alarms(judged(repo, synced(*options), settings(old), settings(new))) == expected


def test_a_large_object_needs_server_side_apply_to_stay_on(repo):
    repo.commit({"app.yaml": synced("ServerSideApply=true"), "objects/large.yaml": settings("a" * 270_000)})
    assert alarms(repo.write({"app.yaml": synced()}).release()) == [(TOO_LONG, "error")]


def stateful_set(size):
    return manifest("apps/v1", "StatefulSet", "db", None, spec={
        "serviceName": "db", "selector": {"matchLabels": {"app": "db"}},
        "template": {"metadata": {"labels": {"app": "db"}}, "spec": {"containers": [{"name": "db", "image": "db:1"}]}},
        "volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": {
            "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}}]})


RESPECT = "RespectIgnoreDifferences=true"
POINTER = {"jsonPointers": ["/spec/volumeClaimTemplates"]}


@pytest.mark.parametrize("option, entry, expected", [
    (RESPECT, POINTER, []),
    (RESPECT, {"jsonPointers": ["/spec/volumeClaimTemplates/0/spec"], "group": "*", "name": "db"}, []),
    (RESPECT, {"jqPathExpressions": [".spec.volumeClaimTemplates[]?.spec.resources"]}, []),
    (RESPECT, {"jqPathExpressions": ['.spec["volumeClaimTemplates"][0] | .spec']}, []),
    ("ApplyOutOfSyncOnly=true", POINTER, []),
    ("CreateNamespace=true", POINTER, IMMUTABLE),
    (RESPECT, {**POINTER, "name": "other"}, IMMUTABLE),
    (RESPECT, {"jsonPointers": ["/spec/replicas"]}, IMMUTABLE),
])
def test_ignored_differences(repo, option, entry, expected):
    app = synced(option, ignoreDifferences=[{"group": "apps", "kind": "StatefulSet", **entry}])
    assert alarms(judged(repo, app, stateful_set("1Gi"), stateful_set("2Gi"))) == expected


@pytest.mark.parametrize("expression, is_applied, is_named", [
    ('.spec.template.spec.containers[] | select(.name == "main") | .image', False, False),
    ('.spec.template.spec.containers[] | select(.name == "other") | .image', True, False),
    (".. | .image? // empty", True, True),
])
def test_a_jq_expression_is_followed_or_named(repo, expression, is_applied, is_named):
    entry = {"group": "apps", "kind": "Deployment", "jqPathExpressions": [expression]}
    app = synced(RESPECT, ignoreDifferences=[entry])
    release = judged(repo, app, deployment(image="web:2.0"), deployment(image="web:1.0"))
    assert any(finding["rule"] == "behavior/image-downgraded" for finding in release["findings"]) == is_applied
    assert ("ignoreDifferences" in " ".join(release["unchecked"])) == is_named


PASSWORD = """\
apiVersion: v1
kind: Secret
metadata: {name: db}
{{- $old := lookup "v1" "Secret" .Release.Namespace "db" }}
data:
  password: {{ if $old }}{{ $old.data.password }}{{ else }}{{ randAlphaNum 24 | b64enc }}{{ end }}
"""


@pytest.mark.parametrize("options, expected", [([], [("data/secret-value-changed", "warning")]), ([RESPECT], [])])
def test_lookup_keeps_no_password(repo, options, expected):
    reads = [{"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": "db", "key": "password"}}}]
    checksum = '{{ include "shop/templates/secret.yaml" . | sha256sum }}'
    web = mounting("shop-data", env=reads).replace(
        "    metadata:\n", f"    metadata:\n      annotations:\n        checksum/secret: {checksum}\n")
    web += "  strategy: {type: Recreate}\n"
    ignored = [{"kind": "Secret", "jsonPointers": ["/data"]}]
    repo.commit({"app.yaml": synced(*options, path="charts/shop", ignoreDifferences=ignored),
                 "charts/shop/templates/secret.yaml": PASSWORD, "charts/shop/templates/web.yaml": web})
    release = repo.replace("charts/shop/values.yaml", "blue", "red").release()
    assert alarms(release) == expected and ("blue", "red") in edits(release)
    assert "lookup" not in " ".join(release["unchecked"]) and release == repo.release()


def test_an_install_hook_runs_at_every_sync(repo):
    repo.write({"objects/claim.yaml": claim(annotations={"helm.sh/hook": "pre-install"})})
    finding = judged(repo, synced(), mounting(), mounting(image="web:1.1"))["findings"][0]
    assert finding["rule"] == "hook/recreates-storage" and "at every sync" in finding["fix"]["text"]


@pytest.mark.parametrize("option, expected", [("Delete=false", []), ("Delete=confirm", ["warning"])])
def test_the_delete_option_of_an_application(repo, option, expected):
    repo.commit({"app.yaml": synced(option, metadata=FINALIZER), "objects/claim.yaml": claim()})
    found = alarms(repo.write({"app.yaml": None}).release())
    assert [severity for rule, severity in found if rule == CLAIM_DELETED] == expected


@pytest.mark.parametrize("allows_empty, left, severity", [
    (False, "", "warning"), (True, "", "error"), (False, settings(), "error")])
def test_an_application_is_emptied_only_if_it_allows_that(repo, allows_empty, left, severity):
    app = application(own("objects"), policy={"automated": {"prune": True, "allowEmpty": allows_empty}})
    assert alarms(judged(repo, app, f"{claim()}---\n{left}", left))[0] == (CLAIM_DELETED, severity)
