"""Waits for kube-scheduler and the controllers to come to rest."""

import re
import time
from collections.abc import Callable

from .. import Json, OracleError, objects
from .mirror import Mirror
from .stage import BACK_OFF, PROBE, Stage
from .watch import PATIENCE, Watch

_QUIET = 0.5
"""Seconds without news, for the controllers whose work cannot be foreseen."""


class Rest(Watch):
    def __init__(self, stage: Stage, mirror: Mirror, prefix: str, meanwhile: Callable[[], None]) -> None:
        super().__init__(stage, mirror, prefix, meanwhile)
        self._scheduler = stage.scheduler
        self._start = stage.scheduler.mark()
        self._probed = ""

    def catch_up(self) -> None:
        """A pod of the lowest priority is refused only after all that was queued before it has been tried."""
        self.wait(self._controllers_are_done)
        name = f"probe-{next(self._stage.serial)}"
        pod = objects.pod(name, namespace=PROBE, priorityClassName=PROBE, nodeSelector={PROBE: "x"})
        self._api.create(pod)
        self.wait(lambda: self._probed == name)
        self._api.delete(pod)

    def settle(self) -> None:
        """Until nothing has changed, though all that waits has had a whole cycle since the last change."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            self.catch_up()
            changes = self._mirror.changes
            self._wait_for_cycles(changes)
            if changes == self._mirror.changes and self._controllers_are_done():
                return
        raise OracleError(f"it does not come to rest at {self._mirror.now} s")

    def _queued(self) -> list[Json]:
        stages = self._scheduler.stages(self._start)
        return [pod for pod in self._mirror.waiting() if stages.get(objects.key(pod)) != "held"]

    def _wait_for_cycles(self, changes: int) -> None:
        if not self._mirror.waiting():
            return
        units = set(map(self._mirror.unit_of, self._queued()))
        known = self._scheduler.tried(self._start)
        mark, start = self._scheduler.mark(), time.monotonic()
        self._wake()

        def done() -> bool:
            # What is held before the queue has no cycle. A back-off is rounded up by as much as 2 s.
            untried = units - self._scheduler.tried(mark)
            patience = BACK_OFF + 3 if untried & known else 1.5 if untried else 0.1
            return changes != self._mirror.changes or time.monotonic() - start > patience

        self.wait(done)
        self.fresh = self._scheduler.tried(mark)
        self.catch_up()
        limit = time.monotonic() + 5
        self.wait(lambda: changes != self._mirror.changes or not self._is_acting() or time.monotonic() > limit)
        self._wait_for_conditions()

    def _wake(self) -> None:
        """The end of any bound pod has those that lack room tried again, as they would be within five minutes."""
        pod = objects.pod(f"passer-{next(self._stage.serial)}", namespace=PROBE, nodeName="nowhere")
        self._api.delete(self._api.create(pod))

    def _is_acting(self) -> bool:
        """Bindings and evictions come after the cycle that decided on them."""
        stages, queued = self._scheduler.stages(self._start), self._queued()
        is_nominated = any(pod["status"].get("nominatedNodeName") for pod in queued)
        is_evicting = any(life.told_at is not None and not life.outcome for life in self._mirror.lives.values())
        is_binding = any(stages.get(objects.key(pod)) in ("busy", "bound") for pod in queued)
        return is_binding or self._scheduler.is_binding_members(self._start) or (is_nominated and not is_evicting)

    def _wait_for_conditions(self) -> None:
        """Each kind has a watch of its own, so the probe says nothing of the groups' conditions."""
        groups = self._mirror.objects["PodGroup"]
        listed = [obj for obj in (self._api.items("PodGroup") if groups else []) if self._is_ours(obj)]

        def version(obj: Json) -> int:
            return int(obj["metadata"]["resourceVersion"])

        self.wait(lambda: all(version(groups.get(obj["metadata"]["name"], obj)) >= version(obj) for obj in listed))

    def _observe_stranger(self, obj: Json) -> None:
        if obj["metadata"]["namespace"] == PROBE and objects.condition(obj, "PodScheduled"):
            self._probed = obj["metadata"]["name"]

    def _controllers_are_done(self) -> bool:
        seen = self._mirror.objects
        unforeseen = any(
            seen[kind] for kind in ("Deployment", "StatefulSet", "DaemonSet", "ResourceQuota", "ResourceClaim")
        )
        return (
            (not unforeseen or time.monotonic() > self._news_at + _QUIET)
            and all("hard" in quota["status"] for quota in seen["ResourceQuota"].values())
            and all(seen["ReplicaSet"] for _ in seen["Deployment"])
            and all(map(self._has_counted, seen["PodDisruptionBudget"].values()))
            and all(map(self._has_its_pods, seen["Job"].values()))
        )

    def _has_counted(self, budget: Json) -> bool:
        # A pod's news reaches only one of the budgets that select it.
        selectors = [each["spec"]["selector"] for each in self._mirror.objects["PodDisruptionBudget"].values()]
        is_shared = selectors.count(budget["spec"]["selector"]) > 1
        if is_shared or objects.condition(budget, "DisruptionAllowed").get("reason") == "SyncFailed":
            return True
        wanted, status = budget["spec"]["selector"]["matchLabels"].items(), budget["status"]
        running = [life.pod for life in self._mirror.lives.values() if life.live and life.phase == "Running"]
        healthy = sum(wanted <= pod["metadata"].get("labels", {}).items() for pod in running)
        return "observedGeneration" in status and status["currentHealthy"] == healthy

    def _has_its_pods(self, job: Json) -> bool:
        spec, pods = job["spec"], self._mirror.pods_of(job["metadata"]["name"])
        refusal = f"ensuring Workload and PodGroup for Job {re.escape(objects.key(job))}: .* is forbidden"
        if not pods and re.search(refusal, self._stage.manager.log_since(0)):
            return True
        succeeded = sum(life.outcome == "Succeeded" for life in pods)
        stopped = (
            spec.get("suspend") or objects.condition(job, "FailureTarget") or spec.get("activeDeadlineSeconds") == 1
        )
        left = spec.get("completions", 0 if succeeded else spec["parallelism"]) - succeeded
        return bool(sum(life.live for life in pods) == (0 if stopped else max(0, min(spec["parallelism"], left))))
