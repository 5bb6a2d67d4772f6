"""The computer opponent for Air & Armor."""

from engine.air_and_armor.computer.impulses import impulses
from engine.air_and_armor.view import SideView
from engine.core.commander import Advice, Commander
from engine.core.decisions import Decision, split


class General(Commander[SideView]):
    def advise(self, view: SideView, decision: Decision) -> Advice:
        if orders := decision.suggestion(self.rng):
            return Advice(orders, "This is the usual course.")
        legal = (order for order in impulses(decision, self.rng) if not decision.refusal(split(order)))
        if order := next(legal, ""):
            return Advice([order], "Close with the nearest enemy.")
        return Advice(decision.passive(self.rng), "There is nothing more to do.")


COMMANDER = General
