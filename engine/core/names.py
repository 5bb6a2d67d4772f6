"""Names as people type them."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from engine.core.errors import unknown


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """`name` without case, accents, spaces or punctuation: "Eßleben" matches "essleben", "U.S." "us"."""
    return "".join(char for char in unicodedata.normalize("NFKD", name.casefold()) if char.isalnum())


def match(what: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` stands for."""
    names = list(known)
    wanted = folded(name)
    for each in names:
        if folded(each) == wanted:
            return each
    raise unknown(what, name, names)


def one(noun: str) -> str:
    """To open a sentence: "An Air & Armor"."""
    return f"{'An' if noun[0] in 'AEIOU' else 'A'} {noun}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
