"""`git` on charts that the config lists or that it finds."""
import pytest
from git_repo import UNINSTALLED, alarms, chart, edits, settings, where
from gitops_repo import LOST

CONFIG = "releases: [{name: shop, namespace: prod, chart: charts/shop, values: [envs/all.yaml, envs/prod.yaml]}]"


@pytest.fixture
def listed(repo):
    return repo.commit({".helm-risk.yaml": CONFIG, "envs/all.yaml": "colour: red\n", "envs/prod.yaml": "# Live\n"})


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_a_finding_points_at_the_value_that_causes_it(listed, helm):
    listed.write({"envs/prod.yaml": "# Live\npersistence:\n  enabled: false\n"})
    release = listed.release(env={"HELM_BIN": helm})
    assert (alarms(release), where(release)) == (LOST, ("envs/prod.yaml", 3))
    assert release["findings"][0]["causes"] == ["persistence.enabled"]


def test_a_key_that_is_taken_out_points_at_its_file(listed):
    listed.commit({"envs/all.yaml": "persistence: {enabled: false}", "envs/prod.yaml": "persistence: {enabled: true}"})
    assert where(listed.write({"envs/prod.yaml": "colour: red"}).release()) == ("envs/prod.yaml", 1)


def test_a_change_of_the_chart_points_at_the_template(listed):
    listed.replace("charts/shop/templates/claim.yaml", "-data", "-files")
    assert where(listed.release())[0] == "charts/shop/templates/claim.yaml"


def test_unchanged_releases_are_not_rendered(listed):
    assert listed.write({"README.md": "Hello"}).releases(env={"HELM_BIN": "/bin/false"}) == []


def test_a_chart_that_the_change_breaks_is_an_error_and_its_repair_is_not(listed):
    listed.write({"charts/shop/templates/broken.yaml": "{{ end }}"})
    assert "broken.yaml" in listed.broken()[0]["error"]
    listed.commit().write({"charts/shop/templates/broken.yaml": None})
    assert "It is broken in HEAD" in listed.release()["unchecked"][0]


def test_charts_are_found_with_their_values_files_and_libraries(repo):
    repo.commit({**chart("charts/other", "other"), "charts/shop/values-prod.yaml": "colour: red",
                 "charts/lib/Chart.yaml": "{apiVersion: v2, name: lib, version: 1.0.0, type: library}",
                 "charts/lib/templates/_name.tpl": '{{ define "lib.colour" }}blue{{ end }}',
                 "charts/other/templates/more.yaml": settings('{{ include "lib.colour" . }}'),
                 "charts/other/Chart.yaml": "{apiVersion: v2, name: other, version: 1.0.0, dependencies: "
                                            "[{name: lib, version: 1.0.0, repository: 'file://../lib'}]}"})
    repo.replace("charts/lib/templates/_name.tpl", "blue", "green")
    repo.write({"charts/shop/values-prod.yaml": "persistence: {enabled: false}"})
    other, shop = repo.releases()
    assert edits(other) == [("blue", "green")]
    assert (alarms(shop), where(shop)) == (LOST, ("charts/shop/values-prod.yaml", 1))
    assert repo.git("status", "--porcelain", "--untracked-files").count("\n") == 1


def test_values_that_no_release_uses_are_unexplained(risk, repo):
    repo.commit({"envs/prod.yaml": "colour: red", "mkdocs.yml": "site_name: a"})
    repo.write({"envs/prod.yaml": "colour: green", "mkdocs.yml": "site_name: b"})
    report = risk.report("git", "HEAD", cwd=repo.path)
    assert (report["unexplained"], report["releases"]) == (["envs/prod.yaml"], [])


@pytest.mark.parametrize("name, is_unexplained", [("fleet.yaml", True), ("deploy/app.yaml", True),
                                                  ("tests/app_test.yaml", False)])
def test_a_chart_does_not_explain_all_of_its_folder(risk, repo, name, is_unexplained):
    repo.commit().write({f"charts/shop/{name}": settings()})
    assert bool(risk.report("git", "HEAD", cwd=repo.path)["unexplained"]) == is_unexplained


def test_a_template_may_read_a_values_file_of_another_release(repo):
    repo.commit({"charts/shop/values-a.yaml": "a: 1",
                 "charts/shop/templates/a.yaml": settings('{{ .Files.Get "values-a.yaml" | quote }}')})
    assert [edits(release) for release in repo.write({"charts/shop/values-a.yaml": "a: 2"}).releases()] == [
        [("a: 1", "a: 2")]] * 2


def test_a_chart_at_the_root(repo):
    repo.write(dict.fromkeys(chart("charts/shop"))).commit(chart(".")).replace("values.yaml", "true", "false")
    assert where(repo.release()) == ("values.yaml", 3)


def test_a_found_chart_that_needs_values_is_unchecked(repo):
    repo.commit({"charts/shop/templates/host.yaml": settings('{{ required "give a host" .Values.host }}', "host")})
    assert "give a host" in repo.replace("charts/shop/values.yaml", "blue", "red").release()["unchecked"][0]
    assert "needs Helm" in repo.broken(env={"HELM_BIN": "no-such-helm"})[0]["error"]


def test_a_removed_chart_is_uninstalled(repo):
    assert alarms(repo.commit().write(dict.fromkeys(chart("charts/shop"))).release()) == UNINSTALLED


def test_a_version_is_downloaded_once_for_all_releases_and_runs(repo, charts):
    entry = "- {name: %s, chart: shop, repo: '%s', version: 1.0.0}\n"
    repo.commit({".helm-risk.yaml": "releases:\n" + entry % ("a", charts.url) + entry % ("b", charts.url)})
    repo.replace(".helm-risk.yaml", "1.0.0", "2.0.0")
    for _ in range(2):
        a, b = repo.releases()
    assert (alarms(a), where(b)) == (LOST, (".helm-risk.yaml", 3))
    assert sorted(path for path in charts.requests if "tgz" in path) == ["/shop-1.0.0.tgz", "/shop-2.0.0.tgz"]


@pytest.mark.parametrize("files", [
    {".helm-risk.yaml": "releases: [{name: a, chart: charts/shop, values: ../outside.yaml}]"},
    {".helm-risk.yaml": "releases: [{name: a, chart: 'file:///outside'}]"},
    {".helm-risk.yaml": "releases: [{name: a, chart: ../outside, repo: 'https://example.invalid'}]"},
    {"charts/shop/Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0, dependencies: "
                               "[{name: shop, repository: 'file://../../../outside'}]}"},
])
def test_nothing_outside_the_repository_is_read(repo, files):
    repo.commit({**chart("../outside"), "../outside.yaml": "colour: private"}).write(files)
    releases = repo.broken()
    assert "private" not in str(releases) and releases[0]["error"]


@pytest.mark.parametrize("schema", [
    '{"$ref": "URL/schema.json"}', '{"$id": "URL/own.json", "properties": {"colour": {"$ref": "schema.json"}}}'])
def test_a_schema_on_the_web_is_not_followed(repo, charts, schema):
    repo.commit().write({"charts/shop/values.schema.json": schema.replace("URL", charts.url)})
    assert any("schema" in sentence for sentence in repo.release()["unchecked"])
    assert "/schema.json" not in charts.requests


def test_a_found_chart_that_gives_no_yaml_without_its_values(repo):
    repo.commit().write({"charts/shop/templates/image.yaml": "image: app:{{ .Values.tag }}\nkind: Pod\n"})
    assert "YAML" in repo.broken()[0]["error"]
    release = repo.commit().replace("charts/shop/values.yaml", "blue", "red").release()
    assert release["skipped"] and "needs values" in release["unchecked"][0]
