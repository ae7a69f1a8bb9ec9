"""Preemptors that want devices too, by claim or by extended resource. Only the victims' CPU can be had."""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint

_RESOURCE = "example.com/gpu"


def build(dice: Dice) -> Blueprint:
    nodes = [
        objects.node(f"node-{i}", {"cpu": "8", "memory": "32Gi", "pods": "110"}) for i in range(dice.randint(3, 5))
    ]
    common.offer(nodes[-1], _RESOURCE, "2")
    device_class = dra.driver_class(dra.GPU)
    device_class["spec"]["extendedResourceName"] = _RESOURCE
    cluster = [*nodes, device_class, *dra.slices(nodes[:-1], dra.GPU, lambda: dra.gpus(dice, dice.pick(2, 3, 4)))]
    fill = []
    for node in nodes:
        # It outranks every probe, so that no victim has a claim that would have to be brought back.
        holder = objects.pod(f"{node['metadata']['name']}-holder", {_RESOURCE: "2"}, priorityClassName="high")
        if node is nodes[-1]:
            holder["spec"]["priorityClassName"] = "low"
        pods = [holder] * dice.chance(0.7) + [
            objects.pod(f"{node['metadata']['name']}-tenant-{i}", {"cpu": dice.pick("2", "3", "3500m")})
            for i in range(2)
        ]
        fill += [[common.pin(dice, pod, [node])] for pod in pods]

    def probe(name: str) -> list[Json]:
        pod = objects.pod(name, {"cpu": dice.pick("1", "4", "5", "7")}, priorityClassName="medium")
        count = dice.pick(1, 2, 2, 3, 5)
        if dice.chance(0.5):
            pod["spec"]["containers"].append(objects.container("gpu", {_RESOURCE: str(count)}))
            return [pod]
        return [objects.attach_claim(pod, "gpu", objects.claim_spec(objects.request("gpu", dra.GPU, count=count))), pod]

    return Blueprint(cluster, fill, probe, gates=dra.needing(dice, "DRAExtendedResource"))
