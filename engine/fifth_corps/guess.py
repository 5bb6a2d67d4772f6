"""Filling in a view's blanks at random, to get a whole state that gives the same view."""

from collections.abc import Callable
from random import Random

import msgspec

from engine.core.eyes import SIDES, Side, privy
from engine.core.hexes import NOWHERE
from engine.core.standing import ASK
from engine.core.steps import Ask
from engine.fifth_corps.deployment import Deploy, OpenDeployment, fixed_hex, room_for
from engine.fifth_corps.guessed_plots import guess_charges, guess_demolitions, guess_plots
from engine.fifth_corps.interrupts import INTERRUPTS
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import State, Unit
from engine.fifth_corps.view import SideView


def guessed_state(view: SideView, rng: Random) -> State:
    state = msgspec.msgpack.decode(msgspec.msgpack.encode(view.state), type=State)
    at = Situation(view.theatre, view.options, state)
    for side in SIDES:
        for guess in () if privy(view.eye, side) else _GUESSES:
            guess(at, view, side, rng)
    return state


def _statics(at: Situation, view: SideView, side: Side, rng: Random) -> None:
    """25.1: each is in a city of its area where no enemy can have found it. Most are at a likely post."""
    if OpenDeployment(side) in view.stack:
        return
    theatre, hidden = at.theatre, at.state.secrets[side].hidden
    known = {*at.units, *at.state.tallies[side].lost}
    deploying = Deploy([side]) in view.stack
    passed = {*at.state.overrun, *(unit.hex for unit in at.on_map(1 - side))}
    taken = {near for hex in passed for near in at.grid.within(hex, 1)}
    taken |= {unit.hex for unit in at.on_map(side) if at.type(unit).static}
    members = (theatre.members[id] for id in theatre.contingent_of if id not in known)
    ids = [member.id for member in members if member.side == side and member.type.static]
    for id in sorted(ids, key=lambda id: len(room_for(theatre, id))):
        contingent, hex = theatre.contingent_of[id], fixed_hex(theatre, id)
        if not hex and (free := room_for(theatre, id) - taken) and not (deploying and rng.random() < 0.5):
            posts = [post for post in contingent.posts.get(id, ()) if post in free]
            hex = rng.choice(posts if posts and rng.random() < 0.7 else sorted(free))
        if hex != NOWHERE or deploying:
            taken.add(hex)
            hidden.append(Unit(id, side, hex, contingent.force.level))


def _standing_orders(at: Situation, view: SideView, side: Side, rng: Random) -> None:
    top = view.stack[-1] if view.stack else None
    # Everybody can see that no standing order has answered for it.
    asked = isinstance(top, Ask) and top.interrupt and side in top.sides
    at.state.secrets[side].standing = {
        each.name: ASK if asked and ASK in each.policies else rng.choice(sorted(each.policies.keys() - {ASK}))
        for each in INTERRUPTS
    }


# Each fills in one of the secrets of a side, in `at.state.secrets[side]`.
_GUESSES: tuple[Callable[[Situation, SideView, Side, Random], None], ...] = (
    _statics,
    guess_plots,
    guess_charges,
    guess_demolitions,
    _standing_orders,
)
