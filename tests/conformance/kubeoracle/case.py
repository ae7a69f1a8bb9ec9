"""A recorded case, and its file."""

import gzip
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from . import Json, objects

BOUND = "Bound"
SCHEDULER_ERROR = "SchedulerError"
_SUFFIX = ".json.gz"


@dataclass(frozen=True)
class Outcome:
    """What the real scheduler did with a probe."""

    verdict: str
    """Bound, or the reason of the PodScheduled condition: Unschedulable, SchedulingGated, SchedulerError."""
    message: str = ""
    """The message of that condition; for a preemptor, what it said before its victims had gone."""
    best_nodes: list[str] = field(default_factory=list)
    """The scheduler picks among these at random."""
    scores: dict[str, dict[str, int]] = field(default_factory=dict)
    """By feasible node, then by plugin. A lone feasible node is not scored."""
    devices: dict[str, list[Json]] = field(default_factory=dict)
    """By node. When they are deterministic, every best node has an entry."""
    devices_deterministic: bool = False
    nominated_node: str | None = None
    victims: list[str] = field(default_factory=list)

    @property
    def category(self) -> str:
        """`scored` means that scoring ruled out a feasible node, `forced` that it did not."""
        if self.verdict != BOUND:
            return "pending"
        if self.victims:
            return "preempts"
        return "scored" if len(self.best_nodes) < len(self.scores) else "forced"

    def consistent_with(self, other: "Outcome") -> bool:
        """Whether two runs differ by no more than the random choice among the best nodes."""
        if replace(other, devices=self.devices, devices_deterministic=self.devices_deterministic) != self:
            return False
        shared = self.devices.keys() & other.devices.keys()
        return not self.devices_deterministic or all(self.devices[node] == other.devices[node] for node in shared)


@dataclass(frozen=True)
class Probe:
    objects: list[Json]
    """Claims and templates, then the pod."""
    expected: Outcome

    @property
    def pod(self) -> str:
        return objects.key(self.objects[-1])

    @property
    def name(self) -> str:
        return str(self.objects[-1]["metadata"]["name"])


@dataclass(frozen=True)
class Case:
    name: str
    family: str
    seed: int
    scheduler_version: str
    feature_gates: dict[str, bool]
    scheduler_config: Json | None
    state: Json
    probes: list[Probe]

    def save(self, directory: Path) -> None:
        text = json.dumps(asdict(self), separators=(",", ":"))
        (directory / f"{self.name}{_SUFFIX}").write_bytes(gzip.compress(text.encode(), mtime=0))

    @classmethod
    def load(cls, path: Path) -> "Case":
        fields = json.loads(gzip.decompress(path.read_bytes()))
        probes = [Probe(probe["objects"], Outcome(**probe["expected"])) for probe in fields.pop("probes")]
        return cls(**fields, probes=probes)


def load_corpus(directory: Path, families: Collection[str] | None = None) -> list[Case]:
    cases = map(Case.load, sorted(directory.glob(f"*{_SUFFIX}")))
    return [case for case in cases if not families or case.family in families]
