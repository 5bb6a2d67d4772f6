"""Reading what was typed after a command."""

import re
from collections.abc import Sequence

from engine.core.errors import DataError
from engine.core.eyes import Side
from engine.core.names import match


def read_side(name: str, sides: Sequence[str]) -> Side:
    return sides.index(name if name in sides else match("side", name, sides))


def read_options(pairs: Sequence[str]) -> dict[str, str]:
    """Each is KEY=VALUE, or a KEY alone to switch it on."""
    parts = (pair.partition("=") for pair in pairs)
    return {key.strip(): value if equals else "on" for key, equals, value in parts}


def read_dice(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch(r"[0-9]{1,2}", word) for word in words):
        raise DataError(f"--dice takes the faces rolled, such as 3,5, and not {text[:40]!r}.")
    return [int(word) for word in words]
