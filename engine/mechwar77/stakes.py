"""Whom each die serves. Directions, distances, panic chits and the game's length favour no face."""

from engine.core.records import HIGH, LOW, Stake
from engine.mechwar77 import artillery, indirect_fire, results
from engine.mechwar77.situation import Situation


def stake(at: Situation, step: object) -> Stake | None:
    match step:
        case results.Attack():
            return Stake(1 - step.side, "Attacks", HIGH)
        case results.CheckAmmunition():
            return Stake(step.side, "Ammunition", HIGH)
        case results.Recover():
            return Stake(step.side, "Recovery", LOW)
        case indirect_fire.Scatter(missed_with=0):
            return Stake(step.salvo.side, "Scatter", LOW)
        case indirect_fire.Locate():
            return Stake(1 - step.side, "Counterbattery spotting", LOW)
        case artillery.RollMultiple():
            return Stake(step.side, "Artillery multiples", HIGH)
    return None
