"""Typed orders, with the engine's own choices as completions and its refusal before Enter is pressed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.decisions import END, Decision, split
from engine.core.standing import STANDING
from tui.dialogs import Hint, Question

if TYPE_CHECKING:
    from tui.sitting import Sitting


def order_line(sitting: Sitting, earlier: list[str]) -> Question:
    def give(text: str) -> None:
        earlier[:] = [*(each for each in earlier if each != text), text][-50:]
        sitting.orders.give_typed([order for order in text.split(";") if order.strip()])

    def hint(text: str) -> Hint:
        if ";" in text:
            return Hint("Orders parted by ; are given in turn, and taken back together.")
        words = split(text)
        decision = standing if words[:1] == [STANDING] else sitting.decision
        if decision is None:
            return Hint("You have nothing to decide now.")
        stem = words.pop().lower() if words and not text.endswith(" ") else ""
        offered = [
            word for word in _choices(decision, words) if word != END and word.lower().startswith(stem)
        ]
        refusal = sitting.table.game.refusal(sitting.side, text)
        if not refusal:
            return Hint("Enter gives this order.", offered)
        forms = [form for form in decision.usage if not words or form.split()[0] == words[0]]
        return Hint("; ".join(forms) if offered else str(refusal), offered)

    standing = sitting.own_view().standing_orders()
    return Question(f"{sitting.sides[sitting.side]} orders", give, hint, earlier=earlier)


def _choices(decision: Decision, words: list[str]) -> list[str]:
    """A decision promises choices only after words that it offered."""
    known = all(word in decision.choices(words[:count]) for count, word in enumerate(words))
    return list(decision.choices(words)) if known else []
