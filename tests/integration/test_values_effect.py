"""The user's values, tested by what they do to real renders."""
import json

import pytest
from test_chart_diff import alarms, both_helms, binary, fields, helm_runs, make_chart  # noqa: F401


@pytest.fixture
def upgrade(risk, tmp_path):
    """Each chart is the template of its data and its defaults."""
    def run(old, new, values, *flags, schema=None):
        charts = make_chart(tmp_path / "old" / "app", *old), make_chart(tmp_path / "new" / "app", *new)
        if schema:
            (charts[1] / "values.schema.json").write_text(json.dumps(schema))
        return risk.release("diff", *charts, "-f", "-", *flags, stdin=json.dumps(values))
    return run


def ignored(release):
    return {f["causes"][0]: f["fix"]["text"] for f in release["findings"] if f["rule"] == "values/ignored-key"}


def test_a_key_behind_a_new_switch(upgrade):
    size = 'a: b\n  {{ if %s }}max: "{{ .Values.budget.max }}"{{ end }}'
    release = upgrade((size % ".Values.budget.max", "budget: {max: 0}"),
                      (size % ".Values.budget.enabled", "budget: {enabled: false, max: 0}"), {"budget": {"max": 1}})
    assert ignored(release) == {"budget.max": "Also set budget.enabled=true."}


def test_a_key_in_the_items_of_a_list(upgrade):
    mounts = '{{ range .Values.mounts }}{{ .name }}: "{{ .%s | default false }}" # readOnly{{ end }}'
    release = upgrade((mounts % "readOnly", "mounts: []"), (mounts % "protect", "mounts: []"),
                      {"mounts": [{"name": "scratch", "readOnly": True}]})
    assert list(ignored(release)) == ["mounts[].readOnly"]


def test_one_dead_switch_is_found_among_many_live_keys(upgrade, helm_runs):  # noqa: F811
    keys = [f"key{number}" for number in range(64)]
    data = "".join(f'{key}: "{{{{ .Values.{key} }}}}"\n  ' for key in keys) + "{{ if %s }}extra: x{{ end }}"
    defaults = json.dumps({**dict.fromkeys(keys, "usual"), "extras": True})
    release = upgrade((data % ".Values.extras", defaults), (data % "or true .Values.extras", defaults),
                      {**{key: f"my-{key}" for key in keys}, "extras": False})
    assert list(ignored(release)) == ["extras"]
    assert len(helm_runs()) <= 20


def test_a_routine_bump_costs_two_more_renders(upgrade, helm_runs):  # noqa: F811
    data = 'a: "{{ .Values.a }} {{ .Values.b }} {{ .Values.c }}"\n  version: '
    release = upgrade((data + "v1.0", "{a: x, b: false, c: 1}"), (data + "v1.1\n  more: x", "{a: x, b: false, c: 1}"),
                      {"a": "mine", "b": True, "c": 5, "never": "read"})
    assert release["findings"] == []
    assert helm_runs() == ["template"] * 4


def test_a_switch_for_what_is_now_always_on_is_no_loss(upgrade):
    assert ignored(upgrade(("a: b\n  {{ if .Values.metrics }}metrics: x{{ end }}", "metrics: false"),
                           ("a: b\n  metrics: x",), {"metrics": True})) == {}


@pytest.mark.parametrize("read, successor", [("log.verbosity", "log.verbosity"), ("other", None)])
def test_a_successor_is_advised_only_if_a_render_confirms_it(upgrade, read, successor):
    [fix] = ignored(upgrade(
        ("level: {{ .Values.logLevel }}", "logLevel: info"),
        (f"level: {{{{ .Values.{read} }}}}\n  audit: {{{{ .Values.audit.logLevel }}}}",
         "{log: {verbosity: info}, audit: {logLevel: none}, other: info}"), {"logLevel": "debug"})).values()
    assert fix == f"Move the value of logLevel to {successor}." if successor else "Move" not in fix


@pytest.mark.parametrize("new_default, keys", [("warn", ["logLevel"]), ("info", [])])
def test_a_key_that_pinned_a_default_matters_if_that_changes(upgrade, new_default, keys):
    assert list(ignored(upgrade(("level: {{ .Values.logLevel }}", "logLevel: info"),
                                ("level: {{ .Values.log.level }}", f"log: {{level: {new_default}}}"),
                                {"logLevel": "info"}))) == keys


@pytest.mark.parametrize("flag, expected", [
    ("replicaCuont=3", ["Setting replicaCuont changes nothing that the chart renders; you likely mean replicaCount"]),
    ("zebra=3", ["Setting zebra changes nothing that the chart renders"]),
    ("replicaCount=3", []), ("labels.team=a", []),
])
def test_a_flag_that_does_nothing_is_a_note(upgrade, flag, expected):
    chart = ('a: "{{ .Values.replicaCount }} {{ .Values.labels }}"', "{replicaCount: 1, labels: {}}")
    findings = upgrade(chart, chart, {}, "--new-set", flag)["findings"]
    assert [(f["severity"], f["message"]) for f in findings] == [("note", text) for text in expected]


@both_helms
def test_all_refused_keys_are_named_and_the_rest_is_analysed(upgrade):
    checks = ('{{ if .Values.first }}{{ fail "first is gone" }}{{ end }}'
              '{{ if .Values.second }}{{ fail "that feature is gone" }}{{ end }}')
    release = upgrade(('port: "{{ .Values.port }}"', "port: 80"),
                      (checks + 'port: "{{ .Values.listen.port }}"', "listen: {port: 80}"),
                      {"first": 1, "second": 2, "third": 3, "port": 90},
                      schema={"properties": {"third": {"type": "string"}}})
    refusal, lost = alarms(release)
    assert (refusal["rule"], sorted(refusal["causes"])) == ("apply/values-refused", ["first", "second", "third"])
    assert "that feature is gone" in refusal["message"]
    assert (lost["rule"], lost["causes"]) == ("values/ignored-key", ["port"])
    assert fields(release) == {"data.port": "80"} and not release["complete"]


@pytest.mark.parametrize("key, value, severity", [
    ("encryption-key", "randAlphaNum 20", "warning"),
    ("password", "randAlphaNum 20", "note"),
    ("encryption-key", 'include "kept" .', None),
])
def test_a_generated_secret_changes_unless_its_template_reaches_lookup(risk, tmp_path, key, value, severity):
    chart = make_chart(tmp_path / "app", f"{key}: {{{{ {value} | b64enc }}}}\n  a.ini: {{{{ b64enc .Values.a }}}}",
                       "a: one", kind="Secret")
    (chart / "templates" / "_kept.tpl").write_text(
        '{{ define "kept" }}{{ (lookup "v1" "Secret" "" "app").data | default (randAlphaNum 20) }}{{ end }}')
    findings = risk.release("diff", chart, "--new-set", "a=two")["findings"]
    assert [(f["rule"], f["severity"]) for f in findings] == [("data/secret-value-changed", severity)] * bool(severity)


def two_objects(folder, first, second, values="{size: small, workerSize: small}"):
    chart = make_chart(folder / "app", f"size: {first}", values)
    (chart / "templates" / "worker.yaml").write_text(
        f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: worker}}\ndata:\n  size: {second}\n")
    return chart


@pytest.mark.parametrize("old, new, expected", [
    ("{{ .Values.size }}", "{{ .Values.workerSize }}", ["You set size, which no longer reaches ConfigMap worker"]),
    ("{{ .Values.size }}", "{{ .Values.size }}-worker", []),
    ("large", "medium", [])])  # The same word, which did not come from the key.
def test_a_key_that_reaches_fewer_objects(risk, tmp_path, old, new, expected):
    charts = [two_objects(tmp_path / side, "{{ .Values.size }}", text) for side, text in (("old", old), ("new", new))]
    findings = risk.release("diff", *charts, "--set", "size=large")["findings"]
    assert [f["message"] for f in findings if f["rule"] == "values/partly-ignored"] == expected


def with_workloads(folder, tag, arguments, *names):
    chart = make_chart(folder / "app", "a: b", f"tag: '{tag}'")
    for name in names:
        (chart / "templates" / f"{name}.yaml").write_text(json.dumps({
            "apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": {
                "selector": {"matchLabels": {"app": name}},
                "template": {"metadata": {"labels": {"app": name}}, "spec": {
                    "containers": [{"name": name, "image": name + ":{{ .Values.tag }}", "args": arguments}]}}}}))
    return chart


def severities(release, rule):
    return [finding["severity"] for finding in release["findings"] if finding["rule"] == rule]


@pytest.mark.parametrize("arguments, severity", [(["--new-option=1"], "warning"), ([], "note")])
def test_a_pinned_image_that_gets_a_new_flag(risk, tmp_path, arguments, severity):
    release = risk.release("diff", with_workloads(tmp_path / "old", "1.4.0", [], "web"),
                           with_workloads(tmp_path / "new", "1.6.0", arguments, "web"), "--set", "tag=1.4.2")
    assert severities(release, "values/image-pinned-behind") == [severity]


@pytest.mark.parametrize("tag, severity", [("1.4.0", "warning"), ("1.5.0", "note")])
def test_a_workload_that_the_chart_drops(risk, tmp_path, tag, severity):
    release = risk.release("diff", with_workloads(tmp_path / "old", "1.4.0", [], "web", "worker"),
                           with_workloads(tmp_path / "new", tag, [], "web"))
    assert severities(release, "availability/component-removed") == [severity]


def test_a_pinned_image_that_loses_its_command(risk, tmp_path):
    old, new = (with_workloads(tmp_path / side, tag, [], "web") for side, tag in (("old", "1.4.0"), ("new", "1.6.0")))
    template = old / "templates" / "web.yaml"
    template.write_text(template.read_text().replace('"args"', '"command": ["/server"], "args"'))
    assert severities(risk.release("diff", old, new, "--set", "tag=1.4.2"), "values/image-pinned-behind") == ["warning"]


@pytest.mark.parametrize("own, new_default, is_stale", [
    (["a:1", "b:1", "mine"], "[a:1, b:2]", True), (["a:1", "b:1", "mine"], "[a:1, b:1, c:1]", True),
    (["a:1", "b:2", "mine"], "[a:1, b:2]", False), (["mine"], "[a:1, b:2]", False),
    (["a:1", "b:1", "mine"], "[b:1, a:1]", False)])
def test_a_copy_of_a_default_that_changes(upgrade, own, new_default, is_stale):
    data = 'plugins: {{ join "," .Values.plugins }}'
    release = upgrade((data, "plugins: [a:1, b:1]"), (data, f"plugins: {new_default}"), {"plugins": own})
    assert severities(release, "values/stale-copy") == ["note"] * is_stale
