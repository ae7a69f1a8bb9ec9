"""Who is preempted on which node, with and without disruption budgets."""

from .... import Json, objects
from ....dice import Dice
from ..fixtures import NEVER_PREEMPTS, PRIORITIES
from . import common, host_ports, pod_affinity, taints
from .base import Blueprint


def _tenants(dice: Dice, node: Json) -> list[Json]:
    """Pods that take nearly all of the node's CPU."""
    cores, _ = common.SHAPES[node["metadata"]["labels"][common.INSTANCE_TYPE]]
    shares = [dice.randint(1, 4) for _ in range(dice.randint(2, 5))]
    pods = []
    for i, share in enumerate(shares):
        requests = {"cpu": f"{(cores * 900 * share // sum(shares))}m", "memory": dice.pick("1Gi", "2Gi", "3Gi")}
        if common.GPU in node["status"]["capacity"] and dice.chance(0.8):
            requests[common.GPU] = dice.pick("1", "2")
        pod = objects.pod(f"{node['metadata']['name']}-tenant-{i}", requests, {"app": dice.choice(pod_affinity.APPS)})
        if priority := dice.pick(*PRIORITIES, "low", "low", "medium", ""):
            pod["spec"]["priorityClassName"] = priority
        if dice.chance(0.2):
            host_ports.open_ports(dice, pod)
        pods.append(common.pin(dice, pod, [node]))
    return pods


def _budget(dice: Dice, app: str, pods: list[Json]) -> Json:
    count = sum(pod["metadata"]["labels"]["app"] == app for pod in pods)
    spec = {"minAvailable": max(0, count - dice.pick(0, 0, 1, 2)), "selector": {"matchLabels": {"app": app}}}
    return objects.new("PodDisruptionBudget", app, spec=spec)


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=7)
    for node in dice.some(nodes, 1, 4):
        common.offer(node, common.GPU, "4")
    patches = taints.taint_nodes(dice, nodes, share=0.15)
    # Highest priority first, so that the filling itself preempts nothing.
    fill = [pod for node in nodes for pod in _tenants(dice, node)]
    fill.sort(key=lambda pod: -PRIORITIES.get(pod["spec"].get("priorityClassName"), 0))
    budgets = [_budget(dice, app, fill) for app in dice.sample(pod_affinity.APPS, dice.in_turn(2, 0, 3, 4))]

    def probe(name: str) -> list[Json]:
        requests = {"cpu": dice.pick("1", "2", "3", "4", "6", "7", "12", "20"), "memory": dice.pick("1Gi", "8Gi")}
        if dice.chance(0.3):
            requests[common.GPU] = dice.pick("1", "2", "4")
        priority = dice.pick("low", "medium", "medium", "high", "high", "high", "scavenger", NEVER_PREEMPTS)
        pod = objects.pod(name, requests, priorityClassName=priority)
        if dice.chance(0.15):
            host_ports.open_ports(dice, pod)
        if dice.chance(0.25):
            selector = {"matchLabels": {"app": dice.choice(pod_affinity.APPS)}}
            term = {"topologyKey": dice.pick(objects.HOSTNAME, objects.ZONE), "labelSelector": selector}
            common.affinity(pod, dice.pick("podAntiAffinity", "podAntiAffinity", "podAffinity"))[common.REQUIRED] = [
                term
            ]
        return [pod]

    return Blueprint(nodes, [[pod] for pod in fill], probe, late=budgets, late_patches=patches)
