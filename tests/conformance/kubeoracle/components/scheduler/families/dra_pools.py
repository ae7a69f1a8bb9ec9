"""Several pools on a node: their order, those that are incomplete or invalid, and those with binding conditions."""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint

_CONDITIONS = {"bindingConditions": ["example.com/attached"], "bindingFailureConditions": ["example.com/failed"]}


def _attaches(dice: Dice) -> bool:
    """Only some cases, as each such binding takes 5 s."""
    return dice.in_turn(True, False, False)


def _pool(dice: Dice, node: str, name: str, driver: str) -> list[Json]:
    devices = dra.gpus(dice, dice.pick(2, 4)) if driver == dra.GPU else dra.nics(dice, 2)
    shape = dice.choices(["sound", "incomplete", "repeats", "lacks a counter", "attached"], [6, 2, 1, 1, 1])[0]
    if shape == "repeats":
        devices[-1]["name"] = devices[0]["name"]
    if shape == "lacks a counter":
        devices[-1]["consumesCounters"] = [{"counterSet": "missing", "counters": {"memory": {"value": "1"}}}]
    if shape == "attached" and _attaches(dice):
        devices[-1] |= _CONDITIONS
    half = len(devices) // 2
    pool = dra.pool(node, driver, {"devices": devices[:half]}, {"devices": devices[half:]}, name=f"{node}-{name}")
    if dice.chance(0.5):
        pool[0]["metadata"]["name"] += "-z"
        pool[1]["metadata"]["name"] = pool[0]["metadata"]["name"][:-1] + "a"
    return pool[:1] if shape == "incomplete" else pool


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=5)
    fabric = [device | _CONDITIONS | {"bindsToNode": True} for device in dra.gpus(dice, 1)]
    cluster = [
        *nodes,
        *map(dra.driver_class, (dra.GPU, dra.NIC)),
        *(
            part
            for node in common.names(nodes)
            for name, driver in dice.some([("b", dra.GPU), ("a", dra.GPU), ("c", dra.GPU), ("a", dra.NIC)], 1, 3)
            for part in _pool(dice, node, name, driver)
        ),
        *dra.pool("fabric", dra.GPU, {"allNodes": True, "devices": fabric}) * _attaches(dice),
    ]

    def probe(name: str) -> list[Json]:
        request = objects.request("gpu", dra.GPU, **dra.amount(dice, 1, 2, 3, 4, 5, 7, everything=0.25))
        group = dra.consumer(dice, name, objects.claim_spec(request), templates=0)
        if dice.chance(0.7 if "allocationMode" in request["exactly"] else 0.3):
            common.pin(dice, group[-1], nodes)
        return group

    gates = dra.gates(dice, "DRADeviceBindingConditions", "DRAPartitionableDevices")
    return Blueprint(cluster, common.ballast(dice, nodes), probe, gates=gates)
