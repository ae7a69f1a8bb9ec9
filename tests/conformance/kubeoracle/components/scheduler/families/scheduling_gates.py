"""Scheduling gates hold a pod back whether or not it would fit."""

from .... import Json, objects
from ....dice import Dice
from . import common
from .base import Blueprint

_GATES = ["example.com/quota", "example.com/approval", "data-ready"]


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=5)

    def probe(name: str) -> list[Json]:
        gates = [{"name": gate} for gate in dice.some(_GATES, 0, 2)]
        return [objects.pod(name, common.any_requests(dice), schedulingGates=gates)]

    return Blueprint(nodes, common.ballast(dice, nodes), probe)
