"""Plays a scenario under Kueue, which gives no sign of having finished but its silence."""

import time
from collections import defaultdict

from ... import Json
from ...objects import condition, holds
from ...play.mirror import Mirror
from ...play.player import Player
from ...play.scenario import Action
from ...play.stage import Stage
from ...play.watch import Restless, Watch

_QUIET = 1.7
"""Kueue waits 1 s before it retries what it has set aside, and then up to 0.1 s between two fruitless cycles. In a tree
of cohorts it retries again a second after it has written a queue's status."""
_MOST_EVICTIONS = 4
"""Of one workload in one step."""


def _job_of(workload: Json) -> str:
    return str(workload["metadata"].get("ownerReferences", [workload["metadata"]])[0]["name"])


def _essence(workload: Json) -> list[object]:
    flags = [holds(workload, kind) for kind in ("QuotaReserved", "Evicted", "Finished")]
    return [*flags, workload.get("spec"), workload.get("status", {}).get("reclaimablePods")]


class _Silence(Watch):
    def __init__(self, stage: Stage, mirror: Mirror, prefix: str, has_tree: bool) -> None:
        super().__init__(stage, mirror, prefix)
        self.has_raced = False
        """Whether a victim was admitted in the same second as another Job. Their UIDs then decide."""
        self._quiet = _QUIET + 1.3 * has_tree
        self.evictions: list[Json] = []
        self.names: dict[str, str] = {}
        """Stowage's, for the UIDs in messages."""
        self._said: defaultdict[str, dict[str, float]] = defaultdict(dict)
        """By Job, when each message was last given up."""

    def settle(self) -> None:
        before = len(self.evictions)

        def is_at_rest() -> bool:
            victims = [eviction["name"] for eviction in self.evictions[before:]]
            if any(victims.count(name) >= _MOST_EVICTIONS for name in victims):
                raise Restless
            return self.is_quiet_for(self._quiet) and not self._owed()

        self.expect_news()
        self.wait(is_at_rest, why=self._owed)

    def describe(self, name: str) -> Json:
        """A Job, as in stowctl's report. A StrictFIFO head is tried without pause, and its message may alternate."""
        workload = self._workload(name)
        is_steady = all(at < time.monotonic() - _QUIET / 3 for at in self._said[name].values())
        return {
            "kind": "Job",
            "name": name,
            "state": "Succeeded" if holds(workload, "Finished") else "Running",
            "waitingOn": None if holds(workload, "Admitted") else "Quota",
            "message": condition(workload, "QuotaReserved").get("message") if is_steady else None,
        }

    def _workload(self, job: str) -> Json:
        return next((each for each in self._mirror.objects["Workload"].values() if _job_of(each) == job), {})

    def _observe(self, obj: Json, gone: bool) -> None:
        former = self._mirror.objects[obj["kind"]].get(obj["metadata"]["name"], {})
        self._mirror.observe(obj, gone)
        if obj["kind"] == "Job":
            self.names[obj["metadata"]["uid"]] = obj["metadata"]["name"]
        elif obj["kind"] == "Pod" and gone:
            self.expect_news()
        elif obj["kind"] == "Workload":
            self._observe_workload(former, obj, gone)

    def _observe_workload(self, former: Json, workload: Json, gone: bool) -> None:
        job = _job_of(workload)
        self.names[workload["metadata"]["uid"]] = f"job-{job}"
        if holds(workload, "Evicted") and not holds(former, "Evicted"):
            times = [
                condition(each, "Admitted").get("lastTransitionTime")
                for each in self._mirror.objects["Workload"].values()
            ]
            self.has_raced |= times.count(condition(former, "Admitted").get("lastTransitionTime")) > 1
            message = condition(workload, "Evicted")["message"]
            self.evictions.append(
                {"type": "WorkloadEvicted", "name": job, "time": self._mirror.now, "message": message}
            )
        old, new = (condition(each, "QuotaReserved").get("message", "") for each in (former, workload))
        is_news = old != new and self._said[job].get(new, 0) < time.monotonic() - _QUIET
        if old != new:
            self._said[job][old] = time.monotonic()
        if gone or is_news or _essence(former) != _essence(workload):
            self.expect_news()

    def _owed(self) -> str:
        """What some controller has yet to do, as far as can be seen from outside."""
        jobs = self._mirror.objects["Job"]
        for life in self._mirror.lives.values():
            if life.live and life.started_at is None and condition(life.pod, "PodScheduled").get("status") != "False":
                return f"{life.pod['metadata']['name']} has not been tried"
            if life.live and life.owner["kind"] == "Job" and life.owner["metadata"]["name"] not in jobs:
                return f"{life.pod['metadata']['name']} outlives its Job"
        if any(_job_of(workload) not in jobs for workload in self._mirror.objects["Workload"].values()):
            return "a Workload outlives its Job"
        return next((f"{name} {owed}" for name, job in jobs.items() if (owed := self._owed_to(job))), "")

    def _owed_to(self, job: Json) -> str:
        spec, status, name = job["spec"], job["status"], job["metadata"]["name"]
        workload, pods = self._workload(name), self._mirror.pods_of(name)
        live, succeeded = sum(life.live for life in pods), sum(life.outcome == "Succeeded" for life in pods)
        left, is_admitted = spec["completions"] - succeeded, holds(workload, "Admitted")
        if not workload:
            return "has no Workload"
        if left <= 0:
            return "" if holds(workload, "Finished") else "is not Finished"
        if is_admitted == spec["suspend"] or (holds(workload, "QuotaReserved") and holds(workload, "Evicted")):
            return "is being started or stopped"
        wanted = min(spec["parallelism"], left) if is_admitted else 0
        is_counted = live == status.get("active", 0) == wanted and status.get("succeeded", 0) == succeeded
        return "" if is_counted else f"has {live} of {wanted} pods"


class KueuePlayer(Player):
    _left_overs = ("Pod", "ResourceClaim", "Workload")
    _rest: _Silence

    def _make_rest(self) -> Watch:
        return _Silence(self._stage, self._mirror, self._prefix, "parentName" in str(self._scenario.manifests))

    def _must_wait(self, former: Action, action: Action) -> bool:
        """No two Jobs have the same age."""
        return action.stage == "work"

    def _report(self) -> Json:
        def plain(text: str) -> str:
            for uid, name in self._rest.names.items():
                text = text.replace(uid, name)
            return text.replace(self._prefix, "")

        self.has_raced = self._rest.has_raced
        jobs = map(self._rest.describe, self._mirror.objects["Job"])
        return super()._report() | {
            "workloads": [job | {"message": plain(job["message"] or "")} for job in jobs],
            "events": [event | {"message": plain(event["message"])} for event in self._rest.evictions],
        }
