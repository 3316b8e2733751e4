"""Holds the direction of the includes, as docs/architecture.md gives it."""
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["base", "cel", "yaml", "knowledge", "kube", "diff", "engine", "model", "check", "config", "report", "assess",
          "plan", "redact", "describe", "system", "source", "pipeline"]


def sources(folder):
    return [path for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp")]


def strays(folder, allowed):
    assert sources(folder)
    return [(str(path.relative_to(ROOT)), name) for path in sources(folder)
            for name in re.findall(r'^#include "(.*)"', path.read_text(), re.M) if not name.startswith(tuple(allowed))]


def layers_up_to(last):
    return [f"analyzer/{layer}/" for layer in LAYERS[:LAYERS.index(last) + 1]]


def test_each_layer_includes_only_those_before_it():
    assert sorted(path.name for path in (ROOT / "analyzer").iterdir()) == sorted(LAYERS)
    assert [stray for layer in LAYERS for stray in strays(f"analyzer/{layer}", layers_up_to(layer))] == []


def test_rules_include_only_check_and_what_it_stands_on():
    assert strays("rules", layers_up_to("check")) == []


def test_renderers_include_only_the_report():
    assert strays("renderers", ["analyzer/base/", "analyzer/yaml/", "analyzer/report/", "renderers/"]) == []


def test_only_the_last_three_layers_do_input_and_output():
    pure = [path for folder in layers_up_to("describe") + ["rules", "renderers"] for path in sources(folder)]
    system_header = re.compile(r"#include <(fstream|iostream|filesystem|cstdio|unistd\.h)>")
    assert [path for path in pure if system_header.search(path.read_text())] == []


def test_no_two_headers_define_one_type():
    """Such a pair links without complaint, and then one is used with the layout of the other."""
    types = [(re.search(r"^namespace (\S+)", text, re.M)[1], name)
             for folder in ("analyzer", "cli", "renderers") for path in sources(folder) if path.suffix == ".h"
             for text in [path.read_text()]
             for name in re.findall(r"^(?:struct|class|enum class) (\w+) [{:f]", text, re.M)]
    assert len(types) > 50 and [one for one in types if types.count(one) > 1] == []
