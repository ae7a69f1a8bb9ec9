"""Puts KAI's timers on the virtual clock. Each runs from a time in an annotation of a PodGroup, which is set back."""

import time
from dataclasses import dataclass

from ... import Json, OracleError, kubelets, objects
from ...api import Api, allow_missing
from ...play.mirror import Mirror
from ...play.scenario import seconds

_STALE_SINCE, _STARTED_AT = "kai.scheduler/stale-podgroup-timestamp", "kai.scheduler/last-start-timestamp"
_STALE_FOR = 60


@dataclass
class _Timer:
    since: int
    stamps: list[str]
    """The scheduler's, and then ours."""


class Timers:
    def __init__(self, api: Api, mirror: Mirror, manifests: list[Json]) -> None:
        self._api, self._mirror = api, mirror
        specs = [queue["spec"] for queue in objects.of_kind("Queue", manifests)]
        runtimes = {seconds(spec.get(f"{action}MinRuntime", "")) for spec in specs for action in ("preempt", "reclaim")}
        self._limits = {_STALE_SINCE: {_STALE_FOR}, _STARTED_AT: runtimes - {0}}
        self._timers: dict[tuple[str, str], _Timer] = {}
        """By PodGroup and annotation."""

    def look(self) -> None:
        """Starts those that the scheduler has set since the last look."""
        former, self._timers = self._timers, {}
        for name, group in self._mirror.objects["PodGroup"].items():
            for key in self._limits:
                if not (stamp := group["metadata"].get("annotations", {}).get(key)):
                    continue
                timer = former.get((name, key))
                if not timer or stamp not in timer.stamps:
                    timer = _Timer(self._mirror.now, [stamp])
                elif stamp != timer.stamps[-1]:
                    raise OracleError(f"the scheduler has put back the {key} of {name}")
                self._timers[name, key] = timer

    def due(self) -> list[int]:
        """The end of a minimum runtime matters only if something waits."""
        keys = [_STALE_SINCE, *[_STARTED_AT] * bool(self._mirror.waiting())]
        running = [(timer, key) for (_, key), timer in self._timers.items() if key in keys]
        ends = [timer.since + limit for timer, key in running for limit in self._limits[key]]
        return [at for at in ends if at > self._mirror.now]

    def set_back(self) -> None:
        """Each to the last limit that it has passed, so that none passes another while the instant is played."""
        for (name, key), timer in self._timers.items():
            if self._limits[key] and (group := self._mirror.objects["PodGroup"].get(name)):
                age = max(limit for limit in (0, *self._limits[key]) if timer.since + limit <= self._mirror.now)
                timer.stamps.append(kubelets.timestamp(time.time() - age - 1))
                with allow_missing():
                    self._api.patch(group, {"metadata": {"annotations": {key: timer.stamps[-1]}}})

    def ages(self, group: str) -> dict[str, int]:
        """On the virtual clock, by annotation."""
        return {key: self._mirror.now - timer.since for (name, key), timer in self._timers.items() if name == group}
