"""What is compared of gangs."""

import re

from ... import Json
from ...play.played import NODES, UNKNOWN, Facts, by_workload, common_facts, running
from ...play.scenario import GROUP_KINDS

_UNDER_WAY = re.compile(r"found a placement for podgroup, preempting \d+ victims|ongoing preemption on nominated nodes")
_EITHER_ORDER = re.compile(r"(more than 1 domain found for pod group|no topology domain found for pod)[^'\"]*")


def facts_of(report: Json, manifests: list[Json]) -> Facts:
    facts = common_facts(report)
    labels = {node["name"]: node["labels"] for node in report["nodes"]}
    for name, pods in by_workload(report).items():
        if running(pods) and (keys := _topology_keys(name, manifests)):
            facts["domain", name] = sorted({labels[pod["node"]].get(key, "") for pod in running(pods) for key in keys})
    declared = {obj["metadata"]["name"] for obj in manifests if obj["kind"] in GROUP_KINDS}
    for group in (group for group in report["podGroups"] if group["conditions"]):
        name = group["name"] if group["name"] in declared else group["name"].split("-")[0]
        said = [": ".join(each[key] for key in ("type", "status", "reason", "message")) for each in group["conditions"]]
        # The cycle for a group's leftover pods can overwrite, wholly or in part, the condition of the one before.
        is_raced = (facts.get((NODES, name)) or "Scheduled: True" in str(said)) and "preemption" in str(said)
        facts["condition", name] = UNKNOWN if is_raced else said
    for key, value in facts.items():
        if key[0] in ("message", "condition") and isinstance(value, list | dict):
            facts[key] = _worded(value, _is_placed_by_key(key[1], manifests))
    return facts


def _worded(texts: list[str] | dict[str, int], is_placed_by_key: bool) -> str:
    """Without what upstream leaves to chance: which placement it quotes, and whether it has tried again yet."""
    if is_placed_by_key:
        general = (re.sub(r"\d+ scheduled, \d+ remaining", "N scheduled, N remaining", text) for text in texts)
        texts = sorted({text for text in general if not re.match(r"Unschedulable: 0/\d+ nodes are", text)})
    return _EITHER_ORDER.sub(r"\1", _UNDER_WAY.sub("(under way)", str(texts)))


def _topology_keys(name: str, manifests: list[Json]) -> list[str]:
    """Of the Job or the group that has the workload's name, and of that group's ancestors."""
    keys = []
    for obj in manifests:
        if obj["kind"] in (*GROUP_KINDS, "Job") and obj["metadata"]["name"] == name:
            spec = obj["spec"].get("scheduling", obj["spec"])
            keys += [level["key"] for level in spec.get("schedulingConstraints", {}).get("topology", [])]
            keys += _topology_keys(spec.get("parentCompositePodGroupName", ""), manifests)
    return keys


def _is_placed_by_key(name: str, manifests: list[Json]) -> bool:
    """Whether any group of its tree has a topology key."""
    names = [
        obj["metadata"]["name"] for obj in manifests if obj["metadata"]["name"].split("-")[0] == name.split("-")[0]
    ]
    return any(_topology_keys(each, manifests) for each in names)
