"""A map as its file gives it, and the look-up tables made from that."""

from collections.abc import Collection
from itertools import pairwise

from msgspec import Struct

from engine.core.errors import DataError, unknown
from engine.core.hexes import Grid, Hex, label, read_hex, read_hexes
from engine.core.lines import Hexside
from engine.core.names import folded

EDGES = ("north", "east", "south", "west")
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


class Board:
    """The map as one scenario uses it: `ignore` drops kinds of terrain, `closed` puts hexes out of play."""

    def __init__(self, data: MapData, ignore: Collection[str] = (), closed: Collection[Hex] = ()) -> None:
        self.data, self.grid = data, data.grid
        self.hexes = frozenset(self.grid).difference(closed)
        self.terrain: dict[Hex, frozenset[str]] = dict.fromkeys(self.grid, NO_FEATURES)
        self.features: dict[Hexside, frozenset[str]] = {}  # under both orders of the two hexes
        self.listed: dict[str, set[Hexside]] = {}  # in the file's order, for one-sided features
        self.road_exits: set[Hex] = set()
        self.places = {name: self._on_map(read_hexes(place.hexes)) for name, place in data.places.items()}
        self.place_of = {hex: name for name, hexes in self.places.items() for hex in hexes}
        self._ignored = frozenset(ignore)
        self._neighbours: dict[Hex, tuple[Hex, ...]] = {}
        self._read_terrain()
        self._read_roads()
        self._read_corrections()
        self.roads = frozenset(a for (a, _), features in self.features.items() if "road" in features)

    def neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        """The adjacent hexes that are in play."""
        found = self._neighbours.get(hex)
        if found is None:
            found = self._neighbours[hex] = tuple(n for n in self.grid.around(hex) if n in self.hexes)
        return found

    def hexside(self, a: Hex, b: Hex) -> frozenset[str]:
        return self.features.get((a, b), NO_FEATURES)

    def terrain_names(self, hex: Hex) -> list[str]:
        return (sorted(self.terrain[hex], reverse=True) or ["clear"]) + ["road"] * (hex in self.roads)

    def edges_of(self, hex: Hex) -> list[str]:
        column, row = divmod(hex, 100)
        touches = (row == 1, column == self.grid.columns, row == self.grid.rows, column == 1)
        return [edge for edge, on_it in zip(EDGES, touches, strict=True) if on_it]

    def edge(self, name: str) -> list[Hex]:
        return sorted(hex for hex in self.hexes if name in self.edges_of(hex))

    def named(self, name: str) -> tuple[Hex, ...]:
        """The hexes of a place, region or road, under any of its spellings."""
        wanted = folded(name)
        for title, place in self.data.places.items():
            if wanted in map(folded, (title, *place.spellings)):
                return self.places[title]
        for title, hexes in (*self.data.regions.items(), *self.data.roads.items()):
            if wanted == folded(title):
                return self._on_map(read_hexes(hexes.lower().replace("edge", "")))
        raise unknown("place", name, [*self.places, *self.data.regions, *self.data.roads])

    def _on_map(self, hexes: list[Hex]) -> tuple[Hex, ...]:
        for hex in hexes:
            if hex not in self.grid:
                raise DataError(f"{label(hex)} is not on the {self.data.name} map.")
        return tuple(hexes)

    def _read_hexside(self, word: str) -> Hexside:
        a, _, b = word.partition("/")
        return read_hex(a), read_hex(b)

    def _add(self, feature: str, a: Hex, b: Hex) -> None:
        self._on_map([a, b])
        if self.grid.distance(a, b) != 1:
            raise DataError(f"{feature} {label(a)}/{label(b)}: the two hexes are not adjacent.")
        if feature not in self._ignored:
            self.features[a, b] = self.features[b, a] = self.hexside(a, b) | {feature}
            self.listed.setdefault(feature, set()).add((a, b))

    def _read_terrain(self) -> None:
        for kind, hexes in self.data.terrain.items():
            for hex in self._on_map(read_hexes(hexes)):
                self.terrain[hex] |= {folded(kind)} - self._ignored
        for feature, lines in self.data.hexsides.items():
            for word in " ".join(lines.values()).split():
                self._add(folded(feature), *self._read_hexside(word))

    def _read_roads(self) -> None:
        for course in self.data.roads.values():
            for a, b in pairwise(course.lower().split()):
                if "edge" not in (a, b):
                    self._add("road", read_hex(a), read_hex(b))
                elif "road" not in self._ignored:
                    self.road_exits.add(read_hex(b if a == "edge" else a))

    def _read_corrections(self) -> None:
        for where, kinds in self.data.corrections.items():
            named = frozenset(map(folded, kinds.split())) - {"clear"}
            if "/" not in where:
                self.terrain[self._on_map([read_hex(where)])[0]] = named - self._ignored
                continue
            a, b = self._read_hexside(where)
            for feature in self.hexside(a, b):
                self.listed[feature] -= {(a, b), (b, a)}
            self.features[a, b] = self.features[b, a] = NO_FEATURES
            for feature in named:
                self._add(feature, a, b)
