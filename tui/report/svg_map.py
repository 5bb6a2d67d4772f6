"""The map in SVG. The ground is drawn once, and every position refers to it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import cos, hypot, radians, sin, sqrt
from xml.etree.ElementTree import Element

from engine.core.board import ROAD_CLASSES, Board
from engine.core.hexes import Hex, label
from tui.hexmap import Look, Token
from tui.hexmap.palette import ground_of, palette_for
from tui.hexmap.signs import signs_for
from tui.report.document import Position, stack_text
from tui.report.elements import element, number

Point = tuple[float, float]
COLOURS = palette_for(Look.TRUECOLOR)
RADIUS, COUNTER = 20, 26
_LARGEST = 1.7  # pixels to a unit, so that a small battle is not blown up to fill the page
_LETTER = 6.5  # the width of one, in a place's name
_SIGNS = signs_for(Look.TRUECOLOR)
# Each with the width of its line, the lowest first.
_HEXSIDES = {
    "slope": 2.5,
    "crest": 2.5,
    "embankment": 2,
    "stream": 2.5,
    "river": 4,
    "main river": 6,
    "border": 2,
}
_ROADS = {"access": 1, "road": 1.8, "highway": 2.6, "autobahn": 3.2}


class MapArtist:
    def __init__(self, board: Board, area: Sequence[Hex]) -> None:
        self.board, self.area = board, area
        across, along = RADIUS / 2, RADIUS * sqrt(3) / 2
        self._scale = (along, across) if board.grid.pointy else (across, along)
        xs, ys = zip(*map(self._centre, area), strict=True)
        left, top = min(xs) - RADIUS, min(ys) - RADIUS
        self._box = left, top, max(xs) + RADIUS - left, max(ys) + RADIUS - top

    def ground(self) -> Element:
        """A drawing that shows nothing itself."""
        tips = [
            element("marker", element("path", d="M0 0L4 2L0 4z", fill=COLOURS[colour]), id=f"tip-{colour}",
                    markerWidth=4, markerHeight=4, refX=2.5, refY=2, orient="auto")
            for colour in ("blue", "red")
        ]  # fmt: skip
        ground = element("g", *self._fills(), *self._lines(), *self._names(), id="ground")
        return element("svg", element("defs", *tips, ground), class_="unseen", aria_hidden="true")

    def position(self, position: Position) -> Element:
        scene, parts = position.scene, [element("title", position.title), element("use", href="#ground")]
        for (a, b), state in scene.bridges.items():
            (xa, ya), (xb, yb) = self._centre(a), self._centre(b)
            parts.append(self._marker(state, ((xa + xb) / 2, (ya + yb) / 2)))
        for (start, end), colour in position.trails.items():
            parts.append(self._trail(start, end, colour))
        parts += [self._counter(hex, token) for hex, token in scene.tokens.items()]
        for hex, kinds in scene.markers.items():
            x, y = self._centre(hex)
            for count, kind in enumerate(dict.fromkeys(kinds)):
                at = (x - 12 + 10 * count, y + 13) if hex in scene.tokens else (x + 10 * count, y)
                parts.append(self._marker(kind, at))
        box, widest = " ".join(map(number, self._box)), f"max-width:{self._box[2] * _LARGEST:.0f}px"
        return element("svg", *parts, viewBox=box, class_="map", role="img", style=widest)

    def _centre(self, hex: Hex) -> Point:
        x, y = self.board.grid.position(hex)
        return x * self._scale[0], y * self._scale[1]

    def _corners(self, hex: Hex) -> list[Point]:
        (x, y), first = self._centre(hex), 30 * self.board.grid.pointy
        angles = (radians(first + 60 * corner) for corner in range(6))
        return [(x + RADIUS * cos(angle), y + RADIUS * sin(angle)) for angle in angles]

    def _fills(self) -> Iterator[Element]:
        outlines = defaultdict(list)
        for hex in self.area:
            ground = ground_of(self.board.terrain[hex])._replace(closed=hex not in self.board.hexes)
            outlines[COLOURS.fill(ground)].append(_path(self._corners(hex)) + "z")
        for fill, paths in outlines.items():
            yield element("path", d="".join(paths), fill=fill, class_="hex")
        places = ((label(hex), *self._centre(hex)) for hex in self.area)
        yield element("g", *(element("text", name, x=x, y=y - 11) for name, x, y in places), class_="number")

    def _lines(self) -> Iterator[Element]:
        board, shown, paths = self.board, set(self.area), defaultdict(list)
        for (a, b), features in board.features.items():
            if a < b and {a, b} <= shown:
                road = board.road_class(a, b)
                for kind in features - (set(ROAD_CLASSES) - {road}):
                    across = self._centre(a), self._centre(b)
                    paths[kind].append(_path(across if kind in _ROADS else self._hexside(*across)))
        for kind, width in (_HEXSIDES | _ROADS).items():
            if paths[kind]:
                course = "".join(paths[kind])
                yield element(
                    "path", d=course, stroke=COLOURS[kind], stroke_width=width, class_=f"line {kind}"
                )

    def _hexside(self, a: Point, b: Point) -> tuple[Point, Point]:
        x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
        dx, dy = (b[1] - a[1]) / sqrt(12), (a[0] - b[0]) / sqrt(12)
        return (x - dx, y - dy), (x + dx, y + dy)

    def _names(self) -> Iterator[Element]:
        """The larger places first. A name that would run into another, or off the map, is left out."""
        shown, (left, _, width, _) = set(self.area), self._box
        written: list[tuple[float, float, float]] = []
        for name, hexes in sorted(self.board.places.items(), key=lambda place: -len(place[1])):
            if hexes and (hex := hexes[len(hexes) // 2]) in shown:
                (x, y), half = self._centre(hex), len(name) * _LETTER / 2
                clear = all(abs(y - y0) > 2 * _LETTER or abs(x - x0) > half + h for x0, y0, h in written)
                if clear and left < x - half and x + half < left + width:
                    written.append((x, y, half))
                    yield element("text", name, x=x, y=y + 12, class_="place")

    def _trail(self, start: Hex, end: Hex, colour: str) -> Element:
        (xa, ya), (xb, yb) = self._centre(start), self._centre(end)
        short = 0.72 * COUNTER / hypot(xb - xa, yb - ya)
        course = _path([(xa, ya), (xb - (xb - xa) * short, yb - (yb - ya) * short)])
        return element(
            "path", d=course, stroke=COLOURS[colour], class_="trail", marker_end=f"url(#tip-{colour})"
        )

    def _counter(self, hex: Hex, token: Token) -> Element:
        x, y = self._centre(hex)
        offsets = [2 * below - COUNTER / 2 for below in reversed(range(min(token.count, 3) or 1))]
        top, bottom = token.top[:6], token.bottom[:6]
        flag = [
            element("circle", cx=11, cy=-11, r=4.5),
            element("text", token.flag, x=11, y=-8.5, class_="flag"),
        ]
        return element(
            "g",
            element("title", stack_text(hex, token)),
            *(element("rect", x=at, y=at, width=COUNTER, height=COUNTER, rx=3) for at in offsets),
            element(
                "text", top, y=-1.5 if bottom else 3, font_size=8 if len(top) < 5 else 6.5, font_weight=700
            ),
            element("text", bottom, y=8, font_size=7),
            *flag * bool(token.flag),
            transform=f"translate({number(x)} {number(y)})",
            fill=COLOURS[token.colour],
            class_="counter",
        )

    def _marker(self, kind: str, at: Point) -> Element:
        (x, y), colour = at, COLOURS[kind] or COLOURS["black"]
        disc, sign = (
            element("circle", cx=x, cy=y, r=5.5),
            element("text", _SIGNS.get(kind, "?"), x=x, y=y + 2.8),
        )
        return element("g", element("title", kind), disc, sign, fill=colour, stroke=colour, class_="marker")


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
