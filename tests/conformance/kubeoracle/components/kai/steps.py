"""What is recorded of a play under KAI. A run is a list of steps, one for each instant at which something was due.

step:      {"time", "holdsUntil", "workloads": {name: workload}, "evictions": [{"workload", "node", "message"}]}
workload:  {"running": {node: pods}, "pending", "succeeded", "terminating", "failed": numbers of pods,
            "messages": one for each pending pod, sorted}

A trial with a single run holds what several had in common, with null for the messages in which they differed.
"""

import copy
import re
from collections import Counter
from collections.abc import Callable, Iterable

from ... import Json, objects
from ...play.mirror import Mirror, PodLife


def plain(message: str, workloads: Iterable[str]) -> str:
    """With a workload's name for those of its pods and its PodGroup, which have random parts."""
    names = "|".join(re.escape(name) for name in sorted(workloads, key=len, reverse=True))
    return re.sub(rf"(?<=/)(?:pg-)?({names})(?:-[0-9a-z]+)*(?![0-9a-z])", r"\1", message)


def _workload(lives: list[PodLife], said: Callable[[PodLife, str], str]) -> Json:
    waiting = [life for life in lives if life.live and not life.node]
    return {
        "running": dict(sorted(Counter(life.node for life in lives if life.live and life.node).items())),
        "pending": len(waiting),
        "succeeded": sum(life.outcome == "Succeeded" for life in lives),
        "terminating": sum(life.told_at is not None and not life.outcome for life in lives),
        "failed": sum(life.outcome == "Failed" for life in lives),
        "messages": sorted(said(life, "PodScheduled") for life in waiting),
    }


def state(mirror: Mirror, workloads: list[str], prefix: str, since: int) -> Json:
    """A step but for its times, with the evictions from `since` on."""

    def said(life: PodLife, condition: str) -> str:
        return plain(objects.condition(life.pod, condition).get("message", "").replace(prefix, ""), workloads)

    evictions = sorted(
        (life.owner["metadata"]["name"], said(life, "DisruptionTarget"), life.node)
        for life in mirror.lives.values()
        if life.told_at is not None and life.told_at >= since and said(life, "DisruptionTarget")
    )
    return {
        "workloads": {name: _workload(mirror.pods_of(name), said) for name in workloads},
        "evictions": [dict(zip(("workload", "message", "node"), each)) for each in evictions],
    }


def _decisions(step: Json) -> object:
    workloads = {name: {**workload, "messages": None} for name, workload in step["workloads"].items()}
    victims = [eviction["workload"] for eviction in step["evictions"]]
    return step["time"], step["holdsUntil"], workloads, victims


def in_common(runs: list[list[Json]]) -> list[Json]:
    """The steps up to the first at which two runs decided differently."""
    steps = []
    for first, *others in zip(*runs):
        if any(_decisions(other) != _decisions(first) for other in others):
            break
        steps.append(step := copy.deepcopy(first))
        for other in others:
            for name, workload in step["workloads"].items():
                if workload["messages"] != other["workloads"][name]["messages"]:
                    workload["messages"] = None
            for eviction, twin in zip(step["evictions"], other["evictions"]):
                if eviction["message"] != twin["message"]:
                    eviction["message"] = None
    return steps
