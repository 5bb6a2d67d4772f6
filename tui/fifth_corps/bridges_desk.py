"""Bridge demolition (16.1), with the list of those that are tried again each turn."""

from collections.abc import Collection

from engine.core.bridges import bridge_at, ends
from engine.core.errors import HexfrontError
from engine.core.events import Event
from engine.core.hexes import Hex
from engine.core.names import capitalized, counted, listed
from engine.fifth_corps import bridges
from engine.fifth_corps.events import Demolition
from engine.fifth_corps.play import Question
from tui.bridges_desk import BridgeListDesk
from tui.desks import Preview
from tui.fifth_corps.order_desk import OrderDesk
from tui.text import Key, line
from tui.unit_desk import Row

_NAMED = 10  # bridges: more do not fit in a message


def _outcome(rolls: list[Demolition]) -> str:
    tried, down = {roll.bridge for roll in rolls}, [roll.bridge for roll in rolls if roll.die <= roll.needed]
    if len(tried) > 1:
        which = f": {listed(down)}" if 0 < len(down) <= _NAMED else ""
        return f"Of {len(tried)} bridges tried, {len(down)} fell{which}. [16.1]"
    dice = (f"die {r.die} at {bridges.CLOSE if r.close else bridges.LONG} range" for r in rolls)
    fate = "is down" if down else "stands"
    return f"The bridge {rolls[0].bridge} {fate}: {', '.join(dice)}. [{rolls[-1].cites()}]"


class BridgesDesk(BridgeListDesk[Question], OrderDesk):
    """It stays open from one attempt to the next, and tells the outcome itself."""

    heading = "bridge    foe odds where"
    closed = False

    def close(self) -> None:
        """The cursor goes back too: left on a bridge, it would aim the next move there."""
        self.closed = True
        self.sitting.look_at(self._came_from)
        super().close()

    def resume(self, decision: Question) -> None:
        """After an order, on to the next bridge that can still be tried."""
        ids = list(self.rows)
        at = ids.index(self.current) if self.current else 0
        self.take(decision, False)
        if not self.rows:
            self.close()
            return
        self.sitting.desk, self.marked = self, set()
        self.select(next((id for id in ids[at:] + ids[:at] if self._ready(id)), self.current))

    def take(self, decision: Question, first: bool) -> None:
        if first:
            self._came_from = self.cursor
        standing = bridges.rows(decision.view, decision.side)
        self.known = {
            row.bridge: row
            for row in standing
            if not bridges.target_refusal(decision.view, decision.side, row.bridge)
        }
        super().take(decision, first)

    def bridges(self) -> Collection[str]:
        return self.known

    def river(self, a: Hex, b: Hex) -> str:
        return self.known[bridge_at(a, b)].river

    def note(self, bridge: str) -> str:
        row = self.known[bridge]
        return f"{f'{float(row.chance):.0%}' if row.attempts else '-'}{'r' * row.again}".ljust(5)

    def list_rows(self) -> list[Row]:
        return [row._replace(pending=self._ready(row.id)) for row in super().list_rows()]

    def _ready(self, bridge: str) -> bool:
        return bridge in self.known and bool(self.known[bridge].attempts)

    def _open(self) -> list[str]:
        return list(filter(self._ready, self.chosen()))

    def shows(self, event: Event) -> bool:
        return isinstance(event, Demolition)

    def _try(self, *words: str) -> None:
        sitting, before = self.sitting, len(self.sitting.table.history)
        sitting.orders.give(" ".join(["blow", *words]))
        told = (event for _, event in sitting.table.events(sitting.eye, before))
        if rolls := [event for event in told if isinstance(event, Demolition)]:
            sitting.say(_outcome(rolls))

    def blow(self) -> None:
        self._try(*self._open() or self.chosen())

    def _spare(self) -> None:
        if not (retried := [bridge for bridge in self.chosen() if self.known[bridge].again]):
            raise HexfrontError("None of these is being tried each turn.")
        self.sitting.orders.give(f"spare {' '.join(retried)}")

    def prompt(self) -> str:
        return "Destroy bridges: once a turn from afar, and once with a unit beside it. [16.1]"

    def more_keys(self) -> list[Key]:
        return [
            Key(
                "r",
                "and retry each turn",
                "Try now, and again each turn until it is down",
                lambda: self._try(*self.chosen(), bridges.AGAIN),
            ),
            Key("x", "stop retrying", "Try it each turn no longer", self._spare),
        ]

    def keys(self) -> list[Key]:
        back, keys = Key("d", "close", "Close the list", self.close), super().keys()
        return [back if key.names == "d" else key for key in keys]

    def preview(self) -> Preview:
        shown = super().preview()
        if not self.current:
            return shown
        ready = self._open()
        expected = float(sum(self.known[bridge].chance for bridge in ready))
        told = f"Enter: try {counted(len(ready), 'bridge')}; about {expected:.1f} will fall"
        if len(ready) == 1:
            told = (
                f"Enter: try {ready[0]} ({' and '.join(self.known[ready[0]].attempts)} range): {expected:.0%}"
            )
        told = told if ready else str(self.known[self.chosen()[0]].refusal)
        places = dict.fromkeys(filter(None, map(self.view.board.place_of.get, ends(self.current))))
        where = f"{self.rows[self.current].kind} bridge{' at ' * bool(places)}{' and '.join(places)}"
        return shown._replace(lines=[line(told), line(capitalized(where.strip()))])
