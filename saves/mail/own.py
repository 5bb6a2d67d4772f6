"""What only one player's machine holds of a game by mail. It is kept under their own key."""

from typing import Any

from engine.core.decisions import split
from engine.core.game import AGREEMENTS, RESIGN
from engine.core.standing import STANDING
from saves.format import Count
from saves.history import Entry
from saves.mail.letter import Offer, Part


class Own(Part):
    kept: Count  # how much of the letter's history stands: all of it, unless a rewind was agreed
    played: Count  # the rules revision under which the letter was taken
    state: dict[str, Any] = {}  # empty: the letter's
    entries: list[str] = []  # those after the letter's
    seen: Count = 0
    memos: dict[str, str] = {}
    draft_at: Count = 0  # where a draft begins, and the state before it
    before_draft: dict[str, Any] = {}
    salt: str = ""  # of a draft that an earlier letter held back,
    revealed: Count = 0  # and how many orders it had, if its time has come
    note: str = ""
    offer: Offer = ""
    back_to: Count = 0
    recovered: bool = False
    unchecked: bool = False  # the letter was played under other rules, and taken as signed
    unsent: bool = False  # the letter is an invitation that has not left yet

    def draft(self, history: list[Entry]) -> list[Entry]:
        """This player's orders for a decision that the opponent has yet to make too."""
        return [entry for entry in history[self.draft_at :] if decides(entry.order)] if self.draft_at else []


def decides(order: str) -> bool:
    """Whether it answers a decision, as against what a side may say at any time."""
    return order not in AGREEMENTS and split(order)[:1] not in ([], [STANDING], [RESIGN])
