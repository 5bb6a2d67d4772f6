"""The Pact's columns: an entry hex for each, and the army's units that follow them (17.2)."""

from functools import partial

from engine.core.errors import HexfrontError
from engine.core.events import Event
from engine.core.hexes import NOWHERE, Hex, label
from engine.fifth_corps import columns, reinforcements
from engine.fifth_corps.play import Question
from tui.desks import Preview
from tui.fifth_corps.order_desk import OrderDesk
from tui.hexmap import Mark
from tui.keymap import cap
from tui.menu import after
from tui.text import BAD, Key, Page, line, wrapped
from tui.unit_desk import Row, UnitDesk


class MusterDesk(OrderDesk, UnitDesk[Question]):
    sheet_title = "Columns"
    heading = "id     by   march order"
    id_width = 7

    def shows(self, event: Event) -> bool:
        return event.cites() == "17.22"

    def list_rows(self) -> list[Row]:
        view = self.view
        rows = [
            Row(
                each.name,
                each.division,
                each.entry,
                f"{label(each.entry) if each.entry else '....'} {' '.join([*each.units, *each.attached])}",
                not each.entry,
            )
            for each in view.state.columns
        ]
        for unit in reinforcements.attachable(view):
            host, text = columns.column_of(view, unit), f"with {unit.column or '....'}"
            rows.append(Row(unit.id, "", host.entry if host else NOWHERE, text, not host))
        return rows

    def _sites(self) -> list[Hex]:
        """The current column's entry hexes, or those of the columns that the current unit could follow."""
        view = self.view
        if column := columns.named(view, self.current):
            return [
                hex for hex in reinforcements.entry_choices(view, column) if self._orders(self.current, hex)
            ]
        return sorted(
            {each.entry for each in reinforcements.hosts(view, view.units[self.current]) if each.entry}
        )

    def _orders(self, id: str, hex: Hex) -> list[str]:
        files = self.view.state.columns
        orders = [
            f"assign {id} {label(hex)}",
            *(f"attach {id} {each.name}" for each in files if each.entry == hex),
        ]
        return [order for order in orders if not self.decision.refusal(order.split())]

    def select(self, id: str) -> None:
        super().select(id)
        if id and (sites := self._sites()) and self.cursor not in sites:
            printed = self.view.theatre.columns.get(id)
            self.sitting.look_at(
                printed.via if printed and printed.via and printed.via in sites else sites[0]
            )

    def _why_not(self) -> str:
        if columns.named(self.view, self.current):
            return str(self.decision.refusal(["assign", self.current, label(self.cursor)]))
        return f"Put the cursor on the entry hex of a column that it can follow ({cap('t')})."

    def _give(self, orders: list[str]) -> None:
        self.sitting.orders.give(*orders)
        self.ordered()

    def _enter(self) -> None:
        ways = [orders for id in self.chosen() if (orders := self._orders(id, self.cursor))]
        if not ways:
            raise HexfrontError(self._why_not())
        if len(ways) == 1 < len(ways[0]):
            hosts = {f"Column {order.split()[-1]}": partial(self._give, [order]) for order in ways[0]}
            self.choose("Behind which column?", hosts)
        else:
            self._give([orders[0] for orders in ways])

    def _next_site(self) -> None:
        if sites := self._sites():
            self.sitting.look_at(after(self.cursor, sites))

    def prompt(self) -> str:
        if not any(row.pending for row in self.rows.values()):
            unmet = self.decision.unfinished()
            return str(unmet or f"Every column has its entry hex. Press {cap('d')} to go on.")
        if columns.named(self.view, self.current):
            who = self.who(f"Column {self.current}")
            return f"{who}: choose an entry hex, or {cap('a')} for the suggested ones."
        who = self.who(self.current)
        return f"{who}: choose the column that it follows, or {cap('a')} for the suggested one."

    def keys(self) -> list[Key]:
        return [
            Key(
                "enter",
                "this hex",
                "The column comes on here; a unit follows a column that does",
                self._enter,
            ),
            Key("t", "next hex", "The next entry hex that is open to it", self._next_site),
            Key("a", "suggest", "Assign all that is left as suggested", self.suggest),
            *super().keys(),
        ]

    def sheet(self, width: int) -> Page:
        """A march order that is too long for its row runs on under it."""
        page = super().sheet(width + max((len(row.text) for row in self.rows.values()), default=0))
        for text in page.lines:
            text.rstrip()
        rows = [wrapped([text], width, 4) for text in page.lines]
        focus = page.focus and sum(map(len, rows[: page.focus]))
        return Page([part for row in rows for part in row], focus, page.pinned)

    def preview(self) -> Preview:
        if not self.current:
            return Preview()
        view, orders = self.view, self._orders(self.current, self.cursor)
        marks = dict.fromkeys(self._sites(), Mark("area"))
        marks |= {
            each.entry: Mark("path", each.name.partition("-")[0]) for each in view.state.columns if each.entry
        }
        way = f", by {view.board.exits.get(self.cursor, 'road')}"
        told = line(f"Enter: {' or '.join(orders)}{way}") if orders else line(self._why_not(), BAD)
        return Preview([told, line(f"{self.current} {self.rows[self.current].text}")], marks)
