"""The enemy's forces that score by getting somewhere, and the ways that are left to them."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.air_and_armor import bridges
from engine.air_and_armor.computer import routes
from engine.air_and_armor.computer.objectives import Run
from engine.air_and_armor.computer.sketch import Sketch, by_hex, fights
from engine.air_and_armor.computer.stakes import Stakes, aim
from engine.air_and_armor.scenario import NATO
from engine.core.hexes import Hex
from engine.core.paths import Steps, backwards, costs_to_go, reach

COLUMN = 3  # stacks within so many hexes of a leading one are taken to follow it


class Runner(NamedTuple):
    starts: tuple[Hex, ...]
    steps: int
    run: Run
    due: int  # in so many turns it first moves


class Dash(NamedTuple):
    path: list[Hex]
    spent: list[int]  # on reaching each hex of it


def won(at: Sketch, run: Run) -> bool:
    """Whether it is too late for road blocks: one unit was enough, and one is there."""
    there = (unit for unit in at.fighters(at.theirs) if unit.hex in run.hexes)
    return not (run.a_step or run.exits) and any(run.suits(at.type(unit)) for unit in there)


def _in_play(stakes: Stakes) -> Iterator[Runner]:
    at = stakes.at
    sudden = any(run.award.at_once for run in stakes.objectives.runs[at.enemy])
    units = [u for u in at.of(at.enemy) if (sudden or fights(at.type(u))) and not at.type(u).on_foot]
    for stack in by_hex(units):
        lead = stack[0]
        starts = (lead.hex,) if lead.hex else tuple(sorted(at.contingent(lead).entries))
        run, turns = aim(runs) if (runs := stakes.runs(at.enemy, lead)) else (None, 0)
        if starts and run and (turns or run.exits) and not won(at, run):
            yield Runner(starts, sum(map(at.strength, stack)), run, 0)


def _expected(stakes: Stakes) -> Iterator[Runner]:
    """Those that have yet to set up, by the scenario's own advice to them, and next turn's reinforcements."""
    at = stakes.at
    for force in at.theatre.contingents:
        due = 0 if force.areas else max(0, force.force.turn - at.state.turn)
        if force.side != at.enemy or force.number in at.state.tallies[at.enemy].released or due > 1:
            continue
        keys = [key for key in force.steps if fights(at.theatre.types[key])]
        posts = {hex for key in keys for hex in force.posts.get(key, ())}
        starts = tuple(sorted(force.entries or posts or frozenset[Hex]().union(*force.areas)))
        runs = stakes.objectives.runs[at.enemy]
        runs = [run for run in runs if any(run.suits(at.theatre.types[key]) for key in keys)]
        if starts and runs:
            run = aim([(run, routes.to_go(at, run.hexes).costs[starts[0]]) for run in runs])[0]
            yield Runner(starts, sum(force.steps[key] for key in keys), run, due)


def columns(stakes: Stakes) -> list[Runner]:
    """The nearest to its goal first."""
    at, found = stakes.at, list[Runner]()

    def lag(runner: Runner) -> int:
        costs = routes.to_go(at, runner.run.hexes).costs
        return min(costs[hex] for hex in runner.starts) + runner.due * routes.MOVE

    for runner in sorted([*_in_play(stakes), *_expected(stakes)], key=lag):
        for number, other in enumerate(found):
            if other.run == runner.run and at.apart(runner.starts[0], other.starts) <= COLUMN:
                found[number] = other._replace(steps=other.steps + runner.steps)
                break
        else:
            found.append(runner)
    return found


@lru_cache(maxsize=3)
def _onward(roads: routes.Roads) -> Steps:
    return backwards(roads.ground.board.hexes, roads.ways_in)


def _his_roads(at: Sketch) -> routes.Roads:
    """NATO counts on blowing every bridge that it still can."""
    ready = at.side == NATO and at.state.turn >= at.theatre.armies[NATO].charges_from
    return routes.roads(at, [*at.state.blown, *(bridges.charged(at) if ready else ())])


def dash(at: Sketch, runner: Runner, walls: Collection[Hex]) -> Dash:
    """Its cheapest march, with a detour's cost for each wall. The open map's costs steer the search."""
    roads, goals, arrived = at.recall("his roads", lambda: _his_roads(at)), runner.run.hexes, list[Hex]()
    onward, ahead = _onward(roads), costs_to_go(roads.ways_in, goals, frozenset(), 0).costs

    def steps(hex: Hex) -> list[tuple[Hex, int]]:
        if arrived or hex in goals:
            arrived.append(hex)
            return []
        here = ahead[hex]
        return [(to, price + ahead[to] - here + routes.DETOUR * (to in walls)) for to, price in onward(hex)]

    found = reach({hex: ahead[hex] + routes.DETOUR * (hex in walls) for hex in runner.starts}, steps)
    path = found.path(arrived[0])
    return Dash(path, [found.costs[hex] - ahead[hex] for hex in path])
