"""Whom each die serves. The initiative goes by odd and even, and so favours no face."""

from engine.air_and_armor import (
    acquisition,
    airlift_flak,
    antiair,
    bombardment,
    bridges,
    combat,
    engineering,
    gas,
    jamming,
    mines,
    sorties,
    travel,
)
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.situation import Situation
from engine.core.records import HIGH, LOW, Stake


def stake(at: Situation, step: object) -> Stake | None:
    counters = at.theatre.type_of
    match step:
        case combat.RollFire():
            return Stake(step.side, "Fire", HIGH)
        case bombardment.RollStrike():
            return Stake(at.strike.side, "Fire strikes", HIGH)
        case bombardment.AirCall():
            return Stake(at.strike.side, "Air calls", HIGH)
        case acquisition.RollAcquisition():
            return Stake(step.side, "Acquisition", HIGH)
        case antiair.AntiAircraftRoll():
            return Stake(step.side, "Anti-aircraft fire", HIGH)
        case sorties.CheckSortie():
            return Stake(1 - step.owner, "Anti-aircraft fire", HIGH)
        case airlift_flak.AirliftHitCheck():
            return Stake(1 - counters[step.target].side, "Anti-aircraft fire", HIGH)
        case jamming.RollManeuverJamming() | jamming.RollCombatJamming():
            return Stake(counters[step.hq].side, "Jamming", HIGH)
        case bridges.RollCharge():
            return Stake(NATO, "Demolition", HIGH)
        case engineering.RollDemolition():
            return Stake(counters[step.engineer].side, "Demolition", HIGH)
        case gas.RollGas():
            return Stake(counters[step.unit].side, "Surviving gas and mines", HIGH)
        case mines.RollStep():
            return Stake(counters[step.steps[len(step.dice)]].side, "Surviving gas and mines", HIGH)
        case travel.RollDelay():
            return Stake(step.side, "Passing interdiction", LOW)
    return None
