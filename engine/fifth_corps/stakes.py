"""Whom each die serves. The Airpower Table mixes superiority with fog, and so favours no face."""

from engine.core.records import HIGH, LOW, Stake
from engine.fifth_corps import (
    air_support,
    airborne,
    airpower,
    airstrike,
    bridges,
    combat,
    nuclear,
    polish,
    statics,
    travel,
)
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation


def stake(at: Situation, step: object) -> Stake | None:
    match step:
        case airstrike.RollUnseen() | nuclear.Blast(unit="") if not statics.hidden_in(at, step.hex):
            return None  # it is rolled only so that the Pact learns nothing
        case combat.Resolve():
            return Stake(at.combat.side, "Attacks", LOW)
        case air_support.RollJamming():
            return Stake(at.combat.side, "Electronic warfare", LOW)
        case travel.RollToLeave():
            return Stake(at.active()[0].side, "Leaving a zone of control", LOW)
        case bridges.Demolish():
            return Stake(step.side, "Demolition", LOW)
        case airborne.RollDrop():
            return Stake(at.theatre.members[step.id].side, "Airdrops", LOW)
        case airpower.RollSupremacy():
            return Stake(PACT, "Air supremacy", HIGH)
        case airstrike.RollStrike() | airstrike.RollUnseen():
            return Stake(PACT, "The airstrike", HIGH)
        case nuclear.Blast():
            return Stake(step.side, "Nuclear attacks", LOW)
        case polish.Waver():
            return Stake(PACT, "Polish reliability", LOW)
    return None
