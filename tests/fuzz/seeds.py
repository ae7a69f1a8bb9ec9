#!/usr/bin/env python3
"""Starts each fuzzer's corpus, under the folder named, from the project's own samples and tests."""

import hashlib
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]


def manifests() -> Iterator[str]:
    """One object of each set of keys, in each form."""
    seen = set()
    for path in sorted(
        [*ROOT.glob("samples/**/*.yaml"), *ROOT.glob("resources/*/*.yaml"), *ROOT.glob("tests/acceptance/**/*.yaml")]
    ):
        for text in path.read_text().split("\n---\n"):
            keys = frozenset(re.findall(r"(\w+):", re.sub(r"#.*", "", text)))
            if keys in seen or len(text) > 2000:
                continue
            seen.add(keys)
            yield text
            if len(seen) % 5 == 0:
                try:
                    items = {"kind": "List", "items": [yaml.safe_load(text)]}
                except yaml.YAMLError:
                    continue
                yield from (json.dumps(items, indent=1, default=str), yaml.safe_dump(items))


def literals(pattern: str) -> Iterator[str]:
    for path in sorted(ROOT.glob(pattern)):
        for raw, plain in re.findall(r'R"\((.*?)\)"|"([^"\n]*)"', path.read_text()):
            yield raw or plain


for target, texts in {
    "manifest": manifests(),
    "quantity": literals("tests/engine/core/*"),
    "cel": literals("tests/engine/cel/*"),
}.items():
    folder = Path(sys.argv[1], target)
    folder.mkdir(parents=True, exist_ok=True)
    for seed in texts:
        (folder / hashlib.sha1(seed.encode()).hexdigest()).write_text(seed)
