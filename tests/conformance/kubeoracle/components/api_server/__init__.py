"""kube-apiserver: the objects and updates that it takes or refuses, and its feature gates."""

import copy
import itertools
from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import partial

from ... import Json
from ...api import CLUSTER_SCOPED, ApiError
from ...component import Check, Component, Experiment, Family, Setup
from ...control_plane import ControlPlane, control_plane
from ...dice import Dice
from ...play.stage import make_namespace
from ...programs import Programs
from ...recording import Recording, Trial
from ...stowctl import Refusal, Stowctl
from . import gates, groups, shipped

_SERIAL = itertools.count()


def _answer(plane: ControlPlane, written: list[Json]) -> Json:
    """To the last of the objects. Those before it are what it updates."""
    *earlier, last = objects = copy.deepcopy(written)
    make_namespace(plane.api, namespace := f"n{next(_SERIAL)}")
    for obj in objects:
        obj["metadata"] |= {} if obj["kind"] in CLUSTER_SCOPED else {"namespace": namespace}
    for obj in earlier:
        plane.api.apply(obj)
    try:
        plane.api.apply(last) if earlier else plane.api.create(last)
    except ApiError as error:
        return {"refusal": str(error)}
    return {}


def _submit(probes: dict[str, list[Json]], plane: ControlPlane) -> tuple[Mapping[str, bool], list[Json], list[Trial]]:
    for obj in groups.CLASSES:
        plane.api.apply(obj)
    trials = [Trial(name, written, [_answer(plane, written) for _ in range(2)]) for name, written in probes.items()]
    return plane.gates, groups.CLASSES, trials


def _groups(dice: Dice, _: Stowctl) -> list[Experiment]:
    name, stated, probes = groups.probes(dice)
    return [Experiment(f"groups-{name}", Setup(stated), partial(_submit, probes))]


class ApiServer(Component):
    name = "api-server"
    families = [
        Family("groups", _groups, since=35, seeded=False),
        Family("gates", gates.experiments, seeded=False),
        Family("shipped", shipped.experiments),
    ]
    count = 1
    workers = 2

    def start(self, programs: Programs, setup: Setup) -> AbstractContextManager[ControlPlane]:
        return control_plane(programs, setup.gates)

    def judge(self, stowctl: Stowctl, recording: Recording, trial: Trial) -> list[Check]:
        if recording.family == "gates":
            return gates.judge(stowctl, recording, trial)
        real = trial.runs[0].get("refusal", "accepted")
        if recording.family == "shipped":
            return [Check("accepted", trial.name, real, "accepted", real == "accepted")]
        first, *updates = trial.manifests
        header = {"apiVersion": "stowage/v1", "kind": "Scenario", "metadata": {"name": "probe"}}
        header["spec"] = {"timeline": [{"at": "1m", "apply": updates}]}
        try:
            report = stowctl.simulate(
                [header, *recording.manifests, first], recording.minor, recording.gates, "--until=2m"
            )
        except Refusal as refusal:
            return [Check("refused", trial.name, real, str(refusal), real != "accepted")]
        # What only admission or an update can refuse is a notice.
        said = [notice["message"] for notice in report["notices"] if notice["severity"] != "info"]
        refuses = any("API server refuses" in text for text in said)
        return [
            Check("refused", trial.name, real, said or "accepted", bool(said) if real != "accepted" else not refuses)
        ]
