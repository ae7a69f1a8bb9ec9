"""kube-scheduler, one step at a time: a probe is one pod tried against a recorded cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from ...component import Check, Component, Experiment, Family, Setup
from ...control_plane import ControlPlane, control_plane
from ...dice import Dice
from ...programs import Programs
from ...recording import Recording, Trial
from ...stowctl import Stowctl
from .families import GENERATORS
from .families.base import Generator
from .fixtures import fixtures
from .judge import judge
from .recorder import record_case

_FIELD_GATES = {
    "DRAConsumableCapacity": 34,
    "DRADeviceTaints": 34,
    "DRAExtendedResource": 34,
    "DRAPartitionableDevices": 34,
    "DRADeviceBindingConditions": 35,
    "DRADeviceTaintRules": 35,
    "TaintTolerationComparisonOperators": 35,
    "DRAListTypeAttributes": 36,
    "DRAFractionalCapacityRange": 37,
}
"""With the first release that is given each. An API server with all of them keeps every field that a case may use."""


def _experiments(generator: Generator, dice: Dice, _: Stowctl) -> list[Experiment]:
    blueprint = generator.build(dice)
    lenient = {gate: True for gate, since in _FIELD_GATES.items() if dice.minor >= since}
    if dice.minor == 34:
        # Stowage would switch on what the dump's fields need.
        blueprint = replace(blueprint, gates=dict.fromkeys(lenient, False) | dict(blueprint.gates))
    setup = Setup(blueprint.gates if generator.tests_api_server else lenient)
    return [
        Experiment(f"{generator.name}-{dice.index:02}", setup, partial(record_case, blueprint, generator.quota, dice))
    ]


class Probes(Component):
    name = "scheduler"
    families = [Family(each.name, partial(_experiments, each), each.since, each.seeded) for each in GENERATORS]
    count = 4
    workers = 3

    @contextmanager
    def start(self, programs: Programs, setup: Setup) -> Iterator[ControlPlane]:
        with control_plane(programs, setup.gates) as plane:
            for obj in fixtures():
                plane.api.create(obj)
            controllers = ["resourceclaim-controller", "disruption-controller", "persistentvolume-binder-controller"]
            with plane.start_controllers(controllers):
                yield plane

    def judge(self, stowctl: Stowctl, recording: Recording, trial: Trial) -> list[Check]:
        return judge(stowctl, recording, trial)
