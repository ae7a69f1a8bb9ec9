"""Classes, counts, All, shared claims, templates, admin access, and pools of every shape."""

from .... import Json, objects
from ....dice import Dice
from ..fixtures import ADMIN_NAMESPACE
from . import common, dra
from .base import Blueprint

_LARGE = "large-gpu"
_FABRIC = "fabric.example.com"
_SHARED = ["shared-0", "shared-1", "shared-unused"]


def _gpu_pool(dice: Dice, node: str, may_split: bool) -> list[Json]:
    """Mostly one slice; sometimes two, or a current one beside one of an older generation."""
    devices = dra.gpus(dice, dice.pick(2, 4, 4, 8))
    layout = dice.choices(["single", "split", "stale"], [8, 2 * may_split, 1])[0]
    if layout == "single":
        return [objects.resource_slice(node, dra.GPU, devices)]
    half = len(devices) // 2
    pool = [objects.resource_slice(node, dra.GPU, part) for part in (devices[:half], devices[half:])]
    for i, part in enumerate(pool):
        part["metadata"]["name"] += f"-{i}"
        part["spec"]["pool"] |= {"resourceSliceCount": 2} if layout == "split" else {"generation": i + 1}
    return pool


def _fabric(dice: Dice) -> Json:
    """Devices that belong to no one node."""
    racks = {"key": objects.RACK, "operator": "In", "values": dice.some(common.RACKS, 1, 2)}
    reach: Json = dice.pick(
        {"allNodes": True}, {"nodeSelector": {"nodeSelectorTerms": [{"matchExpressions": [racks]}]}}
    )
    pool = objects.resource_slice("network", _FABRIC, [{"name": f"channel-{i}"} for i in range(3)], **reach)
    del pool["spec"]["nodeName"]
    return pool


def _request(dice: Dice, name: str) -> Json:
    class_name = dice.choices([dra.GPU, _LARGE, dra.NIC, _FABRIC, "no-such-class"], [12, 5, 3, 3, 1])[0]
    counts = (1, 1, 2, 3, 4, 8) if class_name in (dra.GPU, _LARGE) else (1, 1, 2)
    return objects.request(name, class_name, **dra.amount(dice, *counts, everything=0.2))


def _sharer(dice: Dice, name: str, claim: str) -> list[Json]:
    pod = objects.pod(name, common.any_requests(dice))
    objects.use_claim(pod["spec"], "shared", resourceClaimName=claim)
    return [pod]


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=8)
    gates = dra.gates(dice)
    may_split = dice.minor > 34 or not dra.shares(dice, gates)  # see "Defects" in the README
    one_gpu = objects.claim_spec(objects.request("shared-gpu", dra.GPU))
    cluster = [
        *nodes,
        *map(dra.driver_class, (dra.GPU, dra.NIC, _FABRIC)),
        objects.device_class(_LARGE, f'device.driver == "{dra.GPU}"', dra.memory_at_least(dice)),
        *(part for name in common.names(dra.most_of(dice, nodes)) for part in _gpu_pool(dice, name, may_split)),
        *dra.slices(dra.most_of(dice, nodes), dra.NIC, lambda: dra.nics(dice, dice.randint(1, 2))),
        _fabric(dice),
        *(objects.new("ResourceClaim", name, spec=one_gpu) for name in _SHARED),
    ]
    fill = [_sharer(dice, f"sharer-{i}", claim) for i, claim in enumerate([*_SHARED[:2], _SHARED[0]])]

    def probe(name: str) -> list[Json]:
        if dice.chance(0.15):
            group = _sharer(dice, name, dice.choice(_SHARED))
            if dice.chance(0.5) and dice.minor != 35:  # see "Defects" in the README
                group.insert(0, objects.attach_claim(group[0], "own", objects.claim_spec(_request(dice, "own"))))
        elif dice.chance(0.1):
            watch = objects.request("watch", dra.GPU, adminAccess=True, **dra.amount(dice, 1, 4, everything=0.6))
            group = dra.consumer(dice, name, objects.claim_spec(watch), namespace=ADMIN_NAMESPACE)
        else:
            requests = [_request(dice, f"request-{i}") for i in range(dice.pick(1, 1, 1, 2))]
            claims = dice.pick([requests], [[request] for request in requests])
            group = dra.consumer(dice, name, *(objects.claim_spec(*claim) for claim in claims))
        if dice.chance(0.2):
            group[-1]["spec"]["nodeSelector"] = {objects.ZONE: dice.choice(common.ZONES)}
        return group

    return Blueprint(cluster, fill + dra.gpu_fill(dice, len(nodes)), probe, gates=gates)
