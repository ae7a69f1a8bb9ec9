"""Devices that several claims share by capacity, and the policies that round their requests.

Every slice has one device and every request asks for one: see "Defects" in the README, and `dra_shares`.
"""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint

_MEMORY_POLICIES: list[Json | None] = [
    None,
    {"default": "8Gi"},
    {"default": "4Gi", "validRange": {"min": "4Gi"}},
    {"default": "8Gi", "validRange": {"min": "2Gi", "step": "2Gi"}},
    {"default": "3Gi", "validRange": {"min": "3Gi", "step": "4Gi"}},
    {"default": "4Gi", "validRange": {"min": "4Gi", "max": "16Gi", "step": "4Gi"}},
    {"default": "10Gi", "validValues": ["5Gi", "10Gi", "20Gi"]},
]
_COMPUTE_POLICIES: list[Json] = [
    {"default": "0", "validRange": {"min": "0"}},
    {"default": "10", "validRange": {"min": "10", "max": "100", "step": "10"}},
    {"default": "25", "validValues": ["25", "50", "100"]},
]
_BANDWIDTH = {"value": "100G", "requestPolicy": {"default": "10G", "validRange": {"min": "1G", "step": "500M"}}}
_SMALL = ["1Gi", "4Gi", "5Gi", "7G", "9Gi", "12Gi"]
_LARGE = ["16Gi", "16385Mi", "20Gi", "21Gi", "24Gi", "33Gi", "40Gi"]


def _gpu(dice: Dice, index: int) -> Json:
    shared = dice.chance(0.88)
    offers = [("memory", dice.pick("24Gi", "40Gi"), dice.choice(_MEMORY_POLICIES))]
    if dice.chance(0.75):
        offers.append(("compute", "100", dice.choice(_COMPUTE_POLICIES)))
    capacity = {
        name: {"value": value, "requestPolicy": policy} if shared and policy else {"value": value}
        for name, value, policy in offers
    }
    device = {"name": f"gpu-{index}", "attributes": {"index": {"int": index}}, "capacity": capacity}
    return device | ({"allowMultipleAllocations": True} if shared else {})


def _gpu_pool(dice: Dice, node: str, size: int) -> list[Json]:
    pool = [objects.resource_slice(node, dra.GPU, [_gpu(dice, index)]) for index in range(size)]
    for index, part in enumerate(pool):
        part["metadata"]["name"] += f"-{index}"
        part["spec"]["pool"]["resourceSliceCount"] = size
    return pool


def _gpu_request(dice: Dice, name: str, sizes: list[str]) -> Json:
    wanted = {"memory": dice.choice(sizes)} if dice.chance(0.88) else {}
    if dice.chance(0.35):
        wanted["compute"] = dice.pick("5", "25", "33", "60", "100")
    selectors = ["device.allowMultipleAllocations"] if dice.chance(0.15) else []
    return objects.request(name, dra.GPU, *selectors, **({"capacity": {"requests": wanted}} if wanted else {}))


def _nic_request(dice: Dice) -> Json:
    bandwidth = dice.pick("100M", "25G", "33333M", "50G", "50000000001", "90G")
    fields: Json = {"capacity": {"requests": {"bandwidth": bandwidth}}} if dice.chance(0.8) else {}
    return objects.request("nic", dra.NIC, **fields)


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=7)
    most_gpus = dice.in_turn(1, 1, 2)
    nic = {"name": "nic-0", "allowMultipleAllocations": True, "capacity": {"bandwidth": _BANDWIDTH}}
    cluster = [
        *nodes,
        *map(dra.driver_class, (dra.GPU, dra.NIC)),
        *(part for name in common.names(nodes) for part in _gpu_pool(dice, name, dice.randint(1, most_gpus))),
        *dra.slices(dra.most_of(dice, nodes), dra.NIC, lambda: [nic]),
    ]

    def filler(name: str) -> list[Json]:
        request = _gpu_request(dice, "share", _SMALL) if dice.chance(0.65) else _nic_request(dice)
        return dra.consumer(dice, name, objects.claim_spec(request))

    def probe(name: str) -> list[Json]:
        share = _gpu_request(dice, "share", _SMALL + _LARGE)
        pair = [_gpu_request(dice, f"share-{i}", _SMALL) for i in range(2)]
        specs = dice.pick(
            [objects.claim_spec(share)],
            [objects.claim_spec(share)],
            [objects.claim_spec(share, _nic_request(dice))],
            [objects.claim_spec(_nic_request(dice))],
            [objects.claim_spec(*pair)],
            [objects.claim_spec(request) for request in pair],
            [objects.claim_spec(*pair, constraints=[{"distinctAttribute": f"{dra.GPU}/index"}])],
        )
        return dra.consumer(dice, name, *specs)

    fill = [filler(f"fill-{i}") for i in range(round(2.5 * len(nodes)))]
    return Blueprint(cluster, fill, probe, gates=dra.gates(dice, "DRAConsumableCapacity"))
