"""However an archive is packed, we see the same files in it as Helm does, or refuse it."""
import gzip
import json
import subprocess
import tarfile

import pytest

MARKER = "only-in-the-outside-file"
METADATA = b"{apiVersion: v2, name: sub, version: 1.0.0}"
END = bytes(1024)


def entry(name, content, kind=tarfile.REGTYPE, form=tarfile.USTAR_FORMAT, **fields):
    info = tarfile.TarInfo(name)
    info.size, info.type = len(content), kind
    for field, value in fields.items():
        setattr(info, field, value)
    return info.tobuf(form) + content + bytes(-len(content) % 512)


def record(key, value):
    text = f" {key}={value}\n"
    return f"{len(text) + len(str(len(text) + 2))}{text}".encode()


START = entry("sub/Chart.yaml", METADATA)
SCHEMA = "sub/values.schema.json"


def packed(*entries):
    return gzip.compress(START + b"".join(entries) + END)


PACKINGS = {
    "plain": lambda schema: packed(entry(SCHEMA, schema)),
    "two-members": lambda schema: gzip.compress(START) + gzip.compress(entry(SCHEMA, schema) + END),
    "backslash": lambda schema: packed(entry("sub/x\\values.schema.json", schema)),
    "contiguous": lambda schema: packed(entry(SCHEMA, schema, tarfile.CONTTYPE)),
    "folder-with-a-size": lambda schema: packed(entry("sub/x/", entry(SCHEMA, schema), tarfile.DIRTYPE)),
    "hidden-by-a-folder": lambda schema: packed(entry(SCHEMA, schema), entry(SCHEMA, b"{}", mode=0o644).replace(
        b"0000644\0", b"0040640\0")),
    "last-path-counts": lambda schema: packed(
        entry("x", record("path", "sub/a") + record("path", SCHEMA), tarfile.XHDTYPE), entry("", schema)),
    "extended-size": lambda schema: packed(
        entry("x", record("size", 0), tarfile.XHDTYPE), entry("sub/a", entry(SCHEMA, schema))),
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_schema_cannot_be_hidden_from_the_check(repo, tmp_path, packing):
    outside = tmp_path / "outside.json"
    outside.write_text(json.dumps({"required": [MARKER]}))
    chart = repo.commit().path / "charts" / "shop"
    (chart / "charts").mkdir()
    (chart / "charts" / "sub-1.0.0.tgz").write_bytes(PACKINGS[packing](json.dumps({"$ref": outside.as_uri()}).encode()))
    assert MARKER in subprocess.run(["helm", "template", chart], capture_output=True, text=True).stderr
    [release] = repo.broken()
    assert "sub-1.0.0.tgz" in release["error"] and MARKER not in release["error"]


@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT, tarfile.USTAR_FORMAT])
def test_long_names(risk, tmp_path, form):
    top = "a" * 120
    template = b"{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
    (tmp_path / "sub.tgz").write_bytes(gzip.compress(
        entry(f"{top}/Chart.yaml", METADATA, form=form) + entry(f"{top}/templates/a.yaml", template, form=form) + END))
    release = risk.release("diff", "/dev/null", tmp_path / "sub.tgz")
    assert "sub 1.0.0" in release["new"] and len(release["changes"]) == 1


def test_the_size_limit_holds_for_all_subcharts_together(risk, tmp_path):
    subchart = packed(entry("sub/zeros", bytes(60 << 20)))
    (tmp_path / "a.tgz").write_bytes(packed(*(entry(f"sub/charts/{name}.tgz", subchart) for name in "ab")))
    done = risk("diff", "/dev/null", tmp_path / "a.tgz")
    assert done.returncode == 1 and "more than the limit of 100 MiB" in done.stderr
