"""Turns a family's blueprint into a recorded case."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone

from . import Json, cluster, gates
from .case import Case, Outcome, Probe
from .control_plane import ControlPlane
from .families import Blueprint, Dice, Family
from .prober import Prober
from .scheduler import Scheduler
from .submission import submit, withdraw

_CANDIDATES_PER_PROBE = 3
_MANAGED_FIELDS_SHARE = 0.15


def record_case(plane: ControlPlane, family: Family, seed: int, index: int) -> tuple[Case, int]:
    """The case, and the number of probes left out of it as not reproducible."""
    dice = Dice(f"{seed}/{family.name}", index)
    blueprint = family.build(dice)
    feature_gates = {**gates.DEFAULTS, **dict.fromkeys(blueprint.gates, True)}
    _populate(plane, blueprint, feature_gates, dice)
    state = cluster.dump(plane, managed_fields=dice.fork("dump").chance(_MANAGED_FIELDS_SHARE))
    with Prober(plane, state, feature_gates, blueprint.config) as prober:
        chosen = _choose(prober, blueprint, family.quota)
        probes = [Probe(group, outcome) for group, first in chosen if (outcome := prober.confirm(group, first))]
    cluster.clear(plane.api)
    name = f"{family.name}-{index:02}"
    case = Case(name, family.name, seed, plane.api.version(), feature_gates, blueprint.config, state, probes)
    return case, len(chosen) - len(probes)


def _populate(plane: ControlPlane, blueprint: Blueprint, feature_gates: Mapping[str, bool], dice: Dice) -> None:
    api = plane.api
    for obj in blueprint.cluster:
        api.create(obj)
    placed = []
    with Scheduler(plane, feature_gates, blueprint.config, trace=False):
        for group in blueprint.fill:
            pod = submit(api, group)
            if "nodeName" in pod["spec"]:
                placed.append(pod)
            else:
                withdraw(api, group, pod)
    # Preemption breaks its last ties by start time, so no two pods may share one.
    dice.fork("start times").shuffle(placed)
    now = datetime.now(timezone.utc)
    for order, pod in enumerate(placed):
        finished = pod["metadata"]["name"] in blueprint.finished
        api.patch(pod, {"status": cluster.started_status(pod, now + timedelta(seconds=order), finished)}, "status")
    for obj in blueprint.late:
        api.create(obj)
    for obj, change in blueprint.late_patches:
        api.patch(obj, change)
    cluster.wait_for_budgets(api)


def _choose(prober: Prober, blueprint: Blueprint, quota: Mapping[str, int]) -> list[tuple[list[Json], Outcome]]:
    """Tries candidates until each category has its quota; what is still missing is made up from the others."""
    wanted = sum(quota.values())
    seen: Counter[str] = Counter()
    chosen: list[tuple[list[Json], Outcome]] = []
    spare: list[tuple[list[Json], Outcome]] = []
    for number in range(wanted * _CANDIDATES_PER_PROBE):
        if len(chosen) == wanted:
            break
        group = blueprint.probe(f"probe-{number}")
        outcome = prober.observe(group)
        seen[outcome.category] += 1
        (chosen if seen[outcome.category] <= quota.get(outcome.category, 0) else spare).append((group, outcome))
    if seen["pending"] >= quota["pending"]:
        spare.sort(key=lambda candidate: candidate[1].category == "pending")
    return (chosen + spare)[:wanted]
