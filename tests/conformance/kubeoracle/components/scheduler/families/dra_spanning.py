"""Devices that span hosts and draw on a counter for each, beside partitions under constraints, taints and shares."""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint

_TPU = "tpu.example.com"
_TAINT = {"key": "example.com/unhealthy", "effect": "NoSchedule"}


def _tpus(dice: Dice, hosts: list[str]) -> list[Json]:
    def draws(members: list[str]) -> Json:
        return {host: {"value": "4"} for host in members}

    devices = []
    for size in dice.sample([1, 2, 4], 3):
        for start in range(0, len(hosts) - size + 1, size):
            members = hosts[start : start + size]
            term = {"matchExpressions": [{"key": objects.HOSTNAME, "operator": "In", "values": members}]}
            reach: Json = {"nodeName": members[0]} if size == 1 else {"nodeSelector": {"nodeSelectorTerms": [term]}}
            consumes = [{"counterSet": "chips", "counters": draws(members)}]
            attributes = {"hosts": {"int": size}}
            devices.append(
                {"name": f"tpu-{size}-{start}", "attributes": attributes, "consumesCounters": consumes, **reach}
            )
    counters = {"allNodes": True, "sharedCounters": [{"name": "chips", "counters": draws(hosts)}]}
    return dra.pool("tpus", _TPU, counters, {"perDeviceNodeSelection": True, "devices": devices})


def _partitions(dice: Dice, node: str) -> list[Json]:
    def quarters(start: int, width: int) -> Json:
        return {f"quarter-{i}": {"value": "1"} for i in range(start, start + width)}

    devices: list[Json] = [
        {
            "name": f"gpu-{gpu}-{width}q-{start}",
            "attributes": {"quarters": {"int": width}, "parent": {"int": gpu}, "half": {"int": 2 * gpu + start // 2}},
            "consumesCounters": [{"counterSet": f"gpu-{gpu}", "counters": quarters(start, width)}],
        }
        for gpu in range(2)
        for width in (4, 2, 1)
        for start in range(0, 4, width)
    ]
    for device in devices:
        if dice.chance(0.12):
            device["taints"] = [_TAINT]
        if dice.chance(0.15):
            slots = {"value": "2", "requestPolicy": {"default": "1"}}
            device |= {"allowMultipleAllocations": True, "capacity": {"slots": slots}}
    counters = [{"name": f"gpu-{gpu}", "counters": quarters(0, 4)} for gpu in range(2)]
    return dra.pool(node, dra.GPU, {"sharedCounters": counters}, {"devices": devices})


def _tpu_spec(dice: Dice) -> Json:
    selector = f'device.attributes["{_TPU}"].hosts == {dice.pick(1, 2, 2, 4)}'
    return objects.claim_spec(objects.request("tpu", _TPU, selector))


def _part(dice: Dice, name: str, *counts: int) -> Json:
    selector = f"{dra.GPU_ATTRIBUTES}.quarters {dice.pick('== 1', '== 1', '== 2', '== 2', '== 4', '<= 2')}"
    return objects.request(name, dra.GPU, selector, **dra.amount(dice, *counts))


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=8)
    hosts = common.names(nodes)
    cluster = [
        *nodes,
        *map(dra.driver_class, (dra.GPU, _TPU)),
        *_tpus(dice, hosts),
        *(part for host in hosts[:3] for part in _partitions(dice, host)),
        objects.new("ResourceClaim", "slice", spec=_tpu_spec(dice)),
    ]

    def member(name: str) -> list[Json]:
        pod = objects.pod(name, common.any_requests(dice))
        objects.use_claim(pod["spec"], "slice", resourceClaimName="slice")
        return [pod]

    def probe(name: str) -> list[Json]:
        if dice.chance(0.35):
            return member(name) if dice.chance(0.3) else dra.consumer(dice, name, _tpu_spec(dice))
        sound = dice.minor > 35  # see "Defects" in the README
        requests = [_part(dice, f"part-{i}", 1, 1, 1 + sound) for i in range(dice.pick(1, 2, 2))]
        kind = dice.pick("matchAttribute", "matchAttribute", "distinctAttribute")
        constraints = [{kind: f"{dra.GPU}/{dice.pick('parent', 'parent', 'half')}"}] * (dice.chance(0.7) and sound)
        return dra.consumer(dice, name, objects.claim_spec(*requests, constraints=constraints))

    fill = [dra.consumer(dice, f"fill-{i}", objects.claim_spec(_part(dice, "part", 1))) for i in range(4)]
    gates = dra.gates(dice, "DRAPartitionableDevices", "DRAConsumableCapacity", "DRADeviceTaints")
    return Blueprint(cluster, [member("member"), *fill], probe, gates=gates)
