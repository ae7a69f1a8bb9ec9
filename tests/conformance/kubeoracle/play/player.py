"""Plays one scenario in a real cluster, as its user and its clock.

The clock is virtual. It stands still while the cluster settles, and then jumps to the next thing that is due: an
action, or the end of a pod's work or of its grace period. On a paced stage it runs, as the controllers' timers do.
"""

import copy
import json
import random
import re
import time
from collections import Counter, deque
from contextlib import suppress
from typing import Any

from .. import Json, objects
from ..api import CLUSTER_SCOPED, ApiError, api_version
from ..stowctl import Stowctl
from .mirror import Mirror
from .nodes import Nodes
from .report import real_report
from .rest import Rest
from .scenario import WORK_KINDS, Action, Scenario
from .stage import BACK_OFF, PACE, Stage, make_namespace
from .watch import Restless, Watch


def _shorten_tolerations(value: Any) -> None:
    if isinstance(value, dict) and "tolerationSeconds" in value:
        value["tolerationSeconds"] //= PACE
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _shorten_tolerations(part)


def _age_counts(obj: object) -> bool:
    """Children of a group are ordered by age, and the newest class serves an extended resource."""
    return any(field in str(obj) for field in ("parentCompositePodGroupName", "extendedResourceName"))


_MOST_VISITS = 20
"""To one instant. A cluster that needs more is going round in circles."""


class Player:
    _left_overs: tuple[str, ...] = ("Pod", "ResourceClaim")
    """The kinds that controllers make, and that may outlast their owners."""

    def __init__(self, scenario: Scenario, stage: Stage, stowctl: Stowctl) -> None:
        self._scenario, self._stage, self._stowctl = scenario, stage, stowctl
        self._api, self._paced = stage.plane.api, scenario.setup.paced
        self._prefix = f"s{next(stage.serial)}-"
        """Of its namespaces, which stay behind, since removing one takes seconds."""
        self._mirror = Mirror(self._api)
        self._nodes = Nodes(self._api, self._mirror)
        self._rest = self._make_rest()
        self._actions = deque(scenario.actions())
        self._made: dict[tuple[str, str], Json] = {}
        self._refusals: dict[str, str] = {}
        self._elder_made_at = 0.0
        self.has_raced = False
        """Whether room was freed while several waited for it."""
        self.snapshot: list[Json] = []

    def play(self) -> list[Json]:
        """A report for each instant at which something was due. A paced play has one, at its end."""
        reports: list[Json] = []
        visits: Counter[int] = Counter()
        with suppress(Restless):
            while (due := self._next_time()) <= self._scenario.until:
                visits[due] += 1
                if visits[due] > _MOST_VISITS:
                    raise Restless
                if not self.snapshot and self._scenario.cut is not None and due > self._scenario.cut:
                    self._take_snapshot()
                    reports = [self._report()]
                self._advance(due)
                self._act()
                if due == 0 or not self._paced:
                    self._settle()
                if not self._paced and self._next_time() > self._mirror.now:
                    reports.append(self._report())
        if self._paced:
            self._advance(self._scenario.until)
            reports.append(self._report())
        self._clear()
        return reports

    def _make_rest(self) -> Watch:
        return Rest(self._stage, self._mirror, self._prefix, self._nodes.beat if self._paced else lambda: None)

    def _settle(self) -> None:
        self._rest.settle()

    def _report(self) -> Json:
        return real_report(self._mirror, self._rest.fresh, self._refusals, self._prefix)

    def _take_snapshot(self) -> None:
        text = self._stowctl.snapshot(self._stage.plane.kubeconfig).replace(self._prefix, "")
        # What earlier plays left behind.
        homes = ((obj, obj.get("metadata", {})) for obj in json.loads(text)["items"])
        self.snapshot = [obj for obj, at in homes if not re.match(r"s\d+-", at.get("namespace", at.get("name", "")))]
        for pod in objects.of_kind("Pod", self.snapshot):
            # No timestamp can tell how much of its grace period the virtual clock has used up.
            life = self._mirror.lives.get(pod["metadata"]["uid"])
            if life and life.told_at is not None and life.ends_at is not None:
                pod["spec"]["terminationGracePeriodSeconds"] = max(0, life.ends_at - (self._scenario.cut or 0))
        self._mirror.lives = {uid: life for uid, life in self._mirror.lives.items() if not life.gone}
        self._refusals.clear()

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
        with self._stage.scheduler.paused():
            self._mirror.end_due()
        if any(_age_counts(action.target) for action in self._actions if action.at == now):
            # A time of creation counts whole seconds.
            time.sleep(max(0, self._elder_made_at + 1 - time.monotonic()))
        former = None
        while self._actions and self._actions[0].at == now:
            action = self._actions.popleft()
            if former and self._must_wait(former, action):
                self._rest.catch_up()
            former = action
            self._perform(action)
        self._nodes.drain()
        self._rest.expect_news()

    def _must_wait(self, former: Action, action: Action) -> bool:
        return action.stage != former.stage and (action.at == 0 or not self._paced)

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
            name = metadata.get("namespace", "default")
            metadata["namespace"] = name = name if name.endswith("-system") else self._prefix + name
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
        obj["metadata"].get("annotations", {}).pop("stowage/submit-at", None)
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
            left = [obj for kind in self._left_overs for obj in seen[kind].values()]
            for obj in left:
                self._api.remove(obj)
            return not left and not seen["Node"]

        self._rest.wait(is_empty)
        for obj in self._made.values():
            if obj["kind"] != "Namespace" and self._api.exists(obj):
                self._api.remove(obj)
        if self._paced:
            # The node lifecycle controller remembers silent nodes by name, and would take the next ones for them.
            self._stage.restart_manager()
