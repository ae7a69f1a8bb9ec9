"""Devices, classes and claims that the DRA families share."""

from collections.abc import Callable, Mapping
from typing import Any

from .... import Json, objects
from ....dice import Dice
from . import common

GPU = "gpu.example.com"
NIC = "nic.example.com"
PCIE_ROOT = "resource.kubernetes.io/pcieRoot"
GPU_ATTRIBUTES = f'device.attributes["{GPU}"]'
GPU_CAPACITY = f'device.capacity["{GPU}"]'

# model: (architecture, memory, compute capability)
MODELS = {
    "Tesla T4": ("Turing", "15360Mi", "7.5.0"),
    "L4": ("Ada Lovelace", "24Gi", "8.9.0"),
    "A100-SXM4-40GB": ("Ampere", "40Gi", "8.0.0"),
    "A100-SXM4-80GB": ("Ampere", "80Gi", "8.0.0"),
    "H100 80GB HBM3": ("Hopper", "81559Mi", "9.0.0"),
}
DRIVER_VERSIONS = ["535.104.5", "550.54.15", "570.86.10", "570.86.10-rc.1", "580.65.6+build.7"]
_ON_BY_DEFAULT_FROM = {
    "DRAConsumableCapacity": 36,
    "DRADeviceBindingConditions": 36,
    "DRADeviceTaints": 36,
    "DRADeviceTaintRules": 37,
    "DRAExtendedResource": 36,
    "DRAPartitionableDevices": 36,
}


def driver_class(driver: str) -> Json:
    return objects.device_class(driver, f'device.driver == "{driver}"')


def _locality(root: int) -> Json:
    return {PCIE_ROOT: {"string": f"pci0000:{root:02x}"}, "example.com/numa": {"int": root // 2}}


def gpus(dice: Dice, count: int, mixed: float = 0.2) -> list[Json]:
    """One node's GPUs; with probability `mixed` they are of several models."""
    models = dice.sample(list(MODELS), 3 if dice.chance(mixed) else 1)
    version, per_root = dice.choice(DRIVER_VERSIONS), dice.pick(1, 2, 2, 4)
    devices = []
    for index in range(count):
        model = dice.choice(models)
        architecture, memory, capability = MODELS[model]
        attributes = {
            "index": {"int": index},
            "model": {"string": model},
            "architecture": {"string": architecture},
            "uuid": {"string": f"GPU-{dice.getrandbits(32):08x}"},
            "driverVersion": {"version": version},
            "computeCapability": {"version": capability},
            "ecc": {"bool": dice.chance(0.7)},
            **_locality(index // per_root),
        }
        if architecture in ("Ampere", "Hopper"):
            attributes["nvlinkDomain"] = {"string": f"domain-{index // 4}"}
        devices.append({"name": f"gpu-{index}", "attributes": attributes, "capacity": {"memory": {"value": memory}}})
    if dice.chance(0.3):
        dice.shuffle(devices)
    return devices


def nics(dice: Dice, count: int) -> list[Json]:
    return [
        {
            "name": f"nic-{index}",
            "attributes": {"rdma": {"bool": dice.chance(0.7)}, **(_locality(root) if dice.chance(0.9) else {})},
        }
        for index, root in enumerate(dice.choices(range(4), k=count))
    ]


def slices(nodes: list[Json], driver: str, devices: Callable[[], list[Json]]) -> list[Json]:
    return [objects.resource_slice(name, driver, devices()) for name in common.names(nodes)]


def most_of(dice: Dice, nodes: list[Json]) -> list[Json]:
    return nodes[:2] + [node for node in nodes[2:] if dice.chance(0.8)]


def model_is(dice: Dice) -> str:
    return f'{GPU_ATTRIBUTES}.model == "{dice.choice(list(MODELS))}"'


def memory_at_least(dice: Dice) -> str:
    return f'{GPU_CAPACITY}.memory.compareTo(quantity("{dice.pick("20Gi", "40Gi", "80G", "80Gi")}")) >= 0'


def amount(dice: Dice, *counts: int, everything: float = 0.0) -> dict[str, Any]:
    """The fields of a request that say how many devices it wants."""
    if dice.chance(everything):
        return {"allocationMode": "All"}
    count = dice.choice(counts)
    return {} if count == 1 else {"count": count}


def consumer(dice: Dice, name: str, *specs: Json, templates: float = 0.4, namespace: str = "default") -> list[Json]:
    """A pod with one claim for each spec. Errors name the claim, so a probe that may fail takes no `templates`."""
    pod = objects.pod(name, common.small_requests(dice), namespace=namespace)
    claims = [objects.attach_claim(pod, f"claim-{i}", spec, dice.chance(templates)) for i, spec in enumerate(specs)]
    return [*claims, pod]


def gpu_fill(dice: Dice, count: int) -> list[list[Json]]:
    specs = [objects.claim_spec(objects.request("gpu", GPU, **amount(dice, 1, 1, 2, 3))) for _ in range(count)]
    return [consumer(dice, f"fill-{i}", spec) for i, spec in enumerate(specs)]


def needing(dice: Dice, *names: str) -> dict[str, bool]:
    """Those of the gates that are off by default."""
    return {name: True for name in names if dice.minor < _ON_BY_DEFAULT_FROM.get(name, 99)}


def gates(dice: Dice, *needed: str) -> dict[str, bool]:
    """The gates select one of the scheduler's allocators, so some cases have more of them than they need, or fewer."""
    if dice.minor < 36:
        more: list[str] = dice.in_turn([], ["DRAConsumableCapacity", "DRADeviceTaints", "DRAPartitionableDevices"])
        return needing(dice, *needed, *more)
    beta = ["DRAConsumableCapacity", "DRADeviceBindingConditions", "DRAPartitionableDevices"]
    fewer = {name: False for name in beta if name not in needed}
    others: dict[str, bool] = dice.in_turn({}, {"DRAListTypeAttributes": True}, {}, fewer)
    return others | needing(dice, *needed)


def shares(dice: Dice, stated: Mapping[str, bool]) -> bool:
    """Whether DRAConsumableCapacity is on."""
    return stated.get("DRAConsumableCapacity", dice.minor >= 36)


def pool(node: str, driver: str, *parts: Json, name: str = "") -> list[Json]:
    """A slice for each part, which is what its spec has beyond the driver, the pool and, by default, the node."""
    result = []
    for index, part in enumerate(parts):
        reach = {} if part.keys() & {"allNodes", "nodeSelector", "perDeviceNodeSelection"} else {"nodeName": node}
        identity = {"name": name or node, "generation": 1, "resourceSliceCount": len(parts)}
        spec = {"driver": driver, "pool": identity, **reach, **part}
        result.append(objects.new("ResourceSlice", f"{name or node}-{driver}-{index}", spec=spec))
    return result
