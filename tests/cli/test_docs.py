"""The docs agree with the program. tests/cluster/test_doc_commands.py runs the commands that they show."""
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_rules_page_is_current(risk):
    assert (ROOT / "docs" / "rules.md").read_text() == risk("rules", "--format", "markdown").stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text()
    links = [page.parent / link for link in re.findall(r"\]\((?!http|#)([^)#]+)", text)]
    named = [ROOT / path
             for path in re.findall(r"`((?:analyzer|cli|rules|scripts|testdata|tests)/[a-z0-9_/.-]+)[` ]", text)]
    assert [path for path in links + named if not path.exists()] == []
