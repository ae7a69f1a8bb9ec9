"""Holds Stowage's reports against the steps that the real runs had in common."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ... import Json
from ...component import Check, equal
from ...recording import Recording, Trial
from ...stowctl import Stowctl
from .steps import in_common, plain

_SHORTEST = 4
"""A state that lasts fewer seconds is not judged, which leaves room for a model whose cycles take a second."""


def judge(stowctl: Stowctl, recording: Recording, trial: Trial) -> list[Check]:
    """A check counts once for as long as neither side changes. They end with the first step that is decided wrongly."""
    checks: list[Check] = []
    former: list[Check] = []
    evictions: list[Json] = []
    for step in in_common(trial.runs):
        evictions += step["evictions"]
        if (at := step["holdsUntil"]) - step["time"] < _SHORTEST:
            continue
        report = stowctl.simulate(recording.manifests, recording.minor, recording.gates, f"--until={at}s")
        present = list(_checks(step, evictions, report))
        checks += [replace(check, subject=f"{check.subject} at {at} s") for check in present if check not in former]
        former = present
        if not all(check.passed or check.is_message for check in present):
            break
    return checks


def _checks(step: Json, evictions: list[Json], report: Json) -> Iterator[Check]:
    workloads = step["workloads"]
    # A pod that waits for a victim to go keeps whatever message it had.
    messages_are_fresh = not any(workload["terminating"] for workload in workloads.values())
    for name, real in workloads.items():
        pods = [pod for pod in report["pods"] if (pod["owner"] or pod)["name"] == name]
        lost = [pod for pod in pods if pod["terminating"] or pod["phase"] == "Failed"]
        running, pending, succeeded = (
            [pod for pod in pods if pod["phase"] == phase and not pod["terminating"]]
            for phase in ("Running", "Pending", "Succeeded")
        )
        counts = "{} running, {} pending, {} succeeded"
        real_counts = counts.format(sum(real["running"].values()), real["pending"], real["succeeded"])
        yield equal("pods", name, real_counts, counts.format(len(running), len(pending), len(succeeded)))
        if real["running"]:
            yield equal("nodes", name, real["running"], dict(sorted(Counter(pod["node"] for pod in running).items())))
        if lost or real["failed"] + real["terminating"]:
            yield equal("victims", name, real["failed"] + real["terminating"], len(lost))

        if messages_are_fresh and real["messages"] and all(real["messages"]):
            ours = sorted(plain(pod["message"] or "", workloads) for pod in pending)
            yield equal("message", name, real["messages"], ours, is_message=True)
        told = [eviction["message"] for eviction in evictions if eviction["workload"] == name]
        if told and all(told) and len(told) == real["failed"] and not real["terminating"]:
            ours = sorted(_first_sentence(plain(pod["message"] or "", workloads)) for pod in lost)
            yield equal("message", f"victims in {name}", sorted(map(_first_sentence, told)), ours, is_message=True)


def _first_sentence(message: str) -> str:
    return re.split(r"\.(?:\s|$)", message)[0]
