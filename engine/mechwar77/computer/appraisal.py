"""The enemy as one side knows it, and what each hex would let a unit give and take."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.core.lines import trace
from engine.mechwar77 import artillery, spotting, victory
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.atlas import HORIZON, Hexes
from engine.mechwar77.computer.doctrine import Doctrine
from engine.mechwar77.computer.gunnery import gain, shot, standing_at
from engine.mechwar77.computer.road_cut import blockers
from engine.mechwar77.counters import UNKNOWN, UnitType
from engine.mechwar77.entry import is_due
from engine.mechwar77.panic import panic_level
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView

READINESS = (1.0, 0.5, 0.33, 0.17, 0.0)  # by disruption: the chance of being able to fire next turn (6.83)
ON_THE_MOVE = 0.4  # the chance that one with somewhere to go stays put, when it moves last
MULTIPLIED = 3  # what a side's concentrations are taken to be multiplied by, while it has attempts left
GANG = 10  # hexes within which a side's units are taken to share an enemy's attention


@dataclass(eq=False, slots=True)
class Foe:
    id: str
    name: str
    hex: Hex
    kind: UnitType  # for a face-down counter, a likely one
    depleted: bool
    inside: bool
    disruption: int
    hidden: bool  # in cover, and not to be seen from beyond three hexes (11.14)
    rooted: bool  # it cannot leave its hex this turn
    real: float  # the chance that it is no dummy
    worth: float
    hurry: float  # what it is worth just to stop it for a turn
    sees: Hexes
    moves: bool = True  # it may yet move this turn
    stays: float = 1.0  # the chance that it is still there when next turn's fire is plotted
    menace: float = 1.0  # how much of its fire one unit must expect
    fresh: float = 1.0  # how much of it will be left once this turn's fire is in


class Duel(NamedTuple):
    foe: Foe
    gives: float  # in points
    takes: float  # as a share of the unit's own worth
    unseen: bool  # the foe could not fire first


class Appraisal:
    def __init__(self, view: SideView, doctrine: Doctrine) -> None:
        self.doctrine, self.theatre, self.side = doctrine, view.theatre, view.eye
        self.smoke = tuple(view.state.smoke)
        self.fog = spotting.visibility(view)
        self.aim, self.leaving = objectives.bound_for(view, 1 - self.side)
        self.friends = frozenset(unit.hex for unit in view.on_map(self.side) if not unit.dummy)
        self.foes = self._foes(view)
        ours, theirs = (1 - panic_level(view, side) / 100 for side in (self.side, 1 - self.side))
        # How likely its own shots are to be fired, against the enemy's (14.31).
        self.steadiness = min(1.1, ours / max(0.5, theirs)) if doctrine.seasoned else 1.0
        self.shells = len(concentrations(view, self.side))
        self._duels: dict[tuple[UnitType, bool, Hex, bool], list[Duel]] = {}

    def _foes(self, view: SideView) -> list[Foe]:
        counters = view.on_map(1 - self.side)
        unknown = [
            view.type(unit)
            for unit in view.real(1 - self.side, "unlocated")
            if view.force(unit).turn <= view.state.turn and not view.type(unit).helicopter
        ]
        likely = max(unknown, key=lambda kind: unknown.count(kind) * _punch(kind), default=UNKNOWN)
        armed = sum(_punch(kind) > _punch(likely) / 2 for kind in unknown) / max(1, len(unknown))
        real = min(1.0, len(unknown) / max(1, sum(bool(unit.veil) for unit in counters)))
        stakes, foes = self._stakes(view), []
        for unit in counters:
            kind = likely if view.type(unit) is UNKNOWN else view.type(unit)
            passenger, chance = view.passenger(unit), real if unit.veil else 1.0
            worth = kind.value + (view.type(passenger).value if passenger else 0) + stakes.get(unit.id, 0)
            foe = Foe(
                unit.id,
                f"the counter in {label(unit.hex)}" if unit.veil else view.name_of(unit),
                unit.hex,
                kind,
                unit.depleted,
                unit.inside,
                unit.disruption,
                spotting.in_cover(view, unit) and not (unit.exposed or unit.located),
                bool(unit.inside or unit.pinned or unit.disruption or not kind.allowance),
                chance,
                max(1, worth) * chance,
                self._hurry(view, unit, kind) * chance,
                self.theatre.sight.visible(unit.hex, self.smoke),
            )
            gang = sum(view.grid.distance(unit.hex, hex) <= GANG for hex in self.friends)
            foe.menace = chance * READINESS[unit.disruption] / max(1, gang) ** self.doctrine.massing
            foe.menace *= armed if unit.veil else 1
            foe.moves = unit.fired_on != view.state.turn
            if self.aim and kind.vehicle and foe.moves and not (foe.rooted or self.side):
                foe.stays = ON_THE_MOVE
            foes.append(foe)
        return foes

    def _stakes(self, view: SideView) -> dict[str, float]:
        """What destroying a unit is worth beyond its points."""
        enemy, theatre = 1 - self.side, self.theatre
        counters, stakes = view.on_map(enemy), dict[str, float]()
        for goal in objectives.open_goals(view, self.side):
            if goal.to == "capture":
                if self.doctrine.seasoned:  # the guards that could shoot the raiders off the ground
                    guards = ((unit, view.type(unit).weapon) for unit in counters)
                    stakes |= {unit.id: 30 if gun and gun.attack > 8 else -12 for unit, gun in guards}
                stakes |= {unit.id: 80 for unit in counters if view.type(unit).headquarters}
            elif goal.to == "clear":
                stakes |= {unit.id: 15 for unit in counters if unit.hex in theatre.area(goal.area)}
            elif goal.to == "destroy all":
                urgency = view.state.turn / view.state.last_turn * 120 / max(1, len(counters))
                stakes |= dict.fromkeys((unit.id for unit in counters), urgency)
            elif goal.to == "unobserved":
                stakes |= {unit.id: 15 for unit in victory.watchers(view, goal)}
        if any(score.from_turn > 1 for score in objectives.scores(view, enemy, "exited")):
            stakes = {unit.id: stakes.get(unit.id, 0) + 0.5 * view.type(unit).value for unit in counters}
        for score in objectives.scores(view, enemy, "remaining"):
            there = (unit for unit in counters if unit.hex in theatre.area(score.area))
            stakes |= {unit.id: view.type(unit).value for unit in there}
        for goal in objectives.open_goals(view, enemy):
            late = view.state.last_turn - view.state.turn <= 4
            if goal.to == "cut roads":
                stakes |= {unit.id: 25 for unit in blockers(view, goal)}
            elif goal.to == "capture" and self.doctrine.seasoned:
                raiders = (u for u in counters if view.type(u).infantry or u.passenger)
                stakes |= {unit.id: 40 for unit in raiders}
            elif goal.to == "hold" and late and self.doctrine.seasoned:
                stakes |= {unit.id: 60 for unit in counters if unit.hex in theatre.area(goal.area)}
        return stakes

    def _hurry(self, view: SideView, unit: Unit, kind: UnitType) -> float:
        if not (self.aim and kind.allowance) or unit.disruption or unit.pinned:
            return 0.0
        turns = atlas.turns_to(self.theatre, kind, frozenset({unit.hex}), self.aim)
        decisive = objectives.race_ends(view, unit.side) or not self.theatre.scenario.victory.scores
        return (60 if decisive and self.doctrine.seasoned else 8) / (1 + turns)

    def duels(self, kind: UnitType, depleted: bool, hex: Hex, inside: bool) -> list[Duel]:
        """The fire that a unit of this type would exchange from a hex, if the enemy stayed where it is."""
        key = kind, depleted, hex, inside
        found = self._duels.get(key)
        if found is None:
            faced = [f for f in self.foes if hex in f.sees or kind.helicopter or f.kind.helicopter]
            duels = (self._duel(foe, kind, depleted, hex, inside) for foe in faced)
            found = self._duels[key] = [duel for duel in duels if duel and (duel.gives or duel.takes)]
        return found

    def _duel(self, foe: Foe, kind: UnitType, depleted: bool, hex: Hex, inside: bool) -> Duel | None:
        theatre = self.theatre
        distance = theatre.board.grid.distance(hex, foe.hex)
        if distance > min(
            HORIZON, self.fog + spotting.CLOSE, max(kind.longest_range, foe.kind.longest_range)
        ):
            return None
        level = hex in foe.sees
        far, gives = distance > spotting.CLOSE, 0.0
        if distance <= 1 or (
            distance <= kind.longest_range
            and not (foe.hidden and far)
            and (level or not foe.hidden)
            and (self.clears_cover(hex, foe.hex) if kind.helicopter else level)
        ):
            odds = shot(theatre, kind, depleted, hex, foe.kind, foe.hex, foe.inside)
            shaken = foe.disruption and self.doctrine.seasoned  # a light hit may then be the last (6.84)
            gives = foe.worth * max(odds.harm, gain(standing_at(foe.disruption), odds) if shaken else 0)
        takes = shot(theatre, foe.kind, foe.depleted, foe.hex, kind, hex, inside).harm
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
        hexes = set[Hex]()
        for foe in self.foes:
            weapon = foe.kind.missile or foe.kind.weapon
            if weapon and weapon.attack >= 9 and not foe.kind.helicopter and foe.disruption < 2:
                hexes.update(foe.sees & atlas.disc(self.theatre, foe.hex, min(weapon.range, 12)))
        return frozenset(hexes)

    @cached_property
    def courses(self) -> list[tuple[Foe, list[Hex]]]:
        """The way that each enemy is likeliest to come this turn."""
        goals = self.aim or self.friends
        free = (foe for foe in self.foes if goals and not foe.rooted)
        return [(foe, atlas.course(self.theatre, foe.kind, foe.hex, goals)) for foe in free]


def _punch(kind: UnitType) -> float:
    """A face-down counter is taken for the type with most of this among those not yet found."""
    weapon = kind.missile or kind.weapon
    return weapon.attack * (1.2 if kind.vehicle else 1) if weapon and not kind.indirect else 0.1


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
