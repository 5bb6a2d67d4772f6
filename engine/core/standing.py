"""Standing orders: how a side answers its interrupts without being called to the keyboard."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.decisions import END, Decision, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side

STANDING = "standing"
ASK = "ask"


class Interrupt(NamedTuple):
    name: str
    case: str
    question: str
    policies: dict[str, str]  # word -> meaning; the first is the default


class StandingOrders(Decision):
    """`standing INTERRUPT POLICY [UNIT|HEX]`, which a side may give at any time."""

    kind, case, prompt = STANDING, "", "Say how to answer without being asked."
    usage = ("standing INTERRUPT POLICY [UNIT|HEX]",)

    def __init__(
        self, side: Side, interrupts: Sequence[Interrupt], given: dict[str, str], subjects: Sequence[str]
    ) -> None:
        self.side, self.given, self.subjects = side, given, subjects
        self.interrupts = {interrupt.name: interrupt for interrupt in interrupts}

    def policy(self, name: str, *subjects: str) -> str:
        return policy(self.given, self.interrupts[name], *subjects)

    def choices(self, words: Words) -> Sequence[str]:
        match words:
            case []:
                return [STANDING]
            case [_]:
                return list(self.interrupts)
            case [_, name] if name in self.interrupts:
                return list(self.interrupts[name].policies)
            case [_, _, _]:
                return [END, *self.subjects]
        return [END]

    def refusal(self, words: Words) -> Refusal | None:
        if not 3 <= len(words) <= 4:
            return self.misread()
        for count, what in enumerate(("interrupt", "policy", "unit or hex")[: len(words) - 1], start=1):
            allowed = self.choices(words[:count])
            if words[count] not in allowed:
                listed = f" There are: {', '.join(allowed)}." if count < 3 else ""
                return Refusal("", f"No {what} {words[count]!r}.{listed}")
        return None


def record(given: dict[str, str], words: Words) -> None:
    given[" ".join([words[1], *words[3:]])] = words[2]


def policy(given: dict[str, str], interrupt: Interrupt, *subjects: str) -> str:
    """The policy for the first of `subjects` that has its own, else the general one."""
    for key in (*(f"{interrupt.name} {subject}" for subject in subjects), interrupt.name):
        if given.get(key) in interrupt.policies:
            return given[key]
    return next(iter(interrupt.policies))
