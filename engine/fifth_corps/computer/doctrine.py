"""The answer to each kind of decision, under one stance and with no looking ahead."""

from collections.abc import Callable
from random import Random

from engine.core.commander import Advice
from engine.core.decisions import DONE, Decision
from engine.fifth_corps.computer import air, atomic, fights, muster, phases, results
from engine.fifth_corps.computer.outlook import Memory, Outlook
from engine.fifth_corps.computer.stances import Stance
from engine.fifth_corps.view import SideView

# By the kind of decision. None leaves it to the game's own suggestion.
_ANSWERS: dict[str, Callable[[Outlook], Advice | None]] = {
    "operate": phases.next_orders,
    "airborne": lambda look: phases.next_orders(look, dropped=True),
    "support": fights.support,
    "defend": fights.support,
    "retreat": results.retreat,
    "advance": results.advance,
    "deploy": muster.deploy,
    "columns": muster.entries,
    "station": air.station,
    "drop": air.drop,
    "interdict": air.interdict,
    "nuclear fire": atomic.fire,
    "nuclear plot": atomic.plot,
    "chemical turn": atomic.chemical_turn,
}
_USUAL = {
    "deploy": "These posts cover the main roads, and the hidden ones are drawn by lot.",
    "columns": "These entry hexes put the columns on the best roads.",
    "gas strike": "These hexes lie on the enemy's way in.",
    "strike": "These targets put the most strength under the bombs.",
    "drop": "These hexes give soft landings behind the enemy.",
    "call up": "The reservists muster in cities that the enemy has not reached.",
    "overstack": "The most worn unit is the least loss.",
}


class Doctrine:
    """One side's, which remembers its plan for the Player Phase in hand."""

    def __init__(self, stance: Stance, rng: Random) -> None:
        self.stance, self.rng, self.memory = stance, rng, Memory()

    def advise(self, view: SideView, decision: Decision) -> Advice:
        phase = view.state.turn, view.state.phase
        if self.memory.phase != phase or not view.state.turn:
            self.memory = Memory(phase)
        answer = _ANSWERS.get(decision.kind)
        if answer and (advice := answer(Outlook(view, self.stance, self.memory))):
            return advice
        if decision.kind in _USUAL and (orders := decision.suggestion(self.rng)):
            return Advice([*orders, DONE], _USUAL[decision.kind])
        return Advice(decision.passive(self.rng), _USUAL.get(decision.kind, "Nothing more is worth adding."))
