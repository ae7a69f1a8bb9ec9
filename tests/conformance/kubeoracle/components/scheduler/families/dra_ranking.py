"""The score that a node earns for meeting an early alternative of `firstAvailable`, against the other scores."""

from .... import Json, objects
from ....dice import Dice
from ....scheduler import CONFIG_HEADER
from . import common, dra
from .base import Blueprint


def _alternatives(dice: Dice, name: str) -> Json:
    """Mostly ends with one that any GPU meets, so that many nodes are feasible."""
    options = [
        objects.subrequest(f"choice-{i}", dra.GPU, dra.model_is(dice), **dra.amount(dice, 1, 1, 2))
        for i in range(dice.randint(1, 7))
    ]
    return {"name": name, "firstAvailable": options + [objects.subrequest("any", dra.GPU)] * dice.chance(0.85)}


def _config(dice: Dice) -> Json | None:
    name = "DynamicResources"
    plugins: Json = dice.in_turn(
        {},
        {"score": {"enabled": [{"name": name, "weight": 1}]}},
        {},
        {"multiPoint": {"enabled": [{"name": name}]}},
        {"score": {"disabled": [{"name": name}]}},
    )
    profile = {"schedulerName": "default-scheduler", "plugins": plugins}
    return {**CONFIG_HEADER, "profiles": [profile]} if plugins else None


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=8)
    channels = [{"name": f"nic-{i}"} for i in range(4)]
    ways = [objects.subrequest("two", dra.NIC, count=2), objects.subrequest("one", dra.NIC)]
    cluster = [
        *nodes,
        *map(dra.driver_class, (dra.GPU, dra.NIC)),
        *dra.slices(nodes, dra.GPU, lambda: dra.gpus(dice, dice.pick(4, 6), mixed=0.4)),
        *dra.pool("network", dra.NIC, {"allNodes": True, "devices": channels}),
        objects.new("ResourceClaim", "link", spec=objects.claim_spec({"name": "link", "firstAvailable": ways})),
    ]
    holder = objects.pod("holder")
    objects.use_claim(holder["spec"], "link", resourceClaimName="link")

    def probe(name: str) -> list[Json]:
        requests = [_alternatives(dice, f"gpu-{i}") for i in range(dice.pick(1, 1, 2, 3))]
        claims = dice.pick([requests], [[request] for request in requests])
        group = dra.consumer(dice, name, *(objects.claim_spec(*claim) for claim in claims))
        group[-1]["spec"]["containers"][0]["resources"]["requests"] = {"cpu": dice.pick("1", "2"), "memory": "6Gi"}
        if dice.chance(0.4) and dice.minor != 35:  # see "Defects" in the README
            objects.use_claim(group[-1]["spec"], "link", resourceClaimName="link")
        return group

    fill = [[holder], *common.ballast(dice, nodes), *dra.gpu_fill(dice, 2)]
    return Blueprint(cluster, fill, probe, gates=dra.gates(dice), config=_config(dice))
