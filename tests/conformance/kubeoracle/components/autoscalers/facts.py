"""What is compared of a fleet: what each pool had and kept, and when; who runs; and what the autoscaler said."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from ... import Json, objects
from ...play.played import About, Facts, by_workload, running
from .pools import CAPACITY_TYPE

_REFUSAL = "pod didn't trigger scale-up: "
_KARPENTER_REFUSAL = "Failed to schedule pod, "


@dataclass(frozen=True)
class _Phrases:
    """Karpenter's refusal. Stowage gives its phrases, without their lists of requirements and resources."""

    text: str

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Phrases):
            return False
        short, long = sorted((self.text, other.text), key=len)
        return all(phrase in long for phrase in short.split("; "))


def _orders(report: Json) -> list[str]:
    if "orders" in report:
        return sorted(f"{order['pool']} +{order['count']}" for order in report["orders"])
    said = (
        re.match(r"Scale-up: setting group (\S+) size to (\d+) instead of (\d+)", e["message"])
        for e in report["events"]
    )
    return sorted(f"{found[1]} +{int(found[2]) - int(found[3])}" for found in said if found)


def _messages(report: Json) -> Facts:
    owners = {pod["name"]: name for name, pods in by_workload(report).items() for pod in pods}
    pending = {pod["name"] for pod in report["pods"] if pod["phase"] == "Pending"}
    facts: Facts = {}
    triggers, disruptions = set(), set()
    for event in report["events"]:
        name, message = event["name"], event["message"].removeprefix("(combined from similar events): ")
        if message.startswith("pod triggered scale-up") and name in owners:
            triggers.add(" ".join(sorted(re.findall(r"\{.*?\}", message))))
        elif message.startswith("Disrupting Node"):
            disruptions.add(message)
        elif name in pending and message.startswith(_REFUSAL):
            facts["message", owners[name]] = sorted(re.split(r", (?=\d+ )", message.removeprefix(_REFUSAL)))
        elif name in pending and message.startswith(_KARPENTER_REFUSAL):
            facts["message", owners[name]] = _Phrases(message.removeprefix(_KARPENTER_REFUSAL))
    return facts | {("message", "scale-ups"): sorted(triggers), ("message", "disruptions"): sorted(disruptions)}


def facts_of(report: Json, manifests: list[Json], tolerance: int, is_karpenter: bool) -> Facts:
    facts = _messages(report)
    fleets = defaultdict(list)
    # A real provider avoids the market in which a node was taken back. The one that is run here cannot.
    keys = ["karpenter.sh/nodepool", *[CAPACITY_TYPE] * ("reclaimNode" not in str(manifests))]
    for node in report["nodes"]:
        if node["pool"] and (node["removedAt"] is None or node["removedAt"] > 0):
            terms = [node["labels"].get(key, "") for key in keys]
            fleets[" ".join([node["pool"], *terms * is_karpenter])].append(node)
    for name, nodes in fleets.items():
        gone = sorted(node["removedAt"] for node in nodes if node["removedAt"] is not None)
        facts["fleet", name] = f"had {len(nodes)}, kept {len(nodes) - len(gone)}"
        facts["times", f"arrivals of {name}"] = [About(at, tolerance) for at in sorted(n["addedAt"] for n in nodes)]
        facts["times", f"departures of {name}"] = [About(at, tolerance) for at in gone]
    daemons = [each["metadata"]["name"] for each in objects.of_kind("DaemonSet", manifests)]
    for name, pods in by_workload(report).items():
        phases = Counter(pod["phase"] for pod in pods)
        if name not in daemons and (running(pods) or phases["Pending"]):
            facts["times", f"starts of {name}"] = [
                About(at, tolerance) for at in sorted(p["startedAt"] for p in running(pods))
            ]
            facts["pods", name] = f"{len(running(pods))} running, {phases['Pending']} pending"
    answers = {event["name"]: event["message"] for event in report["events"] if event["type"] == "ProvisioningAnswered"}
    facts["requests", "answers"] = sorted(answers.values())
    return facts if is_karpenter else facts | {("message", "orders"): _orders(report)}
