"""Who plays each side, and what follows from that."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct, field

from engine.core.errors import DataError
from engine.core.eyes import NOBODY, SIDES, Audience, Side, only
from engine.core.game import AnyGame
from engine.core.names import match
from engine.core.players import PLAYERS
from engine.core.standing import ASK, STANDING
from saves.history import Entry

HUMAN = "human"
Index = Annotated[int, Meta(ge=0)]


class Seats(Struct, frozen=True, forbid_unknown_fields=True):
    players: tuple[str, str]
    open: bool = False
    typed_dice: bool = False
    seen: tuple[Index, Index] = (0, 0)
    memos: tuple[dict[str, str], dict[str, str]] = field(default_factory=lambda: ({}, {}))

    def alone(self, side: Side) -> bool:
        """Whether this is a person with no other person to keep waiting or to keep secrets from."""
        return self.players[side] == HUMAN and (self.open or self.players[1 - side] != HUMAN)

    def unwatched(self, audience: Audience) -> bool:
        """Whether no person may see a die with this audience."""
        return audience in (NOBODY, *(only(side) for side in SIDES if self.players[side] != HUMAN))


def seated(players: Sequence[str]) -> tuple[str, str]:
    if len(players) != 2:
        raise DataError("A game has two players.")
    first, second = (match("player", name, (HUMAN, *PLAYERS)) for name in players)
    return first, second


def standing_orders_due(game: AnyGame, seats: Seats, history: Sequence[Entry], side: Side) -> list[str]:
    """Someone who plays alone is asked at each interrupt, and nobody else is, unless they have chosen."""
    if game.state.verdict:
        return []
    given = (entry.order.split() for entry in history if entry.side == side and not entry.auto)
    chosen = {words[1] for words in given if len(words) == 3 and words[0] == STANDING}
    standing, due = game.view(side).standing_orders(), []
    for name, interrupt in standing.interrupts.items():
        wanted = ASK if seats.alone(side) and ASK in interrupt.policies else next(iter(interrupt.policies))
        if name not in chosen and standing.policy(name) != wanted:
            due.append(f"{STANDING} {name} {wanted}")
    return due
