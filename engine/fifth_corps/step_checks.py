"""Checking that the steps read from a file can be played from the state that came with them."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from engine.core.hexes import NOWHERE
from engine.core.steps import Ask, Roll, Step
from engine.fifth_corps import (
    advance,
    air_support,
    airborne,
    airpower,
    airstrike,
    combat,
    deployment,
    nuclear,
    polish,
    retreat,
    sequence,
    support,
    travel,
)
from engine.fifth_corps.artillery import defenders
from engine.fifth_corps.gas_strike import PickGas
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.overstacking import Overstack
from engine.fifth_corps.play import Play
from engine.fifth_corps.reinforcements import FormColumns, Muster
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.stacking import overstacked
from engine.fifth_corps.stations import Stations
from engine.fifth_corps.territorials import CallUp

# One of these is always at the bottom, to push what comes next.
_FRAMES = (sequence.GameTurn, sequence.PlayerPhase, sequence.EndPhase)
_FIGHTING = {each.__name__ for each in (advance, air_support, combat, polish, retreat, support)}


def faults(play: Play) -> Iterator[str]:
    stack = play.stack
    if not stack:
        return
    top, frames = stack[-1], [count for count, step in enumerate(stack) if isinstance(step, _FRAMES)]
    doubled = any(a == b for a, b in pairwise(stack))
    if doubled or frames != [0] or not (isinstance(top, Roll) or (isinstance(top, Ask) and top.sides)):
        yield "its steps are not a sequence of play"
    if not _combat_is_whole(play):
        yield "the combat in hand is not possible"
    for step in stack:
        need = _NEEDS.get(type(step))
        if (isinstance(step, Ask) and len(step.sides) > 1) or (need and not need(play, step)):
            yield f"the step {step.__struct_config__.tag!r} cannot be played now"


def _combat_is_whole(play: Play) -> bool:
    fight = play.state.combat
    steps = [type(step) for step in play.stack if type(step).__module__ in _FIGHTING]
    if fight is None or not steps:
        return fight is None and not steps
    enders = (combat.EndCombat, combat.Commit, polish.Proceed)
    if not fight.hex or steps[0] not in enders or any(step in enders for step in steps[1:]):
        return False
    units = play.alive([*fight.attackers, *fight.company, *fight.advancing])
    if fight.side != play.phasing or any(unit.side != fight.side or not unit.hex for unit in units):
        return False
    if fight.pursuit and fight.vacated[:1] != [fight.hex]:
        return False
    if steps[0] is combat.EndCombat and not {combat.Engage, retreat.DefenderResult, retreat.Retreat} & {
        *steps
    }:
        return True  # the defender has had his result
    for side in (PACT, NATO):
        given = fight.support(side)
        guns = play.alive([*given.fires, *given.releasers()])
        if any(gun.side != side or not (gun.hex or gun.off_map) for gun in guns):
            return False
    if not play.held_by(fight.hex, 1 - fight.side) or (fight.target and fight.target not in play.units):
        return False
    attackers = play.alive(fight.attackers)
    near = all(fight.hex in play.ground.links[unit.hex] for unit in attackers)
    return near and bool(defenders(play, fight)) and bool(attackers or fight.target or combat.Engage in steps)


def _asks(side: Callable[[Play], int | None]) -> Callable[[Play, Any], bool]:
    return lambda play, step: step.sides in ([], [side(play)])


def _on_map(play: Play, id: str) -> bool:
    return id in play.units and bool(play.units[id].hex)


def _striking(play: Play, step: Step[Any]) -> bool:
    air = play.theatre.scenario.air
    return bool(air and air.strike)


def _leads_on(play: Play, step: travel.RollToLeave | travel.Travel) -> bool:
    units = play.active()
    if len({unit.hex for unit in units}) != 1 or not step.path:
        return False
    hexes, links = [units[0].hex, *step.path], play.ground.links
    steps = zip(hexes, step.path, strict=False)
    held = isinstance(step, travel.Travel) or hexes[0] in play.zone(1 - units[0].side)
    return held and all(not hex or (hex in links and (to == EXIT or to in links[hex])) for hex, to in steps)


def _deploying(play: Play, step: deployment.Deploy) -> bool:
    theatre, forces = play.theatre, play.theatre.contingent_of
    return isinstance(play.stack[0], sequence.GameTurn) and all(
        id in forces and forces[id].area and deployment.fixed_hex(theatre, id) in (NOWHERE, unit.hex)
        for side in step.sides
        for id, unit in deployment.deploying(play, side).items()
    )


def _unopened(play: Play, step: deployment.OpenDeployment) -> bool:
    return not deployment.deploying(play, step.side)


_PACT, _NATO, _PHASING = _asks(lambda play: PACT), _asks(lambda play: NATO), _asks(lambda play: play.phasing)
_DEFENDER = _asks(lambda play: 1 - play.phasing)

_NEEDS: dict[type, Callable[[Play, Any], bool]] = {
    deployment.OpenDeployment: _unopened,
    deployment.Deploy: _deploying,
    FormColumns: lambda play, step: not play.state.columns,
    **dict.fromkeys((PickGas, Muster, Stations, nuclear.Fire), _PACT),
    **dict.fromkeys((CallUp, nuclear.Plotting), _NATO),
    **dict.fromkeys((sequence.Operate, airborne.Airdrop, airborne.AirborneOperations), _PHASING),
    **dict.fromkeys((support.AttackSupport, advance.Advance), _PHASING),
    **dict.fromkeys((support.DefenseSupport, retreat.Retreat), _DEFENDER),
    **dict.fromkeys((travel.RollToLeave, travel.Travel), _leads_on),
    airpower.Interdiction: _asks(lambda play: play.state.sky.superior),
    airstrike.PreemptiveStrike: lambda play, step: _PACT(play, step) and _striking(play, step),
    airstrike.RollStrike: lambda play, step: _on_map(play, step.id),
    airborne.RollDrop: lambda play, step: _on_map(play, step.id),
    nuclear.Blast: lambda play, step: not step.unit or _on_map(play, step.unit),
    Overstack: lambda play, step: all(step.hex in overstacked(play, side) for side in step.sides),
}
