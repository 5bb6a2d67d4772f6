"""Finding the key of a player's file that the rules complain of. They know its value, but not its place."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from scenarios.fitting import Keys, Table, place_of

_CULPRIT = re.compile(r"""(?<!\w)'([^']+)'|"([^"]+)"|\b([0-9]{4})\b""")
_PROSE = ("title", "story", "notes", "where", "credit")
_MOST = 3


def places(message: str, read: Callable[[], Table]) -> list[str]:
    """The file's keys that hold the first name or hex in `message`; none if too many do for that to help."""
    culprit = _CULPRIT.search(message)
    if not culprit:
        return []
    wanted = " ".join(culprit[culprit.lastindex or 0].casefold().split())
    part = re.compile(rf"(?<!\w){'0*' * wanted.isdigit()}{re.escape(wanted.lstrip('0') or wanted)}(?!\w)")
    texts = [(keys, " ".join(text.casefold().split())) for keys, text in _texts(read(), ())]
    whole = [keys for keys, text in texts if text == wanted]
    found = list(dict.fromkeys(whole or [keys for keys, text in texts if part.search(text)]))
    return list(map(place_of, found)) if len(found) <= _MOST else []


def _texts(value: Any, keys: Keys) -> Iterator[tuple[Keys, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            if not key.lower().endswith(_PROSE):
                yield (*keys, key), key
                yield from _texts(item, (*keys, key))
    elif isinstance(value, list):
        for at, item in enumerate(value, 1):
            yield from _texts(item, (*keys, at))
    else:
        yield keys, str(value)
