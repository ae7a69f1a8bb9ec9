"""Plays a scenario under an autoscaler, in real time. A subclass runs the autoscaler, and plays its cloud.

As in Stowage, the autoscaler looks only once the scheduler has judged every pod of an instant, and the scheduler learns
of the nodes of one delivery together, with their DaemonSets' pods.
"""

import json
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from ... import Json, objects
from ...api import allow_missing
from ...objects import ZONE, condition
from ...play.mirror import Mirror
from ...play.player import Player
from ...play.scenario import Action, Scenario
from ...play.stage import Stage
from ...play.watch import Watch
from ...process import Process
from ...stowctl import Stowctl
from .pools import CAPACITY_TYPE, pools_of, settings_of

_CALM = 0.4
"""Seconds without a change, after which the controllers are taken to have seen the last."""
_SAID = ("TriggeredScaleUp", "NotTriggerScaleUp", "FailedScheduling", "DisruptionTerminating")


class _Calm(Watch):
    def __init__(self, stage: Stage, mirror: Mirror, prefix: str, player: "FleetPlayer") -> None:
        super().__init__(stage, mirror, prefix, player.tend)
        self._player = player

    def settle(self) -> None:
        self.expect_news()
        self.wait(lambda: self.is_quiet_for(_CALM) and self._player.is_decided())

    def _observe(self, obj: Json, gone: bool) -> None:
        former = self._mirror.objects[obj["kind"]].get(obj["metadata"]["name"])
        if obj["kind"] != "Event":
            self._mirror.observe(obj, gone)
            is_same = former and former.get("spec") == obj.get("spec") and "deletionTimestamp" not in obj["metadata"]
            if gone or not is_same:
                self.expect_news()
        self._player.observe(obj, gone)

    def _observe_stranger(self, obj: Json) -> None:
        if obj["kind"] == "Event" and obj["involvedObject"]["kind"] == "Node":
            self._player.observe(obj, False)


class FleetPlayer(Player):
    _left_overs = ("Pod", "ResourceClaim", "ProvisioningRequest", "Workload", "NodeClaim", "Node")
    source: str
    """Of the autoscaler's events."""
    _autoscaler: Process

    def __init__(self, scenario: Scenario, stage: Stage, stowctl: Stowctl) -> None:
        super().__init__(scenario, stage, stowctl)
        self._pools, self._settings = pools_of(scenario.manifests), settings_of(scenario.manifests)
        self._fleet: dict[str, Json] = {}
        """By its real name, each node that a pool has had, as in stowctl's report."""
        self._said: list[Json] = []
        self._orders: list[Json] = []
        self._zero: float | None = None
        self._running, self._delivery = ExitStack(), ExitStack()
        self._is_delivering = self._is_over = False
        self._mirror.epoch = time.time()

    # What a subclass adds.

    def _start(self) -> None:
        """Runs the autoscaler, and brings up the pools' first nodes."""
        raise NotImplementedError

    def _holding(self) -> AbstractContextManager[object]:
        """Keeps the autoscaler from looking."""
        raise NotImplementedError

    def _let_loose(self) -> None:
        """Is called once, while it is held, when the first workloads are in."""

    def _tend_cloud(self) -> None:
        """Does what the cloud has to do by now."""

    def _is_awaiting_nodes(self) -> bool:
        raise NotImplementedError

    def _is_booting(self) -> bool:
        """Whether some of the nodes of a delivery are still to come."""
        return False

    def _quiet_time(self) -> float:
        """Longer than any of the autoscaler's timers that can run out within the scenario."""
        raise NotImplementedError

    # The play.

    def play(self) -> list[Json]:
        """One report, once nothing more can happen."""
        with self._running, self._delivery:
            self._start()
            while self._next_time() <= self._scenario.until:
                self._run_until(self._next_time(), lambda: False)
                with self._holding():
                    self._submit()
            if not self.snapshot and self._scenario.cut is not None:
                self._run_until(self._scenario.cut, lambda: False)
                self._take_snapshot()
            self._run_until(self._scenario.until, self._has_ended)
            report = self._report()
        self._is_over = True
        self._clear()
        return [report]

    def now(self) -> float:
        return 0 if self._zero is None else time.monotonic() - self._zero

    def is_decided(self) -> bool:
        """Whether each workload has its pods, and the scheduler has had its say on each."""
        seen = self._mirror.objects
        wanted = {name: each["spec"]["replicas"] for name, each in seen["Deployment"].items()}
        wanted |= {name: job["spec"]["parallelism"] for name, job in seen["Job"].items() if not job["spec"]["suspend"]}
        return all(len(self._mirror.pods_of(name)) >= count for name, count in wanted.items()) and all(
            condition(pod, "PodScheduled") for pod in self._mirror.waiting()
        )

    def tend(self) -> None:
        if self._is_over:
            return
        self._mirror.now = round(self.now())
        self._autoscaler.check_alive()
        self._tend_cloud()
        self._mirror.end_due()
        for life in self._mirror.lives.values():
            if not life.outcome and "removedAt" in self._fleet.get(life.node, {}):
                life.told_at = self._mirror.now
                self._mirror.end(life)
        if self._is_delivering:
            self._bind_daemons()
            if self._rest.is_quiet_for(_CALM) and not self._is_booting():
                self._delivery.close()
                self._rest.expect_news()
                self._is_delivering = False

    def observe(self, obj: Json, gone: bool) -> None:
        if obj["kind"] == "Event" and obj["reason"] in _SAID and obj["source"].get("component") == self.source:
            said = {"name": obj["involvedObject"]["name"], "time": self._mirror.now, "message": obj["message"]}
            self._said.append(said | {"lasts": obj["reason"] == "FailedScheduling"})
        elif obj["kind"] == "Node" and (node := self._fleet.get(obj["metadata"]["name"])):
            labels = obj["metadata"]["labels"]
            node["labels"] = {
                key: labels[key] for key in (ZONE, CAPACITY_TYPE, "karpenter.sh/nodepool") if key in labels
            }
            if gone:
                node["removedAt"] = self._mirror.now
                for devices in self._pools[node["pool"]].slices(obj["metadata"]["name"]):
                    self._api.delete(devices)

    def _make_rest(self) -> Watch:
        return _Calm(self._stage, self._mirror, self._prefix, self)

    def _next_time(self) -> int:
        return self._actions[0].at if self._actions else self._scenario.until + 1

    def _must_wait(self, former: Action, action: Action) -> bool:
        return action.stage == "work" and (
            former.stage != "work" or former.target["kind"] != "Pod" or "nodeName" not in action.target["spec"]
        )

    def _run_until(self, until: int, is_done: Callable[[], bool]) -> None:
        while self.now() < until and not is_done():
            step = min(until, self.now() + 1)
            self._rest.wait(lambda: self.now() >= step, pause=0.1)

    def _submit(self) -> None:
        at, cut = self._next_time(), self._scenario.cut
        if not self.snapshot and cut is not None and at > cut:
            self._take_snapshot()
        former = None
        while self._actions and self._actions[0].at == at:
            action = self._actions.popleft()
            if former and self._must_wait(former, action):
                self._rest.settle()
            self._perform(former := action)
        self._rest.settle()
        if self._zero is None:
            self._let_loose()
            if cut == 0:
                self._take_snapshot()
            self._zero, self._mirror.epoch = time.monotonic(), time.time()

    def _take_snapshot(self) -> None:
        """It takes none of the scenario's time."""
        began = time.monotonic()
        super()._take_snapshot()
        self._rest.expect_news()
        if self._zero is not None:
            self._zero += time.monotonic() - began

    def _apply(self, obj: Json) -> None:
        if "nodeName" in obj.get("spec", {}):
            obj["spec"]["nodeName"] = self._real_name(obj["spec"]["nodeName"])
        super()._apply(obj)

    def _real_name(self, name: str) -> str:
        return next((real for real, node in self._fleet.items() if node["name"] == name), name)

    def _begin_delivery(self) -> None:
        if not self._is_delivering:
            self._is_delivering = True
            self._delivery.enter_context(self._stage.scheduler.paused())
        self._rest.expect_news()

    def _enter(self, real_name: str, pool: str, name: str) -> None:
        """Of a node that has just come."""
        self._fleet[real_name] = {"name": name, "pool": pool, "labels": {}, "addedAt": self._mirror.now}
        for devices in self._pools[pool].slices(real_name):
            self._api.create(devices)

    def _bind_daemons(self) -> None:
        for life in self._mirror.lives.values():
            if life.live and not life.node and life.owner["kind"] == "DaemonSet":
                required = life.pod["spec"]["affinity"]["nodeAffinity"][
                    "requiredDuringSchedulingIgnoredDuringExecution"
                ]
                life.pod["spec"]["nodeName"] = required["nodeSelectorTerms"][0]["matchFields"][0]["values"][0]
                with allow_missing():
                    self._api.bind(life.pod, life.node)

    def _has_ended(self) -> bool:
        if self._mirror.ends() or self._is_awaiting_nodes():
            self._rest.expect_news()
        return self._rest.is_quiet_for(self._quiet_time())

    def _report(self) -> Json:
        requests = self._mirror.objects["ProvisioningRequest"]
        answers = [
            {"type": "ProvisioningAnswered", "name": name, "time": self._mirror.now, "message": each["message"]}
            for name, request in requests.items()
            for each in request.get("status", {}).get("conditions", [])
            if each["type"] != "Accepted"
        ]
        report = super()._report() | {
            "nodes": [{"removedAt": None, **node} for node in self._fleet.values()],
            "events": [{"type": "", **each} for each in self._said] + answers,
            "orders": self._orders,
        }
        daemons = [each["metadata"]["name"] for each in objects.of_kind("DaemonSet", self._scenario.manifests)]
        report["pods"] = [pod for pod in report["pods"] if (pod["owner"] or pod)["name"] not in daemons]
        text = json.dumps(report).replace(self._prefix, "")
        for real, node in self._fleet.items():
            text = text.replace(real, node["name"])
        plain: Json = json.loads(text)
        return plain
