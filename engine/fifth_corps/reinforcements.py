"""Bringing reinforcements on: releasing them, and assigning the Pact's columns (17)."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.fifth_corps import approaches, columns
from engine.fifth_corps.play import Asking, Do, Order, Play
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import ALLOWANCE, Column, State, Unit
from engine.fifth_corps.view import SideView


def arriving(at: Situation, side: Side) -> list[Unit]:
    """Those that are waiting at the map's edge."""
    forces = at.theatre.contingent_of
    waiting = at.camps[side].waiting
    return [unit for unit in waiting if not unit.off_map and unit.id in forces and forces[unit.id].entries]


def release(game: Play) -> None:
    """This turn's reinforcements come into play, still off the map."""
    for each in game.theatre.contingents:
        if each.entries and each.force.turn == game.state.turn and not each.force.call_up:
            for id in each.units:
                game.add(Unit(id, each.side, level=each.force.level))


def miss(game: Play, units: Iterable[Unit]) -> None:
    """17.13: they never enter, and are not counted as destroyed."""
    for unit in list(units):
        game.state.tallies[unit.side].missed.append(unit.id)
        game.tell(Announced(f"{unit.id} has missed its turn to enter", "17.13"))
        game.remove(unit)


def entry_refusal(at: Situation, column: Column, hex: Hex, others: Iterable[Column]) -> Refusal | None:
    if not all(columns.may_enter(at, unit, hex) for unit in columns.still_to_come(at, column)):
        return Refusal("17.14", f"{label(hex)} is not an entry hex open to all of {column.name}.")
    return _spread_refusal(at, column, hex, others)


def _spread_refusal(at: Situation, column: Column, hex: Hex, others: Iterable[Column]) -> Refusal | None:
    for other in others:
        twin = column.division and other.division == column.division and other.name != column.name
        if twin and other.entry and at.grid.distance(hex, other.entry) > columns.SPREAD:
            return Refusal("17.21", f"{label(hex)} is too far from {other.name}, at {label(other.entry)}.")
    return None


def entry_choices(at: Situation, column: Column, others: Iterable[Column] = ()) -> list[Hex]:
    units, others = columns.still_to_come(at, column), list(others)
    listed = {at.theatre.contingent_of[unit.id].entries for unit in units}
    hexes = (
        [hex for hex in columns.open_entries(at, units[0]) if all(hex in each for each in listed)]
        if units
        else []
    )
    return [hex for hex in hexes if not _spread_refusal(at, column, hex, others)]


class FormColumns(Do, tag="form columns"):
    """17.22."""

    def run(self, game: Play) -> None:
        _form(game)
        if game.state.columns:
            game.push(Muster([PACT]))


def _form(at: Situation) -> None:
    for each in at.theatre.columns.values():
        if units := [unit.id for unit in columns.waiting(at, each.units)]:
            ordered = Column(each.id, each.formation, units)
            at.state.columns.append(ordered if each.ordered else Column(each.id, attached=units))
    _label_units(at)
    for unit in arriving(at, PACT):
        if not unit.column and not hosts(at, unit):
            at.state.columns.append(Column(unit.id, attached=[unit.id]))
    _label_units(at)


def _label_units(at: Situation) -> None:
    for column in at.state.columns:
        for unit in columns.still_to_come(at, column):
            unit.column = column.name


def _detach(game: Play, id: str) -> None:
    for column in game.state.columns:
        column.attached = [other for other in column.attached if other != id]


def hosts(at: Situation, unit: Unit) -> list[Column]:
    """The divisional columns that a non-divisional unit could follow (17.25)."""
    own, printed = at.theatre.contingent_of[unit.id].entries, at.theatre.columns
    return [column for column in at.state.columns if column.division and own >= printed[column.name].entries]


def attachable(at: Situation) -> list[Unit]:
    """The non-divisional units that follow a column, or could."""
    own = {column.name: column for column in reversed(at.state.columns)}
    return [
        unit
        for unit in arriving(at, PACT)
        if unit.column not in own or (own[unit.column].division and unit.id in own[unit.column].attached)
        if hosts(at, unit)
    ]


class Assign(Order):
    """Assigning a column anew unassigns its twin, if that is now too far off (17.21).

    A unit of an artillery division may be named instead, and then enters by itself (17.25A).
    """

    word, usage = "assign", "assign COLUMN HEX"

    def loners(self) -> list[str]:
        files = (each.attached for each in self.at.state.columns if not each.division)
        return [id for ids in files if len(ids) > 1 for id in ids]

    def column(self, name: str) -> Column | None:
        return Column(name, attached=[name]) if name in self.loners() else columns.named(self.at, name)

    def candidates(self, rest: Words) -> Iterable[str]:
        if not rest:
            return [*(column.name for column in self.at.state.columns), *self.loners()]
        column = self.column(rest[0])
        return (
            map(label, entry_choices(self.at, column, self.others(column)))
            if column and len(rest) == 1
            else []
        )

    def others(self, column: Column) -> Iterable[Column]:
        return () if column.entry else self.at.state.columns

    def leads(self, rest: Words) -> bool:
        return any(self.candidates(rest)) if len(rest) == 1 else super().leads(rest)

    def refusal(self, rest: Words) -> Refusal | None:
        hex = parse_hex(rest[1]) if len(rest) == 2 else None
        if hex is None:
            return self.misread()
        column = self.column(rest[0])
        if column is None:
            return Refusal("17.21", f"No column {rest[0]!r} enters this turn.")
        return entry_refusal(self.at, column, hex, self.others(column))

    def carry_out(self, game: Play, rest: Words) -> None:
        column = self.column(rest[0])
        assert column is not None
        if column not in game.state.columns:
            _detach(game, column.name)
            game.state.columns.append(column)
            _label_units(game)
        column.entry = int(rest[1])
        for other in game.state.columns:
            if other.entry and entry_refusal(game, other, other.entry, [column]):
                other.entry = 0


class Attach(Order):
    word, usage = "attach", "attach UNIT COLUMN"

    @lazy
    def on_offer(self) -> list[str]:
        return [unit.id for unit in attachable(self.at)]

    def candidates(self, rest: Words) -> Iterable[str]:
        if not rest:
            return self.on_offer
        return [column.name for column in self.at.state.columns if len(rest) == 1]

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 2:
            return self.misread()
        if rest[0] not in self.candidates([]):
            return Refusal("17.25", f"{rest[0]!r} is not a non-divisional unit that needs a column.")
        if rest[1] not in (column.name for column in hosts(self.at, self.at.units[rest[0]])):
            return Refusal("17.25", f"{rest[1]!r} is not a divisional column that it can follow.")
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        column = columns.named(game, rest[1])
        assert column is not None
        _detach(game, rest[0])
        column.attached.append(rest[0])
        _label_units(game)


class Muster(Asking, tag="columns"):
    case, orders = "17.22", (Assign, Attach)

    def prompt(self, view: SideView) -> str:
        return "Give each column its entry hex, attach the army's units to columns, and say done."

    def undrafted(self, at: Situation) -> State:
        units = [unit if unit.hex else replace(unit, column="") for unit in at.state.units]
        before = Situation(at.theatre, at.options, replace(at.state, units=units, columns=[]))
        _form(before)
        return before.state

    def unfinished(self, view: SideView) -> Refusal | None:
        for column in view.state.columns:
            if not column.entry and entry_choices(view, column):
                return Refusal("17.22", f"{column.name} has no entry hex.")
        loose = [unit.id for unit in attachable(view) if not unit.column]
        return (
            Refusal("17.25", f"{loose[0]} is attached to no column.") if loose else approaches.refusal(view)
        )

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        orders, planned = [], [column for column in view.state.columns if column.entry]
        for column in view.state.columns:
            if not column.entry and (hexes := entry_choices(view, column, planned)):
                printed = view.theatre.columns.get(column.name)
                hex = printed.via if printed and printed.via and printed.via in hexes else rng.choice(hexes)
                planned.append(Column(column.name, column.division, entry=hex))
                orders.append(f"assign {column.name} {label(hex)}")
        for count, unit in enumerate(unit for unit in attachable(view) if not unit.column):
            choices = hosts(view, unit)
            orders.append(f"attach {unit.id} {choices[count % len(choices)].name}")
        return orders + approaches.mending(view, planned)

    def forfeits(self, view: SideView) -> list[str]:
        files = (column for column in view.state.columns if column.entry)
        queues = Counter(column.entry for column in files for _ in columns.still_to_come(view, column))
        found = []
        for hex, count in queues.items():
            able = sum(columns.entry_cost(view, hex, behind) <= ALLOWANCE for behind in range(count))
            if able < count:
                found.append(f"only {able} of the {count} units at {label(hex)} can pay to enter (17.1)")
        return found

    def lingers(self, view: SideView) -> bool:
        return True

    def done(self, game: Play, side: Side) -> None:
        for column in game.state.columns:
            if column.entry:
                order = ", ".join(column.units + column.attached)
                news = f"{column.name} enters by {label(column.entry)}: {order}"
                game.tell(Announced(news, "17.22", column.entry))


class Forgo(Order):
    """Gives up a unit that cannot come on, so that those behind it in the march order may."""

    word, usage, aside, exact = "forgo", "forgo UNIT", True, True

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else [unit.id for unit in arriving(self.at, self.side) if unit.column]

    def refusal(self, rest: Words) -> Refusal | None:
        return self.pick_refusal(rest, "17.13", "{} is in no waiting column.")

    def leads(self, rest: Words) -> bool:
        return super().leads(rest) if rest else any(self.candidates(rest))

    def carry_out(self, game: Play, rest: Words) -> None:
        miss(game, [game.units[rest[0]]])
