"""A component that is measured by plays. Stowage is held to all that the real runs had in common."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial

from .. import Json
from ..add_on import AddOn
from ..component import Check, Component, Experiment, Family, Setup
from ..dice import Dice
from ..programs import Programs
from ..recording import Recording, Trial
from ..stowctl import Stowctl
from .continued import remainder, since_snapshot, without_durations
from .draft import Draft
from .player import Player
from .scenario import Scenario
from .stage import Stage, running_stage

Key = tuple[str, str]
"""A column, and the workload, group or node that it is about."""
Facts = dict[Key, object]

NODES = "nodes"
"""The column of where pods are. That is left to chance, but a message counts nodes, and is due only if it agrees."""
UNKNOWN = "(unknown)"
"""A real fact that was not seen, or that is left to chance."""

_RUNS, _RUNS_OF_A_RACE = 2, 6
_SEEDS = range(1, 7)
"""Ties are broken at random upstream, and by the seed in Stowage, so any one of these may match."""


@dataclass(frozen=True)
class About:
    """A time. The real ones are a few seconds late, as a controller looks only now and then."""

    seconds: float
    tolerance: float

    def __eq__(self, other: object) -> bool:
        return isinstance(other, About) and abs(self.seconds - other.seconds) <= self.tolerance

    def __repr__(self) -> str:
        return f"{self.seconds:g} s"


def _outline(reports: list[Json]) -> str:
    """How many pods of each workload run, at each instant."""
    return str([sorted((name, len(running(pods))) for name, pods in by_workload(each).items()) for each in reports])


def experiment(scenario: Scenario, stowctl: Stowctl, player_type: type[Player] = Player) -> Experiment:
    def run(stage: Stage) -> tuple[Mapping[str, bool], list[Json], list[Trial]]:
        runs: list[list[Json]] = []
        has_raced, manifests = False, scenario.manifests
        # Two runs of a race are alike half of the time.
        while len(runs) < (_RUNS_OF_A_RACE if has_raced and len(set(map(_outline, runs))) == 1 else _RUNS):
            reports = (player := player_type(scenario, stage, stowctl)).play()
            has_raced |= player.has_raced
            if scenario.cut is not None:
                reports = since_snapshot(reports, scenario.cut) if player.snapshot else []
                manifests = manifests if runs else player.snapshot + remainder(scenario.manifests, scenario.cut)
            runs.append(reports)
        return scenario.gates, manifests, [Trial(scenario.name, [], runs)]

    if scenario.cut is not None:
        scenario = without_durations(replace(scenario, name=f"{scenario.name}-continued"))
    return Experiment(scenario.name, scenario.setup, run)


def drawn(name: str, draw: Callable[[Dice], Draft], since: int = 35, player: type[Player] = Player) -> Family:
    def experiments(dice: Dice, stowctl: Stowctl) -> list[Experiment]:
        return [experiment(draw(dice).scenario(f"{name}-{dice.index:02}"), stowctl, player)]

    return Family(name, experiments, since)


def midway(reports: list[Json], least_gap: int) -> list[tuple[int, Json]]:
    """For `Played.compared`: half-way to the next report, unless that follows closely."""
    times = [report["time"] for report in reports]
    gaps = [later - earlier for earlier, later in zip(times, times[1:])] + [least_gap]
    return [(at + gap // 2, report) for at, gap, report in zip(times, gaps, reports) if gap >= least_gap]


def by_workload(report: Json) -> dict[str, list[Json]]:
    workloads = defaultdict(list)
    for pod in report["pods"]:
        workloads[pod["labels"].get("app") or (pod["owner"] or pod)["name"]].append(pod)
    return workloads


def running(pods: list[Json]) -> list[Json]:
    return [pod for pod in pods if pod["phase"] == "Running" and not pod["terminating"]]


def common_facts(report: Json) -> Facts:
    facts: Facts = {("claims", "devices"): sorted(len(claim["devices"]) for claim in report["claims"])}
    for name, pods in by_workload(report).items():
        pending = [pod for pod in pods if pod["phase"] == "Pending"]
        facts["pods", name] = f"{len(running(pods))} running, {len(pending)} pending"
        facts[NODES, name] = sorted(pod["node"] for pod in pods if pod["phase"] == "Running")
        if victims := sum(pod["terminating"] or pod["reason"] in ("Preempted", "Evicted") for pod in pods):
            facts["victims", name] = victims
        if told := {
            pod["message"] for pod in pods if pod["reason"] in ("Preempted", "Evicted") and pod["phase"] == "Failed"
        }:
            facts["message", f"victims in {name}"] = sorted(told)
        # A pod that is held before the queue has no condition.
        said = Counter(
            f"{p['reason']}: {p['message']}" for p in pending if p["reason"] in ("Unschedulable", "SchedulerError")
        )
        if pending:
            is_stale = any(pod.get("stale") and pod["reason"] for pod in pending)
            facts["message", name] = UNKNOWN if is_stale else dict(sorted(said.items()))
    return facts


def _merit(checks: list[Check]) -> tuple[bool, int]:
    """A seed gains nothing by putting pods elsewhere, so that no message is due."""
    return all(check.passed or check.is_message for check in checks), sum(check.passed for check in checks)


class Played(Component):
    controllers: list[str]
    lag = 15
    """Seconds after an instant at which Stowage is asked. Its Jobs wait 10 s before they replace a pod."""
    workers = 8
    message_columns: tuple[str, ...] = ("message", "condition")
    """Those that hold no decisions."""
    slack = 0
    """Seconds by which two real runs may differ in when a step came."""
    installed: tuple[AddOn, ...] = ()

    def __init__(self) -> None:
        self.add_ons = tuple(add_on.name for add_on in self.installed)

    @abstractmethod
    def facts(self, report: Json, recording: Recording) -> Facts:
        """Of a report from either side, without what upstream leaves to chance."""

    def compared(self, reports: list[Json], recording: Recording) -> list[tuple[int, Json]]:
        """The reports of a real run that count, each with the time at which Stowage is asked."""
        return [(report["time"] + self.lag, report) for report in reports]

    def start(self, programs: Programs, setup: Setup) -> AbstractContextManager[Stage]:
        return running_stage(programs, setup, self.controllers, self.installed)

    def judge(self, stowctl: Stowctl, recording: Recording, trial: Trial) -> list[Check]:
        steps = self._certain_steps(recording, trial)
        best: list[Check] = []
        for seed in _SEEDS:
            simulate = partial(
                stowctl.simulate, recording.manifests, recording.minor, recording.gates, f"--seed={seed}"
            )
            checks = self._judge_with(simulate, recording, steps)
            best = max(best, checks, key=_merit) if best else checks
            if all(check.passed for check in best):
                break
        return best

    def _decisions(self, facts: Facts, with_nodes: bool = False) -> Facts:
        left_out = self.message_columns if with_nodes else (*self.message_columns, NODES)
        return {key: value for key, value in facts.items() if key[0] not in left_out}

    def _certain_steps(self, recording: Recording, trial: Trial) -> list[tuple[int, list[Facts]]]:
        """The facts of every run at each instant, up to the first at which two runs decided differently."""
        steps = []
        for step in zip(*(self.compared(run, recording) for run in trial.runs)):
            runs = [self.facts(report, recording) for _, report in step]
            times = [at for at, _ in step]
            if max(times) - min(times) > self.slack or any(
                self._decisions(run) != self._decisions(runs[0]) for run in runs
            ):
                break
            steps.append((max(times), runs))
        return steps

    def _judge_with(
        self, simulate: Callable[[str], Json], recording: Recording, steps: list[tuple[int, list[Facts]]]
    ) -> list[Check]:
        checks: list[Check] = []
        for at, runs in steps:
            ours = self.facts(simulate(f"--until={at}s"), recording)
            is_same = all(self._decisions(ours, True) == self._decisions(run, True) for run in runs)
            for key in sorted({*ours, *runs[0]}):
                real, is_message = runs[0].get(key), key[0] in self.message_columns
                is_certain = real != UNKNOWN and all(run.get(key) == real for run in runs)
                if key[0] != NODES and is_certain and (is_same or not is_message):
                    checks.append(
                        Check(key[0], f"{key[1]} at {at} s", real, ours.get(key), real == ours.get(key), is_message)
                    )
            if not all(check.passed or check.is_message for check in checks):
                break
        return checks
