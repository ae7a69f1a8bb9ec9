"""Nodes and pods that several families use."""

from .... import Json, objects
from ....dice import Dice

ZONES = ["zone-a", "zone-b", "zone-c"]
RACKS = ["rack-0", "rack-1", "rack-2", "rack-3"]
INSTANCE_TYPE = "node.kubernetes.io/instance-type"
SHAPES = {"small": (4, 16), "medium": (8, 32), "compute": (16, 32), "memory": (8, 64), "large": (32, 128)}
GPU = "nvidia.com/gpu"


def random_node(dice: Dice, name: str) -> Json:
    shape = dice.choice(list(SHAPES))
    cores, gibibytes = SHAPES[shape]
    capacity = {"cpu": str(cores), "memory": f"{gibibytes}Gi", "ephemeral-storage": "100Gi", "pods": "110"}
    labels = {INSTANCE_TYPE: shape, objects.RACK: dice.choice(RACKS)}
    if dice.chance(0.92):
        labels[objects.ZONE] = dice.choice(ZONES)
    node = objects.node(name, capacity, labels)
    if dice.chance(0.6):
        node["status"]["allocatable"] |= {
            "cpu": f"{cores * 1000 - dice.pick(80, 90, 110)}m",
            "memory": f"{gibibytes * 2**20 - dice.randint(600_000, 1_800_000)}Ki",
        }
    return node


def random_nodes(dice: Dice, most: int = 12) -> list[Json]:
    return [random_node(dice, f"node-{i}") for i in range(dice.randint(3, most))]


def names(items: list[Json]) -> list[str]:
    return [item["metadata"]["name"] for item in items]


def offer(node: Json, resource: str, amount: str) -> None:
    node["status"]["capacity"][resource] = node["status"]["allocatable"][resource] = amount


def small_requests(dice: Dice) -> dict[str, str]:
    return {"cpu": dice.pick("100m", "250m", "500m", "1", "1500m"), "memory": dice.pick("128Mi", "512Mi", "1Gi", "3Gi")}


def any_requests(dice: Dice) -> dict[str, str]:
    """Mostly small; now and then too much for most nodes."""
    if dice.chance(0.8):
        return small_requests(dice)
    return {"cpu": dice.pick("2", "6", "12", "30"), "memory": dice.pick("4Gi", "20Gi", "50Gi")}


def pin(dice: Dice, pod: Json, nodes: list[Json]) -> Json:
    pod["spec"]["nodeSelector"] = {objects.HOSTNAME: dice.choice(names(nodes))}
    return pod


def ballast(dice: Dice, nodes: list[Json]) -> list[list[Json]]:
    """Plain pods that load the nodes unevenly, so that scores differ."""
    return [[pin(dice, objects.pod(f"ballast-{i}", small_requests(dice)), nodes)] for i in range(len(nodes))]


def affinity(pod: Json, kind: str) -> Json:
    section: Json = pod["spec"].setdefault("affinity", {}).setdefault(kind, {})
    return section


REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
