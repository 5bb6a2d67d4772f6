"""Text for a terminal that has only ASCII."""

import unicodedata

_SIGNS = {
    "−": "-", "–": "-", "—": "-", "─": "-", "│": "|", "→": "->", "»": "=", "×": "x", "·": "-", "ß": "ss",
    "’": "'", "½": ".5",
}  # fmt: skip


def in_ascii(text: str) -> str:
    return text if text.isascii() else "".join(map(_spelt, text))


def _spelt(char: str) -> str:
    return _SIGNS.get(char) or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode() or "?"
