"""Dice that neither player can choose."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from engine.core.dice import Request
from engine.core.eyes import EVERYONE
from engine.core.game import AnyGame
from saves.history import Entry
from saves.mail.keys import derive
from saves.mail.letter import Letter

QUICK, STRICT = "quick", "strict"


def quick_number(letter_number: int) -> int:
    """Which of its sender's quick shares a letter shows. Each player's first letter only commits to them."""
    return (letter_number - 1) // 2


def owed(parent: Letter) -> bool:
    """Whether the sender of `parent` has shown a strict share that the other player has yet to match."""
    other = parent.players.get(1 - parent.head.sender)
    return other is not None and parent.sender.exchanges > other.exchanges


def needs_exchange(parent: Letter, game: AnyGame) -> bool:
    request = game.request()
    return parent.head.dice == STRICT and request is not None and request.audience == EVERYONE


class MailDice(NamedTuple):
    """The dice of the player who answers one letter. An empty key rolls nothing."""

    strict: bool
    quick_key: bytes
    exchange_key: bytes
    start: int  # the history index of the answer's first entry

    @classmethod
    def answering(cls, parent: Letter, quick_share: str, strict_share: str, start: int) -> Self:
        head = parent.head

        def key(*shares: str) -> bytes:
            return derive(bytes.fromhex("".join(shares)), head.id, "dice", start)

        return cls(
            head.dice == STRICT,
            key(quick_share, head.fresh) if head.number > 1 else b"",
            key(strict_share, parent.sender.strict_share) if owed(parent) else b"",
            start,
        )

    def face(self, request: Request, history: Sequence[Entry], index: int) -> int | None:
        """The die at this index of the history, or None if it must wait for the other player."""
        key = self.quick_key
        if self.strict and request.audience == EVERYONE:
            # Whoever completes an exchange could work out all its dice, so it ends at the first order.
            decided = any(entry.order for entry in history[self.start : index])
            key = b"" if decided else self.exchange_key
        return request.faces[int.from_bytes(derive(key, index)) % len(request.faces)] if key else None
