"""Runs the conformance tests of google/cel-spec that apply to Kubernetes: cel_spec.py DRIVER CHECKOUT.

DRIVER is build/cel-driver. Tests that need protocol buffer messages or containers do not apply.
"""
from __future__ import annotations

import codecs
import json
import math
import re
import struct
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SUITES = {"core": "basic comparisons conversions fields fp_math integer_math lists logic macros parse plumbing "
                  "string timestamps".split(),
          "extensions": "macros2 optionals network_ext string_ext".split()}
NEEDS_MESSAGES = re.compile(r"TestAllTypes|google\.protobuf\.(?!Timestamp\b(?!\{)|Duration\b(?!\{))")
NOT_IN_KUBERNETES = {("string_ext", "reverse")}
# Kubernetes departs from these. tests/cluster/cel_tables.py holds the same expressions against a real server.
OTHER_IN_KUBERNETES = {"optionals/optionals/map_null_entry_no_such_key", "network_ext/ipv4/ipv4_equals_ipv6",
                       "optionals/optionals/map_present_key_invalid_field", "network_ext/ipv4/ipv4_not_equals_ipv6"}
TOKEN = re.compile(rb"""#.*|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\[[\w./]+\]|[\w.+-]+|[{}<>])""")

Message = dict[str, list[Any]]


def unquote(token: bytes) -> bytes:
    def spell(match: re.Match[bytes]) -> bytes:
        escape = match[0]
        if escape[1:2] in b"uU":
            return chr(int(escape[2:], 16)).encode()
        return b"?" if escape == b"\\?" else codecs.decode(escape, "unicode_escape").encode("latin-1")
    return re.sub(rb"\\(?:u\w{4}|U\w{8}|x[0-9a-fA-F]{2}|[0-7]{1,3}|.)", spell, token[1:-1])


def read_message(tokens: list[bytes]) -> Message:
    """Reads the text form of a protocol buffer from the end of a reversed list."""
    message: Message = {}
    while tokens and (name := tokens.pop()) not in (b"}", b">"):
        value: Any = tokens.pop()
        if value in (b"{", b"<"):
            value = read_message(tokens)
        elif value[:1] in b"\"'":
            value = unquote(value)
            while tokens and tokens[-1][:1] in b"\"'":
                value += unquote(tokens.pop())
        message.setdefault(name.decode(), []).append(value)
    return message


def expected(value: Message) -> tuple[str, Any]:
    (field, (content,)), = value.items()
    kind = field.removesuffix("_value").removesuffix("64")
    if kind == "list":
        return kind, [expected(item) for item in content.get("values", [])]
    if kind == "map":
        return kind, sorted((expected(one["key"][0]), expected(one["value"][0])) for one in content.get("entries", []))
    if kind in ("int", "uint"):
        return kind, int(content)
    if kind == "double":
        return kind, repr(float(content))
    return ("null_type", None) if kind == "null" else (kind, content == b"true" if kind == "bool" else content)


def found(dump: list[Any]) -> tuple[str, Any]:
    kind, text, bits, items, keys = dump
    if kind in ("list", "map"):
        values = [found(item) for item in items]
        return kind, values if kind == "list" else sorted(zip(map(found, keys), values))
    plain = {"int": bits, "uint": bits % 2**64, "bool": bits == 1, "null_type": None,
             "double": repr(struct.unpack("d", struct.pack("q", bits))[0])}
    return kind, plain.get(kind, bytes.fromhex(text))


def literal(value: tuple[str, Any]) -> str:
    kind, content = value
    if kind == "list":
        return f"[{', '.join(map(literal, content))}]"
    if kind == "map":
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in content) + "}"
    if kind in ("string", "bytes"):
        text = "b'" + "".join(f"\\x{byte:02x}" for byte in content) + "'"
        return text if kind == "bytes" else f"string({text})"
    if kind == "double":
        return content if math.isfinite(float(content)) else f"double('{content}')"
    return json.dumps(content) + ("u" if kind == "uint" else "")


def applicable(folder: Path, names: list[str]) -> Iterator[tuple[str, Message]]:
    for name in names:
        tokens = [token for token in TOKEN.findall((folder / f"{name}.textproto").read_bytes()) if token]
        for section in read_message(tokens[::-1])["section"]:
            title = section["name"][0].decode()
            for test in section.get("test", []):
                if not ("container" in test or "object_value" in str(test) or (name, title) in NOT_IN_KUBERNETES
                        or NEEDS_MESSAGES.search(test["expr"][0].decode())):
                    yield f"{name}/{title}/{test['name'][0].decode()}", test


def request(test: Message) -> str:
    words = [test["expr"][0]]
    for binding in test.get("bindings", []):
        words += [binding["key"][0], literal(expected(binding["value"][0]["value"][0])).encode()]
    return " ".join(word.hex() for word in words)


def judge(test: Message, checks: bool, result: tuple[str, Any]) -> str:
    if result[0] == "unknown":
        return "unknown"
    fails = result[0] == "error" or not (checks or "disable_check" in test)
    if "eval_error" in test:
        return "passed" if fails else "wrong"
    return "passed" if not fails and result == expected(test.get("value", [{"bool_value": [b"true"]}])[0]) else "wrong"


def main(driver: str, checkout: str) -> None:
    for suite, names in SUITES.items():
        tests = list(applicable(Path(checkout, "tests/simple/testdata"), names))
        answers = subprocess.run([driver], input="".join(request(test) + "\n" for _, test in tests), text=True,
                                 capture_output=True, check=True).stdout.splitlines()
        tally: Counter[str] = Counter()
        for (name, test), answer in zip(tests, answers, strict=True):
            checks, dump = json.loads(answer)
            outcome = judge(test, checks, found(dump))
            if name in OTHER_IN_KUBERNETES:
                outcome = "as in Kubernetes" if outcome == "wrong" else "wrong"
            tally[outcome] += 1
            if outcome != "passed":
                print(f"  {outcome}: {name}: {test['expr'][0].decode()} gives {found(dump)}")
        print(f"{suite}: {len(tests)} tests, {tally['passed']} passed, {tally['unknown']} unknown, "
              f"{tally['as in Kubernetes']} as in Kubernetes, {tally['wrong']} wrong")


if __name__ == "__main__":
    main(*sys.argv[1:])
