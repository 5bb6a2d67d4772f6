"""The computer opponent for MechWar '77."""

from engine.core.commander import Advice, Commander
from engine.core.decisions import Decision, split
from engine.mechwar77.computer.impulses import impulses
from engine.mechwar77.view import SideView


class Colonel(Commander[SideView]):
    def advise(self, view: SideView, decision: Decision) -> Advice:
        for order in impulses(decision, self.rng):
            if not decision.refusal(split(order)):
                return Advice([order], "Close with the nearest enemy, and fire at what is in range.")
        return Advice(decision.passive(self.rng), "This is the usual course.")


COMMANDER = Colonel
