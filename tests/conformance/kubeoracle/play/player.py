"""Plays one scenario in a real cluster, as its user and its clock.

The clock is virtual. It stands still while the cluster settles, and then jumps to the next thing that is due: an
action, or the end of a pod's work or of its grace period. On a paced stage it runs, as the controllers' timers do.
"""

import copy
import random
import time
from collections import deque
from typing import Any

from .. import Json
from ..api import CLUSTER_SCOPED, ApiError, api_version
from .mirror import Mirror
from .nodes import Nodes
from .report import real_report
from .rest import Rest
from .scenario import WORK_KINDS, Action, Scenario
from .stage import BACK_OFF, PACE, Stage, make_namespace


def _shorten_tolerations(value: Any) -> None:
    if isinstance(value, dict) and "tolerationSeconds" in value:
        value["tolerationSeconds"] //= PACE
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _shorten_tolerations(part)


def _age_counts(obj: object) -> bool:
    """Children of a group are ordered by age, and the newest class serves an extended resource."""
    return any(field in str(obj) for field in ("parentCompositePodGroupName", "extendedResourceName"))


class Player:
    def __init__(self, scenario: Scenario, stage: Stage) -> None:
        self._scenario, self._api, self._paced = scenario, stage.plane.api, scenario.setup.paced
        self._scheduler, self._restart_manager = stage.scheduler, stage.restart_manager
        self._prefix = f"s{next(stage.serial)}-"
        """Of its namespaces, which stay behind, since removing one takes seconds."""
        self._mirror = Mirror(self._api)
        self._nodes = Nodes(self._api, self._mirror)
        self._rest = Rest(stage, self._mirror, self._prefix, self._nodes.beat if self._paced else lambda: None)
        self._actions = deque(scenario.actions())
        self._made: dict[tuple[str, str], Json] = {}
        self._refusals: dict[str, str] = {}
        self._elder_made_at = 0.0
        self.has_raced = False
        """Whether room was freed while several waited for it."""

    def play(self) -> list[Json]:
        """A report for each instant at which something was due. A paced play has one, at its end."""
        reports = []
        while (due := self._next_time()) <= self._scenario.until:
            self._advance(due)
            self._act()
            if due == 0 or not self._paced:
                self._rest.settle()
            if not self._paced and self._next_time() != due:
                reports.append(self._report())
        if self._paced:
            self._advance(self._scenario.until)
            reports.append(self._report())
        self._clear()
        return reports

    def _report(self) -> Json:
        return real_report(self._mirror, self._rest.fresh, self._refusals, self._prefix)

    def _next_time(self) -> int:
        due = [] if self._paced else [*self._mirror.ends().values(), *self._nodes.next_drain()]
        return min([*due, self._actions[0].at if self._actions else self._scenario.until + 1])

    def _advance(self, until: int) -> None:
        began, start = time.monotonic(), self._mirror.now
        while self._paced and self._mirror.now < until:
            self._mirror.end_due()
            time.sleep(0.05)
            self._mirror.now = start + round((time.monotonic() - began) * PACE)
            self._rest.wait(lambda: True)
        self._mirror.now = until

    def _act(self) -> None:
        now, rivals = self._mirror.now, set(map(self._mirror.unit_of, self._mirror.waiting()))
        if now in self._mirror.ends().values() and len(rivals) > 1 and self._mirror.objects["PodGroup"]:
            # Who gets the room hangs on whose back-off ends next, so two runs must not keep the same time.
            time.sleep(random.uniform(0, BACK_OFF + 1))
            self.has_raced = True
        # Pods that end in one instant must not be seen to end one by one.
        with self._scheduler.paused():
            self._mirror.end_due()
        if any(_age_counts(action.target) for action in self._actions if action.at == now):
            # A time of creation counts whole seconds.
            time.sleep(max(0, self._elder_made_at + 1 - time.monotonic()))
        former = ""
        while self._actions and self._actions[0].at == now:
            action = self._actions.popleft()
            if former and action.stage != former and (now == 0 or not self._paced):
                self._rest.catch_up()
            former = action.stage
            self._perform(action)
        self._nodes.drain()
        self._rest.expect_news()

    def _perform(self, action: Action) -> None:
        if action.verb not in ("apply", "delete", "expire"):
            self._nodes.perform(action.verb, action.target)
            return
        obj = self._localised(action.target)
        if action.verb == "delete":
            self._api.delete(obj, gracefully=True)
        elif action.verb == "expire":
            self._api.patch(obj, {"spec": {"activeDeadlineSeconds": 1}})
        else:
            try:
                self._apply(obj)
            except ApiError as error:
                self._refusals[f"{obj['kind']}/{obj['metadata']['name']}"] = str(error)

    def _localised(self, written: Json) -> Json:
        obj = copy.deepcopy(written)
        metadata = obj["metadata"]
        if obj["kind"] == "Namespace":
            metadata["name"] = self._prefix + metadata["name"]
        elif obj["kind"] == "DeviceTaintRule":
            obj["apiVersion"] = api_version(obj["kind"], self._api.minor)
        elif obj["kind"] not in CLUSTER_SCOPED:
            metadata["namespace"] = name = self._prefix + metadata.get("namespace", "default")
            if all(made["metadata"].get("namespace") != name for made in self._made.values()):
                make_namespace(
                    self._api, name, self._made.get(("Namespace", name), {}).get("metadata", {}).get("labels")
                )
        if self._paced:
            _shorten_tolerations(obj)
        return obj

    def _apply(self, obj: Json) -> None:
        kind, name = obj["kind"], obj["metadata"]["name"]
        obj["metadata"].pop("uid", None)
        self._made[kind, name] = self._nodes.create(obj) if kind == "Node" else self._api.apply(obj)
        if kind == "ResourceClaim" and "status" in obj:
            self._api.patch(obj, {"status": obj["status"]}, "status")
        if _age_counts(obj):
            self._elder_made_at = time.monotonic()
        if kind in (*WORK_KINDS, "ResourceQuota", "PodDisruptionBudget"):
            self._rest.wait(lambda: name in self._mirror.objects[kind])
        if kind == "ResourceQuota":
            self._rest.catch_up()

    def _clear(self) -> None:
        """Owners go before their pods, and a group or a claim is kept for as long as it has any."""
        seen = self._mirror.objects
        self._mirror.dead_nodes.update(seen["Node"])
        for obj in self._made.values():
            if obj["kind"] not in ("Namespace", "Pod"):
                self._api.delete(obj)
        self._rest.wait(lambda: not any(seen[kind] for kind in (*WORK_KINDS[1:], "ReplicaSet")))

        def is_empty() -> bool:
            left = [*seen["Pod"].values(), *seen["ResourceClaim"].values()]
            for obj in left:
                self._api.remove(obj)
            return not left and not seen["Node"]

        self._rest.wait(is_empty)
        if self._paced:
            # The node lifecycle controller remembers silent nodes by name, and would take the next ones for them.
            self._restart_manager()
