"""Fields of the wrong type, anywhere in an object, never crash a rule."""
import json
import random
from pathlib import Path

import pytest
import yaml

CASES = sorted(path for path in (Path(__file__).resolve().parents[2] / "testdata" / "rules").glob("*/*/fires.yaml")
               if path.parent.parent.name != "values")
WRONG = [None, True, -1, 2**63 - 1, -2**63, 0.5, 1e300, "", "x", "-5%", [], [None], [[]], [{}], {}, {"name": None}]


def spoil(value, chance, rng):
    if rng.random() < chance:
        return rng.choice(WRONG)
    if isinstance(value, dict):
        return {key: spoil(item, chance, rng) for key, item in value.items()}
    if isinstance(value, list) and rng.random() < 3 * chance:
        return {str(index): item for index, item in enumerate(value)}
    return [spoil(item, chance, rng) for item in value] if isinstance(value, list) else value


def objects_of(path):
    documents = [d for d in yaml.load_all(path.read_text(), yaml.CSafeLoader) if d] if path.exists() else []
    return [item for document in documents for item in document.get("items", [document])]


def spoiled(objects, rng):
    """Keeps what identifies each object, without which the file is refused as a whole."""
    def one(whole):
        metadata = {key: value if key in ("name", "generateName", "namespace") else spoil(value, 0.1, rng)
                    for key, value in whole["metadata"].items()}
        chance = rng.choice([0, 0.03, 0.15])
        return {key: metadata if key == "metadata" else value if key in ("apiVersion", "kind")
                else spoil(value, chance, rng) for key, value in whole.items()}
    return json.dumps({"kind": "List", "items": [one(whole) for whole in objects]}, default=str)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.parent.name)
def test_a_spoiled_case_still_gets_a_report(risk, tmp_path, case):
    sides = {name: objects_of(case.with_name(f"{name}.yaml")) for name in ("old", "fires", "live")}
    for seed in range(6):
        rng = random.Random(seed)
        for name, objects in sides.items():
            (tmp_path / name).write_text(spoiled(objects, rng))
        release = risk.release("diff", "old", "fires", "--live", "live", cwd=tmp_path)
        assert not [sentence for sentence in release["unchecked"] if "failed on this input" in sentence], seed
