"""Lines of sight and fire lanes, as overlays."""

from engine.core.hexes import Hex, label
from engine.core.lines import trace
from engine.mechwar77 import spotting
from engine.mechwar77.view import SideView
from tui.desks import Preview
from tui.hexmap import Mark
from tui.keymap import cap
from tui.text import BAD, GOOD, line


def line_marks(view: SideView, start: Hex, end: Hex, tint: str, blocked: bool = True) -> Preview:
    """The line between two hexes, and with `blocked` whatever stands in its way."""
    path = trace(view.grid, start, end)
    marks = dict.fromkeys(path.hexes[1:], Mark(tint))
    hexsides = set(path.along)
    if blocked and (obstacle := view.theatre.sight.obstacle(start, end, view.state.smoke)):
        marks |= dict.fromkeys(obstacle.hexes or sum(obstacle.hexsides, ()), Mark("blocker"))
        hexsides = set(obstacle.hexsides)
    return Preview((), marks, frozenset(hexsides))


def lanes(view: SideView) -> Preview:
    """The live lines of opportunity fire that this view knows of (6.52)."""
    lines = [
        line_marks(view, unit.hex, plot.hex, "lane", blocked=False)
        for unit in view.state.units
        if unit.hex and (plot := view.plot(unit)) and plot.task == "OF" and not plot.spent
    ]
    marks = {hex: mark for each in lines for hex, mark in each.marks.items()}
    return Preview((), marks, frozenset().union(*(each.hexsides for each in lines)))


class Lookout:
    """All that one hex has a line of sight to."""

    def __init__(self, view: SideView, origin: Hex) -> None:
        self.view, self.origin = view, origin
        self._seen = dict.fromkeys(spotting.visible_from(view, origin), Mark("seen"))

    def preview(self, cursor: Hex) -> Preview:
        view, origin = self.view, self.origin
        opening = f"{label(origin)} sees {len(self._seen) - 1} hexes."
        opening += f" Move the cursor to try a line; {cap('v')} ends."
        if cursor == origin:
            return Preview([line(opening)], self._seen)
        distance, refusal = view.grid.distance(origin, cursor), spotting.sight_refusal(view, origin, cursor)
        hiding = cursor in view.theatre.ground.concealing and distance > spotting.CLOSE
        verdict = f"Clear{', but a unit there stays unspotted until it fires [11.14]' * hiding}."
        told = line(f"Range {distance}. {refusal or verdict}", BAD if refusal else GOOD)
        drawn = line_marks(view, origin, cursor, "path")
        return Preview([line(opening), told], {**self._seen, **drawn.marks}, drawn.hexsides)
