"""What a family of probes is made from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .... import Json
from ....dice import Dice


@dataclass
class Blueprint:
    """A group is a pod preceded by its own claims and templates."""

    cluster: list[Json]
    fill: list[list[Json]]
    """Groups for the scheduler to place; those that it cannot place are left out of the state."""
    probe: Callable[[str], list[Json]]
    """Makes a new random group with the pod name given. It is empty when there are no more."""
    finished: set[str] = field(default_factory=set)
    """Names of filling pods that end up Succeeded."""
    late: list[Json] = field(default_factory=list)
    """Created after the filling."""
    late_patches: list[tuple[Json, Json]] = field(default_factory=list)
    """Objects and merge patches, applied after the filling."""
    gates: Mapping[str, bool] = field(default_factory=dict)
    """Beyond the release's defaults."""
    config: Json | None = None


@dataclass(frozen=True)
class Generator:
    name: str
    build: Callable[[Dice], Blueprint]
    quota: Mapping[str, int] = field(default_factory=lambda: {"pending": 4, "scored": 4, "forced": 2})
    """Probes wanted per case, by Outcome.category."""
    since: int = 34
    seeded: bool = True
    tests_api_server: bool = False
    """Then that has the case's gates too, and may refuse a probe."""
