"""What the enemy is expected to do this turn."""

from typing import NamedTuple

from engine.core.hexes import Hex
from engine.mechwar77.state import Plot


class Intent(NamedTuple):
    trust: float = 0.0  # the chance that the enemy thinks alike
    plot: Plot | None = None
    path: tuple[Hex, ...] = ()  # the hexes that it would move through, or that its lane would cross

    def has(self, *tasks: str) -> bool:
        return self.plot is not None and self.plot.task in tasks

    def chance(self, *tasks: str, prior: float) -> float:
        """That it has one of these tasks, if without a forecast that would be `prior`."""
        return self.trust * self.has(*tasks) + (1 - self.trust) * prior


class Forecast(NamedTuple):
    intents: dict[tuple[Hex, bool], Intent]  # by where a counter begins the turn, and whether it flies
    shells: list[tuple[Hex, bool]]  # each aim, and whether it is an air strike's
    trust: float


NO_FORECAST = Forecast({}, [], 0.0)
