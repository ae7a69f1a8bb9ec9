"""Device taints, from the driver's slices and from DeviceTaintRules."""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint
from .taints import toleration

_TAINTS = [
    {"key": "example.com/unhealthy", "value": "xid-79", "effect": "NoExecute"},
    {"key": "example.com/unhealthy", "value": "ecc", "effect": "NoSchedule"},
    {"key": "example.com/overheating", "effect": "NoSchedule"},
]
# Rules come after the filling, and so do not evict.
_RULE_TAINT = {"key": "example.com/maintenance", "value": "planned", "effect": "NoSchedule"}


def _devices(dice: Dice) -> list[Json]:
    devices = dra.gpus(dice, dice.pick(2, 4, 4, 6))
    for device in devices:
        if dice.chance(0.5):
            device["taints"] = dice.sample(_TAINTS, dice.pick(1, 1, 2))
        if dice.minor > 34 and dice.chance(0.25):
            device.setdefault("taints", []).append({"key": "example.com/degraded", "effect": "None"})
    return devices


def _rule(dice: Dice, name: str, nodes: list[Json]) -> Json:
    pool, device = dice.choice(common.names(nodes)), f"gpu-{dice.randint(0, 3)}"
    selector = dice.pick(
        {"driver": dra.GPU, "pool": pool},
        {"driver": dra.GPU, "pool": pool, "device": device},
        {"device": device},
        {"driver": dra.NIC, "pool": pool},
    )
    spec = {"deviceSelector": selector, "taint": _RULE_TAINT}
    if dice.minor > 34 and dice.chance(0.35):
        informs = {**_RULE_TAINT, "effect": "None"}
        spec = dice.pick({"taint": _RULE_TAINT}, spec | {"deviceSelector": {}}, spec | {"taint": informs})
    return objects.new("DeviceTaintRule", name, spec=spec)


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=6)
    cluster = [*nodes, dra.driver_class(dra.GPU), *dra.slices(nodes, dra.GPU, lambda: _devices(dice))]
    rules = [_rule(dice, f"rule-{i}", nodes) for i in range(dice.randint(0, 3))]

    def probe(name: str) -> list[Json]:
        fields = dra.amount(dice, 1, 2, 2, 3, 4, everything=0.15)
        if taints := dice.some([*_TAINTS, _RULE_TAINT], 0, 4):
            fields["tolerations"] = [toleration(dice, taint) for taint in taints]
            if dice.minor > 34:
                # Eviction honours only those that spell out the effect, and a probe ends at the binding.
                fields["tolerations"] += [
                    t | {"effect": "NoExecute"} for t in fields["tolerations"] if "effect" not in t
                ]
        request = objects.request("gpu", dra.GPU, **fields)
        if (dice.minor > 35 or "allocationMode" not in fields) and dice.chance(0.2):  # see "Defects" in the README
            options = [objects.subrequest("healthy", dra.GPU, count=3), objects.subrequest("any", dra.GPU, **fields)]
            request = {"name": "gpu", "firstAvailable": options}
        return dra.consumer(dice, name, objects.claim_spec(request), templates=0)

    gates = dra.gates(dice, "DRADeviceTaints", *["DRADeviceTaintRules"] * (dice.minor > 34))
    return Blueprint(cluster, dra.gpu_fill(dice, len(nodes) // 2 + 1), probe, late=rules, gates=gates)
