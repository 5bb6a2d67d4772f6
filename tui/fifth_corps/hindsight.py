"""What a playback says of a combat besides the words of its events."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text

from engine.core.events import Picture
from engine.fifth_corps import retreat
from engine.fifth_corps.events import Fought, Worn
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Unit
from tui.fifth_corps.tokens import BLOWN
from tui.review import Moment
from tui.text import BAD, HEADING, line

_LONG = 140  # characters: more may not fit the two rows of an 80-column foot


def retold(view: Situation, moments: Sequence[Moment]) -> list[Text]:
    """The foot's lines for the last of these moments. Empty if its event's own line will do."""
    event = moments[-1].event
    if isinstance(event, Fought) and len(event.line()) > _LONG:
        head, _, sums = event.text().removesuffix(f"; {event.outcome()}").partition(": ")
        return [line(f"{head}: {event.outcome()} [{event.case}]", HEADING), line(sums)]
    if isinstance(event, Worn) and event.case == "8.51":
        for _, fought, picture in reversed(moments):
            if isinstance(fought, Fought):
                then = _as_pictured(view, picture)
                target = event.unit * fought.what.startswith("Counterbattery")
                combat = Combat(1 - view.theatre.members[event.unit].side, fought.hex, target=target)
                if event.unit in then.units and (why := retreat.cornered(then, combat, fought.losses[1])):
                    return [line(event.line(), HEADING), line(str(why), BAD)]
                break
    return []


def _as_pictured(now: Situation, picture: Picture) -> Situation:
    """Enough of an earlier position to tell whether a retreat was open."""
    pieces = [(hex, piece) for hex, pile in picture.items() for piece in pile]
    units = [
        Unit(piece.id, piece.side, hex, int(piece.marks[0].partition("/")[0]))
        for hex, piece in pieces
        if piece.kind in now.theatre.types and "hidden" not in piece.marks
    ]
    blown = [piece.marks[0] for _, piece in pieces if piece.kind == BLOWN]
    return Situation(now.theatre, now.options, replace(now.state, units=units, blown=blown))
