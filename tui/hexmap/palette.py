"""The colours of each look, as Rich names them. An empty name is the terminal's own colour."""

from collections.abc import Mapping
from typing import NamedTuple

from tui.hexmap.scene import Look, Theme
from tui.hexmap.signs import COVER, RELIEF, SIGNED
from tui.hexmap.themes import CHANGES, Changes


class Ink(NamedTuple):
    fore: str = ""
    back: str = ""
    effects: str = ""  # "bold reverse"


Cell = tuple[str, Ink]


class Ground(NamedTuple):
    """All that decides how a hex is filled."""

    kind: str  # the name of its colour: a kind of terrain or two, "clear", or "void" off the map
    tint: str = ""
    closed: bool = False
    signs: tuple[str, ...] = ()  # the kinds of terrain, whose signs it carries


VOID = Ground("void")

# Name: truecolor, then the xterm-256 entry picked to stand for it.
_COLOURS = {
    "void": ("#17191d", 234),
    "clear": ("#e4dcb8", 187),
    "woods": ("#8fb872", 107),
    "town": ("#d3a99a", 181),
    "hilltop": ("#d8b277", 179),
    "wooded hilltop": ("#8c9c4e", 100),
    "swamp": ("#a5c6b8", 109),
    "marsh": ("#a5c6b8", 109),
    "light woods": ("#b5cf8c", 150),
    "heavy woods": ("#76a862", 71),
    "city": ("#b58088", 138),
    "airfield": ("#c9c9cf", 251),
    "hill": ("#dcbf8a", 180),
    "hill light woods": ("#adb56c", 143),
    "hill heavy woods": ("#74924c", 64),
    "broken": ("#dcc898", 186),
    "rough": ("#bf9d6e", 137),
    "broken woods": ("#94ad68", 108),
    "rough woods": ("#728c52", 65),
    "on clear": ("#a89f7c", 144),
    "on woods": ("#3f7038", 22),
    "on town": ("#7d463c", 95),
    "on hilltop": ("#9a7038", 94),
    "on wooded hilltop": ("#3e5a22", 22),
    "on swamp": ("#3f7a78", 23),
    "on marsh": ("#3f7a78", 23),
    "on light woods": ("#4f8040", 28),
    "on heavy woods": ("#24501f", 22),
    "on city": ("#4a2530", 52),
    "on airfield": ("#2c3350", 17),
    "on hill": ("#85592a", 94),
    "on broken": ("#a08452", 137),
    "on rough": ("#6a4822", 94),
    "outline": ("#55503c", 101),
    "number": ("#3c382a", 101),
    "name": ("#2a2018", 234),
    "road": ("#9c2c14", 124),
    "highway": ("#c4161c", 160),
    "autobahn": ("#23202a", 233),
    "access": ("#7a5a38", 94),
    "stream": ("#478fd8", 75),
    "river": ("#2a70cc", 26),
    "main river": ("#1b4fa6", 25),
    "border": ("#5c0f5e", 53),
    "blown": ("#d01010", 160),
    "charged": ("#b85c00", 130),
    "engineer": ("#14702c", 28),
    "bridge": ("#f4f0e4", 255),
    "slope": ("#a87838", 94),
    "crest": ("#7a4a1c", 94),
    "embankment": ("#45423e", 238),
    "sleeper": ("#918d84", 245),
    "cursor": ("#ff1fb4", 199),
    "lit": ("#ff6a00", 202),
    "blue": ("#1f4590", 19),
    "red": ("#b01e22", 124),
    "spent blue": ("#a9bcdf", 153),
    "spent red": ("#ecb4b0", 217),
    "white": ("#ffffff", 231),
    "black": ("#141414", 233),
    "selected": ("#ffe340", 226),
    "flag": ("#ffb72b", 214),
    "smoke": ("#6d7078", 243),
    "wreck": ("#26221f", 235),
    "mines": ("#8a1c8c", 90),
    "position": ("#64451e", 58),
    "prize": ("#0c7a6c", 29),
    "obstacle": ("#4a4640", 239),
    "interdiction": ("#b85c00", 130),
    "gas": ("#5f7a00", 64),
    "fallout": ("#8a6a00", 94),
    "strike": ("#d01010", 160),
    "demolition": ("#6a1c1c", 52),
    "airhead": ("#1a6f9c", 24),
    "NATO control": ("#1f4590", 19),
    "Pact control": ("#b01e22", 124),
}
# Tint: its colour and strength in truecolor, then the xterm-256 entries for open and for covered ground.
_TINTS = {
    "reach": ("#c4f0ff", 0.58, 195, 116),
    "path": ("#3fd8f5", 0.7, 87, 44),
    "target": ("#ff4a3a", 0.58, 210, 167),
    "lane": ("#ff9a3c", 0.52, 216, 173),
    "seen": ("#ffffe8", 0.5, 230, 150),
    "unseen": ("#262a3c", 0.48, 245, 241),
    "blocker": ("#9a3ab8", 0.58, 134, 97),
    "area": ("#a08cff", 0.45, 183, 140),
    "objective": ("#ffd21f", 0.55, 221, 184),
    "recent": ("#ff9ad0", 0.48, 218, 175),
    "zone": ("#ff6a5a", 0.36, 217, 174),
    "own zone": ("#6a9cff", 0.36, 153, 110),
    "command": ("#8a7cff", 0.34, 189, 146),
    "artillery": ("#ffb04a", 0.4, 223, 215),
    "react": ("#2fe0b0", 0.5, 122, 79),
    "supply": ("#b8ffd8", 0.45, 194, 151),
    "unsupplied": ("#5a4a58", 0.42, 248, 244),
    "interdicted": ("#e070d0", 0.36, 225, 176),
    "note": ("#fff200", 0.75, 227, 226),
    "closed": ("#3c3e44", 0.6, 242, 240),
}


def ground_of(kinds: frozenset[str]) -> Ground:
    if {"woods", "hilltop"} <= kinds and "town" not in kinds:
        return Ground("wooded hilltop", signs=("wooded hilltop",))
    cover, relief = ([kind for kind in order if kind in kinds] for order in (COVER, RELIEF))
    signs = (*cover, *relief)
    both = " ".join(relief[:1] + cover[:1])
    return Ground(both if both in _COLOURS else signs[0] if signs else "clear", signs=signs)


class Palette:
    """No colour at all, and the base of the palettes that have some."""

    coloured = False

    def __init__(self, colours: Mapping[str, str], changes: Changes) -> None:
        self._colours, self._tints, self._signed = colours, {**_TINTS, **changes.tints}, changes.signed

    def is_signed(self, tint: str) -> bool:
        return tint in SIGNED or self._signed or not self.coloured

    def __getitem__(self, name: str) -> str:
        return self._colours.get(name, "")

    def fill(self, ground: Ground) -> str:
        return ""

    def between(self, a: Ground, b: Ground) -> str:
        """The background of a cell that two hexes share."""
        return self.fill(a if b.kind == "clear" and not b.tint else b)

    def faint(self, name: str, back: str, strength: float) -> Ink:
        """An ink that keeps in the background."""
        return Ink(self[name], back, "" if self.coloured else "dim")

    def shaded(self, ground: Ground, tone: int) -> str:
        """The fill in one of three tones, where the look has them, so that like neighbours differ."""
        return self.fill(ground)

    def sign_ink(self, ground: Ground, back: str) -> Ink:
        if ground.closed:
            return self.faint("black", back, 0.8)
        return self.faint(f"on {ground.signs[0]}", back, 0.8)._replace(effects="")


class _Truecolor(Palette):
    coloured = True

    def __init__(self, changes: Changes) -> None:
        super().__init__(
            {name: colour for name, (colour, _) in {**_COLOURS, **changes.colours}.items()}, changes
        )
        self._mixes: dict[tuple[str, str, float], str] = {}

    def fill(self, ground: Ground) -> str:
        colour = self[ground.kind]
        for tint in ("closed" * ground.closed, ground.tint):
            if tint:
                colour = self._mix(colour, *self._tints[tint][:2])
        return colour

    def between(self, a: Ground, b: Ground) -> str:
        return self._mix(self.fill(a), self.fill(b), 0.5)

    def faint(self, name: str, back: str, strength: float) -> Ink:
        return Ink(self._mix(back, self[name], strength), back)

    def shaded(self, ground: Ground, tone: int) -> str:
        return self._mix(self.fill(ground), self["void"], 0.042 * tone)

    def _mix(self, under: str, over: str, share: float) -> str:
        if (under, over, share) not in self._mixes:
            pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
            self._mixes[under, over, share] = "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
        return self._mixes[under, over, share]


class _Colours256(Palette):
    coloured = True

    def __init__(self, changes: Changes) -> None:
        entries = {**_COLOURS, **changes.colours}
        super().__init__({name: f"color({entry})" for name, (_, entry) in entries.items()}, changes)

    def fill(self, ground: Ground) -> str:
        if tint := ground.tint or "closed" * ground.closed:
            *_, in_the_open, covered = self._tints[tint]
            return f"color({in_the_open if ground.kind == 'clear' else covered})"
        return self[ground.kind]

    def faint(self, name: str, back: str, strength: float) -> Ink:
        lost = name in ("outline", "number") and back != self["clear"]
        return Ink(self["embankment" if lost else name], back)


def palette_for(look: Look, theme: Theme = Theme.TERMINAL) -> Palette:
    if look == Look.TRUECOLOR:
        return _Truecolor(CHANGES[theme])
    return _Colours256(CHANGES[theme]) if look == Look.COLOURS_256 else Palette({}, Changes())
