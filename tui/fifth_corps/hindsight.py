"""The events that a playback words in its own way, to suit the two rows of the foot."""

from rich.text import Text

from engine.core.events import Event
from engine.fifth_corps.events import Fought, Worn
from tui.fifth_corps.foot import fits
from tui.keymap import cap
from tui.text import BAD, HEADING, QUIET, line


def retold(event: Event) -> list[Text]:
    """Empty if the event's own line will do."""
    if isinstance(event, Worn) and event.cornered:
        return [line(event.statement(), HEADING), line(str(event.cornered), BAD)]
    if fits(line(event.line())):
        return []
    if isinstance(event, Fought):
        result = line(f"{event.title()}: {event.outcome()} [{event.case}]", HEADING)
        return [result, line(event.odds(itemized=False))]
    return [line(event.line(), HEADING), line(f"The Events pane ({cap('S')}) has all of it.", QUIET)]
