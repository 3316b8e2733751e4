"""The CEL rules of CRDs compile, cost and evaluate in helm-risk as they do in the API server."""
import json
import re

import pytest

from cel_tables import DOUBTFUL, EXPRESSIONS, PRICED, SUBJECT, VALUE
from custom_verdict_tables import array, keyed, record, root, ruled
from test_custom_verdicts import definition, judges, manifest, thing, with_fields  # noqa: F401

pytestmark = pytest.mark.parametrize("method", ["client"])
MOST_RULE_COST = 10_000_000


def defining(group, schemas):
    return [(definition(f"row{n}.{group}", root(record(spec=schema))), label)
            for n, (schema, label) in enumerate(schemas)]


def test_evaluation(judges):  # noqa: F811
    rules = [form.format(text) for text in EXPRESSIONS for form in ("{}", "!({})")]
    crd = with_fields(judges.group, [ruled(SUBJECT, rule) for rule in rules])
    judges.install([crd])
    judges.await_schema(thing(judges.group, 0, 0, ...))
    rows = [(thing(judges.group, row, 0, VALUE), rule) for row, rule in enumerate(rules)]
    wrong = judges.disagreements([crd], [crd], rows, "create")
    assert not wrong, wrong


def test_compilation(judges):  # noqa: F811
    rows = defining(judges.group, [(ruled(SUBJECT, rule), rule) for rule in DOUBTFUL + EXPRESSIONS])
    wrong = judges.disagreements([], [], rows, "create")
    assert not wrong, wrong


def repeated(rule, count):
    """The cost of a rule counts once for each item that a list above it may have."""
    item = {**SUBJECT, "properties": {**SUBJECT["properties"], "name": {"type": "string"}}}
    return {**keyed(ruled(item, rule)), "maxItems": count}


def test_estimated_cost_to_the_unit(judges):  # noqa: F811
    probes = [(rule, 10**power) for rule in PRICED for power in range(1, 8)]
    rows = defining(judges.group, [(repeated(*probe), probe) for probe in probes])
    (judges.folder / "probes.yaml").write_text(manifest(crd for crd, _ in rows))
    (judges.folder / "none.yaml").write_text("")
    findings = judges.risk.release("diff", "none.yaml", "probes.yaml", *judges.flags, cwd=judges.folder)["findings"]
    told = {finding["object"]["name"]: re.search(r"cost of (\d+)", finding["message"]) for finding in findings}
    costs = {rule: int(found[1]) // count for crd, (rule, count) in rows
             if (found := told.get(crd["metadata"]["name"]))}
    assert set(costs) == set(PRICED), json.dumps(sorted(set(PRICED) - set(costs)))
    edges = [(rule, MOST_RULE_COST // cost + more) for rule, cost in costs.items() for more in (0, 1)]
    wrong = judges.disagreements([], [], defining(judges.group, [(repeated(*edge), edge) for edge in edges]), "create")
    assert not wrong, wrong


def test_cost_of_a_whole_schema(judges):  # noqa: F811
    costly = array(ruled({"type": "integer"}, "self > 0"), maxItems=4_900_000)
    schemas = [(record(**{f"f{n}": costly for n in range(count)}), count) for count in (10, 11)]
    wrong = judges.disagreements([], [], defining(judges.group, schemas), "create")
    assert not wrong, wrong
