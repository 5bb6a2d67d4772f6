"""Sound games to start from: the frozen saves, which are at every kind of decision."""

import lzma
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import tomli
from msgspec.structs import replace

from saves import format
from saves.seats import HUMAN, Seats
from saves.table import Table
from scenarios.catalogue import GAMES
from tests.saves.frozen import FROZEN
from tools.fuzz.case import Case
from tools.fuzz.damage import Donors


def frozen(game: str) -> list[Path]:
    return sorted((FROZEN / f"format-{format.FORMAT}" / game).glob("*.xz"))


def some_save(case: Case) -> Path:
    """Seeds that follow one another go through them all."""
    paths = [path for game in GAMES for path in frozen(game) * (2 if len(frozen(game)) < 15 else 1)]
    path = paths[case.seed % len(paths)]
    case.notes.append(f"from {path.parent.name}/{path.name}")
    return path


@cache
def text_of(path: Path) -> bytes:
    return lzma.decompress(path.read_bytes())


@cache
def tables_of(path: Path) -> dict[str, Any]:
    return tomli.loads(text_of(path).decode())


@cache
def _saved(path: Path) -> format.Saved:
    return format.saved_from(tables_of(path), path)


def table_of(path: Path) -> Table:
    """In memory, with a person on each side. It shares its kit, which is slow to lay out."""
    saved = _saved(path)
    game = type(saved.game)(saved.game.kit, saved.game.options)
    game.restore(tables_of(path)["state"])
    dice, seen = replace(saved.dice, drawn=dict(saved.dice.drawn)), (len(saved.history),) * 2
    seats = Seats((HUMAN, HUMAN), typed_dice=saved.seats.typed_dice, seen=seen)
    return Table(saved._replace(game=game, seats=seats, dice=dice, history=list(saved.history)))


def seating(rng: Random) -> tuple[tuple[str, str], bool, bool]:
    players = rng.choice([(HUMAN, HUMAN), (HUMAN, HUMAN), (HUMAN, "idle"), ("random", HUMAN)])
    return players, rng.random() < 0.4, rng.random() < 0.2


@cache
def donors(game: str, part: Callable[[dict[str, Any]], Any]) -> Donors:
    return Donors(part(tables_of(path)) for path in frozen(game))
