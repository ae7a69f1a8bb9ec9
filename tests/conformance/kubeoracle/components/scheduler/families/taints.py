"""Node taints of every effect, tolerations, and cordoned nodes."""

from .... import Json, objects
from ....dice import Dice
from . import common
from .base import Blueprint

_TAINTS = [
    {"key": "dedicated", "value": "ml", "effect": "NoSchedule"},
    {"key": "dedicated", "value": "infra", "effect": "NoExecute"},
    {"key": common.GPU, "value": "present", "effect": "NoSchedule"},
    {"key": "example.com/maintenance", "effect": "NoSchedule"},
    {"key": "example.com/spot", "value": "true", "effect": "PreferNoSchedule"},
    {"key": "example.com/slow", "effect": "PreferNoSchedule"},
    {"key": "example.com/old", "value": "2019", "effect": "PreferNoSchedule"},
]
_CORDON = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}


def toleration(dice: Dice, taint: Json) -> Json:
    """Usually one that matches the taint; sometimes a near miss. Device tolerations have the same form."""
    if dice.chance(0.05):
        return {"operator": "Exists", **dice.pick({}, {"effect": taint["effect"]})}
    result = {"key": taint["key"]}
    if dice.chance(0.4):
        result["operator"] = "Exists"
    else:
        result |= dice.pick({}, {"operator": "Equal"})
        if value := (taint.get("value") if dice.chance(0.85) else "other"):
            result["value"] = value
    if dice.chance(0.6):
        result["effect"] = taint["effect"] if dice.chance(0.85) else dice.pick("NoSchedule", "NoExecute")
    return result


def taint_nodes(dice: Dice, nodes: list[Json], share: float) -> list[tuple[Json, Json]]:
    """Sets the NoExecute taints now, so that no pod awaits eviction, and returns patches that add the rest."""
    patches = []
    for node in nodes:
        taints = dice.some(_TAINTS, 1, 3) if dice.chance(share) else []
        node["spec"]["taints"] = [taint for taint in taints if taint["effect"] == "NoExecute"]
        spec: Json = {"taints": taints}
        if dice.chance(share / 5):
            spec = {"taints": [*taints, _CORDON] if dice.chance(0.7) else taints, "unschedulable": True}
        patches.append((node, {"spec": spec}))
    return patches


def tolerate(dice: Dice, pod: Json) -> None:
    if taints := dice.some([*_TAINTS, _CORDON], 0, 5):
        pod["spec"]["tolerations"] = [toleration(dice, taint) for taint in taints]


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice)
    patches = taint_nodes(dice, nodes, share=0.95)

    def probe(name: str) -> list[Json]:
        pod = objects.pod(name, common.any_requests(dice))
        tolerate(dice, pod)
        if dice.chance(0.45):
            pod["spec"]["nodeSelector"] = {objects.ZONE: dice.choice(common.ZONES)}
        return [pod]

    return Blueprint(nodes, common.ballast(dice, nodes), probe, late_patches=patches)
