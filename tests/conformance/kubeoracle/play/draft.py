"""A scenario while a family draws it."""

from .. import Json, objects
from ..api import api_version
from ..dice import Dice
from .scenario import Scenario


class Draft:
    step = 300
    """Seconds between submissions. Each has an instant of its own, so no two workloads have the same age."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.now = 0
        self.gates: dict[str, bool] = {}
        self.manifests: list[Json] = []
        self.settings: Json = {}
        """The Scenario's, but for its timeline."""
        self.cut: int | None = None
        self._timeline: list[Json] = []

    def new(self, kind: str, name: str, **body: object) -> Json:
        return {"apiVersion": api_version(kind, self.dice.minor), "kind": kind, "metadata": {"name": name}, **body}

    @property
    def continues(self) -> bool:
        """Whether it is one of those that Stowage takes up from a snapshot."""
        return self.dice.index % 4 == 1

    def add(self, obj: Json) -> Json:
        if self.now:
            obj["metadata"].setdefault("annotations", {})["stowage/submit-at"] = f"{self.now}s"
        self.manifests.append(obj)
        return obj

    def do(self, verb: str, target: object) -> None:
        self._timeline.append({"at": f"{self.now}s", verb: target})

    def tick(self) -> None:
        self.now += self.step

    def scenario(self, name: str) -> Scenario:
        header = {"apiVersion": "stowage/v1", "kind": "Scenario", "metadata": {"name": name}}
        manifests = [header | {"spec": {**self.settings, "timeline": self._timeline}}, *self.manifests]
        return Scenario(name, manifests, self.gates, self.now + self.step - 1, self.cut)

    def named(self, kind: str) -> list[str]:
        return [obj["metadata"]["name"] for obj in objects.of_kind(kind, self.manifests)]
