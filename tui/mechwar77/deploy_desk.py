"""Setting up (20.41), and forming columns to enter the map (20.63)."""

from collections import Counter
from collections.abc import Collection
from functools import partial

from engine.core.decisions import word
from engine.core.errors import HexfrontError, IllegalOrder
from engine.core.hexes import Hex, label
from engine.core.names import counted
from engine.mechwar77.deployment import Layout
from engine.mechwar77.state import Unit
from tui.desks import Preview
from tui.dialogs import Choice, Item
from tui.hexmap import Mark
from tui.keymap import cap
from tui.menu import after
from tui.placing_desk import PlacingDesk
from tui.text import BAD, Key, line
from tui.unit_desk import Row


class DeployDesk(PlacingDesk[Layout]):
    enter_help = "Place the unit at the cursor, or the marked ones round it"
    heading = "id  type  hex"

    def list_rows(self) -> list[Row]:
        layout, rows = self.decision, []
        columns = layout.at.state.secrets[layout.side].columns
        for id, unit in layout.units.items():
            if unit.carrier:
                continue
            spot = layout.spot(unit)
            place = (
                [other for other, hex in columns if hex == spot].index(id) + 1 if id in dict(columns) else 0
            )
            notes = [f"#{place}"] * bool(place) + ["inside"] * unit.inside
            notes += [f"+{layout.at.name_of(rider)}" for rider in layout.at.with_passenger(unit)[1:]]
            pending = not spot and bool(layout.area(unit))
            text = f"{unit.type:<6}{label(spot) if spot else '....' if pending else '-':<5}{' '.join(notes)}"
            rows.append(Row(id, unit.type, spot, text, pending))
        return rows

    @property
    def unit(self) -> Unit:
        return self.decision.units[self.current or self.chosen()[0]]

    def prompt(self) -> str:
        layout = self.decision
        if layout.arriving and not any(map(layout.area, layout.units.values())):
            afoot = len(layout.afoot())
            rest = f"{afoot} could still mount." if afoot else f"All are loaded: {cap('d')} when ready."
            return f"Choose who rides in: {cap('a')} loads all, {cap('c')} loads one. {rest}"
        spare = sum(map(layout.optional, layout.unplaced()))
        left = (
            (len(layout.unplaced()) - spare, "unit"),
            (spare, "optional dummy counter"),
            (len(layout.mines_left()), "minefield"),
            (layout.positions_left(), "position"),
        )
        listed = ", ".join(counted(count, what) for count, what in left if count)
        rest = f"To place: {listed}." if listed else f"All is placed: {cap('d')} when ready."
        if layout.arriving and (afoot := len(layout.afoot())):
            return f"Form up to enter. {rest} {afoot} could still mount."
        return f"{layout.prompt} {rest}"

    def more_keys(self) -> list[Key]:
        layout, give, hex = self.decision, self.sitting.orders.give, label(self.cursor)
        unit = layout.units.get(self.current)
        dug = bool(unit and layout.at.position(unit.hex, unit.side))
        army, dummies = layout.army, any(unit.dummy for unit in layout.units.values())
        disguise = "disguise" if unit and unit.dummy and len(layout.likenesses(unit)) > 1 else ""
        mines = bool(layout.works and army.mines)
        return [
            Key("c", "carry", "Load or unload a passenger", self._carry),
            Key("x", "lift", "Take up the unit, mines or position at the cursor", self._lift),
            Key("X", "", "Take everything up", partial(give, "clear")),
            *[Key("m", "mines", "Lay a minefield at the cursor", self._lay_mines)] * mines,
            *[
                Key("i", "position", "Put an Improved Position here", partial(give, f"position {hex}")),
                Key(
                    "o", "in/out" * dug, "Put the unit outside its position, or back inside", self._inside_out
                ),
            ]
            * bool(layout.works and army.positions),
            *[Key("w", disguise, "Change the type that a dummy imitates", self._imitate)] * dummies,
        ]

    def _selects(self) -> str:
        """Enter on another unit takes that one up, unless the two may stand together."""
        return (
            self.other_here()
            if not self.marked and self.decision.place_refusal(self.unit, self.cursor)
            else ""
        )

    def _layout(self) -> Layout:
        layout = self.sitting.decision
        assert isinstance(layout, Layout)
        return layout

    def places(self, id: str) -> Collection[Hex]:
        return self.decision.area(self.decision.units[id])

    def spread_to(self, id: str, centre: Hex) -> Hex | None:
        layout = self._layout()
        unit = layout.units[id]
        nearest = self.nearest_first(layout.area(unit), centre)
        return next((hex for hex in nearest if not layout.place_refusal(unit, hex)), None)

    def in_group(self) -> bool:
        return len(self.marked) > 1

    def title(self, id: str) -> str:
        at, unit = self.decision.at, self.decision.units[id]
        return f"{at.name_of(unit)}: {at.type(unit).counter.name}, {at.type(unit).figures()}"

    def _loads(self, layout: Layout, id: str) -> list[tuple[Unit, Unit]]:
        unit = layout.units[id]
        pairs = (
            (unit, other) if layout.at.type(unit).rides else (other, unit) for other in layout.units.values()
        )
        return [pair for pair in pairs if not layout.load_refusal(*pair)]

    def _carry(self) -> None:
        layout, unit = self.decision, self.unit
        if self.marked:
            loads = (self._loads(self._layout(), id) for id in self.chosen())
            self.sitting.orders.give_each(
                f"load {pairs[0][0].id} {pairs[0][1].id}" for pairs in loads if pairs
            )
            self.marked = set()
        elif unit.passenger:
            self.sitting.orders.give(f"unload {unit.passenger}")
        elif pairs := self._loads(layout, unit.id):
            name = layout.at.name_of
            items = [
                Item(f"{name(a)} on {name(b)}", partial(self.sitting.orders.give, f"load {a.id} {b.id}"))
                for a, b in pairs
            ]
            self.sitting.shell.open(Choice("Who rides on what?", items))
        else:
            raise HexfrontError(f"No unit here can carry {layout.at.name_of(unit)}, or ride on it. [9.0]")

    def _lay_mines(self) -> None:
        order, give = f"mine {label(self.cursor)}", self.sitting.orders.give
        kinds = self.decision.choices(order.split())
        if len(kinds) > 1:
            items = [Item(kind, partial(give, f"{order} {kind}")) for kind in kinds]
            self.sitting.shell.open(Choice("Which kind of minefield?", items))
        else:
            give(order)

    def _lift(self) -> None:
        here = [row.id for row in self.rows.values() if row.hex == self.cursor]
        if not here and not self.marked and self.cursor in self.decision.built():
            self.sitting.orders.give(f"remove {label(self.cursor)}")
            return
        ids = self.chosen() if self.marked or self.current in here or not here else here[-1:]
        self.sitting.orders.give(*(f"lift {id}" for id in ids if self.rows[id].hex or len(ids) == 1))
        self.current = ids[0]

    def _inside_out(self) -> None:
        unit = self.unit
        if not self.decision.at.position(unit.hex, unit.side):
            raise HexfrontError(f"{self.decision.at.name_of(unit)} is not on a position. [12.4]")
        self.sitting.orders.give(f"place {unit.id} {label(unit.hex)}{' outside' * unit.inside}")

    def _imitate(self) -> None:
        unit, spot = self.unit, self.decision.spot(self.unit)
        if not unit.dummy and (refusal := self.decision.refusal(["imitate", unit.id, word(unit.type)])):
            raise IllegalOrder(refusal)
        change = f"imitate {unit.id} {after(word(unit.type), list(self.decision.likenesses(unit)))}"
        self.sitting.orders.give(
            *([f"lift {unit.id}", change, f"place {unit.id} {label(spot)}"] if spot else [change])
        )

    def preview(self) -> Preview:
        if not self.current:
            return Preview()
        layout, unit = self.decision, self.unit
        marks = dict.fromkeys(layout.area(unit), Mark("area"))
        queues = Counter(hex for _, hex in layout.at.state.secrets[layout.side].columns)
        marks |= {hex: Mark("path", f"x{count}") for hex, count in queues.items()}
        title, refusal = line(self.who(self.title(unit.id))), layout.place_refusal(unit, self.cursor)
        if other := self._selects():
            told = line(f"Enter: take up {layout.at.name_of(layout.units[other])}")
        elif not layout.area(unit):
            told = line("It chooses its entry hex when it moves. [20.66]")
        elif refusal and not self.marked:
            told = line(str(refusal), BAD)
        else:
            told = line(
                f"Enter: {'join the column at' if layout.arriving else 'place at'} {label(self.cursor)}"
            )
        return Preview([title, told], marks)
