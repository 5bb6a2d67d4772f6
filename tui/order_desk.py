"""Desks at which any order can be composed, and those that are opened in the middle of another."""

from typing import Any, Self

from engine.core.decisions import Words
from tui.composer import Composer
from tui.desks import D, DecisionDesk, Desk
from tui.text import Key


class ComposingDesk(DecisionDesk[D]):
    more = "Any other order, word by word"

    def compose(self, *words: str) -> None:
        Composer.open(self.sitting, self.decision, words, self.gloss)

    def gloss(self, words: Words) -> str:
        """What an order, or the start of one, would do."""
        return ""

    def own_keys(self) -> list[Key]:
        """Those that all of a game's desks have."""
        return []

    def keys(self) -> list[Key]:
        return [*super().keys(), *self.own_keys(), Key("/", "more", self.more, self.compose)]


class AsideDesk(DecisionDesk[D]):
    """It may serve a decision of its own, or stand in for that decision's desk until the next order."""

    opened_from: Desk | None = None

    @classmethod
    def open(cls, desk: DecisionDesk[Any]) -> Self:
        aside = cls(desk.sitting)
        aside.opened_from = desk
        aside.take(desk.decision, True)
        desk.sitting.desk, desk.sitting.tab = aside, "S"
        return aside

    def close(self) -> None:
        self.sitting.desk = self.opened_from or self

    def finish(self) -> None:
        if self.opened_from:
            self.close()
        else:
            super().finish()
