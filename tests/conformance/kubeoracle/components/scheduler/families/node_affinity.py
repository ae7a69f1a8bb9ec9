"""Node selectors, and required and preferred node affinity."""

from .... import Json, objects
from ....dice import Dice
from . import common
from .base import Blueprint

_GENERATION = "example.com/generation"
_OWN_LABELS = {
    "kubernetes.io/arch": ["amd64", "arm64"],
    "example.com/disk": ["ssd", "hdd", ""],
    _GENERATION: ["3", "5", "7", "12", "next"],
}
_LABELS = {
    **_OWN_LABELS,
    objects.ZONE: common.ZONES,
    objects.RACK: common.RACKS,
    common.INSTANCE_TYPE: list(common.SHAPES),
}


def label_nodes(dice: Dice, nodes: list[Json]) -> None:
    for node in nodes:
        node["metadata"]["labels"] |= {k: dice.choice(values) for k, values in _OWN_LABELS.items() if dice.chance(0.7)}


def _expression(dice: Dice) -> Json:
    key = dice.choice(list(_LABELS))
    operator = dice.pick("In", "In", "In", "NotIn", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
    if operator in ("Gt", "Lt"):
        return {"key": _GENERATION, "operator": operator, "values": [dice.pick("3", "5", "7", "10")]}
    if operator in ("In", "NotIn"):
        return {"key": key, "operator": operator, "values": dice.some(_LABELS[key], 1, 2)}
    return {"key": key, "operator": operator}


def _term(dice: Dice, nodes: list[Json], by_name: bool) -> Json:
    term: Json = {}
    if by_name:
        candidates = [*common.names(nodes), "node-gone"]
        term["matchFields"] = [
            {"key": "metadata.name", "operator": dice.pick("In", "In", "In", "NotIn"), "values": [name]}
            for name in dice.sample(candidates, dice.pick(1, 1, 1, 2))
        ]
    if dice.chance(0.4 if by_name else 0.96):
        term["matchExpressions"] = [_expression(dice) for _ in range(dice.pick(1, 1, 2, 3))]
    return term


def constrain(dice: Dice, pod: Json, nodes: list[Json]) -> None:
    if dice.chance(0.35):
        pod["spec"]["nodeSelector"] = {key: dice.choice(_LABELS[key]) for key in dice.some(list(_LABELS), 1, 2)}
    if dice.chance(0.65):
        by_name = dice.chance(0.25)
        terms = [_term(dice, nodes, by_name and dice.chance(0.9)) for _ in range(dice.pick(1, 1, 2, 3))]
        common.affinity(pod, "nodeAffinity")[common.REQUIRED] = {"nodeSelectorTerms": terms}
    if dice.chance(0.6):
        common.affinity(pod, "nodeAffinity")[common.PREFERRED] = [
            {"weight": dice.randint(1, 100), "preference": _term(dice, nodes, dice.chance(0.1))}
            for _ in range(dice.randint(1, 3))
        ]


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice)
    label_nodes(dice, nodes)

    def probe(name: str) -> list[Json]:
        pod = objects.pod(name, common.any_requests(dice))
        constrain(dice, pod, nodes)
        return [pod]

    return Blueprint(nodes, common.ballast(dice, nodes), probe)
