"""Passes what the watches show to a play's mirror, while the play waits for something."""

import queue
import time
from collections.abc import Callable
from contextlib import suppress

from .. import Json, OracleError
from .mirror import Mirror
from .stage import Stage

PATIENCE = 45
"""Seconds, for a step. A Job waits 10 s before it replaces a pod that failed, and then 20 s."""


class Restless(Exception):
    """The real component is going round in circles. The play ends with the step before."""


class Watch:
    """A subclass knows when its component has come to rest."""

    def __init__(self, stage: Stage, mirror: Mirror, prefix: str, meanwhile: Callable[[], None] = lambda: None) -> None:
        self.fresh: set[str] = set()
        """The units that have been tried since the last change, so that their messages are current."""
        self._stage, self._api = stage, stage.plane.api
        self._mirror, self._prefix, self._meanwhile = mirror, prefix, meanwhile
        self._news_at = 0.0

    def settle(self) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        """Between two actions of one instant."""
        self.settle()

    def expect_news(self) -> None:
        self._news_at = time.monotonic()

    def is_quiet_for(self, seconds: float) -> bool:
        return time.monotonic() > self._news_at + seconds

    def wait(self, done: Callable[[], object], pause: float = 0.05, why: Callable[[], str] = str) -> None:
        deadline = time.monotonic() + PATIENCE
        while True:
            self._meanwhile()
            while not self._stage.events.empty():
                self._take(self._stage.events.get())
            if done():
                return
            if time.monotonic() > deadline:
                raise OracleError(f"it is stuck at {self._mirror.now} s: {why()}".removesuffix(": "))
            self._stage.check_alive()
            with suppress(queue.Empty):
                self._take(self._stage.events.get(timeout=pause))

    def _is_ours(self, obj: Json) -> bool:
        return bool(obj["metadata"].get("namespace", self._prefix).startswith((self._prefix, "kube-system")))

    def _take(self, event: Json) -> None:
        if self._is_ours(event["object"]):
            self._observe(event["object"], event["type"] == "DELETED")
        else:
            self._observe_stranger(event["object"])

    def _observe(self, obj: Json, gone: bool) -> None:
        changes = self._mirror.changes
        self._mirror.observe(obj, gone)
        if changes != self._mirror.changes:
            self.expect_news()

    def _observe_stranger(self, obj: Json) -> None:
        """One in a namespace that is not the play's."""
