"""A play that Stowage takes up half-way, from a snapshot of the real cluster. Its clock starts there."""

import copy
from dataclasses import replace
from typing import Any

from .. import Json, objects
from .scenario import Scenario, annotation, seconds

_TIMES = {"time", "startedAt", "endedAt", "addedAt", "removedAt"}
_DATED = ("events", "orders")


def _rewritten(value: Any, dropped: str, shift: int) -> Any:
    if isinstance(value, dict):
        return {
            key: max(0, part - shift) if key in _TIMES and isinstance(part, int) else _rewritten(part, dropped, shift)
            for key, part in value.items()
            if key != dropped
        }
    return [_rewritten(part, dropped, shift) for part in value] if isinstance(value, list) else value


def without_durations(scenario: Scenario) -> Scenario:
    """A pod in a snapshot never ends."""
    return replace(scenario, manifests=_rewritten(scenario.manifests, "stowage/duration", 0))


def since_snapshot(reports: list[Json], cut: int) -> list[Json]:
    """An event that `lasts` is not said again while it holds."""
    later = [
        report
        | {key: [each for each in report.get(key, []) if each["time"] >= cut or each.get("lasts")] for key in _DATED}
        for report in reports
    ]
    return [_rewritten(report, "", cut) for report in later]


def remainder(manifests: list[Json], cut: int) -> list[Json]:
    """What is still to come, and what only Stowage knows."""
    left = []
    for obj in copy.deepcopy(manifests):
        if obj["kind"] == "Scenario":
            entries = [(seconds(entry["at"]) - cut, entry) for entry in obj["spec"]["timeline"]]
            obj["spec"]["timeline"] = [{**entry, "at": f"{at}s"} for at, entry in entries if at > 0]
        elif obj["apiVersion"] == "stowage/v1":
            obj["spec"]["replicas"] = 0
            objects.annotate(obj, "stowage/adopts", obj["metadata"]["name"])
        elif (at := annotation(obj, "submit-at") - cut) > 0:
            objects.annotate(obj, "stowage/submit-at", f"{at}s")
        else:
            continue
        left.append(obj)
    return left
