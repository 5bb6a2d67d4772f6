"""How lucky a side's dice were."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from engine.core.records import Thrown

FEWEST = 5  # with fewer dice, the normal curve is a poor guide
_WORDS = (
    (0.025, "very unlucky"),
    (0.16, "unlucky"),
    (0.84, "about average"),
    (0.975, "lucky"),
)  # two standard deviations, and one


class Luck(NamedTuple):
    dice: int
    merit: float  # the mean, from 0 for the worst face to 1 for the best; fair dice tend to a half
    beats: float  # the share of as many fair dice that would have done worse

    @property
    def telling(self) -> bool:
        return self.dice >= FEWEST

    @property
    def words(self) -> str:
        if not self.telling:
            return "too few to say"
        return next((words for below, words in _WORDS if self.beats < below), "very lucky")


def _merit(thrown: Thrown) -> float:
    return (thrown.die - 1 if thrown.high else thrown.faces - thrown.die) / (thrown.faces - 1)


def luck_of(dice: Sequence[Thrown]) -> Luck:
    """There is at least one die."""
    merit = fmean(map(_merit, dice))
    variance = sum((thrown.faces + 1) / (12 * (thrown.faces - 1)) for thrown in dice)
    return Luck(len(dice), merit, NormalDist(0.5, sqrt(variance) / len(dice)).cdf(merit))
