"""How a pod's request is added up, and whether it fits."""

from .... import Json, objects
from ....dice import Dice
from ..fixtures import RUNTIME_CLASS
from . import common
from .base import Blueprint

_SMALL_CPU = ["0", "0.0005", "1m", "0.1", "333m", "0.75", "1", "1.25", "2", "2500000u"]
_LARGE_CPU = ["3", "3.9", "5500m", "7", "1e1", "14.999", "24", "31500m", "40"]
_SMALL_MEMORY = ["0", "100m", "129e6", "123456789", "200M", "0.5Gi", "1G", "1.5Gi", "2097153Ki", "3Gi"]
_LARGE_MEMORY = ["9G", "12.3Gi", "15Gi", "2e10", "30000Mi", "48Gi", "0.06Ti", "100G", "1Ti"]


def _amounts(dice: Dice, large: float) -> dict[str, str]:
    amounts = {}
    if dice.chance(0.9):
        amounts["cpu"] = dice.choice(_LARGE_CPU if dice.chance(large) else _SMALL_CPU)
    if dice.chance(0.9):
        amounts["memory"] = dice.choice(_LARGE_MEMORY if dice.chance(large) else _SMALL_MEMORY)
    if dice.chance(0.2):
        amounts[common.GPU] = dice.pick("1", "2", "4", "8") if dice.chance(large) else "1"
    if dice.chance(0.1):
        amounts["ephemeral-storage"] = dice.pick("10Gi", "45G", "80Gi")
    if dice.chance(0.06) and amounts.get("cpu"):
        amounts["hugepages-2Mi"] = dice.pick("256Mi", "1Gi", "3Gi")
    if dice.chance(large / 12):
        amounts["example.com/licence"] = dice.pick("0", "1")
    return amounts


def _container(dice: Dice, name: str, large: float) -> Json:
    container = objects.container(name, _amounts(dice, large))
    if "resources" in container and dice.chance(0.2):
        container["resources"] = {"limits": container["resources"]["requests"]}
    return container


def _pod_level(dice: Dice, pod: Json, large: float) -> None:
    """The containers ask for little, as the pod's own amounts must cover theirs."""
    cpu = dice.choice(_LARGE_CPU) if dice.chance(large) else dice.pick("1", "1750m")
    memory = dice.choice(_LARGE_MEMORY) if dice.chance(large) else dice.pick("1Gi", "2500M")
    amounts = dice.pick({"cpu": cpu, "memory": memory}, {"cpu": cpu}, {"memory": memory})
    pod["spec"]["resources"] = {dice.pick("requests", "requests", "limits"): amounts}
    inner: list[dict[str, str]] = [{}, {"cpu": "200m"}, {"cpu": "100m", "memory": "256Mi"}]
    pod["spec"]["containers"] = [objects.container(f"main-{i}", dice.choice(inner)) for i in range(dice.randint(1, 2))]


def _pod(dice: Dice, name: str, large: float) -> Json:
    pod = objects.pod(name)
    spec = pod["spec"]
    if dice.chance(0.15):
        spec["runtimeClassName"] = RUNTIME_CLASS
    if dice.chance(0.15):
        _pod_level(dice, pod, large)
        return pod
    spec["containers"] = [_container(dice, f"main-{i}", large / (i + 1)) for i in range(dice.pick(1, 1, 2, 3))]
    for i in range(dice.pick(0, 0, 1, 2, 3)):
        sidecar = {"restartPolicy": "Always"} if dice.chance(0.45) else {}
        spec.setdefault("initContainers", []).append(_container(dice, f"init-{i}", large / 2) | sidecar)
    return pod


def _on_the_edge(dice: Dice, name: str, node: Json) -> Json:
    """Asks for exactly what an empty node has, or a hair more."""
    cpu = dice.pick("7910m", "7.91", "7909500u", "7910001u", "7911m")
    memory = dice.pick("30Gi", "30Gi", "32212254720", "32212254719500m", "32212254720001m", "32212254721")
    return common.pin(dice, objects.pod(name, {"cpu": cpu, "memory": memory}), [node])


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=11)
    for node in nodes:
        if dice.chance(0.45):
            common.offer(node, common.GPU, dice.pick("1", "4", "8"))
        if dice.chance(0.3):
            common.offer(node, "hugepages-2Mi", "2Gi")
        if dice.chance(0.25):
            common.offer(node, "pods", dice.pick("2", "3", "4"))
    empty = objects.node("node-new", {"cpu": "7910m", "memory": "30Gi", "pods": "110"})
    fill = [_pod(dice, f"fill-{i}", large=0.15) for i in range(3 * len(nodes))]

    def probe(name: str) -> list[Json]:
        return [_on_the_edge(dice, name, empty) if dice.chance(0.1) else _pod(dice, name, large=0.4)]

    finished = set(dice.some(common.names(fill), 0, 3))
    return Blueprint(nodes, [[pod] for pod in fill], probe, finished=finished, late=[empty])
