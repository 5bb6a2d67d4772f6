"""The text of a save. docs/saves.md describes it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import msgspec
import tomli_w
from msgspec import Meta, Struct

from engine.core.dice import SeededDice
from engine.core.errors import DataError, HexfrontError, abridged
from engine.core.eyes import Side
from engine.core.game import AnyGame
from engine.core.sharing import shared
from saves import history
from saves.computer import SEEDS
from saves.disk import SaveFile
from saves.errors import SaveError
from saves.history import Entry
from saves.seats import Seats, seated
from scenarios.catalogue import game_named
from scenarios.files import LARGEST_FILE, parse_toml

FORMAT = 1
MIXED_RULES = 0  # the revision of a history that was played under more than one

_SIGN_OF_A_SAVE = re.compile(rb"[\r\n][ \t]*(rules[ \t]*=[ \t]*[0-9]|\[(summary|seats|history|end)\])")

LARGEST_KIT = 1_000_000  # bytes: room for four of the largest data files
Count = Annotated[int, Meta(ge=0, le=10**9)]


class Summary(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """For people and for lists of saves. Opening a game takes nothing from it."""

    game: str
    scenario: str
    turn: Count
    phase: str
    waiting_for: list[str]
    over: bool
    mail: str = ""  # in a player's own save of a game by mail, whose move it is

    @classmethod
    def of(cls, game: AnyGame, title: str, awaited: Sequence[Side]) -> Self:
        state, names = game.state, [game.sides[side] for side in awaited]
        return cls(game.title, title, state.turn, state.phase, names, state.verdict is not None)


class _History(Struct, forbid_unknown_fields=True):
    entries: Annotated[list[str], Meta(min_length=1)]


class _End(Struct, forbid_unknown_fields=True):
    entries: Count


class _Document(Struct, forbid_unknown_fields=True):
    format: int
    game: str
    rules: Count
    scenario: str
    summary: dict[str, Any]
    options: dict[str, str]
    seats: Seats
    dice: SeededDice
    state: dict[str, Any]
    kit: dict[str, Any]
    history: _History
    end: _End


class Saved(NamedTuple):
    game: AnyGame
    scenario_id: str
    rules: int
    seats: Seats
    dice: SeededDice
    history: list[Entry]


class Writer:
    """Encodes one game again and again. The kit and each history entry are encoded only once."""

    def __init__(self) -> None:
        self._title = ""
        self._kit = b""
        self._entries: list[Entry] = []
        self._lines: list[bytes] = []

    def encode(self, saved: Saved) -> bytes:
        game = saved.game
        if not self._kit:
            self._title, self._kit = _title_and_kit(type(game), game.kit)
        summary = Summary.of(game, self._title, game.waiting_for())
        head = toml(
            format=FORMAT,
            game=game.name,
            rules=saved.rules,
            scenario=saved.scenario_id,
            summary=msgspec.to_builtins(summary),
            options=game.options,
            seats=msgspec.to_builtins(saved.seats),
            dice=msgspec.to_builtins(saved.dice),
            state=game.snapshot(),
        )
        self._catch_up(saved.history, game.sides)
        end = toml(end={"entries": len(self._lines)})
        return b"\n".join([head, self._kit, b"[history]\nentries = [", *self._lines, b"]\n", end])

    def _catch_up(self, entries: list[Entry], sides: Sequence[str]) -> None:
        # A history only ever changes at its end, and a changed entry is a new object.
        same = min(len(entries), len(self._entries))
        while same and entries[same - 1] is not self._entries[same - 1]:
            same -= 1
        self._entries[same:] = entries[same:]
        self._lines[same:] = [f"'{history.encode(entry, sides)}',".encode() for entry in entries[same:]]


@shared
def _title_and_kit(game_type: type[AnyGame], kit: Any) -> tuple[str, bytes]:
    """On a host, many games have the same kit."""
    return game_type.briefing(kit).title, toml(kit=builtins(kit))


def is_save(data: bytes) -> bool:
    """Whether these bytes are, or once were, a save rather than a scenario or data file."""
    return _SIGN_OF_A_SAVE.search(data) is not None


def is_mail(data: bytes, path: Path) -> bool:
    """Whether this is the file that travels in a game by mail, or an email that may hold one."""
    return is_email(path) or (b"[mail]" in data and re.search(rb"[\r\n][ \t]*\[mail\]", data) is not None)


def is_email(path: Path) -> bool:
    return path.suffix.lower() == ".eml"


def read(file: SaveFile) -> Saved:
    return saved_from(parse(file.read(), file.path), file.path)


def parse(data: bytes, path: Path) -> dict[str, Any]:
    """The tables of a whole save in a format that this program reads."""
    cut_off = SaveError(f"{path} is cut off: the end of the save is missing.")
    try:
        table = parse_toml(data, path)
    except DataError as error:
        if len(data) <= LARGEST_FILE and is_save(data) and not re.search(rb"\n\[end\]\s+\w+ = \d", data):
            raise cut_off from None
        raise SaveError(str(error)) from None
    version = table.get("format")
    if type(version) is int and version > FORMAT:
        raise SaveError(f"{path} was saved by a newer Hexfront, in a format that this one cannot read.")
    if version != FORMAT and is_save(data) and "end" in table:
        raise SaveError(f"{path} is damaged: it must start with format = {FORMAT}.")
    if version != FORMAT or not (is_save(data) or table.keys() <= {"format", "game"}):
        raise SaveError(f"{path} is {'not a Hexfront save' if data else 'empty'}.")
    if not table.get("end"):
        raise cut_off
    return table


def is_by_mail(table: dict[str, Any]) -> bool:
    return "mail" in table or "own" in table


def saved_from(table: dict[str, Any], path: Path) -> Saved:
    with blaming(path):
        return _saved(msgspec.convert(table, _Document))


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (msgspec.ValidationError, DataError) as error:
        raise SaveError(f"{path} is damaged: {abridged(error).rstrip('.')}.".replace("?.", "?")) from None
    except (HexfrontError, OSError):
        raise
    except Exception as error:  # a value so odd that it trips the checks themselves
        raise SaveError(f"{path} is damaged: the rules cannot read it ({type(error).__name__}).") from error


def _saved(document: _Document) -> Saved:
    lines, dice = document.history.entries, document.dice
    if len(lines) != document.end.entries:
        raise DataError("it is cut off, or has lost or gained history entries.")
    if dice.seed not in SEEDS or not all(0 <= count <= len(lines) for count in dice.drawn.values()):
        raise DataError("its dice are out of range.")
    game = unstarted(document.game, document.kit, document.options)
    game.restore(document.state)
    seen = tuple(min(index, len(lines)) for index in document.seats.seen)
    seats = msgspec.structs.replace(document.seats, players=seated(document.seats.players), seen=seen)
    return Saved(game, document.scenario, document.rules, seats, dice, history.decode(lines, game))


def unstarted(name: str, kit: dict[str, Any], options: dict[str, str]) -> AnyGame:
    game_type = game_named(name)
    if len(msgspec.json.encode(kit)) > LARGEST_KIT:
        raise DataError(
            f"its scenario, map, counters and charts are over the limit of {LARGEST_KIT:,} bytes."
        )
    return game_type(msgspec.convert(kit, game_type.kit_type, str_keys=True), options)


def builtins(value: object) -> Any:
    """As TOML holds it: with lists for tuples, and with strings for keys."""
    return msgspec.json.decode(msgspec.json.encode(value))


def toml(**table: Any) -> bytes:
    return tomli_w.dumps(table).encode()
