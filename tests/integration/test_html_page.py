"""The HTML report in Chromium."""
import pytest
from selenium.webdriver.support.select import Select
from support.browser import chromium, emulate, find, shown
from support.reports import HOSTILE, change, field, finding, hostile_releases, release, render, report

FLEET = report(
    release([finding(), finding("warning", "cache")],
            [change("agents", [], "Role", action="removed"),
             change(fields=[field("spec.image", "registry/web:1.0", "registry/web:1.1"),
                            field("data.script", "", "", lines=["@@ -1 +1 @@", " same", "-one", "+two", "+three"]),
                            field("labels.chart", noise=True)]),
             change("quiet", [field("labels.chart", noise=True)])]),
    release([finding("note", "logs" * 60, "test")], namespace="test"))


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(risk, browser, tmp_path):
    def load(saved=FLEET, width=1200, scheme="light"):
        page = tmp_path / "report.html"
        page.write_text(render(risk, saved, "html"))
        emulate(browser, width, scheme)
        browser.get(page.as_uri())
        return browser

    yield load
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def test_filters_narrow_the_page(visit):
    page = visit()
    assert shown(page, "h1") == ["Not safe to upgrade: 1 error, 1 warning, 1 note"]
    find(page, "[value=warning]")[0].click()
    assert shown(page, ".card .tag") == ["error", "note"]
    Select(find(page, "select")[0]).select_by_index(1)
    assert shown(page, ".card .tag") == ["error"]
    search = find(page, "[name=search]")[0]
    search.send_keys("THREE web")
    assert shown(page, ".card") == [] and len(shown(page, ".change")) == 1 and shown(page, "#no-match") == []
    search.send_keys(" absent")
    assert shown(page, "section") == [] and shown(page, "#no-match")


def test_noise_is_there_on_request(visit):
    page = visit()
    assert (len(shown(page, ".change")), shown(page, ".diff th")) == (2, ["spec.image", "data.script"])
    find(page, "[name=noise]")[0].click()
    assert (len(shown(page, ".change")), shown(page, ".diff th").count("labels.chart")) == (3, 2)


def test_diffs_are_side_by_side(visit):
    page = visit()
    assert shown(page, "mark") == ["1.0", "1.1"]
    assert shown(page, "td.removed")[1:] == ["one"] and shown(page, "td.added")[1:] == ["two", "three"]
    old, new = find(page, "td.removed")[1].rect, find(page, "td.added")[1].rect
    assert old["y"] == new["y"] and old["x"] < new["x"]


def test_the_chain_runs_from_the_value_to_the_workload_and_leads_to_the_change(visit):
    page = visit()
    [chain, *_] = find(page, ".chain")
    assert shown(chain, "small") == ["Value", "Role · removed", "RoleBinding", "ServiceAccount", "StatefulSet"]
    find(page, "[name=search]")[0].send_keys("controller")
    assert shown(page, ".change") == []
    find(chain, "a")[0].click()
    assert "Role agents" in shown(page, ".change[open]:target")[0]


@pytest.mark.parametrize("width", [360, 1200])
def test_nothing_sticks_out(visit, width):
    page = visit(width=width)
    assert page.execute_script("const root = document.documentElement; return root.scrollWidth <= root.clientWidth")


def test_the_colours_follow_the_system(visit):
    light, dark = (find(visit(scheme=scheme), "body")[0].value_of_css_property("color") for scheme in ("light", "dark"))
    assert light != dark


def test_chart_text_stays_text(visit):
    page = visit(report(*hostile_releases()))
    assert page.title.endswith("helm-risk")
    assert (len(find(page, "script")), len(find(page, "h1")), find(page, "img, [onmouseover]")) == (1, 1, [])
    text = page.execute_script("return document.querySelector('main').textContent")
    assert all(one in text for one in HOSTILE if one.isprintable())
