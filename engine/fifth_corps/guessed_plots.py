"""For `guess`: secret orders that a side could have given, drawn at random."""

from random import Random

from engine.core.eyes import Side
from engine.fifth_corps import adm, arsenal, bridges
from engine.fifth_corps.nuclear import NuclearSegment, OpenPlots, ResolvePlots
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Charge, Shot
from engine.fifth_corps.view import SideView

MOST = 3  # of each kind


def _due(view: SideView) -> int:
    """The turn for which NATO can have plots just now, or 0."""
    turn, stack = view.state.turn, view.stack
    if NuclearSegment() not in stack and ResolvePlots() not in stack:
        turn = 0 if OpenPlots() in stack or view.state.phase == "Set-up" else turn + 1
    return turn if 1 < turn <= view.theatre.scenario.turns else 0


def guess_plots(at: Situation, view: SideView, side: Side, rng: Random) -> None:
    targets, turn = [unit.id for unit in at.on_map(PACT)], _due(view)
    for _ in range(rng.randrange(MOST + 1)) if side == NATO and turn and targets else ():
        if weapons := [key for key, count in arsenal.stock(at, NATO).items() if count]:
            key = rng.choice(weapons)
            firer = rng.choice(arsenal.firers(at, NATO, key) or [""])
            shot = Shot(key, firer, target=rng.choice(targets), turn=turn)
            if not arsenal.firer_refusal(at, NATO, shot):
                at.state.secrets[NATO].plots.append(shot)


def guess_charges(at: Situation, view: SideView, side: Side, rng: Random) -> None:
    holders, state = [unit.id for unit in at.on_map(NATO)], at.state
    turns = sorted({_due(view), state.turn * (state.turn > 1 and state.phases < 2)} - {0})
    for _ in range(rng.randrange(min(MOST, adm.left(at)) + 1)) if side == NATO and turns and holders else ():
        state.secrets[NATO].charges.append(Charge(rng.choice(holders), rng.choice(turns)))


def guess_demolitions(at: Situation, view: SideView, side: Side, rng: Random) -> None:
    """Only a bridge that a side has been seen to try can be on its list."""
    tried = [each for each in at.state.tallies[side].long_tries if not bridges.target_refusal(at, side, each)]
    at.state.secrets[side].demolitions = sorted(each for each in tried if rng.random() < 0.5)
