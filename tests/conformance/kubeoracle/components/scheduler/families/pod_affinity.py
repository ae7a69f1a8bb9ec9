"""Affinity and anti-affinity between pods, the incoming pod's and those of pods already placed."""

from .... import Json, objects
from ....dice import Dice
from ..fixtures import TEAM_NAMESPACES
from . import common
from .base import Blueprint

APPS = ["web", "cache", "db", "train"]
_TOPOLOGIES = [objects.HOSTNAME, objects.HOSTNAME, objects.ZONE, objects.ZONE, objects.RACK]


def labelled_pod(dice: Dice, name: str, apps: list[str]) -> Json:
    labels = {"app": dice.choice(apps), "revision": dice.pick("r1", "r2")}
    namespace = dice.choice(TEAM_NAMESPACES) if dice.chance(0.3) else "default"
    return objects.pod(name, common.small_requests(dice), labels, namespace)


def _term(dice: Dice, pod: Json, label_keys: bool) -> Json:
    app = pod["metadata"]["labels"]["app"] if dice.chance(0.35) else dice.choice(APPS)
    term: Json = {"topologyKey": dice.choice(_TOPOLOGIES), "labelSelector": {"matchLabels": {"app": app}}}
    if dice.chance(0.25):
        expression = dice.pick(
            {"key": "app", "operator": "In", "values": dice.some(APPS, 1, 3)},
            {"key": "app", "operator": "NotIn", "values": dice.some(APPS, 2, 3)},
            {"key": "app", "operator": dice.pick("Exists", "DoesNotExist")},
        )
        term["labelSelector"] = {"matchExpressions": [expression]}
    if dice.chance(0.15):
        term["namespaces"] = dice.some(TEAM_NAMESPACES, 1, 2)
    if dice.chance(0.2):
        term["namespaceSelector"] = dice.pick({}, {"matchLabels": {"org": dice.pick("research", "product")}})
    if label_keys and dice.chance(0.2):
        term[dice.pick("matchLabelKeys", "mismatchLabelKeys")] = ["revision"]
    return term


def relate(dice: Dice, pod: Json, required: float, label_keys: bool) -> None:
    """Filling pods take no `label_keys`: the server merges them into the selector, and refuses to do it twice."""
    for kind in ("podAffinity", "podAntiAffinity"):
        if dice.chance(required):
            terms = [_term(dice, pod, label_keys) for _ in range(dice.pick(1, 1, 2))]
            common.affinity(pod, kind)[common.REQUIRED] = terms
        if dice.chance(0.35):
            common.affinity(pod, kind)[common.PREFERRED] = [
                {"weight": dice.randint(1, 100), "podAffinityTerm": _term(dice, pod, label_keys)}
                for _ in range(dice.randint(1, 2))
            ]


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice)
    fill = [labelled_pod(dice, f"fill-{i}", APPS) for i in range(2 * len(nodes) + 2)]
    for pod in fill:
        relate(dice, pod, required=0.15, label_keys=False)

    def probe(name: str) -> list[Json]:
        pod = labelled_pod(dice, name, [*APPS, "first-of-its-kind"])
        relate(dice, pod, required=0.5, label_keys=True)
        return [pod]

    return Blueprint(nodes, [[pod] for pod in fill], probe)
