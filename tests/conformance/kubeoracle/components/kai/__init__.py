"""The KAI scheduler, a cycle at a time: who runs where, who is evicted, and what it says."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial

from ... import Json
from ...component import Check, Component, Experiment, Family, Setup
from ...dice import Dice
from ...play.continued import remainder, without_durations
from ...play.scenario import Scenario
from ...play.stage import Stage, running_stage
from ...programs import Programs
from ...recording import Recording, Trial
from ...stowctl import Stowctl
from .draft import KaiDraft
from .families import FAMILIES
from .installation import KaiAddOn
from .judge import judge
from .player import KaiPlayer

_RUNS, _RUNS_WITH_VICTIMS = 2, 3
"""It is the search for victims that goes by the order of Go's maps."""


def _record(scenario: Scenario, stowctl: Stowctl, stage: Stage) -> tuple[Mapping[str, bool], list[Json], list[Trial]]:
    runs: list[list[Json]] = []
    manifests = scenario.manifests
    while len(runs) < (_RUNS_WITH_VICTIMS if any(step["evictions"] for run in runs for step in run) else _RUNS):
        steps = (player := KaiPlayer(scenario, stage, stowctl)).play()
        if (cut := scenario.cut) is not None:
            since = steps if player.snapshot else []
            steps = [step | {key: step[key] - cut for key in ("time", "holdsUntil")} for step in since]
            manifests = manifests if runs else player.snapshot + remainder(scenario.manifests, cut)
        runs.append(steps)
    return scenario.gates, manifests, [Trial(scenario.name, [], runs)]


def _experiments(name: str, draw: Callable[[KaiDraft], None], dice: Dice, stowctl: Stowctl) -> list[Experiment]:
    draw(draft := KaiDraft(dice))
    scenario = draft.scenario(f"{name}-{dice.index:02}")
    if scenario.cut is not None:
        scenario = without_durations(replace(scenario, name=f"{scenario.name}-continued"))
    return [Experiment(scenario.name, scenario.setup, partial(_record, scenario, stowctl))]


class Kai(Component):
    name = "kai"
    families = [Family(name, partial(_experiments, name, draw)) for name, draw in FAMILIES.items()]
    count = 7
    workers = 4
    add_ons = (KaiAddOn.name,)

    def start(self, programs: Programs, setup: Setup) -> AbstractContextManager[Stage]:
        return running_stage(programs, setup, ["garbage-collector", "resourceclaim"], [KaiAddOn()])

    def judge(self, stowctl: Stowctl, recording: Recording, trial: Trial) -> list[Check]:
        return judge(stowctl, recording, trial)
