"""A side's secret orders in words: nuclear plots, atomic demolitions, and bridges to be tried again."""

from engine.core.eyes import Side
from engine.fifth_corps import arsenal
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Shot


def grounded(at: Situation, shot: Shot) -> bool:
    """Whether it is a bomb for a turn in which the Pact is sure of air superiority (24.12, 14.A)."""
    return not shot.firer and shot.turn <= at.state.sky.supremacy


def doubt(at: Situation, side: Side, shot: Shot) -> str:
    """What would cancel it if nothing moved, or else which of the side's own units it would hit."""
    if grounded(at, shot):
        return f"It will be cancelled: the Pact's air supremacy lasts through turn {at.state.sky.supremacy}."
    refusal = arsenal.cancellation(at, side, shot) or arsenal.range_refusal(at, side, shot)
    own = ", ".join(unit.id for unit in at.at(shot.hex) if unit.side == side)
    return refusal.reason if refusal else f"It will hit {own}." * bool(own)


def lines(at: Situation, side: Side) -> list[str]:
    secrets, found = at.state.secrets[side], []
    for number, shot in enumerate(secrets.plots, 1):
        why = doubt(at, side, shot)
        found.append(
            f"{number}. Turn {shot.turn}: {arsenal.describe(at, side, shot)}" + f". {why}" * bool(why)
        )
    found += [
        f"Turn {each.turn}: atomic demolition {'lost ' * each.orphaned}with {each.unit}"
        for each in secrets.charges
    ]
    return found + [f"Bridges tried each turn: {', '.join(secrets.demolitions)}"] * bool(secrets.demolitions)
