"""The record of a game: its opening, then each order and die, with the events that followed."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from engine.core.dice import SeededDice
from engine.core.errors import DataError, IllegalOrder
from engine.core.events import Told
from engine.core.eyes import Audience, Side
from engine.core.game import AGREEMENTS, AnyGame
from scenarios.files import plain

E = TypeVar("E")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|[\\bfr])")


class Entry(NamedTuple):
    """An order, a die, or with neither the opening of the game."""

    told: list[Told]
    side: Side | None = None
    order: str = ""
    joined: bool = False  # undo takes it back together with the entry before
    auto: bool = False  # the table gave it, not the seat
    die: int | None = None
    typed: bool = False  # the die did not come from the seed


class _Line(Struct, Generic[E], omit_defaults=True, forbid_unknown_fields=True):
    side: str = ""
    order: str = ""
    joined: bool = False
    auto: bool = False
    die: int | None = None
    typed: bool = False
    events: list[tuple[Audience, E]] = []


def encode(entry: Entry, sides: Sequence[str]) -> str:
    told, side, *rest = entry
    line = _Line[Any]("" if side is None else sides[side], *rest, events=told)  # type: ignore[arg-type,misc]
    return quotable(line)


def quotable(value: object) -> str:
    """JSON that can stand between single quotes in TOML, which is far quicker to handle than tables."""
    return msgspec.json.encode(value).decode().replace("'", r"\u0027").replace("\x7f", r"\u007f")


def decode(lines: Sequence[str], game: AnyGame, start: int = 0) -> list[Entry]:
    """`start` is the index of the first of `lines` in the whole history."""
    decoder, entries = _decoder(type(game)), []
    for number, text in enumerate(lines, start + 1):
        try:
            line = decoder.decode(_ESCAPE.sub(_unless_control, text))
        except (msgspec.DecodeError, RecursionError) as error:
            raise DataError(f"history entry {number}: {error}") from None
        if line.order and line.side not in game.sides:
            raise DataError(f"history entry {number} names no side of this scenario.")
        if bool(line.order) + (line.die is not None) != (number > 1):
            raise DataError(f"history entry {number} is neither the opening, nor an order, nor a die.")
        side = game.sides.index(line.side) if line.order else None
        told = [Told(*pair) for pair in line.events]
        entries.append(Entry(told, side, line.order, line.joined, line.auto, line.die, line.typed))
    return entries


def rerun(game: AnyGame, dice: SeededDice, history: Sequence[Entry], start: int = 0) -> Iterator[int]:
    """Play `history` from `start` on, giving each entry's index before it. Any difference is a DataError."""
    for index, entry in enumerate(history[start:], start):
        yield index
        try:
            if entry.order in AGREEMENTS:
                game.agree(entry.order)
            elif entry.side is not None:
                game.give(entry.side, entry.order)
            elif entry.die is None:
                game.begin()
            else:
                request = game.request()
                if request and not entry.typed and dice.roll(request) != entry.die:
                    raise DataError(
                        f"the die of history entry {index + 1} is not the one that its seed gives."
                    )
                game.roll(entry.die)
        except IllegalOrder:
            # The refusal itself could quote a secret order.
            raise DataError(f"the rules refuse history entry {index + 1}.") from None
        if game.take_told() != entry.told:
            raise DataError(f"the events of history entry {index + 1} are not those that the rules give.")


def _unless_control(escape: re.Match[str]) -> str:
    """Control characters were taken out of the file's strings, but JSON can spell them again."""
    return escape[0] if plain(json.loads(f'"{escape[0]}"')) else ""


@cache
def _decoder(game_type: type[AnyGame]) -> "msgspec.json.Decoder[_Line[Any]]":
    return msgspec.json.Decoder(_Line[game_type.event_union()])  # type: ignore[misc]
