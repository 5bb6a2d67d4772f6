"""Mission groups (4.2-4.6), and the groups that move in the Reserve Phase (8.5)."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from engine.air_and_armor import command
from engine.air_and_armor.attacks import mission_steps
from engine.air_and_armor.events import MissionDeclared
from engine.air_and_armor.occupation import settle
from engine.air_and_armor.play import Asking, Order, Play
from engine.air_and_armor.reinforcements import detours, enters_before_play, entries
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import ATTACKS, NAMES, PRE_GAME_PHASE, Mission, Task, Unit
from engine.core.bridges import ends
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex

LEAD_RANGE = 3  # 4.48


class Group(NamedTuple):
    units: list[Unit]
    paid: list[str] = []
    regiments: list[str] = []
    left_out: list[Unit] = []  # of those regiments, and too far from their lead units


def unit_refusal(at: Situation, unit: Unit, task: Task) -> Refusal | None:
    """Why a unit may be in no group with this task."""
    if at.state.phase == PRE_GAME_PHASE:
        if task != "march" or not enters_before_play(at, unit):
            return Refusal(at.theatre.scenario.case, "Before play, only the forces that enter now may march.")
        return None
    if unit.used:
        return Refusal("4.63", f"{unit.id} is used.")
    if task == "reserve" and not unit.hex:
        return Refusal("19.2", "Reinforcements enter only in the Mission Phase.")
    if task == "reserve" and at.type(unit).artillery:
        return Refusal("13.7", "Artillery does not move in the Reserve Phase.")
    if task in ATTACKS and unit.fired:
        return Refusal("13.22", f"{unit.id} has fired, and may only march.")
    return None


def near_lead(at: Situation, lead: Unit, unit: Unit) -> bool:
    """Off the map, a unit is with all others that are, and is measured from its entry hexes."""
    if not lead.hex and not unit.hex:
        return True
    here, there = ([each.hex] if each.hex else entries(at, each) for each in (lead, unit))
    return any(at.grid.distance(a, b) <= LEAD_RANGE for a in here for b in there)


def nato_group(at: Situation, task: Task, units: Sequence[Unit]) -> Group | Refusal:
    if task != "reserve" and at.state.phase != PRE_GAME_PHASE:
        major = at.theatre.majors[at.state.acting]
        borrows = task == "assault" and any(at.type(unit).formation == major.id for unit in units)  # 4.31
        for unit in units:
            kind = at.type(unit)
            if not (
                borrows or kind.formation == major.id or (kind.independent and kind.nation == major.nation)
            ):
                reason = f"{unit.id} is neither of the {major.name} nor an independent of its nationality."
                return Refusal("4.51" if kind.independent else "4.31", reason)
    paid = command.Purse(at).bill(units, task)
    return paid if isinstance(paid, Refusal) else Group(list(units), paid)


def leaderless(at: Situation, regiment: str) -> bool:
    """30.33: the SEGF and the 207th name no lead unit, and may withhold units from their mission."""
    parent = at.theatre.parents.get(regiment)
    return parent is not None and parent.side == PACT and parent.airmobile


def _is_battalion(at: Situation, regiment: str) -> bool:
    return at.theatre.majors[at.theatre.parents[regiment].formation].kind == "battalion"


def _regiment_refusal(at: Situation, task: Task, unit: Unit) -> Refusal | None:
    """Why the regiment of a unit may not set out on this task."""
    kind, state = at.type(unit), at.state
    regiment, plot = kind.parent, state.secrets[PACT].plots.get(kind.parent)
    if state.phase == PRE_GAME_PHASE:
        return None
    if task != "reserve" and kind.formation not in at.active_formations():
        if _is_battalion(at, regiment):
            return Refusal("30.32", f"{regiment} was not named in this activation.")
        return Refusal("4.45", f"{unit.id} is not of the active formation.")
    outings = state.committed.count(regiment)
    if leaderless(at, regiment) and plot and plot.task != "reserve" and task in ("march", plot.task):
        # Its mission and one march by the units withheld from it, in either order.
        attacked = state.revealed.get(regiment) in ATTACKS
        spent = attacked if task in ATTACKS else outings - attacked > (plot.task == "march")
        return Refusal("30.33", f"{regiment} has had its {NAMES[task]} this turn.") if spent else None
    if outings:
        return Refusal("4.48", f"The regiment of {unit.id} has acted this turn.")
    if not plot or plot.task != task:
        plotted = NAMES[plot.task] if plot else "nothing"
        return Refusal("8.52" if task == "reserve" else "4.46", f"Its regiment is plotted for {plotted}.")
    return None


def _leads_refusal(at: Situation, task: Task, leads: Sequence[Unit], regiments: list[str]) -> Refusal | None:
    if not leads and task != "march":
        case = "8.52" if task == "reserve" else "4.57"
        return Refusal(case, "Without a regiment, independents only march.")
    if airmobile := [regiment for regiment in regiments if leaderless(at, regiment)]:
        if len(regiments) > 1:
            case = "30.32" if any(_is_battalion(at, regiment) for regiment in airmobile) else "30.31"
            return Refusal(case, f"{airmobile[0]} shares no mission with another regiment.")
    elif len(regiments) < len(leads):
        return Refusal("4.48", "Name one unit of a regiment, its lead: the rest follow.")
    elif len(leads) > 1 and task != "assault":
        return Refusal("4.45", "Only an assault may take more than one regiment.")
    return next(filter(None, (_regiment_refusal(at, task, lead) for lead in leads)), None)


def pact_group(at: Situation, task: Task, units: Sequence[Unit]) -> Group | Refusal:
    """A regiment's unit is named as its lead, and brings all of it that is in range. Of an airmobile
    formation just those named take part, and each serves as a lead for independents."""
    leads = [unit for unit in units if at.type(unit).parent]
    regiments = list(dict.fromkeys(at.type(lead).parent for lead in leads))
    if refusal := _leads_refusal(at, task, leads, regiments):
        return refusal
    group = Group([], [], regiments, [])
    for lead in leads:
        if leaderless(at, at.type(lead).parent):
            group.units.append(lead)
            continue
        for unit in at.of(PACT):
            if at.type(unit).parent == at.type(lead).parent and not unit_refusal(at, unit, task):
                if near_lead(at, lead, unit):
                    group.units.append(unit)
                elif unit.hex and task != "reserve":
                    group.left_out.append(unit)
    division = at.state.acting or (at.type(leads[0]).formation if leads else "")
    for unit in units:
        kind = at.type(unit)
        if kind.independent:
            if not kind.army_level and division not in ("", kind.formation):
                return Refusal("4.53", f"{unit.id} is of another division.")
            if leads and not any(near_lead(at, lead, unit) for lead in leads):
                return Refusal("4.55", f"{unit.id} is more than {LEAD_RANGE} hexes from the lead unit.")
            group.units.append(unit)
    return group


def group_of(at: Situation, side: Side, task: Task, ids: Words) -> Group | Refusal:
    units = at.named(side, ids)
    if isinstance(units, Refusal):
        return units
    for unit in units:
        if refusal := unit_refusal(at, unit, task):
            return refusal
    return (nato_group if side == NATO else pact_group)(at, task, units)


def objectives(at: Situation, side: Side) -> list[str]:
    """10.1, 15.2, 16.2."""
    cities = (hex for hex in at.theatre.cities if at.barred_city(hex, side))
    return [*map(label, sorted({*(unit.hex for unit in at.on_map(1 - side)), *cities})), *at.bridges()]


def read_objective(word: str) -> list[Hex]:
    hex = parse_hex(word)
    return list(ends(word)) if hex is None else [hex]


class Declare(Order):
    task: ClassVar[Task]
    opens = True

    def __init__(self, at: Situation, side: Side, step: Asking) -> None:
        super().__init__(at, side, step)
        self._groups: dict[tuple[str, ...], Group | Refusal] = {}
        self._objectives: list[str] = []

    def parted(self, rest: Words) -> tuple[Words, list[Hex]]:
        objective = read_objective(rest[-1]) if rest and self.task in ATTACKS else []
        return (rest[:-1] if objective else rest), objective

    def group(self, ids: Words) -> Group | Refusal:
        if (key := tuple(ids)) not in self._groups:
            self._groups[key] = group_of(self.at, self.side, self.task, ids) if ids else self.misread()
        return self._groups[key]

    def objectives(self) -> list[str]:
        self._objectives = self._objectives or objectives(self.at, self.side)
        return self._objectives

    def refusal(self, rest: Words) -> Refusal | None:
        ids, objective = self.parted(rest)
        if isinstance(group := self.group(ids), Refusal):
            return group
        if objective and "/".join(map(label, objective)) not in self.objectives():
            return Refusal("10.1", "An objective is a hex that the enemy holds, or a bridge that stands.")
        return None

    def candidates(self, rest: Words) -> Iterable[str]:
        if rest and (self.parted(rest)[1] or self.refusal(rest)):
            return ()
        units = [unit.id for unit in self.at.of(self.side) if not unit.used and unit.id not in rest]
        return units + self.objectives() if rest and self.task in ATTACKS else units

    def reversible(self, rest: Words) -> bool:
        """Unless the enemy gets to say where a blocked force enters (19.28)."""
        group = self.group(self.parted(rest)[0])
        waiting = (unit for unit in group.units if not unit.hex) if isinstance(group, Group) else ()
        return all(len(detours(self.at, self.at.contingent(unit))) < 2 for unit in waiting)

    def carry_out(self, game: Play, rest: Words) -> None:
        ids, objective = self.parted(rest)
        group, state = self.group(ids), game.state
        assert isinstance(group, Group)
        command.spend(game, group.paid)
        if state.phase != PRE_GAME_PHASE:
            state.committed += group.regiments
            for regiment in group.regiments:
                # A march by airmobile units shows nothing: they may have been withheld from any mission.
                if self.task != "march" or not leaderless(game, regiment):
                    state.revealed[regiment] = self.task
        for unit in group.left_out:
            unit.used = True
        for unit in group.units:
            unit.active = True
        state.mission = Mission(self.side, self.task, objective)
        for hex in sorted({unit.hex for unit in group.units}):
            settle(game, hex)
        members, left_out = ([unit.id for unit in units] for units in (group.units, group.left_out))
        game.tell(MissionDeclared(self.side, self.task, members, objective, group.paid, left_out))
        game.push(*mission_steps(game))


class March(Declare):
    word, usage, task = "march", "march UNIT...", "march"


class HastyAttack(Declare):
    word, usage, task = "hasty", "hasty UNIT... [HEX | BRIDGE]", "hasty"


class Assault(Declare):
    word, usage, task = "assault", "assault UNIT... [HEX | BRIDGE]", "assault"


class ReserveMove(Declare):
    word, usage, task = "reserve", "reserve UNIT...", "reserve"


def able_units(at: Situation, side: Side, tasks: Iterable[Task]) -> list[Unit]:
    """Those that could be named first in some group."""
    tasks = list(tasks)
    return [
        unit
        for unit in at.of(side)
        if any(isinstance(group_of(at, side, task, [unit.id]), Group) for task in tasks)
    ]
