"""Minefields go where the enemy's vehicles will come, and be stopped under the side's guns (17.13)."""

from random import Random

from engine.core.hexes import Hex, label
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.atlas import Hexes
from engine.mechwar77.computer.gunnery import shot
from engine.mechwar77.deployment import Layout
from engine.mechwar77.situation import IN_PLAY
from engine.mechwar77.view import SideView

STARTS, ENDS = 6, 5  # the samples from which the enemy's ways are drawn
UNCOVERED = 0.15  # what a halt is worth where no gun bears, beside the harm that one would do
BLOCKED = 0.35  # what is left of a way that has been mined once


def minefields(view: SideView, layout: Layout, enemy_ground: Hexes, rng: Random) -> list[str]:
    theatre, enemy = view.theatre, 1 - view.eye
    vehicles = [view.type(unit) for unit in view.real(enemy, *IN_PLAY) if view.type(unit).vehicle]
    guns = [unit for unit in view.on_map(view.eye) if not unit.dummy]
    stock = layout.mines_left()
    if not (vehicles and guns and stock):
        return []
    ends = [frozenset({unit.hex}) for unit in rng.sample(guns, min(len(guns), ENDS))]
    ends += filter(None, [objectives.bound_for(view, enemy)])
    starts = rng.sample(sorted(enemy_ground), min(len(enemy_ground), STARTS))
    ways = {frozenset(atlas.way(theatre, start, end)): 1.0 for end in ends for start in starts}
    # Next to a post is where the enemy would choose to stop anyway.
    close = {hex for unit in view.on_map(view.eye) for hex in view.grid.within(unit.hex, 1)}
    target = max(vehicles, key=vehicles.count)

    def cover(hex: Hex) -> float:
        bearing = (unit for unit in guns if theatre.sight.clear(unit.hex, hex))
        return min(1.0, sum(shot(theatre, view.type(u), False, u.hex, target, hex).harm for u in bearing))

    sites = [hex for hex in sorted(frozenset[Hex]().union(*ways) - close) if not view.minefield(hex)]
    merit = {hex: (UNCOVERED + cover(hex)) * (1 + rng.random()) for hex in sites}
    orders = []
    for works in stock:
        allowed = sorted(theatre.works_area(view.eye, works).intersection(merit))
        if allowed:
            site = max(allowed, key=lambda hex: merit[hex] * sum(ways[way] for way in ways if hex in way))
            ways = {way: share * (BLOCKED if site in way else 1) for way, share in ways.items()}
            orders.append(f"mine {label(site)} {works.kind}")
            del merit[site]
    return orders
