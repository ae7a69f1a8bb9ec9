"""Requests with alternatives in order of preference.

Before 1.36, only a first alternative asks for All: see "Defects" in the README.
"""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint


def _alternatives(dice: Dice, name: str) -> Json:
    options = []
    for option in ("best", "good", "fallback")[: dice.randint(2, 3)]:
        selectors = dice.pick([dra.model_is(dice)], [dra.model_is(dice)], [dra.memory_at_least(dice)], [])
        everything = 0.25 if option == "best" or dice.minor > 35 else 0
        count = dra.amount(dice, 1, 2, 3, 4, everything=everything) if selectors else {"count": dice.randint(3, 6)}
        options.append(
            objects.subrequest(option, dra.GPU if dice.chance(0.98) else "no-such-class", *selectors, **count)
        )
    return {"name": name, "firstAvailable": options}


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=7)
    cluster = [
        *nodes,
        *map(dra.driver_class, (dra.GPU, dra.NIC)),
        *dra.slices(dra.most_of(dice, nodes), dra.GPU, lambda: dra.gpus(dice, dice.pick(2, 4, 6), mixed=0.4)),
        *dra.slices(nodes, dra.NIC, lambda: dra.nics(dice, dice.randint(1, 3))),
    ]

    def group(name: str) -> list[Json]:
        gpu = _alternatives(dice, "gpu")
        aligned = {"matchAttribute": "example.com/numa", "requests": ["nic", dice.pick("gpu", "gpu/best", "gpu/good")]}
        spec = dice.pick(
            objects.claim_spec(gpu),
            objects.claim_spec(gpu),
            objects.claim_spec(gpu, objects.request("nic", dra.NIC), constraints=[aligned]),
            objects.claim_spec(gpu, objects.request("extra", dra.GPU, dra.memory_at_least(dice))),
            objects.claim_spec(gpu, _alternatives(dice, "second")),
        )
        return dra.consumer(dice, name, spec)

    return Blueprint(cluster, [group("first"), *dra.gpu_fill(dice, len(nodes) - 1)], group, gates=dra.gates(dice))
