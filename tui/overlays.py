"""What a player may lay over the map, one thing at a time."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from engine.core.eyes import Side
from engine.core.hexes import Grid, Hex
from tui.desks import Preview
from tui.dialogs import Choice, Item
from tui.hexmap import Mark
from tui.sitting import Sitting
from tui.text import Key

V = TypeVar("V")
Marks = dict[Hex, Mark]


class Overlay(NamedTuple, Generic[V]):
    name: str
    marks: Callable[[V, Side, Hex], Marks]
    follows: bool = False  # it depends on the hex under the cursor


class _Zoned(Protocol):
    def zone(self, side: Side) -> Iterable[Hex]: ...


def zones(view: _Zoned, side: Side, cursor: Hex) -> Marks:
    own, enemy = view.zone(side), view.zone(1 - side)
    return dict.fromkeys(own, Mark("own zone")) | dict.fromkeys(enemy, Mark("zone"))


def range_marks(grid: Grid, ranges: Iterable[tuple[Hex, int]], tint: str) -> Marks:
    return {hex: Mark(tint) for centre, far in ranges for hex in grid.within(centre, far)}


class Overlays(Generic[V]):
    """`offered` is by key, and the first starts switched on. `always` lies under whichever is."""

    def __init__(
        self,
        sitting: Sitting,
        offered: Mapping[str, Overlay[V]],
        always: Callable[[V], Marks],
        onlooker: Side,
    ) -> None:
        self.sitting, self.offered, self.always, self.onlooker = sitting, offered, always, onlooker
        self.shown: Overlay[V] | None = next(iter(offered.values()))
        self._under: tuple[object, Marks] | None = None

    def key(self, help: str) -> Key:
        return Key("v", "overlay", help, self._choose)

    def _show(self, overlay: Overlay[V] | None) -> None:
        self.shown, self._under = overlay, None

    def _choose(self) -> None:
        items = [
            Item(overlay.name, partial(self._show, overlay), key) for key, overlay in self.offered.items()
        ]
        nothing = Item("Nothing", partial(self._show, None), "v")
        self.sitting.shell.open(Choice("Lay over the map", [*items, nothing]))

    def under(self, preview: Preview, view: V) -> Preview:
        sitting, shown = self.sitting, self.shown
        if sitting.desk.past() is not None:
            return preview
        stamp = sitting.version, sitting.cursor if shown and shown.follows else None
        if self._under is None or self._under[0] != stamp:
            side = self.onlooker if sitting.seat is None else sitting.seat
            self._under = (
                stamp,
                self.always(view) | (shown.marks(view, side, sitting.cursor) if shown else {}),
            )
        return preview.over(self._under[1])
