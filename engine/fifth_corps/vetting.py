"""Finding what makes no sense in a kit, before a game is begun with it."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from engine.core.errors import DataError
from engine.core.hexes import Hex, label, read_hexes
from engine.core.vetting import need_area, need_edge, need_few_counters, need_names, need_rows, need_terrain
from engine.fifth_corps.kit import ADDED_TERRAIN, ATTACKS, GROUND, HEXSIDES, ROUTES, ROWS, Kit
from engine.fifth_corps.scenario import NATO, PACT, SIDE_NAMES, side_of
from engine.fifth_corps.seating import seat

if TYPE_CHECKING:
    from engine.fifth_corps.theatre import Contingent, Theatre


def vet_kit(kit: Kit) -> None:
    """What can be checked before anything is looked up."""
    need_few_counters(sum(len(formation.units) for formation in kit.counters.formations.values()))
    charts = kit.charts
    for name, needed in ROWS.items():
        need_rows(name, getattr(charts, name), needed)
    moves = (charts.terrain[kind] for kind in (*GROUND, *ROUTES))
    if any(0 in (row.cost, row.pact_cost) for row in moves) or any(not charts.costs[a].cost for a in ATTACKS):
        raise DataError("a hex, a route or an attack must cost at least half an Operation Point.")
    if not all(1 <= row.value <= 5 for row in charts.maximum.values()):
        raise DataError("a maximum Friction Point level is from 1 to 5.")
    if any(row.value < 0 for row in (*charts.recovery.values(), *charts.airdrop.values())):
        raise DataError("the charts recovery and airdrop take no figure below 0.")
    for weapons in charts.weapons.values():
        need_names(
            "counter type", (key for each in weapons.values() for key in each.fired_by), kit.counters.types
        )
    for key, formation in kit.counters.formations.items():
        if not re.fullmatch(r"[A-Za-z0-9 ]{1,12}", key):
            raise DataError(f"the formation {key[:40]!r} needs a key of up to 12 letters and digits.")
        marching = sorted(name for column in formation.columns for name in column)
        if formation.columns and (len(formation.columns) > 2 or marching != sorted(formation.units)):
            raise DataError(
                f"the march order of {key} must list each of its units once, in one or two columns."
            )
    if tuple(army.name for army in kit.scenario.sides) != SIDE_NAMES:
        raise DataError("the sides must be Pact and NATO, in that order.")


def vet_scenario(theatre: "Theatre") -> None:
    board, scenario = theatre.board, theatre.scenario
    need_terrain(board, (*GROUND, *ADDED_TERRAIN), HEXSIDES)
    for contingent in theatre.contingents:
        try:
            _vet_force(theatre, contingent)
        except DataError as error:
            raise DataError(f"the force of {contingent.force.units[0][:40]}: {error}") from None
    _vet_room(theatre)
    _vet_armies(theatre)
    _vet_victory(theatre)
    if scenario.shelter:
        need_area(board, scenario.shelter.area)
        if side_of(scenario.shelter.nation) != NATO:
            raise DataError("`shelter` is for a NATO nationality.")
    if scenario.gas_strike:
        read_hexes(scenario.gas_strike.suggested)


def _need_roads(theatre: "Theatre", text: str) -> None:
    need_edge(theatre.board, text)
    if not theatre.road_exits(text):
        raise DataError(f"no road leaves the map in {text[:60]!r}.")


def _vet_force(theatre: "Theatre", contingent: "Contingent") -> None:
    force, members = contingent.force, [theatre.members[id] for id in contingent.units]
    types = [member.type for member in members]
    if sum(map(bool, (force.area, force.enter, force.drop))) != 1:
        raise DataError("it needs one of `area`, `enter` and `drop`.")
    if not members:
        raise DataError("it has no units left.")
    if force.turn > theatre.scenario.turns:
        raise DataError(f"it arrives on turn {force.turn}, which is not played.")
    if any(theatre.kit.counters.formations[member.formation].kind == "substitutes" for member in members):
        raise DataError("airmobile substitutes come into play only by conversion.")
    if any(force.level > each.maximum for each in types):
        raise DataError(f"a level of {force.level} would destroy one of its units.")
    if any(each.static for each in types) and not (force.area and all(each.static for each in types)):
        raise DataError("static battalions set up in an `area`, in a force of their own.")
    if force.drop and not all(each.airborne for each in types):
        raise DataError("only airborne units can be dropped.")
    if force.drop and all(each.artillery for each in types):
        raise DataError("airborne artillery needs a regiment to drop with.")
    if force.off_map and not (force.enter and contingent.side == PACT):
        raise DataError("only Pact helicopters that `enter` can stay off the map.")
    if force.call_up and not (force.enter and contingent.side == NATO):
        raise DataError("`call_up` is for NATO units, and needs `enter` for those that find no city.")
    if force.area:
        need_area(theatre.board, force.area)
        if force.turn != 1:
            raise DataError("a force that sets up takes no `turn`.")
    if not force.enter:
        return
    _need_roads(theatre, force.enter)
    if not contingent.entries:
        raise DataError(f"its side is barred from every road in {force.enter[:60]!r}.")
    if force.restricted_until >= force.turn or not force.allowance:
        raise DataError("it could not move in the turn when it must enter.")


def _vet_room(theatre: "Theatre") -> None:
    """Every unit that sets up must be able to have a hex to itself."""
    holders: dict[bool, dict[Hex, str]] = {False: {}, True: {}}

    def area_of(id: str) -> list[Hex]:
        return sorted(theatre.contingent_of[id].area)

    for id, contingent in theatre.contingent_of.items():
        if contingent.force.area and not seat(id, area_of, holders[theatre.members[id].type.static]):
            name, area = theatre.members[id].designation, contingent.force.area[:60]
            raise DataError(f"there is no hex left in {area!r} in which {name} may set up.")


def _vet_armies(theatre: "Theatre") -> None:
    for side, army in enumerate(theatre.armies):
        _need_roads(theatre, army.supply)
        if army.exit:
            _need_roads(theatre, army.exit)
        if army.air and not theatre.scenario.air:
            raise DataError(f"{army.name} has Air Points, but the scenario has no [air] table.")
        if army.adm and side != NATO:
            raise DataError("only NATO has atomic demolitions.")
        for approach in army.approaches:
            gates = theatre.road_exits(approach.area)
            due = (c for c in theatre.columns.values() if c.ordered and c.turn == approach.turn)
            if side != PACT or all(gates.isdisjoint(column.entries) for column in due):
                raise DataError(
                    f"no Pact division can enter in {approach.area[:60]!r} on turn {approach.turn}."
                )


def _vet_victory(theatre: "Theatre") -> None:
    victory = theatre.scenario.victory
    *upper, last = (level.least for level in victory.levels)
    figures = [least for least in upper if least is not None]
    if last is not None or len(figures) < len(upper) or any(a <= b for a, b in pairwise(figures)):
        raise DataError(
            "each victory level needs a lower `least` than the one before, and the last has none."
        )
    for hex in theatre.objectives:
        if hex not in theatre.board.hexes:
            raise DataError(f"the objective {label(hex)} is not in play.")
    if any(sum(map(bool, (loss.units, loss.nation, loss.side))) != 1 for loss in victory.losses):
        raise DataError("each line of `losses` needs one of `units`, `nation` and `side`.")
    for rate in victory.exits:
        if theatre.exits[PACT].isdisjoint(theatre.area(rate.area)):
            raise DataError(f"exits score in {rate.area[:60]!r}, but the Pact has no `exit` there.")
    if victory.doctrinal and str(theatre.scenario.turns) not in theatre.charts.doctrinal:
        raise DataError("doctrinal victory needs a game of 4 to 10 turns.")
