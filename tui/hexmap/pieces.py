"""Counters, markers and marks: the writing that goes over a hex's ground."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from engine.core.hexes import Hex
from tui.hexmap.layout import Point
from tui.hexmap.palette import Cell, Ground, Ink, Palette
from tui.hexmap.scene import Look, Mark, Scene, Token, Zoom
from tui.hexmap.signs import AIMED, BRACKETS, printable, signs_for

# Text at (x, y) from the start of the hex's top line. An ink with no background keeps the ground's.
Writing = tuple[int, int, str, Ink]
NO_MARK = Mark()


class Pieces:
    def __init__(self, look: Look, zoom: Zoom, palette: Palette) -> None:
        self._look, self._palette, self._signs = look, palette, signs_for(look)
        self._write = (self._overview, self._normal, self._close)[zoom]
        self._plain = Ink(palette["black"], "", "bold")
        # A hex shows in up to four tiles, and many hexes carry the same mark.
        self._writings = lru_cache(256)(self._printable)

    def on(self, hex: Hex, scene: Scene) -> list[Writing]:
        return self._writings(
            scene.tokens.get(hex), scene.markers.get(hex, ()), scene.marks.get(hex, NO_MARK)
        )

    def _printable(self, token: Token | None, markers: tuple[str, ...], mark: Mark) -> list[Writing]:
        written = self._write(token, markers, Mark(mark.tint, printable(mark.text, self._look)))
        return [(x, y, printable(text, self._look), ink) for x, y, text, ink in written if text]

    def counter_ink(self, token: Token) -> Ink:
        palette = self._palette
        if not palette.coloured:
            face = "bold" if token.selected else ""
            return Ink(effects=f"{face} {'italic' if token.spent else 'reverse'}")
        face = "italic" if token.spent else "bold"
        if token.selected:
            return Ink(palette[token.colour], palette["selected"], face)
        if token.spent:
            return Ink(palette[token.colour], palette[f"spent {token.colour}"], face)
        return Ink(palette["white"], palette[token.colour], face)

    def marker(self, name: str) -> tuple[str, Ink]:
        return self._signs[name], Ink(self._palette["white"], self._palette[name], "bold")

    def _small_ink(self, token: Token) -> Ink:
        ink = self.counter_ink(token)
        return ink._replace(effects=ink.effects + " underline" * token.side)

    def _flag_ink(self, token: Token) -> Ink:
        if self._palette.coloured:
            return Ink(self._palette["black"], self._palette["flag"], "bold")
        return Ink(effects="bold")

    def _tint_sign(self, mark: Mark) -> str:
        shown = mark.tint and self._palette.is_signed(mark.tint)
        return self._signs[mark.tint] if shown else ""

    def _symbols(self, markers: tuple[str, ...], mark: Mark) -> list[Cell]:
        sign = self._tint_sign(mark)
        return [(sign, self._plain)] * bool(sign) + [self.marker(name) for name in dict.fromkeys(markers)]

    def _badges(
        self, markers: tuple[str, ...], mark: Mark, y: int, room: int, start: int = 0
    ) -> Iterator[Writing]:
        return _placed(self._symbols(markers, mark), [(x, y) for x in range(start, start + room)])

    def _overview(self, token: Token | None, markers: tuple[str, ...], mark: Mark) -> Iterator[Writing]:
        sign = self._tint_sign(mark)
        if token is None:
            if markers:
                yield 1, 0, *self.marker(markers[0])
            if sign and (mark.tint in AIMED or not markers):
                yield 1, 0, sign, self._plain
            if 0 < len(mark.text) <= (1 if markers or sign else 2):
                yield 0, 0, mark.text, self._plain
            return
        letter, ink = _cased(token.letter[:1] or "?", token.side), self._small_ink(token)
        beside = _count(token) or ("'" if token.flag else " ")
        if token.side and not _has_case(letter):
            # With no letter case to go by, the second side's sign is never one of the first side's.
            letter, beside = "<", _count(token) or letter
        yield 0, 0, letter + beside, ink
        if mark.tint in AIMED:
            yield 1, 0, sign, self._plain._replace(back=self._palette.fill(Ground("clear", mark.tint)))

    def _normal(self, token: Token | None, markers: tuple[str, ...], mark: Mark) -> Iterator[Writing]:
        if token is None:
            if mark.text:
                yield (4 - len(mark.text[:4])) // 2, 0, mark.text[:4], self._plain
                yield from self._badges(markers, mark, 1, 3)
                return
            if "smoke" in markers:
                sign, ink = self.marker("smoke")
                yield 0, 0, sign * 4, ink
            yield from self._badges(markers, mark, 0, 3, 1)
            return
        short, ink = _cased(token.short[:3], token.side), self._small_ink(token)
        tab = _count(token)
        if not _has_case(short):
            brackets = BRACKETS[token.side]
            short, tab = (short.join(brackets), tab) if len(short) < 2 else (short, brackets[0] + tab)
        yield 0, 0, short.ljust(4), ink
        yield 3, 0, token.flag[:1], self._flag_ink(token)
        yield from self._badges(markers, mark, 1, 3 - len(tab) // 2)
        yield 4 - len(tab), 1, tab, self.counter_ink(token)
        if token.selected and not self._palette.coloured:
            yield -1, 0, "{", self._plain
            yield 4, 0, "}", self._plain

    def _close(self, token: Token | None, markers: tuple[str, ...], mark: Mark) -> Iterator[Writing]:
        if token is None:
            if "smoke" in markers:
                sign, ink = self.marker("smoke")
                yield from ((0, y, sign * 5, ink) for y in (1, 2))
            yield (6 - len(mark.text[:4])) // 2, 1, mark.text[:4], self._plain
            yield from self._badges(tuple(name for name in markers if name != "smoke"), mark, 2, 4, 1)
            return
        yield from self._counter(token, -1)
        if mark.text:
            yield 0, 0, mark.text[:4].ljust(4), self._plain
        yield 4, 0, token.flag[:1], self._flag_ink(token)
        tab = _count(token)
        if tab and len(markers) + bool(self._tint_sign(mark)) < 4:
            tab = self._signs["times"] + tab
        yield from self._badges(markers, mark, 3, 5 - len(tab))
        yield 5 - len(tab), 3, tab, self.counter_ink(token)

    def _counter(self, token: Token, x: int) -> Iterator[Writing]:
        ink, brackets = self.counter_ink(token), BRACKETS[token.side]
        yield x, 1, token.top[:5].center(5).join(brackets), ink
        yield x, 2, token.bottom[:5].center(5).join("{}" if token.selected else brackets), ink


class PointyPieces(Pieces):
    """A pointy hex is wider: one line of five cells at normal zoom, and three of nine close up."""

    # Its two tips come first, as they hide no hexside.
    _ROUND = ((2, -1), (2, 1), (1, -1), (3, -1))
    _BESIDE = ((0, 0), (1, 0), (0, 2), (8, 2), (0, 1), (8, 1))

    def _normal(self, token: Token | None, markers: tuple[str, ...], mark: Mark) -> Iterator[Writing]:
        symbols = self._symbols(markers, mark)
        if token is None:
            # The terrain's signs keep the cells on either side of the middle.
            middle = () if mark.text else ((2, 0), (0, 0), (4, 0))
            yield (6 - len(mark.text[:4])) // 2, 0, mark.text[:4], self._plain
            yield from _placed(symbols, (*middle, *self._ROUND))
            return
        short, ink = _cased(token.short[:4], token.side), self._small_ink(token)
        if not _has_case(short):
            opening, closing = BRACKETS[token.side]
            short = opening + short[:3] + closing * (len(short) < 2)
        yield 0, 0, short.ljust(5), ink
        yield max(3, len(short)), 0, token.flag[:1], self._flag_ink(token)
        if token.count > 1 and len(short) > 3:
            symbols.insert(0, (_count(token), self.counter_ink(token)))
        else:
            yield 4, 0, _count(token), self.counter_ink(token)
        yield from _placed(symbols, self._ROUND)
        if token.selected and not self._palette.coloured:
            yield -1, 0, "{", self._plain
            yield 5, 0, "}", self._plain

    def _close(self, token: Token | None, markers: tuple[str, ...], mark: Mark) -> Iterator[Writing]:
        symbols = self._symbols(markers, mark)
        if token is None:
            middle = () if mark.text else ((4, 1), (3, 1), (5, 1), (2, 1), (6, 1))
            yield (10 - len(mark.text[:4])) // 2, 1, mark.text[:4], self._plain
            yield from _placed(symbols, (*middle, *self._BESIDE))
            return
        yield from self._counter(token, 1)
        if mark.text:
            yield 2, 0, mark.text[:4].ljust(4), self._plain
        yield 6, 0, token.flag[:1], self._flag_ink(token)
        if token.count > 1:
            yield 7, 0, self._signs["times"] + _count(token), self.counter_ink(token)
        yield from _placed(symbols, self._BESIDE)


def _placed(symbols: Iterable[Cell], cells: Iterable[Point]) -> Iterator[Writing]:
    """As many as there is room for."""
    return ((x, y, text, ink) for (text, ink), (x, y) in zip(symbols, cells, strict=False))


def _count(token: Token) -> str:
    return "" if token.count < 2 else str(token.count) if token.count < 10 else "+"


def _cased(text: str, side: int) -> str:
    return (text.lower() if side else text.upper())[: len(text)]


def _has_case(text: str) -> bool:
    return text.lower() != text.upper()
