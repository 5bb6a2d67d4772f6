"""The enemy's counters as one side knows them: what each may be, is worth, and is likely to do."""

from dataclasses import dataclass

from engine.core.hexes import Hex, label
from engine.mechwar77 import spotting, victory
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.atlas import Hexes
from engine.mechwar77.computer.doctrine import Doctrine
from engine.mechwar77.computer.forecast import Forecast, Intent
from engine.mechwar77.computer.road_cut import blockers
from engine.mechwar77.counters import UNKNOWN, UnitType
from engine.mechwar77.masks import Mask
from engine.mechwar77.panic import panic_chance
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView

READINESS = (1.0, 0.5, 0.33, 0.17, 0.0)  # by disruption: the chance of being able to fire next turn (6.83)
ON_THE_MOVE = 0.4  # the chance that one with somewhere to go stays put, when it moves last
UNMOVED = 0.6  # and that it keeps to its plan when it has seen the other side move
BLOCKING = 25  # points for shaking a unit that cuts a road, which it does only while undisrupted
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
    sees: Mask
    intent: Intent
    moves: float = 1.0  # the chance that it will yet move this turn
    goes: float = 0.0  # and that it will do so by the path of its intent
    blocks: bool = False  # it cuts a road, and so will keep its place
    lurks: bool = True  # it may have a lane
    stays: float = 1.0  # the chance that it is still there when next turn's fire is plotted
    menace: float = 1.0  # how much of its fire one unit must expect
    fresh: float = 1.0  # how much of it will be left once this turn's fire is in


class Dossier:
    """`aim` is where the enemy is bound, and `friends` where the side's own units stand."""

    def __init__(
        self, view: SideView, doctrine: Doctrine, forecast: Forecast, aim: Hexes, friends: Hexes
    ) -> None:
        self.view, self.doctrine, self.forecast, self.aim, self.friends = (
            view,
            doctrine,
            forecast,
            aim,
            friends,
        )
        self.theatre, self.side = view.theatre, view.eye
        cuts = (goal for goal in objectives.open_goals(view, 1 - self.side) if goal.to == "cut roads")
        self._blocking = {u.id for g in cuts if view.state.turn >= g.from_turn for u in blockers(view, g)}

    def foes(self) -> list[Foe]:
        view = self.view
        counters = view.on_map(1 - self.side)
        unknown = [
            view.type(unit)
            for unit in view.real(1 - self.side, "unlocated")
            if view.force(unit).turn <= view.state.turn and not view.type(unit).helicopter
        ]
        likely = max(unknown, key=lambda kind: unknown.count(kind) * _punch(kind), default=UNKNOWN)
        armed = sum(_punch(kind) > _punch(likely) / 2 for kind in unknown) / max(1, len(unknown))
        real = min(1.0, len(unknown) / max(1, sum(bool(unit.veil) for unit in counters)))
        stakes, foes = self._stakes(), []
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
                self._hurry(unit, kind) * chance,
                self.theatre.sight.field(unit.hex, view.state.smoke),
                self.forecast.intents.get((unit.hex, kind.helicopter), Intent()),
            )
            gang = sum(view.grid.distance(unit.hex, hex) <= GANG for hex in self.friends)
            foe.menace = chance * READINESS[unit.disruption] / max(1, gang) ** self.doctrine.massing
            foe.menace *= armed if unit.veil else 1
            foe.blocks = unit.id in self._blocking
            self._foresee(foe, unit)
            foes.append(foe)
        return foes

    def _foresee(self, foe: Foe, unit: Unit) -> None:
        view = self.view
        fired = unit.fired_on == view.state.turn
        foe.moves, foe.lurks = not fired, not (fired or unit.stage or unit.panicked or unit.disruption)
        plotting = view.state.phase == "Plot"
        if not foe.lurks or foe.rooted or (self.side and not plotting):
            return
        intent = foe.intent
        foe.moves = intent.chance("MV", prior=1)
        if intent.has("MV") and intent.path:
            panic = panic_chance(view, unit.side) * plotting
            foe.goes = intent.trust * (1 - panic) * (1 if self.side else UNMOVED)
        restless = self.aim and foe.kind.vehicle and not self.side
        foe.stays = 1 - intent.chance("MV", prior=1 - ON_THE_MOVE if restless else 0)

    def _stakes(self) -> dict[str, float]:
        """What destroying a unit is worth beyond its points."""
        view, enemy, theatre = self.view, 1 - self.side, self.theatre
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

    def _hurry(self, unit: Unit, kind: UnitType) -> float:
        view = self.view
        if unit.id in self._blocking:
            return BLOCKING
        if not (self.aim and kind.allowance) or unit.disruption or unit.pinned:
            return 0.0
        turns = atlas.turns_to(self.theatre, kind, frozenset({unit.hex}), self.aim)
        decisive = objectives.race_ends(view, unit.side) or not self.theatre.scenario.victory.scores
        return (60 if decisive and self.doctrine.seasoned else 8) / (1 + turns)


def _punch(kind: UnitType) -> float:
    """A face-down counter is taken for the type with most of this among those not yet found."""
    weapon = kind.missile or kind.weapon
    return weapon.attack * (1.2 if kind.vehicle else 1) if weapon and not kind.indirect else 0.1
