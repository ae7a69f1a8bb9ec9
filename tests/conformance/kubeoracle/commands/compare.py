"""Holds stowctl against the recordings in a folder. The status is 0 only if all agree."""

import argparse
import json
import os
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .. import OracleError, objects
from ..component import Check
from ..components import COMPONENTS
from ..control_plane import gate_flags
from ..recording import Recording, Trial, load_corpus
from ..stowctl import EngineError, Stowctl


@dataclass(frozen=True)
class Result:
    recording: Recording
    trial: Trial
    checks: list[Check]

    @property
    def decides_alike(self) -> bool:
        return all(check.passed or check.is_message for check in self.checks)

    @property
    def agrees(self) -> bool:
        return all(check.passed for check in self.checks)


def _judge(stowctl: Stowctl, recording: Recording) -> list[list[Check]]:
    def checks_of(trial: Trial) -> list[Check]:
        try:
            return COMPONENTS[recording.component].judge(stowctl, recording, trial)
        except EngineError as error:
            return [Check("report", trial.name, "a result", str(error), False)]

    return list(map(checks_of, recording.trials))


def _print_miss(result: Result, keep: Path | None) -> None:
    recording, trial = result.recording, result.trial
    print(recording.component, recording.release, *dict.fromkeys([recording.name, trial.name]))
    for check in {
        (check.column, str(check.real), str(check.ours)): check for check in result.checks if not check.passed
    }.values():
        print(f"  {check.column}, {check.subject}\n    real     {check.real}\n    stowage  {check.ours}")
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
        path = keep / f"{recording.minor}-{recording.name}-{trial.name.replace('/', '-')}.json"
        path.write_text(json.dumps(objects.as_list(recording.manifests + trial.manifests)))
        print(f"  stowctl simulate -f {path} --kubernetes-version 1.{recording.minor}", *gate_flags(recording.gates))


def _print_table(results: list[Result], by_family: bool) -> None:
    """A trial on which the real runs had nothing in common has no checks, and counts for neither side."""
    rows = defaultdict(list)
    for result in results:
        recording = result.recording
        rows[f"{recording.component} {recording.release} {recording.family if by_family else ''}"].append(result)
    print(f"{'':45}{'trials':>8}{'decisions':>11}{'and words':>11}{'messages':>14}{'unsettled':>11}")
    for title, everything in sorted(rows.items()):
        row = [result for result in everything if result.checks]
        words = [check.passed for result in row for check in result.checks if check.is_message]
        alike, agreed = sum(result.decides_alike for result in row), sum(result.agrees for result in row)
        messages = f"{sum(words)}/{len(words)}"
        print(f"{title:45}{len(row):8}{alike:11}{agreed:11}{messages:>14}{len(everything) - len(row):11}")


def compare_corpus(
    stowctl: Stowctl, recordings: list[Recording], by_family: bool = False, keep: Path | None = None
) -> bool:
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        judged = zip(recordings, pool.map(partial(_judge, stowctl), recordings))
        results = [Result(recording, *pair) for recording, checks in judged for pair in zip(recording.trials, checks)]
    if not any(result.checks for result in results):
        raise OracleError("there is nothing to compare")
    for result in results:
        if not result.agrees:
            _print_miss(result, keep)
    _print_table(results, by_family)
    return all(result.agrees for result in results)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stowctl", type=Stowctl, required=True, metavar="PATH")
    parser.add_argument("directory", type=Path, metavar="DIR")
    parser.add_argument("--family", action="append", metavar="F")
    parser.add_argument("--by-family", action="store_true", help="a row for each family")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the input of each miss here")


def run(arguments: argparse.Namespace) -> int:
    wanted = [
        each for each in load_corpus(arguments.directory) if not arguments.family or each.family in arguments.family
    ]
    return 0 if compare_corpus(arguments.stowctl, wanted, arguments.by_family, arguments.keep) else 1
