"""Decisions that are put together from verbs, each of which knows its own words and refusals."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from engine.core.decisions import DONE, END, Decision, Words
from engine.core.errors import Refusal

ALL = "all"


class Verb(ABC):
    """One form of order. `rest` is always the words after the verb itself."""

    word: ClassVar[str]
    usage: ClassVar[str]
    opens: ClassVar[bool] = False  # as `Decision.opens`
    exact: ClassVar[bool] = False  # every candidate leads to a legal order, so `choices` searches none

    @abstractmethod
    def candidates(self, rest: Words) -> Iterable[str]:
        """Words that might come next. Those that lead nowhere are searched to their end, so give none
        after words that no further word can mend."""

    @abstractmethod
    def refusal(self, rest: Words) -> Refusal | None: ...

    def reversible(self, rest: Words) -> bool:
        return True

    def leads(self, rest: Words) -> bool:
        """Whether these words are a legal order, or the start of one."""
        if rest and not self.refusal(rest):
            return True
        for word in self.candidates(rest):
            if self.exact or self.leads([*rest, word]):
                return True
        return not rest and not self.refusal(rest)  # few orders are one word, so that is tried last

    def choices(self, rest: Words) -> list[str]:
        words = self.candidates(rest)
        onward = list(words) if self.exact else [word for word in words if self.leads([*rest, word])]
        return onward if self.refusal(rest) else [END, *onward]

    def more_of(self, offered: Sequence[str], rest: Words) -> list[str]:
        """The candidates of an order that takes any number of `offered`, or `all`."""
        if ALL in rest or (rest and self.refusal(rest)):
            return []
        named = set(rest)
        return [word for word in offered if word not in named] + [ALL] * bool(offered and not rest)

    def pick_refusal(self, rest: Words, case: str, reason: str) -> Refusal | None:
        """For an order that takes just one of its candidates. `reason` has {} for any other word."""
        if len(rest) != 1:
            return self.misread()
        return None if rest[0] in self.candidates([]) else Refusal(case, reason.format(repr(rest[0])))

    def misread(self) -> Refusal:
        return _misread(self.usage)


@lru_cache(maxsize=512)
def _misread(usage: str) -> Refusal:
    return Refusal("", f"The order is: {usage}.")


class VerbDecision(Decision):
    """Offers each verb that leads to a legal order, and `done` unless it is `unfinished`."""

    verbs: Mapping[str, Verb]
    _open: list[str] | None = None  # the first words, once they are found

    def offer(self, verbs: Iterable[Verb], closes: bool = True) -> None:
        self.verbs = {verb.word: verb for verb in verbs}
        self.usage = tuple([verb.usage for verb in self.verbs.values()] + [DONE] * closes)
        self._open = None

    def unfinished(self) -> Refusal | None:
        """Why `done` is refused."""
        return None

    def choices(self, words: Words) -> Sequence[str]:
        if not words:
            if self._open is None:
                self._open = [word for word, verb in self.verbs.items() if verb.leads([])]
                self._open += [] if self.refusal([DONE]) else [DONE]
            return self._open
        if words[0] in self.verbs:
            return self.verbs[words[0]].choices(words[1:])
        return [] if self.refusal(words) else [END]

    def refusal(self, words: Words) -> Refusal | None:
        if len(words) == 1 and words[0] == DONE and DONE in self.usage:
            return self.unfinished()
        if words and words[0] in self.verbs:
            return self.verbs[words[0]].refusal(words[1:])
        return self.misread()

    def reversible(self, words: Words) -> bool:
        return words[0] in self.verbs and self.verbs[words[0]].reversible(words[1:])

    def opens(self, words: Words) -> bool:
        return words[0] in self.verbs and self.verbs[words[0]].opens
