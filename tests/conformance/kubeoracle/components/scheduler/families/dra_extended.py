"""An extended resource that some nodes serve by device plugin and others by DRA."""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint

_RESOURCE = "example.com/gpu"


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=7)
    by_plugin = dice.some(nodes[2:], 0, 2)
    for node in by_plugin:
        common.offer(node, _RESOURCE, dice.pick("2", "4"))
    by_dra = dra.most_of(dice, [node for node in nodes if node not in by_plugin])
    device_class = dra.driver_class(dra.GPU)
    device_class["spec"]["extendedResourceName"] = _RESOURCE
    slices = dra.slices(by_dra, dra.GPU, lambda: dra.gpus(dice, dice.pick(2, 4, 6)))

    def group(name: str, *counts: str) -> list[Json]:
        return [objects.pod(name, common.small_requests(dice) | {_RESOURCE: dice.choice(counts)})]

    def probe(name: str) -> list[Json]:
        result = group(name, "1", "1", "2", "3", "4", "6")
        if dice.chance(0.25):
            result[0]["spec"]["containers"].append(objects.container("second", {_RESOURCE: "1"}))
        return result

    fill = dra.gpu_fill(dice, 1) + [group(f"extended-{i}", "1", "2") for i in range(len(nodes))]
    return Blueprint([*nodes, device_class, *slices], fill, probe, gates=dra.needing(dice, "DRAExtendedResource"))
