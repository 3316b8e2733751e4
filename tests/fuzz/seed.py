"""Writes a first corpus for a fuzz target from the test data: seed.py BINARY TARGET FOLDER."""
from __future__ import annotations

import io
import json
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def upgrades() -> Iterator[list[Path]]:
    for case in sorted(ROOT.glob("testdata/rules/*/*/fires.yaml")):
        yield [path for path in (case.with_name("old.yaml"), case, case.with_name("live.yaml")) if path.exists()]


def archive(form: int) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=form) as tar:
        for name in ("a/Chart.yaml", f"a/charts/{'b' * 95}/values.schema.json"):
            tar.add(ROOT / "testdata/charts/ci/Chart.yaml", name)
    return packed.getvalue()[:4096]


def seeds(binary: str, target: str) -> list[bytes]:
    cases = json.loads((ROOT / "testdata/yaml/documents.json").read_text())
    snippets = [case.get("yaml", "").encode() for case in cases]
    if target == "splitter":
        return snippets + [files[0].read_bytes() for files in upgrades()]
    if target == "scalars":
        return [word for snippet in snippets for word in snippet.split()]
    if target == "flags":
        return [b"sh\0-ec\0app --token 'a b' -v=2 # c\0--url=a://b:c@d", b"--password\0x\0-u\0a:b"]
    if target == "embedded":
        return snippets + [b"[a.b]\nc = [1, 2.5, 2020-01-01]\nd = {e = 'f'}\n", b"[a]\npassword = b\\\n c\n"]
    if target == "config":
        return re.findall(rb"```yaml\n(.*?)```", (ROOT / "docs/config.md").read_bytes(), re.S)
    if target == "archives":
        return [archive(form) for form in (tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT)]
    if target == "expressions":
        tables = re.findall(rb'r"""(.*?)"""', (ROOT / "tests/cluster/cel_tables.py").read_bytes(), re.S)
        return [line for table in tables for line in table.strip().splitlines()]
    if target == "reports":
        return [subprocess.run([binary, "diff", *files[:2], "--format=json"], capture_output=True).stdout
                for files in list(upgrades())[::4]]
    return [b"\0".join(path.read_bytes() for path in files) for files in upgrades()]


def main(binary: str, target: str, folder: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(binary, target)):
        Path(folder, f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main(*sys.argv[1:])
