"""The characters that stand for things on the map."""

import unicodedata
from collections.abc import Collection

from rich.cells import cell_len

from tui.hexmap.scene import Look

RELIEF = ("hilltop", "hill", "rough", "broken")
COVER = ("city", "town", "heavy woods", "light woods", "woods", "swamp", "marsh", "airfield")
WATER = ("stream", "river", "main river")
HEXSIDES = ("slope", "crest", *WATER, "embankment", "border")  # a later one is drawn over an earlier
BESIDE_WATER = ("embankment", "border")  # each has a "wet" sign too, for a hexside that it shares
BRIDGES = ("blown", "charged", "engineer")
_BASIC_MARKERS = ("smoke", "wreck", "mines", "position", "prize")
MARKERS = (
    *_BASIC_MARKERS,
    *("obstacle", "interdiction", "gas", "fallout", "strike", "demolition", "airhead"),
    *("NATO control", "Pact control"),
)
_BASIC_TINTS = ("reach", "path", "target", "lane", "seen", "unseen", "blocker", "area", "objective", "recent")
_RANGES = ("zone", "own zone", "command", "artillery", "react", "supply", "unsupplied", "interdicted")
TINTS = (*_BASIC_TINTS, *_RANGES, "note")
AIMED = ("target", "blocker")
SIGNED = (*AIMED, *_RANGES)  # the tints that carry their sign even where there is colour
BASIC = (*_BASIC_MARKERS, *_BASIC_TINTS)
BRACKETS = (("[", "]"), ("<", ">"))
# Indexed by the quarters that are filled: 1 and 2 above, 4 and 8 below.
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

_SPELT = str.maketrans({"ß": "ss", "¼": ".25", "½": ".5", "¾": ".75"})
# Name: Unicode, then ASCII.
_SIGNS = {
    "clear": "·.",
    "woods": "♣&",
    "town": "⌂#",
    "hilltop": "∩^",
    "wooded hilltop": "♠8",
    "swamp": '„"',
    "marsh": '„"',
    "light woods": '♧"',
    "heavy woods": "♣&",
    "city": "▦8",
    "airfield": "✈>",
    "hill": "∩^",
    "broken": "◠,",
    "rough": "▲^",
    "closed": "╱/",
    "/": "╱/",
    "\\": "╲\\",
    "_": "__",
    "|": "│|",
    "road": "++",
    "highway": "**",
    "autobahn": "%%",
    "access": "::",
    "bridge": "==",
    "stream": "≈~",
    "river": "▓W",
    "main river": "▒M",
    "border": "▚!",
    "wet border": "╫$",
    "blown": "✗x",
    "charged": "✱C",
    "engineer": "≡E",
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
    "obstacle": "╫K",
    "interdiction": "‡I",
    "gas": "☣G",
    "fallout": "☢F",
    "strike": "☼Z",
    "demolition": "✱D",
    "airhead": "⊕V",
    "NATO control": "NN",
    "Pact control": "PP",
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
    "zone": "×z",
    "own zone": "▫v",
    "command": "◇c",
    "artillery": "▵a",
    "react": "↯r",
    "supply": "▪s",
    "unsupplied": "∅u",
    "interdicted": "≠i",
    "note": "¶n",
    "times": "×x",
}


def signs_for(look: Look, hexsides: Collection[str] = WATER) -> dict[str, str]:
    """`hexsides` are the kinds on the map. With no streams, the rivers can have the plainer signs."""
    signs = {name: pair[look == Look.ASCII] for name, pair in _SIGNS.items()}
    if "stream" not in hexsides:
        signs |= {"river": signs["stream"], "main river": signs["river"]}
    return signs


def printable(text: str, look: Look) -> str:
    """`text` in characters that take one cell each and that the look allows."""
    if text.isascii() and text.isprintable():
        return text
    if look == Look.ASCII:
        letters = unicodedata.normalize("NFKD", text.translate(_SPELT))
        text = "".join(c if c.isascii() else "?" for c in letters if not unicodedata.combining(c))
    return "".join(c if c.isprintable() and cell_len(c) == 1 else "?" for c in text)
