"""Mission groups (4.2-4.6), and the groups that move in the Reserve Phase (8.5)."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from engine.air_and_armor import command
from engine.air_and_armor.attacks import mission_steps
from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.events import MissionDeclared
from engine.air_and_armor.occupation import settle
from engine.air_and_armor.play import Order, Play
from engine.air_and_armor.reinforcements import detours, enters_before_play, entries
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import ATTACKS, NAMES, PRE_GAME_PHASE, Mission, Task, Unit
from engine.air_and_armor.theatre import Theatre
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
    if at.state.phase == PRE_GAME_PHASE and (task != "march" or not enters_before_play(at, unit)):
        return Refusal(at.theatre.scenario.case, "Before play, only the forces that enter now may march.")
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


def _nato_kinds(at: Situation, task: Task, units: Sequence[Unit]) -> Container[UnitType]:
    """The types of unit that may be in a group with these."""
    if task == "reserve" or at.state.phase == PRE_GAME_PHASE:
        return at.theatre.alike
    if task == "assault" and any(at.type(unit).formation == at.state.acting for unit in units):  # 4.31
        return at.theatre.alike
    return _own_kinds(at.theatre, at.state.acting)


@lru_cache(maxsize=16)
def _own_kinds(theatre: Theatre, formation: str) -> frozenset[UnitType]:
    kinds, nation = theatre.types.values(), theatre.majors[formation].nation
    return frozenset(k for k in kinds if k.formation == formation or (k.independent and k.nation == nation))


def nato_group(at: Situation, task: Task, units: Sequence[Unit]) -> Group | Refusal:
    kinds = _nato_kinds(at, task, units)
    for unit in units:
        if (kind := at.type(unit)) not in kinds:
            name = at.theatre.majors[at.state.acting].name
            reason = f"{unit.id} is neither of the {name} nor an independent of its nationality."
            return Refusal("4.51" if kind.independent else "4.31", reason)
    paid = command.purse(at).bill(units, task)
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
    airmobile = [regiment for regiment in regiments if leaderless(at, regiment)]
    joint = len(regiments) > 1 and task != "reserve"  # any reserve may pick up any other (8.14)
    if joint and airmobile:
        case = "30.32" if any(_is_battalion(at, regiment) for regiment in airmobile) else "30.31"
        return Refusal(case, f"{airmobile[0]} shares no mission with another regiment.")
    led = [at.type(lead).parent for lead in leads if at.type(lead).parent not in airmobile]
    if len(set(led)) < len(led):
        return Refusal("4.48", "Name one unit of a regiment, its lead: the rest follow.")
    if joint and task != "assault":
        return Refusal("4.45", "Only an assault may take more than one regiment.")
    return next(filter(None, (_regiment_refusal(at, task, lead) for lead in leads)), None)


def _pact_refusal(at: Situation, task: Task, units: Sequence[Unit]) -> Refusal | None:
    type_of = at.theatre.type_of
    leads = [unit for unit in units if type_of[unit.id].parent]
    if refusal := _leads_refusal(at, task, leads, list({type_of[lead.id].parent: 0 for lead in leads})):
        return refusal
    for unit in units:
        if type_of[unit.id].independent and (refusal := _follower_refusal(at, leads, unit)):
            return refusal
    return None


def _follower_refusal(at: Situation, leads: Sequence[Unit], unit: Unit) -> Refusal | None:
    """Why an independent may not go with these lead units."""
    kind, acting = at.type(unit), at.state.acting
    divisions = [acting] if acting else [at.type(lead).formation for lead in leads]
    if not kind.army_level and divisions and kind.formation not in divisions:
        return Refusal("4.53", f"{unit.id} is of another division.")
    if not kind.army_level and not acting:
        leads = [lead for lead in leads if at.type(lead).formation == kind.formation]  # 8.52
    if leads and not any(near_lead(at, lead, unit) for lead in leads):
        return Refusal("4.55", f"{unit.id} is more than {LEAD_RANGE} hexes from the lead unit.")
    return None


def pact_group(at: Situation, task: Task, units: Sequence[Unit]) -> Group | Refusal:
    """A regiment's unit is named as its lead, and brings all of it that is in range. Of an airmobile
    formation just those named take part, and each serves as a lead for independents."""
    if refusal := _pact_refusal(at, task, units):
        return refusal
    type_of = at.theatre.type_of
    leads = [unit for unit in units if type_of[unit.id].parent]
    group = Group([], [], list({type_of[lead.id].parent: 0 for lead in leads}), [])
    for lead in leads:
        if leaderless(at, regiment := type_of[lead.id].parent):
            group.units.append(lead)
            continue
        for unit in at.of(PACT):
            if type_of[unit.id].parent == regiment and not unit_refusal(at, unit, task):
                if near_lead(at, lead, unit):
                    group.units.append(unit)
                elif unit.hex and task != "reserve":
                    group.left_out.append(unit)
    group.units.extend(unit for unit in units if type_of[unit.id].independent)
    return group


def _pact_joiners(at: Situation, task: Task, units: Sequence[Unit], others: Iterable[Unit]) -> Iterator[Unit]:
    type_of, plots, before_play = (
        at.theatre.type_of,
        at.state.secrets[PACT].plots,
        at.state.phase == PRE_GAME_PHASE,
    )
    leads, active = [unit for unit in units if type_of[unit.id].parent], at.active_formations()
    free: dict[str, bool] = {}
    for unit in others:
        kind = type_of[unit.id]
        if kind.independent:
            fits = (bool(leads) or task == "march") and not _follower_refusal(at, leads, unit)
        elif before_play or (kind.parent in plots and (task == "reserve" or kind.formation in active)):
            if kind.parent not in free:
                free[kind.parent] = not _regiment_refusal(at, task, unit)
            fits = free[kind.parent] and not (units and _pact_refusal(at, task, [*units, unit]))
        else:
            continue
        if fits and not unit_refusal(at, unit, task):
            yield unit


def joiners(at: Situation, side: Side, task: Task, units: Sequence[Unit]) -> Iterator[Unit]:
    """The units that `group_of` would take after these, which it takes."""
    others = at.recall(("unused", side), lambda: [unit for unit in at.of(side) if not unit.used])
    if ids := [unit.id for unit in units]:
        others = [unit for unit in others if unit.id not in ids]
    if side == PACT:
        return _pact_joiners(at, task, units, others)
    type_of, kinds = at.theatre.type_of, _nato_kinds(at, task, units)
    able = (unit for unit in others if type_of[unit.id] in kinds and not unit_refusal(at, unit, task))
    return command.purse(at).affordable(units, able, task)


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
    return [*map(label, sorted(at.front(1 - side).held | at.barred_cities(side))), *at.bridges()]


def read_objective(word: str) -> list[Hex]:
    hex = parse_hex(word)
    return list(ends(word)) if hex is None else [hex]


class Declare(Order):
    task: ClassVar[Task]
    opens = exact = True

    def parted(self, rest: Words) -> tuple[Words, list[Hex]]:
        objective = read_objective(rest[-1]) if rest and self.task in ATTACKS else []
        return (rest[:-1] if objective else rest), objective

    def group(self, ids: Words) -> Group | Refusal:
        if not ids:
            return self.misread()
        return self.at.recall((self.word, *ids), lambda: group_of(self.at, self.side, self.task, ids))

    def objectives(self) -> list[str]:
        return self.at.recall("objectives", lambda: objectives(self.at, self.side))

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
        ids = (unit.id for unit in joiners(self.at, self.side, self.task, [self.at.units[id] for id in rest]))
        return [*ids, *self.objectives()] if rest and self.task in ATTACKS else ids

    def reversible(self, rest: Words) -> bool:
        """Unless the enemy gets to say where a blocked force enters (19.28)."""
        group = self.group(self.parted(rest)[0])
        waiting = (unit for unit in group.units if not unit.hex) if isinstance(group, Group) else ()
        return all(len(detours(self.at, self.at.contingent(unit))) < 2 for unit in waiting)

    def carry_out(self, game: Play, rest: Words) -> None:
        ids, objective = self.parted(rest)
        group, state = self.as_offered(game).group(ids), game.state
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
    able = {unit.id for task in tasks for unit in joiners(at, side, task, [])}
    return [unit for unit in at.of(side) if unit.id in able]
