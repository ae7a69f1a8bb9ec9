"""What the real scheduler did with a probe."""

from dataclasses import dataclass, field, replace

from ... import Json

BOUND = "Bound"
SCHEDULER_ERROR = "SchedulerError"
REFUSED = "Refused"


@dataclass(frozen=True)
class Outcome:
    verdict: str
    """Bound; Refused by the API server; or the reason of the PodScheduled condition."""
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
