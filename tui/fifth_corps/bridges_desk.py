"""Bridge demolition (16.1), with the list of those that are tried again each turn."""

from collections.abc import Collection

from engine.core.bridges import bridge_at, ends
from engine.core.errors import HexfrontError
from engine.core.hexes import Hex
from engine.core.names import capitalized, counted
from engine.fifth_corps import bridges
from engine.fifth_corps.play import Question
from tui.bridges_desk import BridgeListDesk
from tui.desks import Preview
from tui.fifth_corps.order_desk import OrderDesk
from tui.text import Key, line


class BridgesDesk(BridgeListDesk[Question], OrderDesk):
    heading = "bridge    enemy odds where"

    def take(self, decision: Question, first: bool) -> None:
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

    def _open(self) -> list[str]:
        return [bridge for bridge in self.chosen() if self.known[bridge].attempts]

    def blow(self) -> None:
        self.sitting.orders.give(f"blow {' '.join(self._open() or self.chosen())}")

    def _spare(self) -> None:
        if not (listed := [bridge for bridge in self.chosen() if self.known[bridge].again]):
            raise HexfrontError("None of these is being tried each turn.")
        self.sitting.orders.give(f"spare {' '.join(listed)}")

    def prompt(self) -> str:
        return "Destroy bridges: once a turn from afar, and once with a unit beside it. [16.1]"

    def more_keys(self) -> list[Key]:
        return [
            Key(
                "r",
                "and retry each turn",
                "Try now, and again each turn until it is down",
                lambda: self.sitting.orders.give(f"blow {' '.join(self.chosen())} {bridges.AGAIN}"),
            ),
            Key("x", "stop retrying", "Try it each turn no longer", self._spare),
        ]

    def preview(self) -> Preview:
        shown = super().preview()
        if not self.current:
            return shown
        ready = self._open()
        expected = float(sum(self.known[bridge].chance for bridge in ready))
        told = (
            f"Enter: try {counted(len(ready), 'bridge')}; about {expected:.1f} will fall: {' '.join(ready)}"
        )
        if len(ready) == 1:
            told = (
                f"Enter: try {ready[0]} ({' and '.join(self.known[ready[0]].attempts)} range): {expected:.0%}"
            )
        told = told if ready else str(self.known[self.chosen()[0]].refusal)
        places = dict.fromkeys(filter(None, map(self.view.board.place_of.get, ends(self.current))))
        where = f"{self.rows[self.current].kind} bridge{' at ' * bool(places)}{' and '.join(places)}"
        return shown._replace(lines=[line(told), line(capitalized(where.strip()))])
