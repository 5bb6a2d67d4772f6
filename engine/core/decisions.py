"""What one side is asked, and the orders that answer it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import ClassVar

from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex

Words = Sequence[str]
END = ""  # among the choices: the order may stop here
DONE = "done"
LONGEST_ORDER = 1000

_CODE = re.compile(r"[A-Za-z]{1,2}[0-9]*")


@lru_cache(maxsize=4096)
def word(text: str) -> str:
    """A word in its one spelling: short codes (DF, A1, M60) in capitals, the rest in small letters."""
    return text.upper() if _CODE.fullmatch(text) else text.lower()


def split(order: str) -> list[str]:
    return list(map(word, order.split()))


class Decision(ABC):
    """Built from the deciding side's view alone, so nothing that it offers or refuses can leak."""

    kind: str
    case: str
    side: Side
    prompt: str
    usage: tuple[str, ...] = ()  # the forms of its orders, for help and for refusals
    second_thoughts: ClassVar[frozenset[str]] = frozenset()  # verbs that only take something back
    cap = 200  # the most orders that a computer player may give before it must close

    @abstractmethod
    def choices(self, words: Words) -> Sequence[str]:
        """The words that may come next. Each one leads on to at least one legal order."""

    @abstractmethod
    def refusal(self, words: Words) -> Refusal | None:
        """Why this whole order is illegal, or None."""

    def passive(self, rng: Random) -> list[str]:
        """The next orders of a player who does as little as the rules allow."""
        return [DONE]

    def suggestion(self, rng: Random) -> list[str]:
        """Orders that fill a set-up or a plan sensibly, and leave it open to changes."""
        return []

    def standing(self) -> list[str] | None:
        """The answer of the side's standing orders, or None if the player is to be asked."""
        return None

    def forfeits(self) -> list[str]:
        """What `done` would give up, in a few words each."""
        return []

    def reversible(self, words: Words) -> bool:
        """Whether, on what this side knows, the order cannot meet anything hidden."""
        return False

    def opens(self, words: Words) -> bool:
        """Whether the order only leads to this side's next decision, which is then no barrier to undo."""
        return False

    def expire(self) -> None:
        """The game has moved on. What has been worked out for this decision may be let go."""
        return

    def forced(self) -> str | None:
        """The only legal order, if there is just one."""
        words: list[str] = []
        while len(choices := self.choices(words)) == 1:
            if choices[0] == END:
                return " ".join(words)
            words.append(choices[0])
        return None

    def orders(self, words: Words = ()) -> Iterator[str]:
        """Every legal order. One that could go on, as a path can, is cut where it may first stop."""
        choices = self.choices(words)
        if END in choices:
            yield " ".join(words)
            return
        for choice in choices:
            yield from self.orders([*words, choice])

    def misread(self) -> Refusal:
        return Refusal(self.case, f"The orders now are: {'; '.join(self.usage)}.")


class Menu(Decision):
    """A decision whose orders are few enough to list. The first is the default."""

    def __init__(
        self, side: Side, kind: str, case: str, prompt: str, answers: dict[str, str], hex: Hex = NOWHERE
    ) -> None:
        self.side, self.kind, self.case, self.prompt = side, kind, case, prompt
        self.answers = answers  # order -> what it means
        self.hex = hex  # where on the map the question lies
        self.standing_answer: str | None = None

    def choices(self, words: Words) -> Sequence[str]:
        given, count = list(words), len(words)
        orders = ([*order.split(), END] for order in self.answers)
        return list(dict.fromkeys(order[count] for order in orders if order[:count] == given != order))

    def refusal(self, words: Words) -> Refusal | None:
        if " ".join(words) in self.answers:
            return None
        return Refusal(self.case, f"The orders now are: {'; '.join(self.answers)}.")

    def passive(self, rng: Random) -> list[str]:
        return [next(iter(self.answers))]

    def standing(self) -> list[str] | None:
        return None if self.standing_answer is None else [self.standing_answer]
