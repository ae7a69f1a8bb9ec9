"""Draws scenarios from a seed, and records what the real programs do with them."""

import argparse
import random
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from .. import OracleError, minor_of
from ..component import Component, Experiment
from ..components import COMPONENTS
from ..dice import Dice
from ..process import Process
from ..programs import RELEASES, Programs, kubernetes
from ..recording import Recording
from ..stowctl import Stowctl

Jobs = deque[tuple[str, Experiment]]


def _work(component: Component, programs: Programs, jobs: Jobs, corpus: Path) -> int:
    """Keeps its control plane for as long as the next experiment wants the same. Gives the number that failed."""
    failures, setup = 0, None
    with ExitStack() as stack:
        while jobs:
            (family, experiment), began = jobs.popleft(), time.monotonic()
            try:
                if experiment.setup != setup:
                    stack.close()
                    stage = stack.enter_context(component.start(programs, setup := experiment.setup))
                gates, manifests, trials = experiment.run(stage)
            except (OracleError, OSError) as error:
                print(f"{component.name} {experiment.name}: not recorded: {error}", file=sys.stderr, flush=True)
                failures, setup = failures + 1, None
                continue
            Recording(component.name, family, experiment.name, programs.version, dict(gates), manifests, trials).save(
                corpus
            )
            print(
                f"{component.name} {programs.version} {experiment.name}: {time.monotonic() - began:.0f} s", flush=True
            )
    return failures


def record(component: Component, minor: int, arguments: argparse.Namespace) -> int:
    named = arguments.family or []
    found = [
        (family.name, experiment)
        for family in component.families
        if family.since <= minor and (family.name in named if named else family.seeded or arguments.seed == 1)
        for index in range((arguments.count or component.count) if family.seeded else 2)
        for experiment in family.experiments(Dice(f"{arguments.seed}/{family.name}", index, minor), arguments.stowctl)
    ]
    jobs = deque(sorted(found, key=lambda job: (not job[1].setup.paced, str(job[1].setup))))
    programs, workers = kubernetes(minor), min(arguments.workers or component.workers, len(jobs))
    with ThreadPoolExecutor(max(workers, 1)) as pool:
        try:
            return sum(pool.map(lambda _: _work(component, programs, jobs, arguments.out), range(workers)))
        finally:
            jobs.clear()
            for process in list(Process.running):
                process.stop()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    versions = [f"1.{minor}" for minor in RELEASES]
    parser.add_argument("component", nargs="?", choices=COMPONENTS, help="default: all")
    parser.add_argument("--stowctl", type=Stowctl, required=True, metavar="PATH")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--seed", type=int, default=random.randrange(100, 10**6), metavar="N", help="default: any")
    parser.add_argument("--version", choices=versions, default=versions[-1])
    parser.add_argument("--count", type=int, metavar="K", help="scenarios of each family")
    parser.add_argument("--family", action="append", metavar="F")
    parser.add_argument("--workers", type=int, metavar="W", help="control planes at once")


def run(arguments: argparse.Namespace) -> int:
    components = [COMPONENTS[arguments.component]] if arguments.component else list(COMPONENTS.values())
    if unknown := set(arguments.family or ()) - {family.name for each in components for family in each.families}:
        raise OracleError(f"there is no family {' or '.join(sorted(unknown))}")
    print(f"recording with seed {arguments.seed} into {arguments.out}", flush=True)
    if failures := sum(record(component, minor_of(arguments.version), arguments) for component in components):
        raise OracleError(f"{failures} scenarios were not recorded")
    return 0
