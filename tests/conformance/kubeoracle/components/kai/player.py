"""Plays under KAI: what is due, and then cycles, with all else done in between, until one changes nothing."""

import time
from contextlib import closing

from ... import Json, objects
from ...play.mirror import PodLife
from ...play.player import Player
from ...play.scenario import Action, Scenario
from ...play.stage import Stage
from ...play.watch import Restless, Watch
from ...stowctl import Stowctl
from .dump import dump
from .idleness import Idleness
from .installation import GROUP, RESERVATIONS, UNGROUPED
from .owners import Owner, make_replica_set
from .scheduler import SteppedScheduler
from .steps import state
from .timers import Timers

_GRACE = "terminationGracePeriodSeconds"
_MOST_STEPS = 30
_MOST_CYCLES = 25
"""In one instant. Beyond that the scheduler is taken to be evicting in a circle."""


def _group_of(pod: Json) -> str:
    return str(pod.get("metadata", {}).get("annotations", {}).get(GROUP, ""))


def _is_ending(life: PodLife) -> bool:
    return life.told_at is not None and not life.outcome


class KaiPlayer(Player):
    _left_overs = ("Pod", "ResourceClaim", "PodGroup", "BindRequest")

    def __init__(self, scenario: Scenario, stage: Stage, stowctl: Stowctl) -> None:
        super().__init__(scenario, stage, stowctl)
        self._timers = Timers(self._api, self._mirror, scenario.manifests)
        self._workloads: list[str] = []
        self._owners: list[Owner] = []
        self._graceless: set[str] = set()
        """The UIDs of the pods whose true grace period is 0."""
        self._steps = 0
        self._made_at = 0.0

    def play(self) -> list[Json]:
        shards = objects.of_kind("SchedulingShard", self._scenario.manifests)
        with closing(SteppedScheduler(self._stage.plane, shards[0]["spec"] if shards else {})) as self._scheduler:
            self._scheduler.cycle()
            return [step for step in super().play() if step["workloads"]]

    def _make_rest(self) -> Watch:
        return Idleness(self._stage, self._mirror, self._prefix)

    def _next_time(self) -> int:
        due = [owner.retry_at for owner in self._owners if owner.missing] + self._timers.due()
        if (cut := self._scenario.cut) is not None and cut > self._mirror.now:
            due.append(cut)
        return min([super()._next_time(), *due])

    def _act(self) -> None:
        now = self._mirror.now
        self._steps += bool(self._workloads)
        if self._steps >= _MOST_STEPS:
            raise Restless
        if now == self._scenario.cut:
            # The Job controller keeps its back-off in memory, where no dump can see it.
            for owner in self._owners:
                owner.remembers_since = now
        self._mirror.end_due()
        if self._actions and self._actions[0].at == now:
            self._let_a_second_begin()
        while self._actions and self._actions[0].at == now:
            self._perform(self._actions.popleft())
        self._timers.set_back()

    def _let_a_second_begin(self) -> None:
        """Ages are in whole seconds, and what is made later must be younger."""
        time.sleep(max(0.0, int(self._made_at) + 1.01 - time.time()))

    def _perform(self, action: Action) -> None:
        if action.verb != "apply":
            super()._perform(action)
            return
        obj = self._localised(action.target)
        kind, name = obj["kind"], obj["metadata"]["name"]
        if action.stage == "work":
            if not self._workloads:
                # The API server looks up a pod's PriorityClass in a cache.
                self._rest.settle()
            self._workloads.append(name)
        if kind == "Pod":
            self._make_missing_pods()
            self._make_pod(obj)
            return
        self._apply(obj)
        if kind == "Job":
            self._owners.append(Owner(name, self._made[kind, name], self._mirror))
        elif kind == "Deployment":
            self._owners.append(Owner(name, make_replica_set(self._api, self._made[kind, name]), self._mirror))
        elif kind in ("Queue", "PodGroup"):
            self._made_at = time.time()

    def _short_owners(self) -> list[Owner]:
        return [owner for owner in self._owners if owner.missing and owner.retry_at <= self._mirror.now]

    def _make_missing_pods(self) -> None:
        """Owner by owner, so that their PodGroups are made in that order."""
        for owner in self._short_owners():
            for _ in range(owner.missing):
                pod = owner.next_pod()
                if owner.is_job and owner.lives:
                    pod["metadata"]["annotations"][GROUP] = _group_of(owner.lives[0].pod)
                self._make_pod(pod)

    def _make_pod(self, pod: Json) -> None:
        """The pod-grouper is shown one that has no group, until it has."""
        if is_ungrouped := not _group_of(pod):
            pod["metadata"]["labels"][UNGROUPED] = "true"
        pod["metadata"]["annotations"].pop("stowage/submit-at", None)
        # KAI would wait for the ConfigMap that is mounted with the token, which no controller here makes.
        pod["spec"]["automountServiceAccountToken"] = False
        # With none, a victim can be gone before the scheduler has written on it why.
        grace = pod["spec"][_GRACE]
        pod["spec"][_GRACE] = grace or 1
        uid = self._api.create(pod)["metadata"]["uid"]
        if not grace:
            self._graceless.add(uid)
        lives = self._mirror.lives
        self._rest.wait(lambda: uid in lives and _group_of(lives[uid].pod), why=lambda: "a pod is not grouped")
        if is_ungrouped:
            self._api.patch(pod, {"metadata": {"labels": {UNGROUPED: None}}})
        self._made_at = time.time()

    def _come_to_rest(self) -> None:
        self._rest.settle()
        if ending := [uid for uid, life in self._mirror.lives.items() if uid in self._graceless and _is_ending(life)]:
            for uid in ending:
                self._mirror.end(self._mirror.lives[uid])
            self._rest.settle()

    def _cycle(self) -> None:
        waiting = {pod["metadata"]["uid"] for pod in self._mirror.waiting()}
        self._scheduler.cycle()
        self._come_to_rest()
        self._timers.look()
        if any(self._mirror.lives[uid].told_at is not None for uid in waiting - self._graceless):
            # Placed and evicted in one cycle. It gets its grace period only if the binder wins the race.
            raise Restless

    def _settle(self) -> None:
        self._come_to_rest()
        if not self._workloads:
            return
        for number in range(_MOST_CYCLES):
            if self._short_owners():
                self._let_a_second_begin()
                self._make_missing_pods()
                self._rest.settle()
            before = self._essence()
            self._cycle()
            if number and self._essence() == before:
                return
        raise Restless

    def _essence(self) -> object:
        """With the PodGroups' annotations: until the scheduler has seen one that it wrote, it ignores any other."""
        groups = [group["metadata"].get("annotations") for _, group in sorted(self._mirror.objects["PodGroup"].items())]
        return state(self._mirror, self._workloads, self._prefix, 0), groups

    def _report(self) -> Json:
        now = self._mirror.now
        times = {"time": now, "holdsUntil": min(self._next_time() - 1, self._scenario.until)}
        return times | state(self._mirror, self._workloads, self._prefix, now)

    def _take_snapshot(self) -> None:
        self.snapshot = dump(self._stage.plane, self._mirror, self._timers, self._prefix)
        for pod in self.snapshot:
            if pod["metadata"].get("uid") in self._graceless:
                pod["spec"][_GRACE] = 0
        for uid in [uid for uid, life in self._mirror.lives.items() if life.gone]:
            del self._mirror.lives[uid]

    def _clear(self) -> None:
        super()._clear()
        for pod in self._api.items("Pod", f"fieldSelector=metadata.namespace%3D{RESERVATIONS}"):
            self._api.remove(pod)
