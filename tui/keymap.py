"""Rebound keys. The app knows only its stock keys: a key is translated as it comes in, and named by `cap`.

So one table serves every desk, menu and page, and none of them knows that a key has moved.
"""

import re
from collections.abc import Mapping
from contextvars import ContextVar
from string import ascii_letters

from engine.core.errors import DataError

# These go on working whatever else is bound to their job, so that no binding can lock a player out.
FIXED = {
    "up": "cursor up",
    "down": "cursor down",
    "left": "cursor left",
    "right": "cursor right",
    **{f"shift+{way}": f"five hexes {way}" for way in ("up", "down", "left", "right")},
    "enter": "do what the prompt says",
    "escape": "cancel, or go back",
    "space": "mark a unit",
    "tab": "arrows on the sheet or the map",
    "backspace": "take a step back",
}
_NAMED = {
    "n": "next unit",
    "p": "previous unit",
    "t": "next target",
    "a": "suggest",
    "x": "clear",
    "d": "done",
    "u": "undo",
    "g": "go to",
    "z": "next zoom",
    "v": "overlays and sight",
    "y": "mark this type",
    "q": "menu",
    "*": "mark all",
    "#": "mark those near",
    "+": "zoom in",
    "=": "zoom in",
    "-": "zoom out",
    "[": "scroll up",
    "]": "scroll down",
    ":": "type orders",
    "/": "more orders; search",
    "?": "list the keys",
    ".": "pause or play",
    ">": "play back faster",
    "<": "play back slower",
    "S": "sheet",
    "F": "forces",
    "C": "charts",
    "V": "victory",
    "L": "log",
    "K": "key to the map",
    "H": "about this hex",
    "B": "briefing",
    "R": "step through again",
    "O": "standing orders",
    "Y": "why",
    "I": "an idea",
    "G": "go on for me",
    "J": "notes",
    "U": "where was I",
    "T": "talk; skip a step of the guide",
    "Z": "leave the guide",
}
_BY_PHASE = "varies with the game and phase"
JOBS = FIXED | _NAMED | {key: _BY_PHASE for key in f"{ascii_letters}!" if key not in _NAMED}

_SPELT = {"esc": "escape", "return": "enter"}
_CAPS = {"enter": "Enter", "escape": "Esc", "space": "Space", "tab": "Tab", "backspace": "Backspace"}
# Ctrl+C and Ctrl+Q quit, and a terminal sends H, I, J and M as Backspace, Tab and Enter.
_SPARE = re.compile(r"ctrl\+[abd-gk-ln-pr-z]|f[1-9]|f1[0-2]|insert")
_in_use: ContextVar[Mapping[str, str]] = ContextVar("bindings")


def use(bindings: Mapping[str, str]) -> None:
    """Whose keys `cap` names from here on. On a host, many players' screens are drawn by turns."""
    _in_use.set(bindings)


def cap(stock: str) -> str:
    """What to call the key that does the job of `stock`."""
    return name_of(_in_use.get({}).get(stock, stock))


def name_of(key: str) -> str:
    return _CAPS.get(key, key)


def meant(bindings: Mapping[str, str], key: str) -> str | None:
    """The stock key whose job `key` does. None if its own job has moved, and it has no other."""
    moved = key in bindings and key not in FIXED
    return next((stock for stock, own in bindings.items() if own == key), None if moved else key)


def holder(bindings: Mapping[str, str], key: str, but: str) -> str | None:
    """The job, other than `but`, that is on `key`."""
    return next((stock for stock in JOBS if stock != but and bindings.get(stock, stock) == key), None)


def job(stock: str) -> str:
    return f"{name_of(stock)} ({JOBS[stock]})"


def check_bindable(key: str) -> None:
    sign = len(key) == 1 and key.isprintable() and key not in " 0123456789"
    if not (sign or _SPARE.fullmatch(key)):
        raise DataError(
            f"{key[:20]!r} cannot be bound: take a letter, a sign, f1 to f12, insert, or ctrl+ a letter"
            " other than c, h, i, j, m and q."
        )


def read_bindings(table: Mapping[str, object]) -> tuple[dict[str, str], list[str]]:
    """Those that can be used, and what is wrong with each of the others."""
    bindings, slips = {}, []
    for written, value in table.items():
        stock = _tidied(written)
        try:
            if stock not in JOBS:
                raise DataError("Hexfront has no such key. The stock key goes on the left.")
            if not isinstance(value, str):
                raise DataError('the new key goes in quotes, such as "f2".')
            if stock in bindings:
                raise DataError("it is bound twice.")
            if (key := _tidied(value)) != stock:
                check_bindable(key)
                bindings[stock] = key
        except DataError as error:
            slips.append(f"keys.{written[:20]}: {error}")
    # A job that goes back to its stock key may clash with another binding in its turn.
    while clash := next(
        ((s, h) for s, key in reversed(bindings.items()) if (h := holder(bindings, key, s))), None
    ):
        stock, other = clash
        slips.append(f"keys.{stock}: {bindings.pop(stock)} is taken by {job(other)}. Give that another key.")
    return bindings, slips


def _tidied(name: str) -> str:
    """A single letter's case matters, and a name's does not."""
    name = "".join(name.split()) or "space" * bool(name)
    return name if len(name) == 1 else _SPELT.get(name.lower(), name.lower())
