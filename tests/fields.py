"""What the rule tests of every game share: a game that is played by typed orders and dice."""

import pytest

from engine.core.errors import IllegalOrder
from engine.core.eyes import REFEREE, hears


class BaseField:
    """A die that a test did not supply fails it, and so does one left over."""

    def __init__(self, game):
        self.game = game
        self.told = []
        game.begin()

    def asked(self):
        """The side that is to decide, and the kind of its decision."""
        (side,) = self.game.waiting_for()
        return side, self.game.decision(side).kind

    def give(self, side, *orders, dice=()):
        dice = list(dice)
        for order in orders:
            self.game.give(side, order)
            while request := self.game.request():
                assert dice, f"a die is wanted: {request.purpose}"
                self.game.roll(dice.pop(0))
        assert not dice, f"dice left over: {dice}"

    def refused(self, side, order):
        """The case under which an order is refused. The game must be unchanged."""
        before = self.game.snapshot()
        with pytest.raises(IllegalOrder) as caught:
            self.game.give(side, order)
        assert self.game.snapshot() == before
        return caught.value.refusal.case

    def events(self, kind=object, eye=REFEREE):
        self.told += self.game.take_told()
        return [event for audience, event in self.told if hears(eye, audience) and isinstance(event, kind)]
