"""Errands for taking a headquarters away by air, and for preventing that (21.7)."""

from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.roster import Errand, Roster
from engine.mechwar77.view import SideView


def prize_hex(view: SideView, owner: Side) -> Hex:
    if prize := view.state.prize:
        return prize.hex
    return next((unit.hex for unit in view.on_map(owner) if view.type(unit).headquarters), NOWHERE)


def raid(roster: Roster, deadline: int) -> None:
    view, prize = roster.view, roster.view.state.prize
    hex = prize_hex(view, 1 - roster.side)
    if not hex:
        return
    site = frozenset({hex})
    alongside = atlas.around(roster.theatre, site)
    concealing = roster.theatre.ground.concealing
    landing = alongside - concealing or atlas.around(roster.theatre, alongside) - concealing or alongside
    holder = next((unit for unit in view.on_ground(hex) if unit.side == roster.side), None)
    teams = 3 if roster.doctrine.seasoned else 2  # more would only crowd the landing ground
    for unit in roster.nearest(roster.free(), site, thrift=0):
        kind = view.type(unit)
        if prize and prize.bearer:
            if unit.passenger == prize.bearer:
                way_out = objectives.exits(view, roster.side, unit)
                roster.errands[unit.id] = Errand("to fly the headquarters out", way_out, 200, leaves=True)
        elif kind.infantry:
            teams -= not unit.disruption
            roster.send(unit, Errand("to seize the headquarters", site, 30, posted=True), deadline - 2)
        elif kind.helicopter and kind.carrier and not unit.passenger:
            errand = Errand("to be ready to lift the headquarters", alongside, 20)
            roster.send(unit, errand._replace(partner=holder.id if holder else ""), deadline - 1)
    for unit in roster.nearest([unit for unit in roster.free() if unit.passenger], site, thrift=0):
        if teams > 0 and not (prize and prize.bearer):
            teams -= not unit.disruption
            errand = Errand("to land troops by the headquarters", landing, 10, posted=True)
            roster.send(unit, errand, deadline - 4)
    if holder and prize and not prize.bearer:
        lifts = (
            unit for unit in roster.units if roster.errands.get(unit.id, Errand("")).partner == holder.id
        )
        ready = [unit for unit in lifts if unit.hex in alongside and not (unit.disruption or unit.panicked)]
        roster.errands[holder.id] = Errand("to be flown out", site, 200, partner=ready[0].id if ready else "")


def clear_the_air(roster: Roster) -> None:
    """A helicopter over the headquarters or beside it would bar the one that comes for it (18.12)."""
    view = roster.view
    site = frozenset({prize_hex(view, 1 - roster.side)})
    for unit in roster.units:
        kind, errand = view.type(unit), roster.errands[unit.id]
        if kind.helicopter:
            wanted = kind.carrier and not errand.standoff
            shuns = site if wanted else site | atlas.around(roster.theatre, site)
            roster.errands[unit.id] = errand._replace(shuns=shuns)


def guard(roster: Roster) -> None:
    """Standing on the wreck of the headquarters keeps the raiders off it (7.21)."""
    hex = prize_hex(roster.view, roster.side)
    if not hex:
        return
    site = frozenset({hex})
    mobile = [unit for unit in roster.on_ground() if roster.view.type(unit).allowance]
    for place, unit in enumerate(roster.nearest(mobile, site, thrift=0)):
        kind = roster.view.type(unit)
        if place < 2 and roster.view.state.prize and roster.doctrine.seasoned:
            roster.errands[unit.id] = Errand("to keep the raiders off the headquarters", site, 60)
        elif not (kind.indirect or unit.veil):
            roster.errands[unit.id] = Errand("to guard the headquarters", site, 8, kind.longest_range)
