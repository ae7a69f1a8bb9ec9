"""Draws scenarios from a seed, and records what the real programs do with them."""

import argparse
import multiprocessing
import random
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from .. import OracleError, minor_of
from ..component import Component, Experiment
from ..components import COMPONENTS
from ..dice import Dice
from ..network import leave_the_network
from ..programs import BUILT, RELEASES, Programs, kubernetes
from ..recording import Recording
from ..stowctl import Stowctl

_BY_PATH = ("kueue", "volcano", "cluster-autoscaler")
_FORKING = multiprocessing.get_context("fork")


class _Jobs:
    """Experiments with their families, shared by the workers."""

    def __init__(self, jobs: list[tuple[str, Experiment]]) -> None:
        self.jobs = sorted(jobs, key=lambda job: (not job[1].setup.paced, str(job[1].setup)))
        self.recorded = _FORKING.Array("b", len(jobs))
        self._free = _FORKING.Array("b", [True] * len(jobs))

    def take(self) -> Iterator[int]:
        for index in range(len(self.jobs)):
            with self._free.get_lock():
                is_free, self._free[index] = self._free[index], False
            if is_free:
                yield index


def _work(component: Component, programs: Programs, jobs: _Jobs, corpus: Path) -> None:
    """Keeps its control plane for as long as the next experiment wants the same."""
    if "karpenter" in component.add_ons:
        leave_the_network()
    release = programs.add_ons[component.add_ons[0]].name if component.add_ons else programs.version
    setup, host = None, programs.version if component.add_ons else ""
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        for index in jobs.take():
            (family, experiment), began = jobs.jobs[index], time.monotonic()
            try:
                if experiment.setup != setup:
                    stack.close()
                    stage = stack.enter_context(component.start(programs, setup := experiment.setup))
                gates, manifests, trials = experiment.run(stage)
            except (OracleError, OSError) as error:
                print(f"{component.name} {experiment.name}: not recorded: {error}", file=sys.stderr, flush=True)
                setup = None
                continue
            Recording(component.name, family, experiment.name, release, dict(gates), manifests, trials, host).save(
                corpus
            )
            jobs.recorded[index] = True
            print(f"{component.name} {release} {experiment.name}: {time.monotonic() - began:.0f} s", flush=True)


def record(component: Component, minor: int, arguments: argparse.Namespace) -> int:
    """Gives the number of scenarios that were not recorded."""
    named = arguments.family or []
    jobs = _Jobs(
        [
            (family.name, experiment)
            for family in component.families
            if family.since <= minor and (family.name in named if named else family.seeded or arguments.seed == 1)
            for index in range((arguments.count or component.count) if family.seeded else 2)
            for experiment in family.experiments(
                Dice(f"{arguments.seed}/{family.name}", index, minor), arguments.stowctl
            )
        ]
    )
    add_ons = {
        name: vars(arguments)[name].absolute() if name in _BY_PATH else BUILT[name]() for name in component.add_ons
    }
    work = component, replace(kubernetes(minor), add_ons=add_ons), jobs, arguments.out
    count = min(arguments.workers or component.workers, len(jobs.jobs))
    with ExitStack() as stack:
        workers = [_FORKING.Process(target=_work, args=work) for _ in range(count)]
        for worker in workers:
            worker.start()
            stack.callback(worker.join)
            stack.callback(worker.terminate)
            # Control planes that all start at once starve each other.
            worker.join(timeout=4)
        for worker in workers:
            worker.join()
    return sum(not jobs.recorded[index] for index in range(len(jobs.jobs)))


def _lacking(component: Component, arguments: argparse.Namespace) -> str:
    flags = [f"--{name} DIR" for name in component.add_ons if name in _BY_PATH and not vars(arguments)[name]]
    return f"{component.name} is not built here; give its programs with {' and '.join(flags)}" if flags else ""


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
    for name in _BY_PATH:
        parser.add_argument(f"--{name}", dest=name, type=Path, metavar="DIR", help="its programs and manifests")


def run(arguments: argparse.Namespace) -> int:
    components = [COMPONENTS[arguments.component]] if arguments.component else list(COMPONENTS.values())
    if unknown := set(arguments.family or ()) - {family.name for each in components for family in each.families}:
        raise OracleError(f"there is no family {' or '.join(sorted(unknown))}")
    for component in list(components):
        if lack := _lacking(component, arguments):
            if arguments.component:
                raise OracleError(lack)
            print(f"left out: {lack}", file=sys.stderr)
            components.remove(component)
    print(f"recording with seed {arguments.seed} into {arguments.out}", flush=True)
    if failures := sum(record(component, minor_of(arguments.version), arguments) for component in components):
        raise OracleError(f"{failures} scenarios were not recorded")
    return 0
