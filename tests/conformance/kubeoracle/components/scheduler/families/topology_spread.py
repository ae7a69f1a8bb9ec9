"""Topology spread constraints, and the default spreading of a Service's pods."""

from .... import Json, objects
from ....dice import Dice
from . import common, pod_affinity, taints
from .base import Blueprint

_APPS = pod_affinity.APPS[:2]


def _constraint(dice: Dice, pod: Json, topology: str) -> Json:
    app = pod["metadata"]["labels"]["app"] if dice.chance(0.85) else dice.choice(_APPS)
    hard = dice.chance(0.65)
    constraint: Json = {
        "maxSkew": dice.pick(1, 1, 1, 2, 3),
        "topologyKey": topology,
        "whenUnsatisfiable": "DoNotSchedule" if hard else "ScheduleAnyway",
        "labelSelector": {"matchLabels": {"app": app}} if dice.chance(0.95) else {},
    }
    if hard and dice.chance(0.3):
        constraint["minDomains"] = dice.randint(2, 5)
    for policy in ("nodeAffinityPolicy", "nodeTaintsPolicy"):
        if dice.chance(0.3):
            constraint[policy] = dice.pick("Honor", "Ignore")
    if dice.chance(0.2):
        constraint["matchLabelKeys"] = ["revision"]
    return constraint


def spread(dice: Dice, pod: Json) -> None:
    topologies = dice.some([objects.ZONE, objects.RACK, objects.HOSTNAME], 1, 3)
    if dice.chance(0.04):
        topologies.append("example.com/unknown")
    pod["spec"]["topologySpreadConstraints"] = [_constraint(dice, pod, topology) for topology in topologies]


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice)
    patches = taints.taint_nodes(dice, nodes, share=0.25)
    fill = [common.pin(dice, pod_affinity.labelled_pod(dice, f"fill-{i}", _APPS), nodes) for i in range(3 * len(nodes))]
    service = objects.new("Service", "web", spec={"clusterIP": "None", "selector": {"app": "web"}})

    def probe(name: str) -> list[Json]:
        pod = pod_affinity.labelled_pod(dice, name, _APPS)
        if dice.chance(0.85):
            spread(dice, pod)
        if dice.chance(0.3):
            zones = {"key": objects.ZONE, "operator": "In", "values": dice.some(common.ZONES, 1, 2)}
            term = {"matchExpressions": [zones]}
            common.affinity(pod, "nodeAffinity")[common.REQUIRED] = {"nodeSelectorTerms": [term]}
        return [pod]

    return Blueprint([*nodes, service], [[pod] for pod in fill], probe, finished={"fill-0"}, late_patches=patches)
