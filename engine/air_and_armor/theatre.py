"""What follows from a kit and its options and never changes, shared by every game, view and guess."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.air_and_armor.counters import Major, Parent, UnitType, force_steps
from engine.air_and_armor.kit import HEX_TERRAIN, RIVERS, Kit, TrackBox
from engine.air_and_armor.options import GAS, STANDARD_RULES
from engine.air_and_armor.scenario import NATO, PACT, SIDE_NAMES, Force, Reach, Stage, Support
from engine.air_and_armor.vetting import vet_kit, vet_scenario
from engine.core.areas import read_area
from engine.core.board import board_of
from engine.core.decisions import word
from engine.core.errors import DataError
from engine.core.eyes import SIDES, Side
from engine.core.hexes import Hex, read_hexes
from engine.core.lines import Hexside
from engine.core.names import match
from engine.core.sharing import shared
from engine.core.theatre import BaseTheatre


class Contingent(NamedTuple):
    """A force with its names looked up. Every dict is keyed by `UnitType.key`."""

    number: int  # its place in `Theatre.contingents`
    side: Side
    force: Force
    formation: str
    steps: dict[str, int]  # before the cuts
    cuts: tuple[tuple[int, tuple[str, ...]], ...]  # so many steps to be deleted among these types
    areas: tuple[frozenset[Hex], ...]  # it sets up in one of them; none for a reinforcement
    entries: frozenset[Hex]  # the road hexes by which it enters
    ew: frozenset[str]
    exactly: dict[str, int]
    posts: dict[str, tuple[Hex, ...]]
    via: tuple[Hex, ...]


class Theatre(BaseTheatre):
    def __init__(self, kit: Kit, options: Mapping[str, str]) -> None:
        vet_kit(kit)
        self.kit, self.scenario, self.charts = kit, kit.scenario, kit.charts
        self.armies = kit.scenario.sides
        super().__init__(SIDE_NAMES)
        scenario = kit.scenario
        version = scenario.standard if STANDARD_RULES in options else None
        self.advanced = scenario.rules == "advanced" and version is None
        self.gas = self.advanced and GAS in options
        self.scale = version.scale if version and version.scale else scenario.victory.scale
        self._positions = version.positions if version else ()
        self.setup = tuple(s for s in scenario.setup if self.advanced or s.do not in ("mines", "strike"))

        part = read_area(board_of(kit.map), scenario.in_play)
        if not part:
            raise DataError("`in_play` holds no hex.")
        self.board = board_of(kit.map, part=part)
        self.terrain = {
            hex: next((kind for kind in reversed(HEX_TERRAIN) if kind in kinds), "clear")
            for hex, kinds in self.board.terrain.items()
        }
        self.cities = frozenset(hex for hex in self.board.hexes if self.terrain[hex] == "city")
        self.built_up = frozenset(
            h for h, kinds in self.board.terrain.items() if "town" in kinds or "city" in kinds
        )
        self._hexsides: dict[Reach, frozenset[Hexside]] = {}
        self.blown = frozenset[Hexside]().union(*map(self.bridges, scenario.blown))
        self.blown = self.blown.difference(*map(self.bridges, scenario.spared))

        self.types: dict[str, UnitType] = {}
        self.contingents: list[Contingent] = []
        for side in SIDES:
            self._muster(side)
        self.type_of = {id: kind for kind in self.types.values() for id in kind.ids}
        hqs = sorted(id for id, kind in self.type_of.items() if kind.hq)
        self.hq_ids = [[id for id in hqs if self.type_of[id].side == side] for side in SIDES]
        hqs.sort(key=lambda id: (self.type_of[id].division_hq, self.type_of[id].range))
        # The command points of each HQ, those that serve the fewest units first.
        self.sources = [
            [(id, self.type_of[id].command) for id in hqs if self.type_of[id].side == side] for side in SIDES
        ]
        self.fliers = [[id for id, k in self.type_of.items() if k.airmobile and k.side == s] for s in SIDES]
        self._levels: dict[tuple[Side, int, str], int] = {}
        self.with_ew = frozenset[str]().union(*(each.ew for each in self.contingents))
        families: dict[object, list[UnitType]] = {}
        for kind in self.types.values():
            families.setdefault(kind.family, []).append(kind)
        self.alike = {kind: families[kind.family] for kind in self.types.values()}  # itself included
        self.parents: dict[str, Parent] = {}
        self.majors: dict[str, Major] = {}
        self._organize()
        vet_scenario(self)

    def ids(self, names: tuple[str, ...]) -> frozenset[str]:
        """The ids of formations or regiments, as a scenario names them."""
        formations = self.kit.counters.formations
        units = ((name, counter) for toe in formations.values() for name, counter in toe.units.items())
        known = [*formations, *(name for name, counter in units if counter.regiment != "no")]
        return frozenset(word(match("formation or regiment", name, known)) for name in names)

    def hexsides(self, reach: Reach) -> frozenset[Hexside]:
        """The river hexsides in play that `reach` takes in, each with its lower hex first."""
        if reach not in self._hexsides:
            self._hexsides[reach] = self._read_hexsides(reach)
        return self._hexsides[reach]

    def _read_hexsides(self, reach: Reach) -> frozenset[Hexside]:
        if reach.river:
            ends = read_hexes(reach.between)
            if len(ends) not in (0, 2):
                raise DataError(f"`between` needs two hexes, not {reach.between[:40]!r}.")
            pairs = self.board.stretch(reach.river, *ends)
        elif reach.between:
            raise DataError("`between` needs a `river`.")
        else:
            pairs = [pair for kind in RIVERS for pair in self.board.listed.get(kind, ())]
        near = self.area(reach.touching or "anywhere")
        in_play = filter(self.board.hexes.issuperset, pairs)
        return frozenset((min(pair), max(pair)) for pair in in_play if not near.isdisjoint(pair))

    def bridges(self, reach: Reach) -> frozenset[Hexside]:
        return self.hexsides(reach).intersection(self.board.bridges)

    def suggested_hexsides(self, stage: Stage) -> list[Hexside]:
        """Those of a "demolish" or "bridge" stage's hints that its `reach` allows."""
        allowed = self.bridges(stage.reach) if stage.do == "demolish" else self.hexsides(stage.reach)
        pairs = (sorted(read_hexes(pair.replace("/", " "))) for pair in stage.suggested.split())
        return [(pair[0], pair[1]) for pair in pairs if tuple(pair) in allowed]

    def box(self, turn: int) -> TrackBox:
        return self.charts.track[turn - 1]

    def night(self, turn: int) -> bool:
        return turn > 0 and self.box(turn).night

    def support(self, side: Side, turn: int) -> list[Support]:
        """What arrives on this turn; for turn 0, what the side starts with."""
        return [each for each in self.armies[side].support if each.turn == turn]

    def level(self, side: Side, turn: int, name: str) -> int:
        """The side's "command", "intelligence" or "sam" on this turn."""
        key = side, turn, name
        if key not in self._levels:
            so_far = sorted((s for s in self.armies[side].support if s.turn <= turn), key=lambda s: s.turn)
            levels = (getattr(each, name) for each in reversed(so_far))
            self._levels[key] = next((level for level in levels if level is not None), 0)
        return self._levels[key]

    def initiative(self, turn: int, mission_phase: bool) -> Side | None:
        """The side that has it without a roll."""
        for side, army in enumerate(self.armies):
            if turn <= army.initiative_until and (mission_phase or army.initiative_in == "every phase"):
                return side
        return None

    def positions(self, turn: int) -> int:
        """The improved positions that NATO may place in this turn's Bookkeeping Phase (31.37, 31.68)."""
        return self._positions[min(self.box(turn).day, len(self._positions)) - 1] if self._positions else 0

    def _muster(self, side: Side) -> None:
        formations, army = self.kit.counters.formations, self.armies[side]
        taken: dict[str, list[dict[str, int]]] = {}
        for force in army.forces:
            designation = match("formation", force.formation, formations)
            toe = formations[designation]
            if (toe.nation == "WP") != (side == PACT):
                raise DataError(f"{designation} is not a {army.name} formation.")
            types = {n: UnitType(designation, toe, n, c, army, self.charts) for n, c in toe.units.items()}
            self.types |= {kind.key: kind for kind in types.values() if self.advanced or not kind.advanced}
            steps = force_steps(force, toe, taken.setdefault(designation, []))
            taken[designation].append(steps)
            self._enlist(side, force, types, steps)

    def _enlist(self, side: Side, force: Force, types: dict[str, UnitType], steps: dict[str, int]) -> None:
        def key(name: str) -> str:
            return types[match(f"{force.formation} unit", name, types)].key

        playing = {key(name): count for name, count in steps.items() if key(name) in self.types}
        if not playing:
            return
        areas = tuple(map(self.area, filter(None, (force.area, *force.areas))))
        entries = self.area(force.enter) & self.board.roads
        ew = frozenset(map(key, force.ew))
        posts = {key(name): read_hexes(hexes) for name, hexes in force.posts.items()}
        self.contingents.append(
            Contingent(
                number=len(self.contingents),
                side=side,
                force=force,
                formation=self.types[next(iter(playing))].formation,
                steps=playing,
                cuts=tuple((cut.steps, tuple(map(key, cut.among))) for cut in force.cuts),
                areas=areas,
                entries=entries,
                ew=ew if self.advanced else frozenset(),
                exactly={key(name): count for name, count in force.exactly.items()},
                posts=self._usable_posts(posts, playing, areas),
                via=tuple(hex for hex in read_hexes(force.via) if hex in (entries or self.board.hexes)),
            )
        )

    def _usable_posts(
        self, posts: dict[str, list[Hex]], steps: dict[str, int], areas: tuple[frozenset[Hex], ...]
    ) -> dict[str, tuple[Hex, ...]]:
        """A hint is dropped, not refused, so that a corrected map or TO&E cannot break a scenario."""
        hinted = [hex for hexes in posts.values() for hex in hexes]
        area = max(areas, key=lambda each: len(each.intersection(hinted)), default=frozenset())
        usable = {}
        for key in filter(steps.__contains__, posts):
            kind = self.types[key]
            hexes = tuple(hex for hex in posts[key] if hex in area)[: min(steps[key], len(kind.ids))]
            if len(hexes) * kind.most_steps >= steps[key]:
                usable[key] = hexes
        return usable

    def _organize(self) -> None:
        formations = self.kit.counters.formations
        fielded = {key for contingent in self.contingents for key in contingent.steps}
        kinds = [kind for key, kind in self.types.items() if key in fielded]
        for kind in kinds:
            toe = formations[kind.designation]
            if kind.parent and kind.parent not in self.parents:
                name = kind.name if toe.kind == "division" else kind.designation
                shatter = (
                    None if kind.dtb or toe.kind == "battalion" else self.charts.shatter[kind.nation].value
                )
                self.parents[kind.parent] = Parent(
                    kind.parent, name, kind.side, kind.formation, shatter, kind.dtb, kind.airmobile
                )
        for kind in kinds:
            toe, army = formations[kind.designation], self.armies[kind.side]
            if toe.kind != "independent" and kind.designation not in (*army.independent, *army.attached):
                own = (p.id for p in self.parents.values() if p.formation == kind.formation)
                regiments = () if kind.side == NATO else tuple(own)
                major = Major(kind.formation, toe.name, kind.side, kind.nation, toe.kind, regiments)
                self.majors[major.id] = major


theatre_of = shared(Theatre)  # `options` holds only those that are on
