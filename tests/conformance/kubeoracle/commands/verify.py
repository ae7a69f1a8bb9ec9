"""Loads each recorded state into a new control plane and checks that the real scheduler answers as before."""

import argparse
from dataclasses import replace
from pathlib import Path

from .. import OracleError, cluster
from ..case import Case, Probe, load_corpus
from ..control_plane import ControlPlane
from ..prober import Prober


def reproduced(plane: ControlPlane, case: Case, repeat: int) -> list[Probe]:
    cluster.load(plane.api, case.state["items"])
    cluster.wait_for_budgets(plane.api)
    same = []
    with Prober(plane, case.state, case.feature_gates, case.scheduler_config) as prober:
        for probe in case.probes:
            runs = (prober.observe(probe.objects) for _ in range(repeat))
            if other := next((run for run in runs if not probe.expected.consistent_with(run)), None):
                print(f"{case.name} {probe.name}\n  recorded: {probe.expected}\n  now:      {other}", flush=True)
            else:
                same.append(probe)
    cluster.clear(plane.api)
    return same


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR")
    parser.add_argument("--family", action="append", metavar="F")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="runs per probe")
    parser.add_argument("--drop", action="store_true", help="remove the probes that differ from their files")


def run(arguments: argparse.Namespace) -> int:
    cases = load_corpus(arguments.directory, arguments.family)
    if not cases:
        raise OracleError(f"no such cases in {arguments.directory}")
    total, same = sum(len(case.probes) for case in cases), 0
    with cluster.empty_cluster() as plane:
        for case in cases:
            probes = reproduced(plane, case, arguments.repeat)
            same += len(probes)
            if arguments.drop and probes != case.probes:
                replace(case, probes=probes).save(arguments.directory)
    print(f"{same} of {total} probes reproduce")
    return 0 if same == total else 1
