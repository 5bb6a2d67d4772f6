"""What each theme changes in the map's palette. Entries are laid out as in `palette`."""

from collections.abc import Mapping
from typing import NamedTuple

from tui.hexmap.scene import Theme

Colour = tuple[str, int]
Tint = tuple[str, float, int, int]


class Changes(NamedTuple):
    colours: Mapping[str, Colour] = {}
    tints: Mapping[str, Tint] = {}
    signed: bool = False  # every tint carries its sign, as it does with no colour


def _each(names: str, colour: Colour) -> dict[str, Colour]:
    return dict.fromkeys(names.split(", "), colour)


_LIGHT = Changes({"void": ("#d5d3cc", 252)})

_DARK = Changes(
    {
        "void": ("#0c0d10", 232),
        "clear": ("#2b2c2a", 235),
        **_each("woods, heavy woods", ("#1c4526", 22)),
        "light woods": ("#2c4230", 238),
        "town": ("#5a3636", 52),
        "city": ("#6c3044", 53),
        **_each("hilltop, hill, rough", ("#54421f", 58)),
        "broken": ("#403a28", 237),
        **_each("wooded hilltop, hill heavy woods, rough woods", ("#3a5016", 22)),
        **_each("hill light woods, broken woods", ("#444c24", 58)),
        **_each("swamp, marsh", ("#1e4646", 23)),
        "airfield": ("#484a54", 240),
        "on clear": ("#6a6a60", 241),
        **_each("on woods, on light woods, on heavy woods, on wooded hilltop", ("#7cc47c", 114)),
        **_each("on town, on city", ("#e8b0a8", 181)),
        **_each("on hilltop, on hill, on broken, on rough", ("#d0aa68", 179)),
        **_each("on swamp, on marsh", ("#80c8c0", 116)),
        "on airfield": ("#d0d4ec", 189),
        "outline": ("#b0ae9c", 241),
        "number": ("#d0cebc", 244),
        "name": ("#f4ecdc", 230),
        "black": ("#f2f2f2", 255),  # whatever is written straight on the ground
        "road": ("#e08858", 173),
        "highway": ("#ff6a60", 203),
        "autobahn": ("#f0e8c0", 229),
        "access": ("#b89868", 137),
        "stream": ("#3a7cc0", 32),
        "border": ("#f0a8f0", 219),
        "bridge": ("#70685c", 242),
        "slope": ("#96702f", 94),
        "crest": ("#e0b070", 179),
        "embankment": ("#a8a49c", 248),
        "sleeper": ("#5c5a54", 240),
        "flag": ("#a85c00", 130),
        "lit": ("#e05c00", 166),
        **_each("blue, NATO control", ("#2a5cd0", 26)),
        **_each("red, Pact control", ("#c8282c", 160)),
    },
    {
        "reach": ("#70c0f0", 0.3, 24, 30),
        "path": ("#00b8e0", 0.62, 31, 37),
        "target": ("#ff3a2a", 0.55, 124, 88),
        "lane": ("#ff8a20", 0.48, 130, 94),
        "seen": ("#f0f0d0", 0.26, 241, 65),
        "unseen": ("#000008", 0.65, 232, 233),
        "blocker": ("#b040d8", 0.55, 91, 90),
        "area": ("#9078ff", 0.38, 61, 60),
        "objective": ("#ffd21f", 0.42, 136, 100),
        "recent": ("#ff70c0", 0.38, 132, 96),
        "zone": ("#ff5a4a", 0.26, 95, 88),
        "own zone": ("#5a8cff", 0.28, 18, 17),
        "command": ("#8a6cff", 0.26, 54, 55),
        "artillery": ("#ffb04a", 0.28, 94, 101),
        "react": ("#2fe0b0", 0.36, 29, 28),
        "supply": ("#90ffb8", 0.22, 66, 65),
        "unsupplied": ("#100010", 0.55, 233, 234),
        "interdicted": ("#e070d0", 0.28, 89, 90),
        "note": ("#e0e000", 0.52, 100, 64),
        "closed": ("#000000", 0.55, 233, 234),
    },
)

# Without red or green cones, what is left is light against dark and blue against yellow. The ground keeps
# near grey, which leaves both ends of that to the tints and the sides.
_COLOUR_BLIND = Changes(
    {
        "clear": ("#e8e6e0", 254),
        **_each("woods, heavy woods, broken woods", ("#98b0a4", 109)),
        "light woods": ("#c0d0c8", 251),
        **_each("town, city", ("#b0a0a8", 247)),
        **_each("hilltop, hill, broken", ("#d8ccb0", 187)),
        "rough": ("#b8a888", 144),
        "hill light woods": ("#b4b898", 144),
        **_each("wooded hilltop, hill heavy woods, rough woods", ("#8c987c", 108)),
        **_each("swamp, marsh", ("#b8d0d8", 152)),
        **_each("blue, NATO control", ("#0038a8", 19)),
        **_each("red, Pact control", ("#a84400", 130)),
        "spent blue": ("#98bcff", 111),
        "spent red": ("#ffcc98", 223),
        "selected": ("#ffc800", 220),
        "slope": ("#8a8a84", 245),
        "cursor": ("#000000", 16),
        "lit": ("#7060ff", 99),
    },
    {
        "reach": ("#87d7ff", 0.95, 117, 117),
        "path": ("#0087ff", 0.95, 33, 33),
        "target": ("#d75f5f", 0.95, 167, 167),
        "lane": ("#d7af00", 0.95, 178, 178),
        "seen": ("#ffffaf", 0.95, 229, 229),
        "unseen": ("#585858", 0.95, 240, 240),
        "area": ("#0087af", 0.95, 31, 31),
        "objective": ("#ffff00", 0.95, 226, 226),
        "recent": ("#ff00d7", 0.95, 200, 200),
        "note": ("#5f8700", 0.95, 64, 64),
        "blocker": ("#af5fff", 0.95, 135, 135),
        "zone": ("#ffaf5f", 0.95, 215, 215),
        "own zone": ("#87afff", 0.95, 111, 111),
        "command": ("#af87ff", 0.95, 141, 141),
        "artillery": ("#ffd75f", 0.95, 221, 221),
        "react": ("#00afff", 0.95, 39, 39),
        "supply": ("#87d7ff", 0.95, 117, 117),
        "unsupplied": ("#6c6c6c", 0.95, 242, 242),
        "interdicted": ("#d78700", 0.95, 172, 172),
    },
    signed=True,
)

CHANGES = {
    Theme.TERMINAL: Changes(),
    Theme.LIGHT: _LIGHT,
    Theme.DARK: _DARK,
    Theme.COLOUR_BLIND: _COLOUR_BLIND,
}
