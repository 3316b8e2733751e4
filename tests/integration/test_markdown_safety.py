"""Hostile chart text through cmark-gfm, the parser that GitHub uses."""
import re
import subprocess
from html.parser import HTMLParser

import pytest
from support.reports import HOSTILE, hostile_release, release, render, report


class Outline(HTMLParser):
    """The page's elements, and its text outside code, which is what a forge looks for references in."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.text, self.in_code = [], "", False
        extensions = "-e autolink -e table -e strikethrough -e tasklist".split()
        self.feed(subprocess.run(["cmark-gfm", "--unsafe", *extensions], input=markdown, text=True, check=True,
                                 capture_output=True).stdout)

    def handle_starttag(self, tag, attributes):
        self.in_code = tag == "code"
        self.tags += [] if self.in_code else [tag]

    def handle_endtag(self, tag):
        self.in_code = False

    def handle_data(self, data):
        self.text += " " if self.in_code else data


def outline(risk, text):
    return [Outline(render(risk, report(one), "markdown")) for one in (hostile_release(text), release(error=text))]


@pytest.fixture(scope="module")
def harmless(risk):
    return outline(risk, "plain")


@pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))
def test_chart_text_adds_no_markup_and_no_reference(risk, harmless, text):
    for page, expected in zip(outline(risk, text), harmless):
        assert page.tags == expected.tags
        assert not re.search(r"[@#!~$&%/<\[`]|GH-|www\.|:\w+:", page.text)
