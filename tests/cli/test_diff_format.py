"""`--format diff`, `--only`, `--detailed-exitcode`, and the content of objects that come and go."""
import json
import re

import pytest
import yaml
from support.reports import change, hostile_releases, release, render, report


def thing(kind, name, version="v1", **fields):
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name}, **fields}


def settings(name="settings", **data):
    return thing("ConfigMap", name, data=data)


def pod(*containers):
    return thing("Pod", "web", spec={"containers": [{"name": "main", "image": "web:1", **one} for one in containers]})


CLAIM = thing("PersistentVolumeClaim", "data",
              spec={"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}})
LETTERS = {letter: f"value {letter}" for letter in "abcdefghijklm"}


@pytest.fixture
def compare(risk, tmp_path):
    def run(old, new, *flags, form="diff", config=None):
        for name, objects in (("old.yaml", old), ("new.yaml", new)):
            (tmp_path / name).write_text("\n---\n".join(map(json.dumps, objects)))
        if config:
            (tmp_path / ".helm-risk.yaml").write_text("version: 1\n" + config)
        return risk("diff", "old.yaml", "new.yaml", "--format", form, *flags, cwd=tmp_path)
    return run


def body(done):
    assert done.stdout.startswith("# "), done.stderr
    return [line for line in done.stdout.splitlines() if not line.startswith("#")]


def side(lines, sign):
    return yaml.safe_load("".join(line[1:] + "\n" for line in lines[3:] if line[0] in (" ", sign)))


def test_a_change_has_its_path_and_as_much_context_as_is_asked_for(compare):
    old, new = [settings(**LETTERS)], [settings(**{**LETTERS, "g": "other"})]
    assert body(compare(old, new, "--context", "1")) == [
        "--- ConfigMap default/settings", "+++ ConfigMap default/settings", "@@ -11,3 +11,3 @@ data.g",
        "   f: value f", "-  g: value g", "+  g: other", "   h: value h"]
    assert [len(body(compare(old, new, *flags))) for flags in (["-C", "0"], [], ["--context", "-1"])] == [5, 11, 22]


TRICKY = ["", " a", "a ", "yes", "0755", "1e3", "null", "~", "-", "- a", "--flag", "a: b", "a #b", "#a", "*a", "{a}",
          "a:", "'", '"', "=", "<<", "é", "a\n", "a\nb", "a\nb\n", "a\nb\n\n", "  a\nb\n", "\n a\nb", "a\n\n\tb\n",
          1, 1.5, True, None, {}, [], [[1, 2], [3]], [{"name": "a", "b": [{"c": "d\ne"}]}], {"yes": 1, "a: b": 2}]


def test_the_lines_read_back_as_the_objects(compare):
    old, new = (thing("Widget", "w", "example.com/v1",
                      spec={"list": items, **{f"k{n}": one for n, one in enumerate(items)}})
                for items in (TRICKY, TRICKY[::-1]))
    lines = body(compare([old], [new], "--context", "-1"))
    assert (side(lines, "-"), side(lines, "+")) == (old, new)
    assert side(body(compare([], [new])), "+") == new


def test_objects_that_come_and_go_are_whole_in_each_format_that_has_room(compare):
    old, new = [CLAIM, settings()], [settings(), thing("Service", "web", spec={"externalName": "billing.example"})]
    lines = body(compare(old, new))
    assert lines[:3] == ["--- PersistentVolumeClaim default/data", "+++ /dev/null", "@@ -1,10 +0,0 @@"]
    assert "+++ Service default/web" in lines
    changes = json.loads(compare(old, new, form="json").stdout)["releases"][0]["changes"]
    assert [one["content"] for one in changes] == [CLAIM, new[1]]
    for form in ("terminal", "diff", "json", "html"):
        shown, hidden = (compare(old, new, "--verbose", *more, form=form).stdout for more in ([], ["--hide-values"]))
        assert all(text in shown and text not in hidden for text in ("billing.example", "ReadWriteOnce"))
    assert "billing.example" not in compare(old, new, "--report", "json=saved.json", form="terminal").stdout


def test_a_changed_secret_shows_as_a_change_and_its_file_has_no_context(compare):
    old, new = ([thing("Secret", "login", stringData={"same": "Hq72kdLw", "token": word}),
                 settings(**{"app.conf": f"neighbour unguessable\npassword {word}\nmode {mode}\n"})]
                for word, mode in (("Zk81mfQp", "slow"), ("Xv45rtYb", "fast")))
    done = compare(old, new)
    assert {"-  token: (redacted)", "+  token: (redacted)", "   same: (redacted)", "+    mode fast"} <= set(body(done))
    assert not re.search("Hq72|Zk81|Xv45|unguessable", done.stdout)
    assert "+  token: Xv45rtYb" in body(compare(old, new, "--show-secrets"))


@pytest.mark.parametrize("row, make", [
    ("{kind: ConfigMap, path: data.licence}", lambda word: settings(licence=word, mode="plain")),
    ("""{kind: ConfigMap, path: 'data["a.yaml"].licence'}""",
     lambda word: settings(**{"a.yaml": f"licence: {word}\nb: c\n", "mode": "plain"})),
    ("{kind: Pod, path: 'spec.containers[].args[flag=--licence]'}",
     lambda word: pod({"args": ["plain", f"--licence={word}"]})),
    ("{kind: Pod, path: 'spec.containers[].args[flag=--licence]'}",
     lambda word: pod({"args": ["plain", "--licence", word]})),
    ("{kind: Pod, path: 'spec.containers[].env[name=WHO]'}",
     lambda word: pod({"env": [{"name": "MODE", "value": "plain"}, {"name": "WHO", "value": word}]}))])
def test_a_sensitive_row_holds_in_diffs_and_in_whole_objects(compare, row, make):
    for old in ([], [make("apple")]):
        text = compare(old, [make("pear")], "--context", "-1", config=f"sensitive: [{row}]").stdout
        assert "plain" in text and not re.search("apple|pear", text)


def test_spelling_shows_in_the_diff_and_the_exit_code_but_is_no_change(compare):
    old, new = ([pod({"resources": {"limits": {"memory": size}}})] for size in ("1Gi", "1024Mi"))
    done = compare(old, new, "--fail-on", "change")
    assert done.returncode == 0 and "+          memory: 1024Mi" in body(done)
    assert compare(old, new, "--detailed-exitcode").returncode == 2


def test_the_detailed_exit_code_is_helm_diffs(compare):
    cases = [([settings()], [settings()]), ([], [settings()]), ([settings(), CLAIM], [settings()])]
    assert [compare(old, new, "--detailed-exitcode").returncode for old, new in cases] == [0, 2, 1]


def test_only_narrows_what_is_shown_and_leaves_the_gate(compare):
    old, new = [CLAIM, settings("a", k="1"), settings("b", k="1")], [settings("a", k="2"), settings("b", k="2")]

    def shown(*flags):
        done = compare(old, new, *flags)
        assert done.returncode == 2 and "data/claim-deleted" in done.stdout
        return [line.split("/")[-1] for line in body(done) if line.startswith("--- ")]

    assert shown("--only", "configmap") == ["a", "b"]
    assert shown("--only", "ConfigMap/b*", "--only", "Persistent*") == ["b", "data"]
    assert shown("--only", "Secret") == []
    held = compare(old[1:], new, "--only", "Secret", "--fail-on", "change", form="terminal")
    assert held.returncode == 2 and "2 objects not selected" in held.stdout and "no changes" not in held.stdout


def test_a_saved_report_can_be_narrowed(risk, compare):
    old, new = [settings(**LETTERS)], [settings(**{**LETTERS, "c": "one", "g": "two"})]
    narrowed = render(risk, compare(old, new, form="json").stdout, "diff", "--context", "1")
    assert narrowed == compare(old, new, "--context", "1").stdout.replace("@@ data.g", "@@")


def test_a_report_without_diffs_shows_its_fields(risk):
    assert render(risk, report(release(changes=[change()])), "diff").endswith("@@ spec.replicas @@\n-1\n+3\n")


def test_no_text_gets_out_of_its_line(risk):
    text = render(risk, report(*hostile_releases()), "diff")
    assert "\x1b" not in text and not re.search(r"^\s*::", text, re.M)


@pytest.mark.parametrize("flags", [["--context", "many"], ["--context", "-2"], ["--only", "a/b/c/d"], ["--only", "/"]])
def test_bad_flags_are_refused(compare, flags):
    done = compare([settings()], [settings()], *flags)
    assert (done.returncode, done.stdout) == (1, "") and flags[1] in done.stderr


def test_a_cut_list_spends_its_lines_on_what_changes(compare):
    def many(mode):
        labelled = [{**settings(f"a{n}"), "metadata": {"name": f"a{n}", "labels": {f"team{n}": mode}}}
                    for n in range(60)]
        return [*labelled, thing("Service", "web", spec={"externalName": f"{mode}.example"})]

    text = compare(many("old"), [*many("new"), CLAIM], form="terminal").stdout
    assert "old.example → new.example" in text and "+ PersistentVolumeClaim data" in text
    assert not re.search(r"\(\d+ lines?\)", text) and len(text.splitlines()) <= 40
    assert re.search(r"… also ConfigMap a\d+, .* more; --verbose shows everything", text)
