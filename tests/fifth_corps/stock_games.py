"""The stock scenarios, played passively up to the moment that a test wants."""

from random import Random

from engine.fifth_corps import victory
from engine.fifth_corps.scenario import PACT
from tests.fifth_corps.kits import stock
from tests.fifth_corps.positions import Field

RAID, FULDA, CORPS = "rhein-main-raid", "battle-for-fulda", "fifth-corps"
FIELD, BESIDE = 1530, 1531  # open ground in every scenario, with no river between and no post near


class Stock(Field):
    def __init__(self, name, options=None):
        super().__init__(stock(name) if isinstance(name, str) else name, options)
        self.game.drawing = False

    def until(self, side=PACT, kind="operate", turn=1):
        """Every die is a 6, and every decision is answered by doing as little as can be."""
        game, rng = self.game, Random(1)
        for _ in range(500):
            if game.request():
                game.roll(6)
            elif game.state.verdict or (self.asked() == (side, kind) and game.state.turn == turn):
                return self
            else:
                asked = self.asked()[0]
                for order in game.decision(asked).passive(rng):
                    game.give(asked, order)
        raise AssertionError(f"{kind} was never asked")

    def to_the_end(self):
        return self.until(turn=0).game.state.verdict

    def stand(self, **hexes):
        """Units go straight to these hexes, which spares a test the march."""
        for id, hex in hexes.items():
            self.game.put([self.unit(id)], hex)
            self.unit(id).column = ""
        self.game.restore(self.game.snapshot())
        return self

    def points(self, group=None):
        sheet = victory.score_sheet(self.game.view(PACT))
        return sum(item.halves for item in sheet if item.earned and group in (None, item.group)) / 2
