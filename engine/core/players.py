"""The computer players that suit any game. They are given a decision, and so a view, and nothing else."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Protocol

from engine.core.decisions import DONE, END, Decision, split

Impulses = Callable[[Decision, Random], Iterable[str]]


def no_impulses(decision: Decision, rng: Random) -> Iterable[str]:
    return ()


def completed(decision: Decision, words: list[str], rng: Random) -> Iterator[str]:
    """A random order that starts with these words, if there is one."""
    while choices := decision.choices(words):
        if (choice := rng.choice(choices)) == END:
            yield " ".join(words)
            return
        words = [*words, choice]


class Player(Protocol):
    def orders(self, decision: Decision) -> list[str]:
        """One or more orders, legal when given in turn."""


class IdlePlayer:
    """Takes the suggested set-up, and passes wherever it may."""

    def __init__(self, rng: Random, impulses: Impulses = no_impulses) -> None:
        self.rng = rng

    def orders(self, decision: Decision) -> list[str]:
        return decision.passive(self.rng)


class RandomPlayer:
    """Starts a set-up from the suggested one. Then it mostly follows the game's impulses, which make it
    fight, and otherwise picks any legal order word by word."""

    RELUCTANCE = 0.03  # the weight of closing or of taking something back, so that sheets get filled
    WHIM = 0.1  # how often it ignores its impulses

    def __init__(self, rng: Random, impulses: Impulses = no_impulses) -> None:
        self.rng, self._impulses = rng, impulses
        self._kind = ""
        self._given = 0

    def orders(self, decision: Decision) -> list[str]:
        if decision.kind != self._kind:
            self._kind, self._given = decision.kind, 0
        orders = self._choose(decision)
        self._given += 1
        if orders[-1] == DONE:
            self._kind = ""
        return orders

    def pick(self, decision: Decision, words: list[str]) -> str:
        choices = decision.choices(words)
        if words:
            return self.rng.choice(choices)
        shunned = {DONE, *decision.second_thoughts}
        return self.rng.choices(choices, [self.RELUCTANCE if verb in shunned else 1 for verb in choices])[0]

    def _choose(self, decision: Decision) -> list[str]:
        if self._given == 0 and (suggested := decision.suggestion(self.rng)):
            return suggested
        if self._given >= decision.cap:
            return decision.passive(self.rng)
        if self.rng.random() >= self.WHIM:
            for order in self._impulses(decision, self.rng):
                if not decision.refusal(split(order)):
                    return [order]
        words: list[str] = []
        while (choice := self.pick(decision, words)) != END:
            words.append(choice)
        return [" ".join(words)]


PLAIN_PLAYERS: dict[str, Callable[[Random, Impulses], Player]] = {"random": RandomPlayer, "idle": IdlePlayer}
RECRUIT, VETERAN = "recruit", "veteran"  # each game's own commander
PLAYERS = (RECRUIT, VETERAN, *PLAIN_PLAYERS)
