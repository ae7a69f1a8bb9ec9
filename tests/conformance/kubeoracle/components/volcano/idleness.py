"""Waits until Volcano's programs and the controllers have nothing left to do, however busy the machine is."""

import time

from ... import Json
from ...objects import condition
from ...play.mirror import Mirror, PodLife
from ...play.stage import Stage
from ...play.watch import Watch
from ...process import all_asleep
from .installation import BATCH

GROUP_NAME = "scheduling.k8s.io/group-name"
_BIND_TICK = 0.025
"""The scheduler sends its bindings every 20 ms."""
_REFUSALS = ("queue resource quota insufficient", "resource in cluster is overused", "resource quota insufficient")


class Idleness(Watch):
    def __init__(self, stage: Stage, mirror: Mirror, prefix: str) -> None:
        super().__init__(stage, mirror, prefix)
        self.not_enqueued: dict[str, str] = {}
        """What a session said of a PodGroup, by its UID."""
        self.born_at = 0.0
        """When the youngest PodGroup was first seen."""

    def settle(self) -> None:
        asleep_since = 0.0

        def is_idle() -> bool:
            nonlocal asleep_since
            now = time.monotonic()
            if asleep_since < self._news_at:
                asleep_since = now if self.is_quiet_for(0.005) and not self._owed() and all_asleep() else 0
                return False
            return now > asleep_since + _BIND_TICK and all_asleep() and self._stage.events.empty()

        self.expect_news()
        self.wait(is_idle, pause=0.008, why=self._owed)

    def _observe(self, obj: Json, gone: bool) -> None:
        self.expect_news()
        if obj["kind"] == "Event":
            if obj.get("message", "").startswith(_REFUSALS):
                self.not_enqueued[obj["involvedObject"]["uid"]] = obj["message"].replace(self._prefix, "")
            return
        if obj["kind"] == "PodGroup" and obj["metadata"]["name"] not in self._mirror.objects["PodGroup"]:
            self.born_at = time.time()
        self._mirror.observe(obj, gone)

    def _owed(self) -> str:
        """What a controller has yet to do, which may be waiting for a timer."""
        seen = self._mirror.objects
        for life in self._mirror.lives.values():
            if life.live and life.owner["metadata"]["name"] not in seen[life.owner["kind"]]:
                return f"{life.pod['metadata']['name']} outlives its owner"
            if (
                life.live
                and life.pod["spec"]["schedulerName"] == "volcano"
                and GROUP_NAME not in life.pod["metadata"].get("annotations", {})
            ):
                return f"{life.pod['metadata']['name']} has no PodGroup"
        for name, workload in (seen["Job"] | seen["Deployment"] | seen["StatefulSet"]).items():
            lives = [life for life in self._mirror.pods_of(name) if not life.gone]
            if (
                owed := self._owed_to_job(workload, lives)
                if workload["apiVersion"] == BATCH
                else _lack(workload, lives)
            ):
                return f"{name} {owed}"
        running = sum(life.live and life.phase == "Running" for life in self._mirror.lives.values())
        return (
            "a budget is not counted"
            if running and not all(map(self._is_counted, seen["PodDisruptionBudget"].values()))
            else ""
        )

    def _is_counted(self, budget: Json) -> bool:
        wanted = budget["spec"]["selector"]["matchLabels"].items()
        running = [life.pod for life in self._mirror.lives.values() if life.live and life.phase == "Running"]
        healthy = sum(wanted <= pod["metadata"].get("labels", {}).items() for pod in running)
        return (
            condition(budget, "DisruptionAllowed").get("reason") == "SyncFailed"
            or healthy == budget["status"]["currentHealthy"]
        )

    def _owed_to_job(self, job: Json, lives: list[PodLife]) -> str:
        phase, tasks = job.get("status", {}).get("state", {}).get("phase"), job["spec"]["tasks"]
        group = self._mirror.objects["PodGroup"].get(f"{job['metadata']['name']}-{job['metadata']['uid']}")
        if phase in ("Completed", "Failed", "Aborted", "Terminated"):
            return "still has a PodGroup" if group else ""
        if phase not in ("Pending", "Running", "Restarting"):
            return "" if any(life.told_at is not None for life in lives) else f"is {phase}"
        if not group:
            return "has no PodGroup"
        if group.get("status", {}).get("phase", "Pending") == "Pending":
            return ""
        if len(lives) < sum(task["replicas"] for task in tasks if "dependsOn" not in task):
            return "lacks pods"
        has_ended = sum(bool(life.outcome) for life in lives) == sum(task["replicas"] for task in tasks)
        return "has not ended" if phase == "Running" and has_ended else ""


def _lack(workload: Json, lives: list[PodLife]) -> str:
    spec, staying = workload["spec"], [life for life in lives if life.told_at is None]
    if workload["kind"] == "Job":
        wanted = min(sum(life.outcome == "Succeeded" for life in lives) + spec["parallelism"], spec["completions"])
    else:
        wanted = spec["replicas"]
    return "lacks pods" if len(lives if workload["kind"] == "StatefulSet" else staying) < wanted else ""
