"""What follows from a kit and never changes, shared by every game, view and guess that uses the kit."""

from engine.core.areas import read_area
from engine.core.board import Board
from engine.core.errors import DataError, unknown
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.names import folded, match
from engine.core.sharing import shared
from engine.core.theatre import BaseTheatre
from engine.core.vetting import need_area, need_edge, need_terrain
from engine.mechwar77.counters import UNKNOWN, UnitType, read_units, type_named
from engine.mechwar77.kit import HEX_TERRAIN, HEXSIDE_TERRAIN, OTHER_COVER, PROCEDURES, Charts, Kit
from engine.mechwar77.scenario import Army, Force, Works
from engine.mechwar77.sight import Sight
from engine.mechwar77.terrain import Ground


class Theatre(BaseTheatre):
    def __init__(self, kit: Kit) -> None:
        self.kit, self.scenario, self.charts = kit, kit.scenario, kit.charts
        self.armies = kit.scenario.sides
        super().__init__((self.armies[0].name, self.armies[1].name))
        _check_charts(kit.charts)
        ignore = [match("terrain", kind, HEX_TERRAIN + HEXSIDE_TERRAIN) for kind in kit.scenario.ignore]
        closed = read_area(Board(kit.map), kit.scenario.out_of_play) if kit.scenario.out_of_play else ()
        self.board = Board(kit.map, ignore, closed)
        need_terrain(self.board, HEX_TERRAIN, HEXSIDE_TERRAIN)
        self.ground = Ground(self.board, kit.charts.terrain)
        self.sight = Sight(self.board, kit.charts.terrain)
        self.masks = self.sight.masks
        self.types = (self._types(self.armies[0]), self._types(self.armies[1]))
        self._check_scenario()
        self.likeness = (self._likeness(0), self._likeness(1))

    def types_named(self, side: Side, names: tuple[str, ...]) -> set[str]:
        return {type_named(self.types[side], name) for name in names}

    def works_area(self, side: Side, works: Works) -> frozenset[Hex]:
        areas = [works.area] if works.area else [force.area for force in self.armies[side].forces]
        return self.area(", ".join(filter(None, areas)))

    def _types(self, army: Army) -> dict[str, UnitType]:
        counters = self.kit.counters[match("army", army.army or army.name, self.kit.counters)]
        for name, counter in counters.items():
            if counter.flak and counter.flak not in self.charts.flak.rows:
                raise unknown(f"flak row (for the {name})", counter.flak, self.charts.flak.rows)
        return {name: UnitType(name, counter) for name, counter in counters.items()}

    def _likeness(self, side: Side) -> UnitType:
        """What a face-down counter must be or imitate, where the order of battle leaves no doubt (22.1)."""
        types, forces = self.types[side], self.armies[side].forces
        names = {name for force in forces for name in read_units(types, force.units)}
        names.update(*(self.types_named(side, force.dummies_as) for force in forces))
        return types[names.pop()] if len(names) == 1 else UNKNOWN

    def _check_scenario(self) -> None:
        scenario, victory = self.scenario, self.scenario.victory
        if len({folded(name) for name in self.names} - {""}) < 2:
            raise DataError("the two sides need different names.")
        for side, army in enumerate(self.armies):
            for force in army.forces:
                self._check_force(side, force)
            for works in (*army.mines, *filter(None, [army.positions])):
                self.area(works.suggested)
                if not self.works_area(side, works):
                    raise DataError(f"the {army.name} mines and positions need an area.")
                if works.kind not in self.charts.mines:
                    raise unknown("kind of minefield", works.kind, self.charts.mines)
            for way_out in army.exits:
                need_edge(self.board, way_out.area)
                self.types_named(side, way_out.types)
            for text in (*army.suggested_targets, *(limit.area for limit in army.limits)):
                need_area(self.board, text)
        for goal in victory.goals:
            self.types_named(self.side(goal.side), goal.types)
            if goal.to in ("enter", "hold", "clear", "unobserved"):
                need_area(self.board, goal.area)
        for score in victory.scores:
            self.area(score.area)
            self.types_named(
                self.side(score.side) ^ (score.units not in ("exited", "remaining")), score.types
            )
        named = [scenario.deploys_first, victory.otherwise, victory.ratio_of]
        for name in filter(
            None, [*named, *(r.side for r in victory.races), *(v.winner for v in victory.levels)]
        ):
            self.side(name)

    def _check_force(self, side: Side, force: Force) -> None:
        if [bool(force.area), bool(force.towns), bool(force.enter)].count(True) != 1:
            raise DataError(f"the force {force.units[:40]!r} needs one of `area`, `towns` and `enter`.")
        read_units(self.types[side], force.units)
        for text in filter(None, (force.area, *force.towns)):
            need_area(self.board, text)
        if force.enter:
            need_edge(self.board, force.enter)
        for post in force.posts:
            read_units(self.types[side], post.units, dummies=True)
            need_area(self.board, post.at)


theatre_of = shared(Theatre)  # games with the same kit share its sight lines and costs


def _check_charts(charts: Charts) -> None:
    for name, rows, needed in (
        ("procedures", charts.procedures, PROCEDURES),
        ("terrain", charts.terrain, HEX_TERRAIN + HEXSIDE_TERRAIN + OTHER_COVER),
        ("recovery", charts.recovery, ("D1", "D2", "D3")),
        ("results.rows", charts.results.rows, tuple(map(str, range(-3, 7)))),
    ):
        for key in rows.keys() - set(needed):
            raise unknown(f"row of {name}", key, needed)
        if missing := [key for key in needed if key not in rows]:
            raise DataError(f"the chart {name} lacks the row {missing[0]!r}.")
    if "hasty" not in charts.mines:
        raise DataError("the chart mines lacks the row 'hasty'.")
    if len(widths := {len(row.results) for row in charts.results.rows.values()}) > 1 or 0 in widths:
        raise DataError("every row of the results table needs the same number of cells.")
    if any(
        len(row.strengths) != len(charts.flak.ranges)
        for row in (*charts.flak.rows.values(), charts.flak.other)
    ):
        raise DataError("every row of the flak table needs a strength for each range.")
    if not charts.attenuation or min(row.range for row in charts.attenuation) > 1:
        raise DataError("the attenuation table must start at range 1.")
    if any(
        getattr(charts.terrain[kind], mobility) == 0
        for kind in (*HEX_TERRAIN, "road", "bridge")
        for mobility in ("hard", "truck", "foot")
    ):
        raise DataError("a hex or a road must cost at least half a point.")
