"""What follows from a kit and its options and never changes, shared by every game, view and guess."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from engine.core.board import Board, MapData, board_of
from engine.core.bridges import bridge_at
from engine.core.errors import DataError
from engine.core.eyes import SIDES, Side
from engine.core.hexes import Hex, read_hex, read_hexes
from engine.core.names import match
from engine.core.sharing import shared
from engine.core.theatre import BaseTheatre
from engine.core.vetting import need_area
from engine.fifth_corps.combat_table import CombatTable, terrain_row
from engine.fifth_corps.counters import Member, OrderOfBattle
from engine.fifth_corps.kit import GROUND, Kit
from engine.fifth_corps.options import ADM, NUCLEAR
from engine.fifth_corps.scenario import NATO, PACT, SIDE_NAMES, Force, Level, Loss, Nation, halves, on_turn
from engine.fifth_corps.vetting import vet_kit, vet_scenario


class Contingent(NamedTuple):
    """A force with its names looked up."""

    number: int  # its place in `Theatre.contingents`
    side: Side
    force: Force
    units: tuple[str, ...]
    area: frozenset[Hex]  # where they may set up; empty for reinforcements
    entries: frozenset[Hex]  # the road exits by which they may enter
    posts: dict[str, tuple[Hex, ...]]  # the hints that are usable, by unit id
    via: tuple[Hex, ...]


class Column(NamedTuple):
    """Pact units that enter by one hex and follow one route (17.2)."""

    id: str  # as orders name it: 20g-a
    formation: str
    turn: int
    units: tuple[str, ...]  # in march order
    ordered: bool  # false for an artillery division, whose units enter in any order (17.25A)
    entries: frozenset[Hex]
    via: Hex | None  # the suggested entry hex


@shared
def _board(data: MapData, in_play: str) -> Board:
    whole = board_of(data)
    return whole.cut_to(need_area(whole, in_play))


class Theatre(BaseTheatre):
    def __init__(self, kit: Kit, options: Mapping[str, str]) -> None:
        vet_kit(kit)
        self.kit, self.scenario, self.charts = kit, kit.scenario, kit.charts
        self.armies = kit.scenario.sides
        super().__init__(SIDE_NAMES)
        self.options = frozenset(key for key, value in options.items() if value != "off")
        self.table = CombatTable(kit.charts)
        self._survey()

        nations = self.armies[PACT].nations | self.armies[NATO].nations
        self.order_of_battle = OrderOfBattle(kit.counters, kit.charts, nations)
        self.types = self.order_of_battle.types
        self.members: dict[str, Member] = {}  # the units of this scenario, and the airmobile substitutes
        self.contingents: list[Contingent] = []
        self.contingent_of: dict[str, Contingent] = {}
        for side in SIDES:
            for force in self.armies[side].forces:
                self._enlist(side, force)
        forces = ((id, each.force) for id, each in self.contingent_of.items())
        self._held_back = {id: force.restricted_until for id, force in forces if force.restricted_until}
        self.columns = {column.id: column for key in kit.counters.formations for column in self._columns(key)}
        self.substitutes = self._substitutes()
        self.members |= {
            id: self.order_of_battle.members[id] for ids in self.substitutes.values() for id in ids
        }

        self.type_of = {id: member.type for id, member in self.members.items()}
        self.statics = [id for id, kind in self.type_of.items() if kind.static]

        self.weapons = tuple(self.charts.weapons[name] for name in SIDE_NAMES)
        self.stockpiles = tuple(map(self._arsenal, SIDES))  # whatever the options
        self.arsenals = self.stockpiles if NUCLEAR in self.options else ({}, {})
        self.adms = self.armies[NATO].adm if ADM in self.options else 0

        victory = self.scenario.victory
        self.objectives = {read_hex(hex): halves(points) for hex, points in victory.objectives.items()}
        self.loss_halves = dict.fromkeys(self.members, 0)
        for loss in reversed(victory.losses):
            self.loss_halves |= dict.fromkeys(self.units_of(loss), halves(loss.points))
        vet_scenario(self)

    def road_exits(self, text: str) -> frozenset[Hex]:
        """The hexes of an area from which a road leads off the map (5.42)."""
        return self.area(text).intersection(self.board.exits)

    def night(self, turn: int) -> bool:
        return self.scenario.night(turn)

    def chemicals(self, side: Side, turn: int) -> int:
        """The column shifts that chemicals give; 0 if the side has none."""
        return on_turn(self.armies[side].chemicals, turn)

    def ew(self, side: Side, turn: int) -> int:
        """The size of each of the turn's two allotments (18.1)."""
        army = self.armies[side]
        return on_turn(self.charts.ew[army.name].values if army.ew == "chart" else army.ew, turn)

    def gas_halves(self, turn: int) -> int:
        """What a hex of the chemical interdiction strike adds to NATO's cost (34.32)."""
        strike = self.scenario.gas_strike
        return halves(on_turn(strike.costs, turn)) if strike else 0

    def restricted(self, id: str, turn: int) -> bool:
        """36.6."""
        return id in self._held_back and max(turn, 1) <= self._held_back[id]

    def exit_halves(self, id: str, level: int, hex: Hex, turn: int) -> int:
        """What a unit scores by exiting. `level` includes the point that it gains for moving (35.72)."""
        spare = self.members[id].type.attack - level
        for rate in self.scenario.victory.exits if self.members[id].side == PACT else ():
            if hex in self.area(rate.area) and rate.by in ("any", self.board.exits.get(hex)):
                return halves(ceil(spare * on_turn(rate.times, turn)) if spare > 0 else 1)
        return 0

    def victory_level(self, score: int) -> Level:
        """`score` is in halves."""
        levels = self.scenario.victory.levels
        return next(level for level in levels if level.least is None or score >= halves(level.least))

    def units_of(self, loss: Loss) -> list[str]:
        named = self.order_of_battle.ids(loss.units)
        fielded = (self.members[id] for id in self.contingent_of)
        return [
            m.id
            for m in fielded
            if m.id in named or m.nation == loss.nation or SIDE_NAMES[m.side] == loss.side
        ]

    def _survey(self) -> None:
        self.board = board = _board(self.kit.map, self.scenario.in_play)
        mixes = set(board.terrain.values())
        ground = {
            kinds: next((kind for kind in reversed(GROUND) if kind in kinds), "flat") for kinds in mixes
        }
        rows = {kinds: terrain_row(ground[kinds], kinds) for kinds in mixes}
        self.ground = {hex: ground[kinds] for hex, kinds in board.terrain.items()}
        self.rows = {hex: rows[kinds] for hex, kinds in board.terrain.items()}
        self.cities = frozenset(hex for hex in board.hexes if self.ground[hex] == "city")
        self.towns = frozenset(hex for hex in board.hexes if "town" in board.terrain[hex]) - self.cities
        self.airfields = frozenset(hex for hex in board.hexes if "airfield" in board.terrain[hex])
        self.by_airfields = self.airfields.union(*map(board.neighbours, self.airfields))
        # 8.7
        self.open = frozenset(hex for hex in board.hexes if board.terrain[hex] <= {"flat", "broken"})
        self.east = self.area(self.scenario.pact_territory)
        self.bridges = {
            bridge_at(*pair): pair for pair in board.bridges if self.east.isdisjoint(pair)
        }  # 16.1
        forbidden = self.east | self.area("within 1 of east edge")  # 5.26
        self.barred = (self.area(self.armies[PACT].barred), self.area(self.armies[NATO].barred) | forbidden)
        self.sources = tuple(self.road_exits(army.supply) for army in self.armies)
        self.exits = tuple(self.road_exits(army.exit) for army in self.armies)

    def _enlist(self, side: Side, force: Force) -> None:
        known = self.order_of_battle
        units = tuple(id for id in known.ids(force.units) if not (force.rest and id in self.members))
        for id in units:
            member = known.members[id]
            if member.side != side:
                raise DataError(f"{member.designation} is not a {SIDE_NAMES[side]} unit.")
            if id in self.members:
                raise DataError(f"{member.designation} is in two forces; the later one may need rest = true.")
            self.members[id] = member
        area = self.area(force.area) - self.barred[side]
        if any(known.members[id].type.static for id in units):
            area &= self.cities - self.east  # 25.1
        entries = self.road_exits(force.enter) - self.barred[side]
        # A hint is dropped, not refused, so that a corrected map cannot break a scenario.
        usable = self.board.hexes if force.drop else area
        hinted = ((id, read_hexes(hexes)) for name, hexes in force.posts.items() for id in known.ids([name]))
        posts = {id: tuple(filter(usable.__contains__, hexes)) for id, hexes in hinted if id in units}
        via = tuple(hex for hex in read_hexes(force.via) if hex in entries)
        posts = {id: hexes for id, hexes in posts.items() if hexes}
        contingent = Contingent(len(self.contingents), side, force, units, area, entries, posts, via)
        self.contingents.append(contingent)
        self.contingent_of |= dict.fromkeys(units, contingent)

    def _columns(self, key: str) -> list[Column]:
        formation, known = self.kit.counters.formations[key], self.order_of_battle
        coming = [id for id in known.ids([key]) if id in self.members and self.contingent_of[id].force.enter]
        ordered = formation.kind == "division"
        if not coming or self.members[coming[0]].side != PACT or "division" not in formation.kind:
            return []
        first = self.contingent_of[coming[0]]
        if len({(self.contingent_of[id].force.turn, self.contingent_of[id].entries) for id in coming}) > 1:
            raise DataError(f"the units of {key} must enter in one turn and by one stretch of the edge.")
        orders = [known.ids(names) for names in formation.columns] or [tuple(coming)]
        files = [units for order in orders if (units := tuple(id for id in order if id in coming))]
        stem = "".join(key.lower().split())
        return [
            Column(
                f"{stem}-{'ab'[n]}",
                key,
                first.force.turn,
                units,
                ordered,
                first.entries,
                first.via[min(n, len(first.via) - 1)] if first.via else None,
            )
            for n, units in enumerate(files[:2])
        ]

    def _substitutes(self) -> dict[Nation, tuple[str, ...]]:
        found: dict[Nation, tuple[str, ...]] = {}
        for member in self.order_of_battle.members.values():
            if self.kit.counters.formations[member.formation].kind == "substitutes":
                found[member.nation] = (*found.get(member.nation, ()), member.id)
        return found

    def _arsenal(self, side: Side) -> dict[str, int]:
        army, weapons = self.armies[side], self.weapons[side]
        if army.nuclear == "chart":
            return {key: weapon.count for key, weapon in weapons.items() if weapon.count}
        return {match(f"{army.name} nuclear weapon", key, weapons): n for key, n in army.nuclear.items() if n}


theatre_of = shared(Theatre)
