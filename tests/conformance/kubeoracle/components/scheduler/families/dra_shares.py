"""Consumable capacity where 1.34 had defects: several devices in a slice, and several for a request."""

from .... import Json, objects
from ....dice import Dice
from ..fixtures import ADMIN_NAMESPACE
from . import common, dra
from .base import Blueprint

_MEMORY_POLICIES: list[Json | None] = [
    None,
    {"default": "8Gi", "validRange": {"min": "2Gi", "step": "2Gi"}},
    {"default": "4Gi", "validRange": {"min": "4Gi", "max": "16Gi", "step": "4Gi"}},
    {"default": "10Gi", "validValues": ["5Gi", "10Gi", "20Gi"]},
]
_FRACTIONS: list[Json] = [
    {"default": "250m", "validRange": {"min": "250m", "step": "250m"}},
    {"default": "100m", "validRange": {"min": "100m", "max": "700m", "step": "300m"}},
    {"default": "200m", "validRange": {"min": "200m"}},
]


def _gpus(dice: Dice, fractions: bool) -> list[Json]:
    devices = dra.gpus(dice, dice.randint(2, 4))
    for device in devices:
        device["capacity"] = {"memory": {"value": dice.pick("24Gi", "40Gi")}, "cores": {"value": "1"}}
        if dice.chance(0.85):
            device["allowMultipleAllocations"] = True
            cores = dice.choice(_FRACTIONS) if fractions else {"default": "0"}
            device["capacity"]["cores"]["requestPolicy"] = cores
            if policy := dice.choice(_MEMORY_POLICIES):
                device["capacity"]["memory"]["requestPolicy"] = policy
    return devices


def _request(dice: Dice, name: str, large: bool, **fields: object) -> Json:
    sizes = ["1Gi", "5Gi", "7G", "9Gi", "12Gi", *(["16Gi", "17Gi", "20Gi", "30Gi"] if large else [])]
    wanted = {dice.choices(["memory", f"{dra.GPU}/memory"], [15, 1])[0]: dice.choice(sizes)}
    if dice.chance(0.4):
        wanted["cores"] = dice.pick("1m", "250m", "251m", "0.4", "0.5", "250100u", "0.75")
    capacity = {"capacity": {"requests": wanted}} if dice.chance(0.9) else {}
    return objects.request(name, dra.GPU, **capacity, **fields)


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=5)
    fractions = dice.minor >= 37 and dice.in_turn(False, True, True)
    cluster = [*nodes, dra.driver_class(dra.GPU), *dra.slices(nodes, dra.GPU, lambda: _gpus(dice, fractions))]

    def probe(name: str) -> list[Json]:
        if dice.chance(0.1):
            watch = _request(dice, "watch", True, adminAccess=True, **dra.amount(dice, 1, 2, everything=0.4))
            return dra.consumer(dice, name, objects.claim_spec(watch), namespace=ADMIN_NAMESPACE)
        number = dice.pick(1, 1, 2, 3)
        counts = (1,) if dice.minor == 35 else (1, 2, 2, 3) if number == 1 else (1, 1, 2)  # see "Defects" in the README
        requests = [
            _request(dice, f"share-{i}", number == 1, **dra.amount(dice, *counts, everything=0.25 * (number == 1)))
            for i in range(number)
        ]
        constraints = []
        if dice.chance(0.4) and "allocationMode" not in requests[0]["exactly"]:
            attribute = dice.pick(f"{dra.GPU}/index", dra.PCIE_ROOT)
            constraints = [{dice.pick("matchAttribute", "distinctAttribute"): attribute}]
        return dra.consumer(dice, name, objects.claim_spec(*requests, constraints=constraints))

    specs = [objects.claim_spec(_request(dice, "share", False)) for _ in range(3 * len(nodes))]
    fill = [dra.consumer(dice, f"fill-{i}", spec) for i, spec in enumerate(specs)]
    gates = dra.gates(dice, "DRAConsumableCapacity", *["DRAFractionalCapacityRange"] * fractions)
    return Blueprint(cluster, fill, probe, gates=gates)
