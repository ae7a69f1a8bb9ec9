"""Reads Stowage's input as things to do at given times, so that both sides are given the same manifests."""

import copy
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from .. import Json, objects
from ..component import Setup

GROUP_KINDS = ("PodGroup", "CompositePodGroup", "Workload")
WORK_KINDS = ("Pod", "Job", "Deployment", "StatefulSet", "DaemonSet")
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


def seconds(duration: str) -> int:
    return sum(int(number) * _UNITS[unit] for number, unit in re.findall(r"(\d+)([smhd])", duration))


def annotation(obj: Json, name: str) -> int:
    """One of Stowage's durations; 0 if it is not there."""
    return seconds(obj.get("metadata", {}).get("annotations", {}).get(f"stowage/{name}", ""))


@dataclass(frozen=True)
class Action:
    at: int
    verb: str
    """One of a timeline's, or `expire` for a Job's deadline."""
    target: Any

    @property
    def stage(self) -> str:
        """The scheduler is left to catch up between one and the next."""
        kind = self.target["kind"] if self.verb in ("apply", "delete") else ""
        if kind in GROUP_KINDS:
            return "work" if "volcano" in str(self.target["apiVersion"]) else "groups"
        return "work" if kind in (*WORK_KINDS, "ProvisioningRequest") else "other"

    @property
    def order(self) -> tuple[int, int, str]:
        """Groups come last in an instant, so that the first cycle of each sees all its members."""
        if self.stage != "groups":
            return self.at, self.stage == "work", ""
        # Siblings go by name, which is also how the scheduler orders those that were made in one second.
        is_child = "parentCompositePodGroupName" in self.target.get("spec", {})
        return (self.at, 2, self.target["metadata"]["name"]) if is_child else (self.at, 3, "")


@dataclass(frozen=True)
class Scenario:
    name: str
    manifests: list[Json]
    gates: dict[str, bool]
    until: int
    cut: int | None = None
    """When a snapshot is taken, if Stowage is to go on from one."""

    @classmethod
    def from_case(cls, path: Path) -> "Scenario":
        """An acceptance case, for whichever release it is played on."""
        text = path.read_text()
        until, gates = (
            re.search(rf"^# args:.*--{flag} (\S+)", text, re.MULTILINE) for flag in ("until", "feature-gates")
        )
        stated = {name: on == "true" for name, on in re.findall(r"(\w+)=(\w+)", gates[1] if gates else "")}
        manifests = [document for document in yaml.safe_load_all(text) if document]
        return cls(path.stem, manifests, stated, seconds(until[1] if until else "1h"))

    @property
    def setup(self) -> Setup:
        config = next(iter(objects.of_kind("KubeSchedulerConfiguration", self.manifests)), None)
        kueue = next(iter(objects.of_kind("Configuration", self.manifests)), None)
        return Setup(self.gates, config, kueue, paced=any(action.verb == "failNode" for action in self.actions()))

    def actions(self) -> list[Action]:
        actions: list[Action] = []
        for obj in copy.deepcopy(self.manifests):
            at = annotation(obj, "submit-at")
            if obj["kind"] == "Scenario":
                actions += [action for entry in obj["spec"].get("timeline", []) for action in _expand(entry)]
            elif obj["kind"] not in ("KubeSchedulerConfiguration", "Configuration", "NodePool"):
                actions.append(Action(at, "apply", obj))
            if obj["kind"] == "Job" and "activeDeadlineSeconds" in obj["spec"]:
                actions.append(Action(at + obj["spec"]["activeDeadlineSeconds"], "expire", obj))
        return sorted(actions, key=lambda action: action.order)


def _expand(entry: Json) -> list[Action]:
    (verb,) = entry.keys() - {"at"}
    at, target = seconds(entry["at"]), entry[verb]
    if verb == "delete":
        metadata = {key: target[key] for key in ("name", "namespace") if key in target}
        target = {"apiVersion": target.get("apiVersion"), "kind": target["kind"], "metadata": metadata}
    return [Action(at, verb, each) for each in (target if verb == "apply" else [target])]
