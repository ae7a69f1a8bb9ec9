"""CEL selectors. Few nodes with varied GPUs, so that the devices chosen show what an expression matched."""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint
from .cel_expressions import expression


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=5)
    slices = dra.slices(nodes, dra.GPU, lambda: dra.gpus(dice, dice.pick(4, 6, 8), mixed=0.6))

    def probe(name: str) -> list[Json]:
        expressions = [expression(dice) for _ in range(dice.pick(1, 1, 1, 2))]
        request = objects.request("gpu", dra.GPU, *expressions, **dra.amount(dice, 1, 2, 3, 4, everything=0.35))
        return dra.consumer(dice, name, objects.claim_spec(request), templates=0)

    return Blueprint([*nodes, dra.driver_class(dra.GPU), *slices], dra.gpu_fill(dice, 2), probe, gates=dra.gates(dice))
