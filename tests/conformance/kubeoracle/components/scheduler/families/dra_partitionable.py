"""Overlapping partitions of a GPU, in the manner of MIG, that draw on shared counters.

No claim has a constraint: see "Defects" in the README, and `dra_spanning`.
"""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint

# profile: (multiprocessors, memory slices, the slices at which it may start)
_PROFILES = {
    "1g.10gb": (14, 1, range(7)),
    "2g.20gb": (28, 2, (0, 2, 4)),
    "3g.40gb": (42, 4, (0, 4)),
    "4g.40gb": (56, 4, (0,)),
    "7g.80gb": (98, 8, (0,)),
}


def _counters(multiprocessors: int, slices: range, placed: bool) -> Json:
    amounts = {"multiprocessors": str(multiprocessors), "memory": f"{len(slices) * 9984}Mi"}
    if placed:
        amounts |= {f"memory-slice-{i}": "1" for i in slices}
    return {name: {"value": value} for name, value in amounts.items()}


def _pool(dice: Dice, node: str) -> list[Json]:
    """Without `placed` only the totals limit a GPU, not where its partitions lie."""
    parents, placed = [f"gpu-{i}" for i in range(dice.randint(1, 2))], dice.chance(0.75)
    devices = [
        {
            "name": f"{parent}-{profile.replace('.', '-')}-{start}",
            "attributes": {"profile": {"string": profile}, "parent": {"string": parent}},
            "capacity": {"memory": {"value": f"{width * 9984}Mi"}},
            "consumesCounters": [
                {"counterSet": parent, "counters": _counters(multiprocessors, range(start, start + width), placed)}
            ],
        }
        for parent in parents
        for profile, (multiprocessors, width, starts) in _PROFILES.items()
        for start in starts
    ]
    if dice.chance(0.3):
        devices.reverse()
    shared = [{"name": parent, "counters": _counters(98, range(8), placed)} for parent in parents]
    if dice.minor == 34:
        return [objects.resource_slice(node, dra.GPU, devices, sharedCounters=shared)]
    cut = dice.pick(len(devices), len(devices) // 3)
    parts = [{"devices": part} for part in (devices[:cut], devices[cut:]) if part]
    return dra.pool(node, dra.GPU, {"sharedCounters": shared}, *parts)


def _request(dice: Dice, name: str, profiles: list[str], *counts: int) -> Json:
    selector = f'{dra.GPU_ATTRIBUTES}.profile == "{dice.choice(profiles)}"'
    if dice.chance(0.15):
        selector = f'{dra.GPU_CAPACITY}.memory.isGreaterThan(quantity("{dice.pick("15Gi", "30Gi")}"))'
    if dice.chance(0.15):
        selector += f' && {dra.GPU_ATTRIBUTES}.parent == "gpu-{dice.randint(0, 1)}"'
    return objects.request(name, dra.GPU, selector, **dra.amount(dice, *counts))


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=6)
    cluster = [*nodes, dra.driver_class(dra.GPU), *(part for name in common.names(nodes) for part in _pool(dice, name))]
    fill = [
        dra.consumer(dice, f"fill-{i}", objects.claim_spec(_request(dice, "part", list(_PROFILES)[:3], 1)))
        for i in range(2 * len(nodes))
    ]

    def probe(name: str) -> list[Json]:
        number = dice.pick(1, 1, 2, 3)
        counts = (1, 1, 2, 3) if number == 1 else (1,)
        requests = [_request(dice, f"part-{i}", list(_PROFILES), *counts) for i in range(number)]
        if number > 1 and dice.chance(0.25):
            return dra.consumer(dice, name, *map(objects.claim_spec, requests))
        return dra.consumer(dice, name, objects.claim_spec(*requests))

    return Blueprint(cluster, fill, probe, gates=dra.gates(dice, "DRAPartitionableDevices"))
