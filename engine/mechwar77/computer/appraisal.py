"""What each hex would let a unit give and take, against the enemy as its side knows it."""

from functools import cached_property
from typing import NamedTuple

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.lines import trace
from engine.mechwar77 import artillery, spotting
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.atlas import HORIZON, Hexes
from engine.mechwar77.computer.doctrine import Doctrine
from engine.mechwar77.computer.foes import Dossier, Foe
from engine.mechwar77.computer.forecast import NO_FORECAST, Forecast
from engine.mechwar77.computer.gunnery import gain, harm_at, shot, standing_at
from engine.mechwar77.counters import UnitType
from engine.mechwar77.entry import is_due
from engine.mechwar77.masks import Mask
from engine.mechwar77.panic import panic_level
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView

MULTIPLIED = 3  # what a side's concentrations are taken to be multiplied by, while it has attempts left


class Post(NamedTuple):
    """Where a foe stands, or is expected to."""

    foe: Foe
    hex: Hex
    inside: bool
    hidden: bool
    sees: Mask


class Duel(NamedTuple):
    foe: Foe
    gives: float  # in points
    takes: float  # as a share of the unit's own worth
    unseen: bool  # the foe could not fire first


class Appraisal:
    def __init__(self, view: SideView, doctrine: Doctrine, forecast: Forecast = NO_FORECAST) -> None:
        self.forecast, self.bits = forecast, view.theatre.masks.bits
        self.doctrine, self.theatre, self.side = doctrine, view.theatre, view.eye
        self.fog = spotting.visibility(view)
        self.aim = objectives.bound_for(view, 1 - self.side)
        self.friends = frozenset(unit.hex for unit in view.on_map(self.side) if not unit.dummy)
        self.foes = Dossier(view, doctrine, forecast, self.aim, self.friends).foes()
        ours, theirs = (1 - panic_level(view, side) / 100 for side in (self.side, 1 - self.side))
        # How likely its own shots are to be fired, against the enemy's (14.31).
        self.steadiness = min(1.1, ours / max(0.5, theirs)) if doctrine.seasoned else 1.0
        self.future = objectives.next_turn_chance(view, self.side)
        self.shells = len(concentrations(view, self.side))
        self._duels: dict[tuple[UnitType, bool, Hex, bool], list[Duel]] = {}
        self._ahead: dict[tuple[UnitType, bool, Hex, bool], list[Duel]] = {}
        self._reach: dict[tuple[UnitType, bool], list[tuple[Post, Mask]]] = {}
        self._prizes: dict[tuple[UnitType, bool], list[tuple[float, Mask]]] = {}

    def duels(self, kind: UnitType, depleted: bool, hex: Hex, inside: bool) -> list[Duel]:
        """The fire that a unit of this type would exchange from a hex, if the enemy stayed where it is."""
        key = kind, depleted, hex, inside
        found = self._duels.get(key)
        if found is None:
            found = self._duels[key] = self._with_posts(False, *key)
        return found

    def duels_ahead(self, kind: UnitType, depleted: bool, hex: Hex, inside: bool) -> list[Duel]:
        """The same next turn, each weighed by the chance that the foe is there for it."""
        key = kind, depleted, hex, inside
        found = self._ahead.get(key)
        if found is None:
            found = self._ahead[key] = [
                *(
                    Duel(foe, gives * foe.stays, takes * (1 - foe.goes), unseen)
                    for foe, gives, takes, unseen in self.duels(*key)
                ),
                *(
                    Duel(foe, gives * foe.goes, takes * foe.goes, unseen)
                    for foe, gives, takes, unseen in self._with_posts(True, *key)
                ),
            ]
        return found

    def _with_posts(self, ahead: bool, kind: UnitType, depleted: bool, hex: Hex, inside: bool) -> list[Duel]:
        bit = self.bits[hex]
        faced = [post for post, hexes in self._fronts(kind, ahead) if hexes & bit]
        return [duel for post in faced if (duel := self._duel(post, kind, depleted, hex, inside))]

    def prizes(self, kind: UnitType, depleted: bool) -> list[tuple[float, Mask]]:
        """The most that a shot at each foe could win, dearest first, and the hexes from which it might."""
        if (kind, depleted) not in self._prizes:
            within = self.theatre.masks.within
            found = (
                (post.foe.worth, hexes & within(post.hex, kind.longest_range))
                for post, hexes in self._fronts(kind, False) + self._fronts(kind, True)
                if kind.indirect
                or any(harm_at(self.theatre, kind, depleted, post.foe.kind, n) for n in (1, 2))
            )
            self._prizes[kind, depleted] = sorted(found, reverse=True)
        return self._prizes[kind, depleted]

    def _fronts(self, kind: UnitType, ahead: bool) -> list[tuple[Post, Mask]]:
        if (kind, ahead) not in self._reach:
            self._reach[kind, ahead] = [(post, self._in_reach(post, kind)) for post in self._posts(ahead)]
        return self._reach[kind, ahead]

    def _posts(self, ahead: bool) -> list[Post]:
        if not ahead:
            return [Post(foe, foe.hex, foe.inside, foe.hidden, foe.sees) for foe in self.foes]
        cover, field = self.theatre.ground.concealing, self.theatre.sight.field
        ends = ((foe, foe.intent.path[-1]) for foe in self.foes if foe.goes)
        return [Post(f, hex, False, hex in cover and not f.kind.helicopter, field(hex)) for f, hex in ends]

    def _in_reach(self, post: Post, kind: UnitType) -> Mask:
        """The hexes from which a unit of this type might exchange fire with a foe."""
        other = post.foe.kind
        reach = min(HORIZON, self.fog + spotting.CLOSE, max(kind.longest_range, other.longest_range))
        near = self.theatre.masks.within(post.hex, reach)
        return near if kind.helicopter or other.helicopter else near & post.sees

    def _duel(self, post: Post, kind: UnitType, depleted: bool, hex: Hex, inside: bool) -> Duel | None:
        theatre, foe = self.theatre, post.foe
        distance = theatre.board.grid.distance(hex, post.hex)
        level = bool(post.sees & self.bits[hex])
        far, gives = distance > spotting.CLOSE, 0.0
        if distance <= 1 or (
            distance <= kind.longest_range
            and not (post.hidden and far)
            and (level or not post.hidden)
            and (self.clears_cover(hex, post.hex) if kind.helicopter else level)
        ):
            odds = shot(theatre, kind, depleted, hex, foe.kind, post.hex, post.inside)
            shaken = foe.disruption and self.doctrine.seasoned  # a light hit may then be the last (6.84)
            gives = foe.worth * max(odds.harm, gain(standing_at(foe.disruption), odds) if shaken else 0)
        takes = shot(theatre, foe.kind, foe.depleted, post.hex, kind, hex, inside).harm
        if not (gives or takes):
            return None
        if kind.helicopter:
            return Duel(foe, gives, takes, not level and distance > 1)  # 18.32
        return Duel(foe, gives, takes, far and hex in theatre.ground.concealing)

    def clears_cover(self, start: Hex, end: Hex) -> bool:
        """18.22: a helicopter cannot fire into cover that has more cover in front of it."""
        concealing, grid = self.theatre.ground.concealing, self.theatre.board.grid
        return end not in concealing or not concealing.issuperset(trace(grid, start, end).last)

    @cached_property
    def armed(self) -> Hexes:
        """Where the enemy's ground units that can hurt stand."""
        fighting = (f for f in self.foes if f.kind.weapon and f.kind.weapon.attack >= 7)
        return frozenset(foe.hex for foe in fighting if not foe.kind.helicopter)

    @cached_property
    def swept(self) -> Hexes:
        """The ground that the enemy's heavier weapons cover."""
        masks, hexes = self.theatre.masks, 0
        for foe in self.foes:
            weapon = foe.kind.missile or foe.kind.weapon
            if weapon and weapon.attack >= 9 and not foe.kind.helicopter and foe.disruption < 2:
                hexes |= foe.sees & masks.within(foe.hex, min(weapon.range, 12))
        return frozenset(masks.hexes(hexes))

    @cached_property
    def courses(self) -> list[tuple[Foe, list[Hex]]]:
        """The way that each enemy is likeliest to come this turn."""
        goals = self.aim or self.friends
        free = (foe for foe in self.foes if goals and not foe.rooted)
        return [(foe, atlas.course(self.theatre, foe.kind, foe.hex, goals)) for foe in free]


def concentrations(view: SideView, side: Side) -> list[int]:
    """The strengths of the off-board fire that a side can be expected to call in a turn."""
    army = view.theatre.armies[side]
    called = army.artillery * (MULTIPLIED if artillery.multiples_left(view, side) else 1)
    return [*army.air, *(() if artillery.call_refusal(view, side) else called)]


def sighting(view: SideView) -> list[tuple[str, Hex, int]]:
    """Changes whenever an appraisal has to be made afresh."""
    return [(unit.id, unit.hex, unit.disruption) for unit in view.on_map(1 - view.eye)]


def counters(view: SideView) -> list[Unit]:
    """The side's own counters that are on the map or about to be, without their passengers."""
    return [
        unit
        for unit in view.own.values()
        if not unit.carrier
        and (unit.hex or is_due(view, unit) or (unit.status == "waiting" and view.force(unit).towns))
    ]


def worth_of(view: SideView, unit: Unit) -> float:
    return 4 if unit.dummy else sum(view.type(each).value for each in view.with_passenger(unit))
