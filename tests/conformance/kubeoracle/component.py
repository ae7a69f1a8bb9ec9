"""What the harness needs of a real component: how it starts, its families of scenarios, and what is compared."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from . import Json
from .dice import Dice
from .programs import Programs
from .recording import Recording, Trial
from .stowctl import Stowctl


@dataclass(frozen=True)
class Setup:
    """Experiments with equal ones are run, one after another, on the same programs."""

    gates: Mapping[str, bool] = field(default_factory=dict)
    scheduler_config: Json | None = None
    kueue_config: Json | None = None
    paced: bool = False
    """Whether the controllers' timers run, and faster than they would."""


@dataclass(frozen=True)
class Experiment:
    name: str
    setup: Setup
    run: Callable[[Any], tuple[Mapping[str, bool], list[Json], list[Trial]]]
    """Given what `Component.start` gave, returns a recording's gates, manifests and trials."""


@dataclass(frozen=True)
class Family:
    name: str
    experiments: Callable[[Dice, Stowctl], Iterable[Experiment]]
    since: int = 34
    """The first minor release that has what it needs."""
    seeded: bool = True
    """Otherwise it is the same for every seed, and is recorded only when it is asked for by name or with seed 1."""


@dataclass(frozen=True)
class Check:
    column: str
    subject: str
    real: object
    ours: object
    passed: bool
    is_message: bool = False
    """Otherwise it is a decision."""


def equal(column: str, subject: str, real: object, ours: object, is_message: bool = False) -> Check:
    return Check(column, subject, real, ours, real == ours, is_message)


class Component(ABC):
    name: str
    families: list[Family]
    count: int
    """Scenarios of each family in a measurement."""
    workers: int
    """Control planes at once. Most plays only wait."""
    add_ons: tuple[str, ...] = ()
    """What it needs beside Kubernetes. Its recordings go by the version of the first."""

    @abstractmethod
    def start(self, programs: Programs, setup: Setup) -> AbstractContextManager[Any]:
        """Runs the programs until the `with` block ends."""

    @abstractmethod
    def judge(self, stowctl: Stowctl, recording: Recording, trial: Trial) -> list[Check]:
        """One check for each thing on which the real runs agreed."""
