"""Names as people type them."""

import unicodedata
from collections.abc import Collection, Iterable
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


def spelling(name: str, known: Collection[str]) -> str | None:
    """The one of `known` that `name` means, whatever its case and spacing."""
    # Punctuation is dropped only as a last resort, since it alone parts "R* vs Hard" from "R vs Hard".
    for form in (_unspaced, folded) if any(map(str.isalpha, name)) else (_unspaced,):
        wanted = form(name)
        found = [each for each in known if form(each) == wanted]
        if len(found) == 1:
            return found[0]
    return None


def _unspaced(name: str) -> str:
    return "".join(name.casefold().split())


def one(noun: str) -> str:
    """To open a sentence: "An Air & Armor"."""
    return f"{'An' if noun[0] in 'AEIOU' else 'A'} {noun}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return f"{capitalized(text)}."
