"""What a run of simulated games says."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, pstdev
from typing import NamedTuple

from engine.core.eyes import Side
from saves.simulation import Result

_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    """A share of games, with Wilson's 95% interval, which stays sound for few games and at 0 or 100%."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, scores: Sequence[float]) -> "Rate":
        count, share = len(scores), fmean(scores)
        middle, spread = (
            share + _Z**2 / (2 * count),
            _Z * sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2)),
        )
        low, high = ((middle + sign * spread) / (1 + _Z**2 / count) for sign in (-1, 1))
        return cls(share, max(low, 0.0), min(high, 1.0))

    def __str__(self) -> str:
        return f"{self.share:.0%} ({self.low * 100:.0f}-{self.high * 100:.0f})"


class Spread(NamedTuple):
    mean: float
    deviation: float
    least: float
    most: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Spread":
        return cls(fmean(values), pstdev(values), min(values), max(values))

    def __str__(self) -> str:
        return f"{self.mean:.1f} ± {self.deviation:.1f} ({self.least:g} to {self.most:g})"


class Standing(NamedTuple):
    side: str
    wins: int
    win_rate: Rate
    points: Spread
    losses: Spread


def standing(results: Sequence[Result], side: Side, name: str) -> Standing:
    won = [result.winner == name for result in results]
    points, losses = ([getattr(result, field)[side] for result in results] for field in ("points", "losses"))
    return Standing(name, sum(won), Rate.of(won), Spread.of(points), Spread.of(losses))
