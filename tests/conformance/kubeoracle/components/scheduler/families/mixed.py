"""Several kinds of constraint at once: the order of the filters, and the weights of the scores."""

from .... import Json
from ....dice import Dice
from . import common, host_ports, node_affinity, pod_affinity, taints, topology_spread
from .base import Blueprint


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice)
    node_affinity.label_nodes(dice, nodes)
    patches = taints.taint_nodes(dice, nodes, share=0.5)
    fill = [pod_affinity.labelled_pod(dice, f"fill-{i}", pod_affinity.APPS) for i in range(3 * len(nodes))]
    for pod in fill:
        pod_affinity.relate(dice, pod, required=0.08, label_keys=False)
        if dice.chance(0.3):
            host_ports.open_ports(dice, pod)

    def probe(name: str) -> list[Json]:
        pod = pod_affinity.labelled_pod(dice, name, pod_affinity.APPS)
        pod["spec"]["containers"][0]["resources"]["requests"] = common.any_requests(dice)
        taints.tolerate(dice, pod)
        pod_affinity.relate(dice, pod, required=0.2, label_keys=True)
        if dice.chance(0.4):
            node_affinity.constrain(dice, pod, nodes)
        if dice.chance(0.3):
            host_ports.open_ports(dice, pod)
        if dice.chance(0.5):
            topology_spread.spread(dice, pod)
        return [pod]

    return Blueprint(nodes, [[pod] for pod in fill], probe, late_patches=patches)
