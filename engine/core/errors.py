"""Faults in what a person gave us. Each carries a message fit to show as it is."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct


class HexfrontError(Exception):
    """Bad input of any kind."""


class DataError(HexfrontError):
    """A map, counter, chart, scenario, option or saved state that makes no sense."""


class Refusal(Struct, frozen=True):
    """Why an order is not allowed. `case` is empty when the fault is one of notation."""

    case: str
    reason: str

    def __str__(self) -> str:
        return f"{self.reason} [{self.case}]" if self.case else self.reason


class IllegalOrder(HexfrontError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


def abridged(complaint: object) -> str:
    """What is wrong with a file's contents. It may quote a value, which can be of any length."""
    text = re.sub(r"(?<!\S)(\S{200})\S{4,}(\S{100})", r"\1...\2", str(complaint))
    return text if len(text) <= 1000 else f"{text[:600]}...{text[-300:]}"


def unknown(what: str, name: str, known: Iterable[str]) -> DataError:
    """The error for a name that matches nothing, with the likeliest repair."""
    names = {each.casefold(): each for each in known}
    close = get_close_matches(name[:60].casefold(), names, n=1)
    if close:
        return DataError(f"no {what} {name[:60]!r}; did you mean {names[close[0]][:60]!r}?")
    listed = f"; there are {abridged(', '.join(names.values()))}" if 0 < len(names) <= 12 else ""
    return DataError(f"no {what} {name[:60]!r}{listed}.")
