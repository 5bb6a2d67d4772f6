"""The characters that stand for things on the map."""

import unicodedata

from rich.cells import cell_len

from tui.hexmap.scene import Look

TERRAIN = ("clear", "woods", "town", "hilltop", "wooded hilltop", "swamp")
HEXSIDES = ("slope", "crest", "stream", "river", "embankment")  # a later one is drawn over an earlier
MARKERS = ("smoke", "wreck", "mines", "position", "prize")
TINTS = ("reach", "path", "target", "lane", "seen", "unseen", "blocker", "area", "objective", "recent")
BRACKETS = (("[", "]"), ("<", ">"))
# Indexed by the quarters that are filled: 1 and 2 above, 4 and 8 below.
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

# Name: Unicode, then ASCII.
_SIGNS = {
    "clear": "·.",
    "woods": "♣&",
    "town": "⌂#",
    "hilltop": "∩^",
    "wooded hilltop": "♠8",
    "swamp": '„"',
    "closed": "╱/",
    "/": "╱/",
    "\\": "╲\\",
    "_": "__",
    "road": "++",
    "bridge": "==",
    "stream": "≈~",
    "river": "▓W",
    "slope": "░%",
    "crest": "▲A",
    "embankment": "╪H",
    "wet embankment": "╬N",
    "lit": "╳X",
    "cursor": "█@",
    "smoke": "▒S",
    "wreck": "†w",
    "mines": "¤M",
    "position": "∪U",
    "prize": "★$",
    "reach": "∘o",
    "path": "●*",
    "target": "◎X",
    "lane": "¦!",
    "seen": "°'",
    "unseen": "╌-",
    "blocker": "⊘B",
    "area": "∷:",
    "objective": "◆O",
    "recent": "»;",
    "times": "×x",
}


def signs_for(look: Look) -> dict[str, str]:
    return {name: pair[look == Look.ASCII] for name, pair in _SIGNS.items()}


def printable(text: str, look: Look) -> str:
    """`text` in characters that take one cell each and that the look allows."""
    if look == Look.ASCII:
        letters = unicodedata.normalize("NFKD", text.replace("ß", "ss"))
        text = "".join(c if c.isascii() else "?" for c in letters if not unicodedata.combining(c))
    return "".join(c if c.isprintable() and cell_len(c) == 1 else "?" for c in text)
