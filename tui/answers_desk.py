"""A short decision as a list of whole orders, each with what it would do."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any, ClassVar, TypeVar

from engine.core.asking import Question
from engine.core.decisions import DONE
from engine.core.hexes import Hex, parse_hex
from engine.core.names import capitalized
from tui.list_desk import Answer, ListDesk
from tui.order_desk import ComposingDesk

Q = TypeVar("Q", bound=Question[Any])
LISTED = 14  # a verb with more orders than this is composed word by word


class AnswersDesk(ListDesk[Q], ComposingDesk[Q]):
    composed: ClassVar[Mapping[str, str]] = {}  # the verbs that may also be given word by word, and the offer
    last_resorts: ClassVar[tuple[str, ...]] = ()  # kinds whose least answer is no good default

    def offers(self, verb: str) -> Iterable[str] | None:
        """The orders worth listing, where a verb has too many or they would say little one word at a time."""
        return None

    def focus(self) -> Hex | None:
        return self.decision.hex or super().focus()

    def list_answers(self) -> list[Answer]:
        decision, verbs = self.decision, self.decision.choices([])
        asides = {order.word for order in decision.step.orders if order.aside} - self.composed.keys()
        batches: list[list[str]] = []
        composed = []
        for verb in (verb for verb in verbs if verb != DONE and verb not in asides):
            offered = self.offers(verb)
            orders = list(islice(decision.orders([verb]), LISTED + 1) if offered is None else offered)
            if offered is not None or len(orders) <= LISTED:
                batches += [[order] for order in orders if not decision.refusal(order.split())]
            if verb in self.composed or len(orders) > LISTED:
                text = f"{self.composed.get(verb, verb.capitalize())}..."
                composed.append(Answer(text, partial(self.compose, verb)))
        if (usual := decision.step.usual(decision.view)) != [DONE] or DONE in verbs:
            batches.insert(len(batches) if decision.kind in self.last_resorts else 0, usual)
        batches += [[DONE]] * (DONE in verbs)
        return [*map(self.answer, dict.fromkeys(map(tuple, batches))), *composed]

    def answer(self, orders: tuple[str, ...]) -> Answer:
        if orders == (DONE,):
            return Answer(self.gloss([DONE]) or "Go on", partial(self.sitting.orders.give, DONE))
        given = [order.split() for order in orders if order != DONE]
        text = "; ".join(" ".join(words) for words in given) + ", and go on" * (DONE in orders)
        gloss = self.gloss(given[0]) if len(given) == 1 else ""
        hexes = [hex for words in given for word in words[1:] if (hex := self.where(word))]
        return Answer(
            f"{capitalized(text)}{f': {gloss}' * bool(gloss)}",
            partial(self.sitting.orders.give, *orders),
            hexes,
        )

    def where(self, word: str) -> Hex | None:
        """The hex that a word of an order stands for."""
        units = self.decision.view.units
        return units[word].hex if word in units else parse_hex(word) if len(word) == 4 else None
