"""Standing in the way of an enemy whose exit would score, or win the game."""

from engine.core.hexes import Hex, label
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.roster import Errand, Roster
from engine.mechwar77.terrain import IMPASSABLE

WAY_ROUND = 8  # the half points that one is taken to cost the enemy


def bar_the_way(roster: Roster, blocks: int, pull: float) -> None:
    """Each unit takes a hex that it can reach first, on the way that the earlier ones leave quickest."""
    view, theatre, enemy = roster.view, roster.theatre, 1 - roster.side
    runners = [foe for foe in roster.appraisal.foes if foe.kind.vehicle and not foe.disruption]
    if not runners:
        return
    way_out, barred = objectives.exits(view, enemy), frozenset[Hex]()
    race = objectives.race_ends(view, enemy)  # in which any body on the road will do
    for _ in range(blocks):
        costs = atlas.to_go(theatre, "hard", way_out, barred, WAY_ROUND)
        runner = min(runners, key=lambda foe: costs.get(foe.hex, IMPASSABLE))
        offers = []
        for hex in atlas.way(theatre, runner.hex, way_out, barred, WAY_ROUND):
            if hex in barred or hex not in view.board.roads:
                continue
            moves = (costs[runner.hex] - costs[hex] - 1) // runner.kind.allowance + (not roster.side)
            defile = sum(bool(view.board.terrain[near]) for near in view.board.neighbours(hex))
            for unit in roster.on_ground():
                kind = view.type(unit)
                pace = kind.allowance * moves * 0.4  # hexes, as the crow flies
                able = kind.weapon and (race or (kind.vehicle and kind.weapon.attack >= 9))
                if unit.hex and able and view.grid.distance(unit.hex, hex) <= pace:
                    merit = defile + kind.defense / 4 - view.grid.distance(unit.hex, hex) / 3
                    offers.append((merit, hex, unit.id))
        if not offers:
            return
        _, hex, id = max(offers)
        barred |= {hex}
        roster.errands[id] = Errand(
            f"to bar the enemy's way off the map at {label(hex)}", frozenset({hex}), pull
        )
