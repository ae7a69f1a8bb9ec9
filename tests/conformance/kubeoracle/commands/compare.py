"""Runs stowctl on every recorded probe and counts where it agrees with the real scheduler."""

import argparse
import json
import shlex
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import yaml

from .. import OracleError, stowctl
from ..case import Case, Probe, load_corpus
from ..judge import ASPECTS, Check, judge

_WORKERS = 2
_TIMEOUT = 10
_MISMATCHES_SHOWN = 5
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


@dataclass(frozen=True)
class Result:
    case: Case
    probe: Probe
    command: list[str]
    checks: list[Check]
    error: str | None = None

    @property
    def agrees(self) -> bool:
        return all(check.passed for check in self.checks)


def compare_case(program: str, case: Case, scratch: Path) -> list[Result]:
    directory = scratch / case.name
    directory.mkdir()
    inputs = [directory / "state.json"]
    inputs[0].write_text(json.dumps(case.state))
    if case.scheduler_config:
        inputs.append(directory / "scheduler.yaml")
        inputs[1].write_text(yaml.dump(case.scheduler_config, Dumper=_DUMPER, sort_keys=False))
    results = []
    for probe in case.probes:
        path = directory / f"{probe.name}.yaml"
        path.write_text(yaml.dump_all(probe.objects, Dumper=_DUMPER, sort_keys=False))
        command = stowctl.simulate_command(program, [*inputs, path], case.feature_gates)
        try:
            pods = stowctl.reported_pods(stowctl.run(command, _TIMEOUT))
            results.append(Result(case, probe, command, judge(probe, pods)))
        except stowctl.EngineError as error:
            results.append(Result(case, probe, command, judge(probe, {}), str(error)))
    return results


def by_family(results: list[Result]) -> dict[str, list[Result]]:
    families: dict[str, list[Result]] = {}
    for result in results:
        families.setdefault(result.case.family, []).append(result)
    return families


def print_table(results: list[Result]) -> None:
    def share(passes: list[bool]) -> str:
        return f"{sum(passes)}/{len(passes)}" if passes else "-"

    def print_row(title: str, cells: list[str]) -> None:
        print(f"{title:<20}" + "".join(f"{cell:>11}" for cell in cells))

    print_row("family", [*ASPECTS, "agree"])
    for title, rows in [*by_family(results).items(), ("all", results)]:
        checks = [check for row in rows for check in row.checks]
        columns = [[check.passed for check in checks if check.aspect == aspect] for aspect in ASPECTS]
        print_row(title, [share(column) for column in [*columns, [row.agrees for row in rows]]])


def print_mismatch(result: Result, verbose: bool) -> None:
    print(f"{result.case.name} {result.probe.name}")
    if result.error:
        print(f"  stowctl failed: {result.error}")
    else:
        for check in (check for check in result.checks if not check.passed):
            print(f"  {check.aspect}\n    scheduler: {check.expected!r}\n    stowctl:   {check.actual!r}")
    if verbose:
        for node, scores in result.probe.expected.scores.items():
            print(f"  score of {node}: {' '.join(f'{plugin}={score}' for plugin, score in scores.items())}")
    print(f"  {shlex.join(result.command)}\n")


def first_of_each_family(results: list[Result]) -> list[Result]:
    rounds = zip_longest(*by_family(results).values())
    return [result for turn in rounds for result in turn if result][:_MISMATCHES_SHOWN]


def compare_corpus(program: str, corpus: Path, families: list[str] | None = None, verbose: bool = False) -> bool:
    """Prints the mismatches and the table, and says whether every probe agrees."""
    cases = load_corpus(corpus, families)
    total = sum(len(case.probes) for case in cases)
    unknown = set(families or ()) - {case.family for case in cases}
    if unknown or not total:
        raise OracleError(f"{corpus} has no {' or '.join(sorted(unknown)) or 'recorded'} cases")
    if not stowctl.exists(program):
        print(f"0 of {total} probes agree: {program} is missing or not executable")
        return False

    scratch = Path(tempfile.mkdtemp(prefix="oracle-compare-"))
    shown: list[Result] = []
    try:
        with ThreadPoolExecutor(_WORKERS) as pool:
            batches = pool.map(lambda case: compare_case(program, case, scratch), cases)
            results = [result for batch in batches for result in batch]
        mismatches = [result for result in results if not result.agrees]
        shown = mismatches if verbose else first_of_each_family(mismatches)
    finally:
        # Only the files that a printed command needs are left behind.
        needed = {scratch / result.case.name for result in shown}
        for directory in set(scratch.iterdir()) - needed if needed else [scratch]:
            shutil.rmtree(directory)

    for result in shown:
        print_mismatch(result, verbose)
    print_table(results)
    print(f"{total - len(mismatches)} of {total} probes agree")
    return not mismatches


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stowctl", required=True, metavar="PATH")
    parser.add_argument("directory", type=Path, metavar="DIR")
    parser.add_argument("--family", action="append", metavar="F")
    parser.add_argument("-v", "--verbose", action="store_true", help="show every mismatch, with the real scores")


def run(arguments: argparse.Namespace) -> int:
    return 0 if compare_corpus(arguments.stowctl, arguments.directory, arguments.family, arguments.verbose) else 1
