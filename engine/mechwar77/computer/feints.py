"""Dummies make for the same kind of goal as the real units, but somewhere else (11.5)."""

from engine.mechwar77.computer import atlas
from engine.mechwar77.computer.roster import Errand, Roster

APART = 10  # hexes from where the real units are bound


def feint(roster: Roster) -> None:
    view, distance = roster.view, roster.view.grid.distance
    dummies = [unit for unit in roster.units if unit.dummy and unit.hex and view.type(unit).vehicle]
    sent = [
        (unit, roster.errands[unit.id]) for unit in roster.units if unit.hex and unit.id in roster.errands
    ]
    sent = [(unit, errand) for unit, errand in sent if errand.leaves and not view.type(unit).helicopter]
    if not (dummies and sent):
        return
    unit, errand = min(sent, key=lambda pair: roster.turns(pair[0], pair[1].goals))
    real = [unit.hex, *atlas.way(roster.theatre, unit.hex, errand.goals)][-1]
    elsewhere = frozenset(hex for hex in errand.goals if distance(hex, real) >= APART)
    for dummy in dummies if elsewhere else ():
        why = "to draw the enemy away from the real units' way off the map"
        roster.errands[dummy.id] = Errand(why, elsewhere, 6, errand.standoff)
