"""Extended resources that DRA serves, beside init containers, claims, other resources, taints and scoring."""

from .... import Json, objects
from ....dice import Dice
from ....scheduler import CONFIG_HEADER
from . import common, dra
from .base import Blueprint

_GPU, _NIC, _LICENCE = "example.com/gpu", "example.com/nic", "example.com/licence"
_IMPLICIT = "deviceclass.resource.kubernetes.io/"
_LARGE = "large-gpu"


def _gpus(dice: Dice) -> list[Json]:
    devices = dra.gpus(dice, dice.pick(4, 6, 8), mixed=0.4)
    for device in devices:
        if dice.chance(0.12):
            device["taints"] = [{"key": "example.com/unhealthy", "effect": "NoSchedule"}]
        if dice.chance(0.1):
            device["allowMultipleAllocations"] = True
    return devices


def _config(dice: Dice) -> Json | None:
    weights = [{"name": name, "weight": weight} for name, weight in (("cpu", 1), (_GPU, 5), (_IMPLICIT + _LARGE, 4))]
    balanced = [{"name": name, "weight": 1} for name in ("cpu", "memory", _LICENCE)]  # see "Defects" in the README

    def fit(strategy: str) -> Json:
        return {"name": "NodeResourcesFit", "args": {"scoringStrategy": {"type": strategy, "resources": weights}}}

    plugins = dice.in_turn(
        [fit("MostAllocated")],
        [],
        [fit("LeastAllocated"), {"name": "NodeResourcesBalancedAllocation", "args": {"resources": balanced}}],
    )
    profile = {"schedulerName": "default-scheduler", "pluginConfig": plugins}
    return {**CONFIG_HEADER, "profiles": [profile]} if plugins else None


def _amounts(dice: Dice) -> dict[str, str]:
    amounts = {dice.pick(_GPU, _GPU, _GPU, _IMPLICIT + dra.GPU, _IMPLICIT + _LARGE): dice.pick("1", "1", "2", "3")}
    if dice.chance(0.25):
        amounts[dice.pick(_NIC, _NIC, _LICENCE, _IMPLICIT + "no-such-class")] = dice.pick("1", "1", "0")
    return amounts | (common.small_requests(dice) if dice.chance(0.6) else {})


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=7)
    by_plugin = dice.some(nodes[2:], 0, 2)
    for node in nodes:
        if node in by_plugin or dice.chance(0.15):
            common.offer(node, _GPU, dice.pick("4", "8") if node in by_plugin else "0")
        if dice.chance(0.5):
            common.offer(node, _LICENCE, "2")
    gpu, nic = map(dra.driver_class, (dra.GPU, dra.NIC))
    gpu["spec"]["extendedResourceName"], nic["spec"]["extendedResourceName"] = _GPU, _NIC
    cluster = [
        *nodes,
        gpu,
        nic,
        objects.device_class(_LARGE, f'device.driver == "{dra.GPU}"', dra.memory_at_least(dice)),
        *dra.slices(dra.most_of(dice, nodes), dra.GPU, lambda: _gpus(dice)),
        *dra.slices(dra.most_of(dice, nodes), dra.NIC, lambda: dra.nics(dice, 2)),
    ]

    def probe(name: str) -> list[Json]:
        pod = objects.pod(name, _amounts(dice))
        if dice.chance(0.25):
            pod["spec"]["containers"].append(objects.container("second", _amounts(dice)))
        for i in range(dice.pick(0, 0, 1, 1, 2, 3)):
            sidecar = {"restartPolicy": "Always"} if dice.chance(0.35) else {}
            pod["spec"].setdefault("initContainers", []).append(
                objects.container(f"init-{i}", _amounts(dice)) | sidecar
            )
        if dice.chance(0.2):
            return [objects.attach_claim(pod, "own", objects.claim_spec(objects.request("own", dra.GPU))), pod]
        return [pod]

    fill = [[objects.pod(f"extended-{i}", _amounts(dice))] for i in range(len(nodes))]
    gates = dra.needing(dice, "DRAExtendedResource", "DRADeviceTaints", "DRAConsumableCapacity")
    return Blueprint(cluster, dra.gpu_fill(dice, 2) + fill, probe, gates=gates, config=_config(dice))
