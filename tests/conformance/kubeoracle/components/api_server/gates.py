"""The feature gates as each release's own help lists them."""

import re
import subprocess
from collections.abc import Mapping

from ... import Json
from ...component import Check, Experiment, Setup, equal
from ...control_plane import ControlPlane
from ...dice import Dice
from ...recording import Recording, Trial
from ...stowctl import Stowctl

NOT_OF_KUBERNETES = ("NamespaceQueue", "UnschedulableJobCache")


def _table(stowctl: Stowctl, minor: int) -> dict[str, str]:
    rows = [line.split() for line in stowctl.run("gates", f"--kubernetes-version=1.{minor}").decode().splitlines()[3:]]
    return {
        row[0]: "absent" if "-" in row[1:4] else f"{row[1]}, {'locked' if '(locked' in row else row[2]}"
        for row in rows
        if row and row[0] not in NOT_OF_KUBERNETES
    }


def _real(plane: ControlPlane, name: str) -> str:
    """The help leaves out what is stable. A program that is told to switch such a gate off says why it cannot."""
    stages = {"ALPHA": "alpha", "BETA": "beta"}
    if listed := re.search(
        rf"kube:{name}=true\|false \((\w+) - default=(\w+)\)", plane.programs.help("kube-apiserver")
    ):
        return f"{stages[listed[1]]}, {'on' if listed[2] == 'true' else 'off'}"
    command = [plane.programs.path("kube-scheduler"), f"--feature-gates={name}=false", "--secure-port=0", "--config=/"]
    said = subprocess.run(command, capture_output=True, text=True, timeout=60).stderr
    return (
        "GA, locked" if "is locked to true" in said else "absent" if "unrecognized feature gate" in said else "GA, on"
    )


def experiments(dice: Dice, stowctl: Stowctl) -> list[Experiment]:
    def run(plane: ControlPlane) -> tuple[Mapping[str, bool], list[Json], list[Trial]]:
        return {}, [], [Trial(name, [], [_real(plane, name)]) for name in _table(stowctl, dice.minor)]

    return [Experiment("gates", Setup(), run)] if dice.index == 0 else []


def judge(stowctl: Stowctl, recording: Recording, trial: Trial) -> list[Check]:
    return [equal("gate", trial.name, trial.runs[0], _table(stowctl, recording.minor).get(trial.name))]
