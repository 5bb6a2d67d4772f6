"""Checking that each step in a save will find what it works on: its mission, strike, stage or airlift."""

from collections.abc import Iterator
from typing import Any

from engine.air_and_armor import (
    activation,
    airlift,
    airlift_flak,
    antiair,
    attacks,
    bombardment,
    combat,
    defense,
    disruption,
    electronic,
    hazards,
    helicopters,
    jamming,
    reaction,
    retreat,
    sequence,
    sorties,
    strikes,
    targeting,
    travel,
)
from engine.air_and_armor.mines import RollStep
from engine.air_and_armor.occupation import LeavePosition
from engine.air_and_armor.play import Play
from engine.air_and_armor.state import PRE_GAME_PHASE
from engine.core.steps import Ask, Roll, Step, steps_in

_AIRLIFT = steps_in([airlift, airlift_flak])
_WITH_OBJECTIVE: tuple[type, ...] = (
    *steps_in([reaction, retreat]),
    attacks.OpenSupport, attacks.Support, attacks.OffensiveFire, airlift.Recall,
    jamming.OpenCombatJamming, jamming.CombatJamming, jamming.RollCombatJamming,
    helicopters.OpenHelicopter, helicopters.DefensiveHelicopter,
)  # fmt: skip
_IN_MISSION: tuple[type, ...] = (*_WITH_OBJECTIVE, *_AIRLIFT, *steps_in([attacks, defense, travel]))
_IN_STRIKE: tuple[type, ...] = (*steps_in([bombardment, disruption]), helicopters.StrikeHelicopter)
_IN_ACTIVATION = (strikes.StrikeSegment, jamming.OpenJamming, jamming.ManeuverJamming)
_TARGETED = (combat.OpenFire, combat.Fire, combat.RollFire)


def step_faults(play: Play) -> Iterator[str]:
    state, stack = play.state, play.stack
    if state.verdict:
        return
    if not isinstance(stack[0], sequence.GameTurn | sequence.Bookkeeping | sequence.EndTurn):
        yield "its steps do not lead to the end of the turn"
    if not (isinstance(stack[-1], Roll) or play.waiting_for()):
        yield "it waits for neither a player nor a die"
    kinds = [type(step) for step in stack]
    for what, held, last in (
        ("mission", state.mission, attacks.EndMission),
        ("strike", state.strike, bombardment.EndStrike),
    ):
        if kinds.count(last) != (held is not None):
            yield f"its steps and the {what} in hand do not agree"
    yield from _mission_faults(play)
    for place, step in enumerate(stack):
        if not _fits(play, step, kinds[:place]) or (step is stack[-1] and not _can_start(play, step)):
            yield f"the step {step.__struct_config__.tag!r} is not possible here"


def _mission_faults(play: Play) -> Iterator[str]:
    state, mission = play.state, play.state.mission
    if any(not mission or unit.side != mission.side for unit in play.group()):
        yield "a unit is active with no mission"
    ordered = mission and mission.task != "reserve" and state.phase != PRE_GAME_PHASE
    if not state.acting and (ordered or (state.strike and state.strike.stage is None)):
        yield "no formation is active"
    low = sum(sortie.altitude != "high" for sortie in state.sorties)
    if any(isinstance(step, sorties.Barrage) for step in play.stack) and len(state.flak) != low:
        yield "the flak does not match its targets"
    flying = [id for flight in state.flights for id in flight.units]
    if len(set(flying)) < len(flying) or (state.flights and not mission):
        yield "the airlift is not possible"
    for flight in state.flights:
        if not play.units.keys() >= {*flight.units, *flight.aborted}:
            yield "the airlift names a unit that is not in play"


def _fits(play: Play, step: Step[Any], later: list[type[Step[Any]]]) -> bool:
    """`later` are the steps that come after it."""
    state, theatre = play.state, play.theatre
    in_mission = isinstance(step, _IN_MISSION) or getattr(step, "mode", "strike") != "strike"
    in_strike = isinstance(step, _IN_STRIKE)
    if isinstance(step, helicopters.Helicopter):
        in_strike = step.role == "strike"
        in_mission = not in_strike
    if in_mission and attacks.EndMission not in (*later, type(step)):
        return False
    if in_strike and bombardment.EndStrike not in (*later, type(step)):
        return False
    if (stage := getattr(step, "stage", None)) is not None:
        tag = step.__struct_config__.tag
        if stage >= len(theatre.setup) or tag not in ("stage", "pre-game strikes", theatre.setup[stage].do):
            return False
    return (
        (not isinstance(step, _WITH_OBJECTIVE) or bool(play.mission.objective))
        and (not isinstance(step, _TARGETED) or len(step.target) in (1, 2))
        and (not isinstance(step, _IN_ACTIVATION) or bool(state.acting))
        and (not isinstance(step, Ask) or len(step.sides) <= 1)
        and getattr(step, "flight", -1) < len(state.flights)
        and getattr(step, "claim", -1) < max(len(state.flak), len(state.flights))
        and getattr(step, "force", 0) < len(theatre.contingents)
        and (not isinstance(step, jamming.RollManeuverJamming) or step.hq in state.jams)
        and (not isinstance(step, LeavePosition) or step.hex in state.positions)
    )


def _can_start(play: Play, step: Step[Any]) -> bool:
    """What the decision or the die that is awaited takes for granted."""
    state, side = play.state, next(iter(play.waiting_for()), 0)
    match step:
        case activation.Missions() | strikes.StrikeSegment() if state.acting:
            return play.theatre.majors[state.acting].side == side
        case activation.Missions():
            return state.phase == PRE_GAME_PHASE
        case travel.Movement() | retreat.Advance() | attacks.Support():
            return side == play.mission.side
        case attacks.ChooseEntry():
            return bool(step.hexes(play))
        case retreat.Retreat():
            hex = play.mission.objective[0]
            return play.held_by(hex, side) and bool(retreat.priorities(play, hex))
        case reaction.Reaction():
            return side != play.mission.side and any(
                u.active for u in play.beside(play.mission.objective[0], 1 - side)
            )
        case defense.Defense():
            return side != play.mission.side and bool(play.mission.objective or defense.exposed_hexes(play))
        case jamming.CombatJamming():
            return side == play.mission.side and bool(electronic.combat_jammers(play))
        case helicopters.Helicopter():
            return bool(helicopters.targets(play, side) and helicopters.available(play, side))
        case bombardment.Aircraft():
            return (
                play.strike.aircraft in play.theatre.kit.counters.aircraft[targeting.air_nation(play, side)]
                and play.strike.steps > 0
            )
        case antiair.Flak():
            return len(step.hexes) == len(state.flak) > 0
        case airlift_flak.PickAborted():
            return 0 < step.steps <= sum(unit.steps for unit in step.stack(play) if unit.side == side)
        case airlift.Landing():
            return side == play.mission.side
        case disruption.Disruption() | disruption.OwnLosses():
            return play.held_by(play.strike.hex, side)
        case airlift_flak.AirliftHitCheck():
            return bool(state.flights[step.flight].aborted)
        case sorties.ShootAtSortie():
            return any(sortie.type == step.target for sortie in state.sorties)
        case sorties.CheckSortie():
            return not step.helicopter or step.target in state.tallies[step.owner].rearming
        case travel.RollDelay():
            return hazards.interdiction(play, step.hex, step.side) is not None
        case RollStep():
            return len(step.dice) < len(step.steps) and all(
                id in play.units and step.steps.count(id) <= play.units[id].steps for id in step.steps
            )
    return True
