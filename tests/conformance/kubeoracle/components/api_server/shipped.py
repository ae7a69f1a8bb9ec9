"""Every sample, lesson and card, for the release that it names, and as `stowctl convert` writes it for the others."""

import copy
import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import yaml

from ... import Json, objects
from ...api import BUILT_IN_GROUPS, ApiError
from ...component import Experiment, Setup
from ...control_plane import ControlPlane
from ...dice import Dice
from ...play.stage import make_namespace
from ...programs import RELEASES
from ...recording import Trial
from ...stowctl import Refusal, Stowctl
from .gates import NOT_OF_KUBERNETES

_ROOT = Path(__file__).parents[5]
_FOLDERS = ("samples", "resources/lessons", "resources/workloads")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def _built_in(value: object) -> Iterator[Json]:
    """Also those inside a List, a timeline or a lesson."""
    if isinstance(value, dict) and "apiVersion" in value and "metadata" in value and value.get("kind") != "List":
        if value["apiVersion"].rpartition("/")[0] in BUILT_IN_GROUPS:
            yield value
            return
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _built_in(part)


def _answer(plane: ControlPlane, written: list[Json]) -> Json:
    """Nothing is stored but what admission looks for."""
    api, refusals = plane.api, []
    labels = {obj["metadata"]["name"]: obj["metadata"].get("labels") for obj in objects.of_kind("Namespace", written)}
    for namespace in {obj["metadata"].get("namespace", "default") for obj in written}:
        make_namespace(api, namespace, labels.get(namespace))
    looked_for = [obj for obj in written if obj["kind"] in ("PriorityClass", "RuntimeClass", "Workload")]
    for obj in copy.deepcopy(looked_for + [obj for obj in written if obj not in looked_for]):
        obj["metadata"].pop("resourceVersion", None)
        try:
            api.create(obj, dry_run=obj not in looked_for)
        except ApiError as error:
            if "already exists" not in str(error):
                refusals.append(f"{obj['kind']} {obj['metadata']['name']}: {error}")
    for obj in looked_for:
        if not obj["metadata"]["name"].startswith("system-"):
            api.delete(obj)
    return {"refusal": "\n".join(refusals)} if refusals else {}


def _submit(files: dict[str, list[Json]], plane: ControlPlane) -> tuple[Mapping[str, bool], list[Json], list[Trial]]:
    return plane.gates, [], [Trial(name, [], [_answer(plane, written)]) for name, written in files.items()]


def experiments(dice: Dice, stowctl: Stowctl) -> list[Experiment]:
    release, files = f"1.{dice.minor}", {}
    for path in (path for folder in _FOLDERS for path in sorted((_ROOT / folder).rglob("*.yaml"))):
        name, text = str(path.relative_to(_ROOT)), path.read_text()
        named = re.search(r'(?:kubernetesVersion: "|kubeletVersion: v)1\.(\d+)', text)
        if (int(named[1]) if named else max(RELEASES)) == dice.minor:
            files[name] = text
        try:
            files[f"{name}, converted"] = stowctl.run(
                "convert", "-f", str(path), "--kubernetes-version", release
            ).decode()
        except Refusal:
            continue  # It needs something that the release lacks.
    offered = re.findall(
        r"^(\w+) +(?:alpha|beta) +off", stowctl.run("gates", f"--kubernetes-version={release}").decode(), re.MULTILINE
    )
    gates = {gate: True for gate in offered if gate not in NOT_OF_KUBERNETES}
    written = {name: list(_built_in(list(yaml.load_all(text, _LOADER)))) for name, text in files.items()}
    return [Experiment("shipped", Setup(gates), partial(_submit, written))] if dice.index == 0 else []
