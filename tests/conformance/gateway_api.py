"""Judges the examples of kubernetes-sigs/gateway-api by its own CRDs: gateway_api.py BINARY CHECKOUT.

Each file is a first install. One under hack/invalid-examples must be refused, and one under examples must not.
"""
import json
import os
import subprocess
import sys
from pathlib import Path


def refusals(binary: str, checkout: Path, example: Path) -> list[str]:
    channel = "standard" if "standard" in example.relative_to(checkout).parts else "experimental"
    done = subprocess.run([binary, "diff", os.devnull, example, "--crds", checkout / "config/crd" / channel,
                           "--kube-version", "1.34", "--helm-version", "4", "--format", "json"],
                          capture_output=True, text=True)
    if done.returncode not in (0, 2):
        raise SystemExit(done.stderr)
    release = json.loads(done.stdout)["releases"][0]
    for line in release["unchecked"]:
        if "CEL" in line or "CRD" in line:
            print(f"  unchecked: {example}: {line}")
    return [finding["message"] for finding in release["findings"]
            if finding["rule"].startswith("apply/") and finding["severity"] == "error"]


def main(binary: str, checkout: str) -> None:
    for folder, is_invalid in (("hack/invalid-examples", True), ("examples", False)):
        examples = sorted(Path(checkout, folder).rglob("*.yaml"))
        right = 0
        for example in examples:
            found = refusals(binary, Path(checkout), example)
            right += bool(found) == is_invalid
            if bool(found) != is_invalid:
                print(f"  wrong: {example}: {'; '.join(found) or 'accepted'}")
        print(f"{folder}: {right} of {len(examples)} {'refused' if is_invalid else 'accepted'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
