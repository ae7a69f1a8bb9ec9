#!/usr/bin/env python3
"""A name is only a name: renamed.py [--stowctl PATH] CASE_OR_FOLDER...

Every object, namespace and made-up resource of a case is renamed to words from Stowage's own messages, and again to
the same words spelt backwards. What waits must be given the same cause and the same fixes under both. The original
names will not do for that: their length decides what counts as a misspelling.
"""
import argparse
import re
import shlex
import sys
import tempfile
from pathlib import Path

from explain import Json, reference_to, stowctl_json, waiting_in
from run import cases_in, directives

WORDS = ["paused-suspended-quota-device-cycle", "quota for paused LocalQueue doesn't exist"]
# Which of equal servers a pod takes goes by a hash of its name, so the two may need other luck to match.
SEEDS: list[list[str]] = [[], *(["--seed", str(seed)] for seed in range(2, 30))]
NAME = re.compile(
    r"""metadata["']?:\s+\{?\s*name: *["']?([a-z][a-z0-9.-]*)|namespace: *([a-z][a-z0-9-]*)|example\.com/([a-z-]+)"""
)
# Kubernetes, its add-ons or a case's own syntax give these a meaning.
FIXED = re.compile(
    r"default|root|kube-.*|system-.*|.*\..*|.*-configmap|.*-expander|.*-config|volcano.*|kueue.*|gpu|cpu|memory|pods?"
)


def renamed(text: str, suffix: str) -> str:
    """Keys keep their spelling, unless they are resources. What is made from a name, as `pool-0` is, follows it."""
    names = {name for found in NAME.findall(text) for name in found if name and not FIXED.fullmatch(name)}
    if not names:
        return text
    any_name = "|".join(sorted(map(re.escape, names), key=len, reverse=True))
    value = rf"(?<![\w./-])({any_name})(?=(-\d+)*(?![\w./:-]))"
    resource = rf"(?<=example\.com/)({any_name})(?![\w.-])"
    return re.sub(f"{value}|{resource}", lambda found: f"{found[0]}-{suffix}", text)


def stories(stowctl: str, text: str, suffix: str, seed: list[str]) -> list[Json]:
    """Of the first that waits, with the suffix taken out again. Empty if the renamed case is refused."""
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write(renamed(text, suffix))
        file.flush()
        flags = ["-f", file.name, *shlex.split(" ".join(directives(text, "args"))), *seed]
        try:
            subjects = waiting_in(stowctl_json([stowctl, "simulate", *flags]))
        except RuntimeError:
            return []
        answers = [
            stowctl_json([stowctl, "explain", reference_to(each), "-n", each["namespace"], *flags])
            for each in subjects[:1]
        ]

    def plain(words: str) -> str:
        # Which of equal servers a pod takes, and the end of a generated name, go by a hash of the name.
        return re.sub(r"(?<=-)(\d+|[bcdfghjklmnpqrstvwxz2456789]{5,})\b", "N", words.replace(f"-{suffix}", ""))

    return [
        {
            "on": each["waitingOn"],
            "cause": plain(each["summary"]),
            "fixes": [plain(fix["description"]) for fix in each["fixes"]],
        }
        for each in answers
    ]


def can_agree(stowctl: str, text: str, words: str, first: list[Json]) -> bool:
    loaded, neutral = [first], []
    for seed in SEEDS:
        neutral.append(stories(stowctl, text, words[::-1], seed))
        if seed:
            loaded.append(stories(stowctl, text, words, seed))
        if any(each and each in neutral for each in loaded):
            return True
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stowctl", default="build/release/bin/stowctl")
    parser.add_argument("paths", nargs="+", type=Path)
    args = parser.parse_args()
    compared = differing = 0
    for index, case in enumerate(cases_in(args.paths)):
        text = case.read_text(encoding="utf-8-sig")
        words = WORDS[index % len(WORDS)]
        loaded = stories(args.stowctl, text, words, [])
        compared += bool(loaded)
        if loaded and not can_agree(args.stowctl, text, words, loaded):
            differing += 1
            neutral = stories(args.stowctl, text, words[::-1], [])
            print(f"{case.parent.name}/{case.name}: with {words}:\n  {loaded}\nwith {words[::-1]}:\n  {neutral}")
    print(f"{differing} of {compared} cases with waiting work differ")
    return 0 if compared and not differing else 1


if __name__ == "__main__":
    sys.exit(main())
