"""Filling in a view's blanks at random, to get a whole state that gives the same view."""

from random import Random

import msgspec

from engine.air_and_armor import artillery, command, hazards, planning
from engine.air_and_armor.airlift import hops_in_hand
from engine.air_and_armor.airmobile import Takeoff
from engine.air_and_armor.attacks import OffensiveFire, OpenSupport, Support
from engine.air_and_armor.combat import Fire, OpenFire, all_in
from engine.air_and_armor.defense import planned
from engine.air_and_armor.guessed_steps import Strengths
from engine.air_and_armor.interrupts import INTERRUPTS, REACTION
from engine.air_and_armor.movement import Going
from engine.air_and_armor.reorganization import dummies_left
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import free_steps
from engine.air_and_armor.state import TASKS, Aim, Plot, State, Task
from engine.air_and_armor.travel import Travel
from engine.air_and_armor.view import SideView
from engine.core.eyes import SIDES, Side, privy
from engine.core.standing import ASK
from engine.core.steps import Ask

REAL_CROSSINGS = 0.8  # the share that were not made by dummies alone


def guessed_state(view: SideView, rng: Random) -> State:
    state = msgspec.msgpack.decode(msgspec.msgpack.encode(view.state), type=State)
    at = Situation(view.theatre, view.options, state)
    hazards.guess_markers(state, view.eye, rng)
    hidden = [side for side in SIDES if not privy(view.eye, side)]
    for side in hidden:
        Strengths(at, view, side, rng).draw()
    for side in hidden:
        _habits(at, view, side, rng)
        if side == PACT:
            _roster(at, view, rng)
        if state.mission:
            _travels(at, view, side, rng)
            _aims(at, view, side)
    return state


def _habits(at: Situation, view: SideView, side: Side, rng: Random) -> None:
    secrets = at.state.secrets[side]
    secrets.standing = {REACTION.name: rng.choice(["pays", "city", "always"])}
    if side in view.waiting_for and isinstance(asking := view.stack[-1], Ask) and asking.interrupt:
        # Everybody can see that no standing order has answered for it.
        secrets.standing = {each.name: ASK for each in INTERRUPTS if ASK in each.policies}
    secrets.crossed = [each for each in at.state.tallies[side].crossed if rng.random() < REAL_CROSSINGS]
    if at.state.activated:
        secrets.dummies_lifted = rng.randint(0, min(1, dummies_left(at, side)))
    if side == NATO:
        secrets.payers = rng.sample(list(command.allowances(at, NATO)), rng.randrange(2))


def _roster(at: Situation, view: SideView, rng: Random) -> None:
    """What has been seen carried out, and then whatever else the command points will pay for."""
    state = at.state
    if state.planned < state.turn and not any(isinstance(step, planning.Planning) for step in view.stack):
        return
    seen: dict[str, Task] = dict.fromkeys(state.committed, "march")
    seen |= state.revealed
    secrets, lines = state.secrets[PACT], planning.lines(at)
    secrets.plots = {regiment: Plot(task) for regiment, task in seen.items()}
    wishes = [(regiment, rng.choice(TASKS)) for regiment in rng.sample(list(lines), len(lines))]
    tasks = planning.affordable(at, [*wishes, *((regiment, "march") for regiment in lines)])
    # It may not add up, since the HQs that paid have had time to move or to fall.
    if isinstance(plots := planning.roster(at, tasks, lines), dict):
        secrets.plots = plots


def _travels(at: Situation, view: SideView, side: Side, rng: Random) -> None:
    """Where a stack that has drawn fire was going, by ground or by air."""
    secrets, stack = at.state.secrets[side], at.movers(side)
    for step in view.stack:
        if isinstance(step, Travel) and step.side == side and stack:
            going = Going(at, stack, step.activity)
            found = going.reach(going.start, going.spent)
            ends = [hex for hex in found.costs if going.goal in (0, hex) and going.may_stop(hex)]
            secrets.path = found.path(rng.choice(ends))[1:] if ends else []
    for flight, hop in zip(
        (each for each in at.state.flights if each.units), hops_in_hand(at, side), strict=True
    ):
        if hop.stack[0].side == side and not flight.to:
            reacting = side != at.mission.side
            hexes = (
                at.mission.objective if reacting else list(Takeoff(at, hop.stack, at.mission.task).landings())
            )
            secrets.landings |= dict.fromkeys(flight.units, rng.choice(hexes or [flight.start]))


def _aims(at: Situation, view: SideView, side: Side) -> None:
    """For a fire that has been ordered and not yet rolled."""
    secrets, pending = at.state.secrets[side], {type(step) for step in view.stack}
    if side == at.mission.side and OffensiveFire in pending and not pending & {OpenSupport, Support}:
        secrets.aims = _declared_guns(at, side)
    for step in view.stack:
        if isinstance(step, Fire) and step.side == side:
            if step.mode == "defensive":
                secrets.aims = planned(at, side)
                return
            secrets.aims = _declared_guns(at, side) if step.mode == "offensive" else []
            if OpenFire not in pending:
                secrets.aims = all_in(at, side, step.mode, step.target)


def _declared_guns(at: Situation, side: Side) -> list[Aim]:
    """The state shows which guns have fired this turn, and not when: take those that could fire here."""
    aims: list[Aim] = []
    for gun in artillery.guns(at, side):
        if gun.fired and not gun.used:
            gun.fired = False
            aim = artillery.aim_gun(at, gun, at.mission.objective, free_steps(at, gun), aims)
            gun.fired = True
            aims += [aim] if isinstance(aim, Aim) else []
    return aims
