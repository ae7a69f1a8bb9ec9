"""Tolerations with Lt and Gt, against taints whose values are numbers or only look like them."""

from .... import Json, objects
from ....dice import Dice
from . import common
from .base import Blueprint

_KEYS = ["example.com/sla", "example.com/errors"]
_VALUES = ["0", "5", "800", "950", "950", "999", "0950", "007", "99.9", "high", "", "9223372036854775808"]
_BOUNDS = ["-1", "0", "6", "900", "950", "1000", "9223372036854775807"]


def _toleration(dice: Dice, key: str) -> Json:
    effect = dice.pick({}, {}, {}, {"effect": "NoSchedule"}, {"effect": "PreferNoSchedule"})
    return {"key": key, "operator": dice.pick("Lt", "Gt"), "value": dice.choice(_BOUNDS), **effect}


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=8)
    patches = []
    for node in nodes:
        effects = dice.sample(["NoSchedule", dice.pick("NoSchedule", "PreferNoSchedule", "PreferNoSchedule")], 2)
        taints = [
            {"key": key, "value": dice.choice(_VALUES), "effect": effect}
            for key, effect in zip(_KEYS, effects, strict=True)
            if effect == "NoSchedule" or dice.chance(0.8)
        ]
        patches.append((node, {"spec": {"taints": taints}}))

    def probe(name: str) -> list[Json]:
        tolerations = [_toleration(dice, key) for key in _KEYS if dice.chance(0.9)]
        pod = objects.pod(name, common.small_requests(dice), {"app": "web"}, tolerations=tolerations)
        if dice.chance(0.3):
            spread = {"maxSkew": 1, "topologyKey": objects.HOSTNAME, "whenUnsatisfiable": "DoNotSchedule"}
            selector = {"labelSelector": {"matchLabels": {"app": "web"}}, "nodeTaintsPolicy": "Honor"}
            pod["spec"]["topologySpreadConstraints"] = [spread | selector]
        return [pod]

    fill = common.ballast(dice, nodes)
    for (pod,) in fill:
        pod["metadata"]["labels"] = {"app": "web"}
    gates = {"TaintTolerationComparisonOperators": dice.in_turn(True, True, True, False)}
    return Blueprint(nodes, fill, probe, late_patches=patches, gates=gates)
