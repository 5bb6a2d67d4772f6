"""A map as its file gives it, and the look-up tables made from that."""

import re
from collections.abc import Collection
from copy import copy
from functools import lru_cache
from itertools import chain, pairwise

from msgspec import Struct

from engine.core.errors import DataError, unknown
from engine.core.hexes import STEPS, Grid, Hex, label, read_hex, read_hexes
from engine.core.lines import Hexside
from engine.core.names import folded, match
from engine.core.sharing import shared

ROAD_CLASSES = ("autobahn", "highway", "road")  # best first
NO_FEATURES: frozenset[str] = frozenset()


class Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of every table that is read from a data file."""


class Place(Data, frozen=True):
    hexes: str
    spellings: tuple[str, ...] = ()


class MapData(Data, frozen=True):
    name: str
    credit: str
    origin: str
    grid: Grid
    terrain: dict[str, str] = {}  # kind -> hexes; a hex may have several kinds, and with none is clear
    places: dict[str, Place] = {}
    regions: dict[str, str] = {}  # named areas that are not places: one bank of a river
    roads: dict[str, str] = {}  # name -> hexes in order, with "edge" where the road leaves the map
    hexsides: dict[str, dict[str, str]] = {}  # feature -> name -> "1203/1304 ..."
    corrections: dict[str, str] = {}  # "0512" or "0512/0513" -> all that is there; has the last word
    highways: dict[str, str] = {}  # like roads; their hexsides are "road" as well as "highway"
    autobahns: dict[str, str] = {}
    ground: str = "clear"  # what the game calls a hex with no terrain

    def courses(self) -> dict[str, dict[str, str]]:
        return dict(zip(ROAD_CLASSES, (self.autobahns, self.highways, self.roads), strict=True))


@lru_cache(maxsize=64)
def _edge(grid: Grid, name: str) -> tuple[Hex, ...]:
    lines = grid.lines
    rim = (
        line * 100 + place
        for line, places in lines.items()
        for place in ({places[0], places[-1]} if line - 1 in lines and line + 1 in lines else places)
    )
    return tuple(sorted(hex for hex in rim if name in grid.edges_of(hex)))


class Board:
    """The map as one scenario uses it.

    `ignore` drops kinds of terrain and `closed` puts hexes out of play. `part` is the columns and rows in
    use: the rest is out of play, and the map's edges and road exits move in to the part's.
    """

    def __init__(
        self,
        data: MapData,
        ignore: Collection[str] = (),
        closed: Collection[Hex] = (),
        part: Collection[Hex] = (),
    ) -> None:
        self.data, self.grid = data, data.grid
        self.terrain: dict[Hex, frozenset[str]] = dict.fromkeys(self.grid, NO_FEATURES)
        self.features: dict[Hexside, frozenset[str]] = {}  # under both orders of the two hexes
        self.listed: dict[str, set[Hexside]] = {}  # in the file's order, for one-sided features
        self.exits: dict[Hex, str] = {}  # where a road leaves the map, and the best class that does
        self.places = {name: self._on_map(read_hexes(place.hexes)) for name, place in data.places.items()}
        self.place_of = {hex: name for name, hexes in self.places.items() for hex in hexes}
        self._ignored = frozenset(ignore)
        self._read_terrain()
        self._read_roads()
        self._read_corrections()
        self.roads = frozenset(a for (a, _), features in self.features.items() if "road" in features)
        self._limit(closed, part)

    def cut_to(self, part: Collection[Hex]) -> "Board":
        """This whole board with only `part` in use. The two share the tables that are the same."""
        board = copy(self)
        board._limit((), part)
        return board

    def _limit(self, closed: Collection[Hex], part: Collection[Hex]) -> None:
        self.part = self.grid.cut_to(self._on_map(list(part))) if part else self.grid
        self.hexes = frozenset(self.part).difference(closed)
        self.areas: dict[str, frozenset[Hex]] = {}  # those that have been read, by their words
        self._neighbours: dict[Hex, tuple[Hex, ...]] = {}
        if part:
            self._move_exits_in()
        self.road_exits = set(self.exits)
        self.bridges = sorted(
            {(min(pair), max(pair)) for pair in self.listed.get("bridge", ()) if self.hexes.issuperset(pair)}
        )

    def neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        """The adjacent hexes that are in play."""
        found = self._neighbours.get(hex)
        if found is None:
            found = self._neighbours[hex] = tuple(filter(self.hexes.__contains__, self.grid.around(hex)))
        return found

    def hexside(self, a: Hex, b: Hex) -> frozenset[str]:
        return self.features.get((a, b), NO_FEATURES)

    def road_class(self, a: Hex, b: Hex) -> str | None:
        """The best road across a hexside."""
        features = self.hexside(a, b)
        return next(kind for kind in ROAD_CLASSES if kind in features) if "road" in features else None

    def terrain_names(self, hex: Hex) -> list[str]:
        roads = {self.road_class(hex, other) for other in self.grid.around(hex)} if hex in self.roads else ()
        kinds = sorted(self.terrain[hex], reverse=True) or [self.data.ground]
        return kinds + [kind for kind in ROAD_CLASSES if kind in roads]

    def edges_of(self, hex: Hex) -> list[str]:
        return self.part.edges_of(hex)

    def edge(self, name: str) -> list[Hex]:
        return [hex for hex in _edge(self.part, name) if hex in self.hexes]

    def named(self, name: str) -> tuple[Hex, ...]:
        """The hexes of a place, region or road, under any of its spellings."""
        wanted = folded(name)
        for title, place in self.data.places.items():
            if wanted in map(folded, (title, *place.spellings)):
                return self.places[title]
        tables = (self.data.regions, *self.data.courses().values())
        for title, hexes in chain.from_iterable(table.items() for table in tables):
            if wanted == folded(title):
                return self._on_map(read_hexes(hexes.lower().replace("edge", "")))
        raise unknown("place", name, list(chain(self.places, *tables)))

    def stretch(self, name: str, start: Hex | None = None, end: Hex | None = None) -> list[Hexside]:
        """A river's or border's hexsides in order: all, or from one hex to another, inclusive."""
        tables = [table for feature, table in self.data.hexsides.items() if feature != "bridge"]
        lines = {title: text for table in tables for title, text in table.items()}
        hexsides = [self._read_hexside(word) for word in lines[match("river", name, lines)].split()]
        if start is None or end is None:
            return hexsides
        for hex in (start, end):
            if not any(hex in pair for pair in hexsides):
                raise DataError(f"{label(hex)} is not on the {name}.")
        touching = [at for at, pair in enumerate(hexsides) if start in pair or end in pair]
        return hexsides[touching[0] : touching[-1] + 1]

    def _on_map(self, hexes: list[Hex]) -> tuple[Hex, ...]:
        for hex in hexes:
            if hex not in self.terrain:
                raise DataError(f"{label(hex)} is not on the {self.data.name} map.")
        return tuple(hexes)

    def _read_hexside(self, word: str) -> Hexside:
        a, _, b = word.partition("/")
        return read_hex(a), read_hex(b)

    def _add(self, feature: str, a: Hex, b: Hex) -> None:
        if a not in self.terrain or b not in self.terrain or b - a not in STEPS[self.grid.is_shifted(a)]:
            self._on_map([a, b])
            raise DataError(f"{feature} {label(a)}/{label(b)}: the two hexes are not adjacent.")
        if feature not in self._ignored:
            self.features[a, b] = self.features[b, a] = self.hexside(a, b) | {feature}
            self.listed.setdefault(feature, set()).add((a, b))
            if feature in ROAD_CLASSES[:-1]:
                self._add("road", a, b)

    def _read_terrain(self) -> None:
        for kind, hexes in self.data.terrain.items():
            added = frozenset({_kind(kind)} - self._ignored)
            for hex in self._on_map(read_hexes(hexes)):
                self.terrain[hex] = self.terrain[hex] | added if self.terrain[hex] else added
        for feature, lines in self.data.hexsides.items():
            for word in " ".join(lines.values()).split():
                self._add(_kind(feature), *self._read_hexside(word))

    def _read_roads(self) -> None:
        for kind, courses in self.data.courses().items():
            for name, course in courses.items():
                if len(course.split()) == 1:
                    raise DataError(f"{kind} {name[:40]!r}: list each of its hexes, parted by spaces.")
                for a, b in pairwise(course.lower().split()):
                    if "edge" not in (a, b):
                        self._add(kind, read_hex(a), read_hex(b))
                    elif kind not in self._ignored:
                        self.exits.setdefault(read_hex(b if a == "edge" else a), kind)

    def _move_exits_in(self) -> None:
        ways, inside = list(self.exits.items()), frozenset(self.part)
        ways += [(a, kind) for a, b in self.features if b not in inside and (kind := self.road_class(a, b))]
        ways.sort(key=lambda way: ROAD_CLASSES.index(way[1]), reverse=True)
        self.exits = {hex: kind for hex, kind in ways if hex in self.part}

    def _read_corrections(self) -> None:
        # A kind may be of two words, such as "light woods".
        known = sorted(map(_kind, (*self.data.terrain, *self.data.hexsides)), key=len, reverse=True)
        kind = "|".join([*(rf"{re.escape(name)}\b" for name in known if " " in name), r"\S+"])
        for where, kinds in self.data.corrections.items():
            named = frozenset(re.findall(kind, _kind(kinds))) - {"clear", self.data.ground}
            if "/" not in where:
                self.terrain[self._on_map([read_hex(where)])[0]] = named - self._ignored
                continue
            a, b = self._read_hexside(where)
            for feature in self.hexside(a, b):
                self.listed[feature] -= {(a, b), (b, a)}
            self.features[a, b] = self.features[b, a] = NO_FEATURES
            for feature in named:
                self._add(feature, a, b)


@lru_cache(maxsize=256)
def _kind(words: str) -> str:
    return " ".join(map(folded, words.split()))


# A board never changes, and a briefing, a game and its options may each want the same one.
board_of = shared(Board)
