"""kube-controller-manager: quota, budgets and drains, taints that evict, rolling updates, and a node's failure."""

import re

from ... import Json
from ...play.draft import Draft
from ...play.played import About, Facts, Played, by_workload, common_facts, running
from ...play.scenario import Scenario
from ...recording import Recording
from .families import FAMILIES

_QUOTA = re.compile(r"exceeded quota: .*")
_MADE_NAME = re.compile(r"-[bcdfghjklmnpqrstvwxz2456789]{5}\b")


def _times(values: list[float]) -> list[About]:
    return [About(value, 15) for value in sorted(values)]


class Controllers(Played):
    name = "controllers"
    families = FAMILIES
    count = 8
    controllers = [
        *("daemonset", "deployment", "device-taint-eviction", "disruption", "garbage-collector", "job", "replicaset"),
        *("resourceclaim", "resourcequota", "statefulset", "taint-eviction"),
    ]

    def compared(self, reports: list[Json], recording: Recording) -> list[tuple[int, Json]]:
        """The last before each of the user's actions, and the last of all. The facts have the times in between."""
        scenario = Scenario(recording.name, recording.manifests, {}, 0)
        if scenario.setup.paced:
            return [(reports[-1]["time"], reports[-1])]
        ends = sorted({action.at - 1 for action in scenario.actions() if action.at})
        steps = [(end, [report for report in reports if report["time"] <= end][-1]) for end in ends]
        return [*steps, ((reports[-1]["time"] // Draft.step + 1) * Draft.step - 1, reports[-1])]

    def facts(self, report: Json, recording: Recording) -> Facts:
        facts = common_facts(report)
        for key, value in facts.items():
            if key[0] == "message" and isinstance(value, dict):
                facts[key] = _MADE_NAME.sub("", str(value))
        for name, pods in by_workload(report).items():
            names = {pod["name"] for pod in pods}
            stops = [
                e["time"]
                for e in report["events"]
                if e["type"] in ("PodEvicted", "PodPreempted") and e["name"] in names
            ]
            facts["times", f"starts of {name}"] = _times([pod["startedAt"] for pod in running(pods)])
            facts["times", f"evictions of {name}"] = _times(stops)
            facts["devices", name] = sorted(
                f"{d['request']}={d['device']}" for pod in running(pods) for d in pod["devices"]
            )
        for node in report["nodes"]:
            lost = [e["time"] for e in report["events"] if (e["type"], e["name"]) == ("NodeNotReady", node["name"])]
            facts["readiness", node["name"]] = node["ready"], _times(lost[:1])
        refusals = report.get("refusals") or {
            f"{w['kind']}/{w['name']}": w["message"] for w in report.get("workloads", [])
        }
        for name, message in refusals.items():
            if (
                name.startswith("Pod/")
                and name[4:] not in by_workload(report)
                and (quota := _QUOTA.search(message or ""))
            ):
                facts["message", name] = quota[0]
        return facts
