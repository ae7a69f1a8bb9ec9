"""A scenario's `stowage/v1` NodePools, which the harness has to play, and its autoscaler's settings."""

import copy
from dataclasses import dataclass

from ... import Json, objects
from ...objects import HOSTNAME, ZONE
from ...play.scenario import seconds

GPU = "nvidia.com/gpu"
POOL = "stowage/pool"
CAPACITY_TYPE = "karpenter.sh/capacity-type"
INSTANCE_TYPE = "node.kubernetes.io/instance-type"
_FACTORS = {"": 1, "m": 1e-3, "Ki": 2**10, "Mi": 2**20, "Gi": 2**30, "Ti": 2**40}


def amount(quantity: str | float) -> float:
    number = str(quantity).rstrip("mKMGTi")
    return float(number) * _FACTORS[str(quantity)[len(number) :]]


@dataclass(frozen=True)
class Pool:
    name: str
    spec: Json
    is_labelled: bool = True

    @property
    def replicas(self) -> int:
        return int(self.spec.get("replicas", 0))

    @property
    def delay(self) -> int:
        return seconds(self.spec.get("provisionDelay", "5m"))

    def node(self, ordinal: int | str) -> Json:
        node: Json = {"apiVersion": "v1", "kind": "Node", **copy.deepcopy(self.spec["template"]["node"])}
        metadata, name = node.setdefault("metadata", {}), f"{self.name}-{ordinal}"
        labels = {**metadata.get("labels", {}), **self.spec.get("labels", {}), HOSTNAME: name}
        labels |= {POOL: self.name} if self.is_labelled else {}
        if zones := self.spec.get("zones"):
            labels[ZONE] = zones[ordinal % len(zones) if isinstance(ordinal, int) else 0]
        metadata |= {"name": name, "labels": labels}
        node.setdefault("spec", {}).setdefault("taints", []).extend(self.spec.get("taints", []))
        node["status"].setdefault("capacity", dict(node["status"]["allocatable"]))
        return node

    def slices(self, node: str) -> list[Json]:
        return [objects.resource_slice(node, **each) for each in self.spec["template"].get("resourceSlices", [])]


def pools_of(manifests: list[Json]) -> dict[str, Pool]:
    ours = [obj for obj in objects.of_kind("NodePool", manifests) if obj["apiVersion"] == "stowage/v1"]
    return {obj["metadata"]["name"]: Pool(obj["metadata"]["name"], obj["spec"]) for obj in ours}


def settings_of(manifests: list[Json]) -> Json:
    return next((dict(obj["spec"].get("autoscaler", {})) for obj in objects.of_kind("Scenario", manifests)), {})
