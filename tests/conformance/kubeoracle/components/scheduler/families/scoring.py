"""Scoring strategies, plugin weights, a second profile, and image locality."""

from .... import Json, objects
from ....dice import Dice
from ....scheduler import CONFIG_HEADER
from . import common
from .base import Blueprint

_IMAGES = {"trainer:2.1": 900_000_000, "server:latest": 310_000_000, "tools:3": 40_000_000}


def _profile(name: str, strategy: Json, **rest: Json) -> Json:
    fit = {"name": "NodeResourcesFit", "args": {"scoringStrategy": strategy}}
    return {"schedulerName": name, "pluginConfig": [fit], **rest}


def _profiles(dice: Dice) -> list[Json]:
    default = "default-scheduler"
    weights = [{"name": name, "weight": dice.randint(1, 5)} for name in ("cpu", "memory", common.GPU)]
    most: Json = {"type": "MostAllocated"}
    shape = [{"utilization": x, "score": y} for x, y in ((0, 0), (dice.randint(30, 80), 10), (100, dice.randint(0, 9)))]
    ratio = {"type": "RequestedToCapacityRatio", "resources": weights, "requestedToCapacityRatio": {"shape": shape}}
    fit_alone = {
        "enabled": [{"name": "NodeResourcesFit", "weight": dice.randint(2, 5)}],
        "disabled": [{"name": "NodeResourcesBalancedAllocation"}],
    }
    return dice.in_turn(
        [],
        [_profile(default, most)],
        [_profile(default, most | {"resources": weights})],
        [],
        [_profile(default, most | {"resources": weights}, plugins={"score": fit_alone})],
        [_profile(default, {"type": "LeastAllocated", "resources": weights}), _profile("packer", most)],
        [_profile(default, ratio)],
    )


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice)
    for node in nodes:
        if dice.chance(0.6):
            common.offer(node, common.GPU, dice.pick("4", "8"))
        cached = dice.some(list(_IMAGES), 0, 2)
        node["status"]["images"] = [{"names": [image], "sizeBytes": _IMAGES[image]} for image in cached]
    profiles = _profiles(dice)

    def group(name: str) -> list[Json]:
        requests = {"cpu": f"{dice.randint(1, 60) * 50}m", "memory": f"{dice.randint(1, 80) * 100}Mi"}
        requests = dice.pick(requests, requests, common.any_requests(dice), {"cpu": requests["cpu"]}, {})
        pod = objects.pod(name, requests | ({common.GPU: dice.pick("1", "2", "4", "8")} if dice.chance(0.3) else {}))
        if dice.chance(0.3):
            pod["spec"]["containers"][0]["image"] = dice.pick(*_IMAGES, "server")
        if len(profiles) > 1:
            pod["spec"]["schedulerName"] = dice.choice(profiles)["schedulerName"]
        return [pod]

    fill = common.ballast(dice, nodes) + [group(f"fill-{i}") for i in range(2 * len(nodes))]
    return Blueprint(nodes, fill, group, config={**CONFIG_HEADER, "profiles": profiles} if profiles else None)
