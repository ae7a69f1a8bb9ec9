"""Random scenarios, in families that each lean on one part of the scheduler."""

from collections.abc import Callable

from ..draft import KaiDraft
from .claims import claims
from .evicting import consolidation, min_runtime, preempt, reclaim, reclaim_gangs, reclaim_trees
from .groups import declared_groups, gangs
from .placing import affinity, fractions, placement, topology
from .queues import non_preemptible, quota


def snapshot(d: KaiDraft) -> None:
    """One of another family, which Stowage takes up shortly before one of the last submissions."""
    d.dice.in_turn(fractions, reclaim_trees, claims, declared_groups, min_runtime, topology, preempt)(d)
    times = sorted(set(d.submissions))
    d.cut = times[max(1, len(times) - d.dice.randint(2, 3))] - 5


FAMILIES: dict[str, Callable[[KaiDraft], None]] = {
    family.__name__.replace("_", "-"): family
    for family in (
        *(quota, non_preemptible, gangs, declared_groups, placement, affinity, fractions, topology, claims),
        *(reclaim, reclaim_trees, reclaim_gangs, preempt, consolidation, min_runtime, snapshot),
    )
}
