"""Kueue: who is admitted, in which flavor and domains, who is evicted for whom, and what it says."""

from collections import Counter

from ... import Json, objects
from ...play.played import UNKNOWN, Facts, Played, by_workload, midway, running
from ...recording import Recording
from .families import FAMILIES, FLAVOR
from .installation import KueueAddOn


class Kueue(Played):
    name = "kueue"
    families = FAMILIES
    count = 10
    workers = 12
    controllers = ["garbage-collector", "job"]
    installed = (KueueAddOn(),)
    message_columns = ("message", "running")

    def compared(self, reports: list[Json], recording: Recording) -> list[tuple[int, Json]]:
        return midway(reports, least_gap=4)

    def facts(self, report: Json, recording: Recording) -> Facts:
        facts: Facts = {}
        labels = {node["name"]: node["labels"] for node in report["nodes"]}
        levels = [each["spec"]["levels"][-1]["nodeLabel"] for each in objects.of_kind("Topology", recording.manifests)]
        pods = by_workload(report)
        for job in report["workloads"]:
            name = job["name"]
            live = [pod for pod in pods[name] if pod["phase"] in ("Pending", "Running") and not pod["terminating"]]
            if job["kind"] != "Job" or job["state"] in ("Succeeded", "Failed"):
                continue
            if job["waitingOn"] == "Quota":
                facts["verdict", name] = "waiting"
                facts["message", name] = job["message"] or UNKNOWN
                continue
            facts["verdict", name] = f"admitted with {len(live)} pods"
            facts["running", name] = len(running(live))
            if all(pod["node"] for pod in live):
                domains = ("/".join(labels[pod["node"]][key] for key in (FLAVOR, *levels)) for pod in live)
                facts["domains", name] = dict(sorted(Counter(domains).items()))
        evictions = [event for event in report["events"] if event["type"] == "WorkloadEvicted"]
        for name, count in Counter(event["name"] for event in evictions).items():
            facts["victims", name] = count
            facts["message", f"eviction of {name}"] = [each["message"] for each in evictions if each["name"] == name][
                -1
            ]
        return facts
