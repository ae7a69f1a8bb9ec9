"""Plays under Volcano. In each second what is due is done, the controllers finish, and one session is held."""

import time
from collections import deque
from contextlib import ExitStack, closing

from ... import Json, objects
from ...play.player import Player
from ...play.scenario import Action
from ...play.watch import Restless, Watch
from .idleness import Idleness
from .installation import BATCH, CONFIG_KEY, SCHEDULING, VolcanoAddOn
from .pacer import Pacer

_MOST_BUSY_SESSIONS = 14
"""A cluster that changes in so many sessions in a row is going round in circles."""


def _order(action: Action) -> tuple[int, str]:
    """Volcano breaks a tie of age by name, so the work of one instant is made in that order."""
    return action.at, f"{objects.key(action.target)}-" if action.stage == "work" else ""


class VolcanoPlayer(Player):
    _left_overs = ("Pod", "ResourceClaim", "PodGroup")
    _rest: Idleness

    def play(self) -> list[Json]:
        self._actions = deque(sorted(self._actions, key=_order))
        configs = (obj.get("data", {}).get(CONFIG_KEY) for obj in self._scenario.manifests)
        with ExitStack() as self._running:
            self._pacer = self._running.enter_context(closing(Pacer(self._stage.plane)))
            self._running.enter_context(
                VolcanoAddOn().start_scheduler(self._stage.plane, next(filter(None, configs), ""))
            )
            self._pacer.session()
            reports = super().play()
        return reports

    def _make_rest(self) -> Watch:
        return Idleness(self._stage, self._mirror, self._prefix)

    def _must_wait(self, former: Action, action: Action) -> bool:
        return action.stage == "work" or former.target["kind"] == "Queue"

    def _let_a_second_pass(self) -> None:
        """A time of creation counts whole seconds."""
        time.sleep(max(0, int(self._rest.born_at) + 1 - time.time()))

    def _act(self) -> None:
        self._let_a_second_pass()
        super()._act()

    def _perform(self, action: Action) -> None:
        # The name of a PodGroup that is made for other pods is random, so it must not decide.
        if action.stage == "work" and action.target["apiVersion"] not in (BATCH, SCHEDULING, "v1"):
            self._let_a_second_pass()
        super()._perform(action)

    def _settle(self) -> None:
        for _ in range(_MOST_BUSY_SESSIONS):
            self._rest.settle()
            before = self._essence()
            self._rest.not_enqueued.clear()
            self._pacer.session()
            self._rest.settle()
            if self._essence() == before:
                return
            self._mirror.now += 1
            if self._next_time() <= self._mirror.now:
                self._act()
        raise Restless

    def _essence(self) -> object:
        pods = [
            (uid, life.phase, life.told_at, life.gone, life.pod["status"].get("nominatedNodeName"))
            for uid, life in self._mirror.lives.items()
        ]
        return pods, {group["name"]: group["phase"] for group in self._groups()}

    def _groups(self) -> list[Json]:
        return [
            {
                "name": name,
                "phase": group.get("status", {}).get("phase", "Pending"),
                "conditions": [
                    {"type": each["type"], "message": each.get("message", "").replace(self._prefix, "")}
                    for each in group.get("status", {}).get("conditions", [])
                ],
                "notEnqueued": self._rest.not_enqueued.get(group["metadata"]["uid"]),
            }
            for name, group in self._mirror.objects["PodGroup"].items()
        ]

    def _report(self) -> Json:
        events = [
            {
                "type": "PodPreempted",
                "name": life.pod["metadata"]["name"],
                "time": life.told_at,
                "message": why["message"],
            }
            for life in self._mirror.lives.values()
            if (why := objects.condition(life.pod, "Ready")).get("reason") == "Evict"
        ]
        return super()._report() | {"podGroups": self._groups(), "events": events}

    def _clear(self) -> None:
        self._running.close()
        super()._clear()
