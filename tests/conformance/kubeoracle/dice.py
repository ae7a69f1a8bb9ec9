"""The random choices of a family."""

import random
from collections.abc import Sequence
from typing import Any, TypeVar, overload

T = TypeVar("T")


class Dice(random.Random):
    """The random numbers of one scenario."""

    def __init__(self, name: str, index: int, minor: int) -> None:
        super().__init__(f"{name}/{index}")
        self._name, self.index = name, index
        self.minor = minor
        """The release that the scenario is for."""

    def fork(self, purpose: str) -> "Dice":
        """Independent dice, for choices whose number depends on what the scheduler did."""
        return Dice(f"{self._name}/{purpose}", self.index, self.minor)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    @overload
    def pick(self, *options: str) -> str:
        ...

    @overload
    def pick(self, *options: Any) -> Any:
        ...

    def pick(self, *options: Any) -> Any:
        """Other than texts, they are often pieces of JSON of differing shapes."""
        return self.choice(options)

    def some(self, options: Sequence[T], least: int, most: int) -> list[T]:
        return self.sample(options, min(self.randint(least, most), len(options)))

    def in_turn(self, *options: T) -> T:
        """Goes round from one scenario to the next, so that even a small corpus has every option."""
        return options[self.index % len(options)]
