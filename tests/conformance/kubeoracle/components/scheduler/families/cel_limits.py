"""Selectors at the edge of what the API server takes, each on one device. cel_limits.txt has one on each line."""

from pathlib import Path

from .... import Json, objects
from ....dice import Dice
from .base import Blueprint

EXPRESSIONS = Path(__file__).with_suffix(".txt").read_text().splitlines()
_DRIVER = "gpu.nvidia.com"


def build(dice: Dice) -> Blueprint:
    attributes = {"m": {"string": "a"}, "i": {"int": 1}, "b": {"bool": True}, "v": {"version": "1.0.0"}}
    device = {"name": "gpu-0", "attributes": attributes, "capacity": {"memory": {"value": "40Gi"}}}
    node = objects.node("node-0", {"cpu": "8", "memory": "32Gi", "pods": "110"})
    cluster = [node, objects.device_class(_DRIVER), objects.resource_slice("node-0", _DRIVER, [device])]
    left = iter(EXPRESSIONS)

    def probe(name: str) -> list[Json]:
        if not (expression := next(left, "")):
            return []
        pod = objects.pod(name)
        return [objects.attach_claim(pod, "gpu", objects.claim_spec(objects.request("gpu", _DRIVER, expression))), pod]

    other = {"DRAListTypeAttributes": True} if dice.minor >= 36 else {"DRAConsumableCapacity": True}
    return Blueprint(cluster, [], probe, gates=dice.in_turn({}, other))
