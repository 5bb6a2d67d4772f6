"""The stock scenarios under way, with short cuts to the positions that their rules are about."""

from random import Random

from engine.air_and_armor import victory
from engine.air_and_armor.combat import eliminate
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.planning import lines
from engine.air_and_armor.scenario import NATO, PACT
from engine.core.hexes import NOWHERE
from tests.air_and_armor.kits import stock
from tests.air_and_armor.positions import Field

DULL = 3  # the Pact's initiative, and a jamming attempt that does nothing


class Stock(Field):
    """Left alone, both sides take the suggested set-up and then do nothing, though the Pact plots marches."""

    def __init__(self, case, *options, seed=0, drawing=False):
        super().__init__(stock(case), dict.fromkeys(options, "on"))
        self.game.drawing = drawing
        self.rng, self.met = Random(seed), []

    @property
    def state(self):
        return self.game.state

    def until(self, side=None, kind=None, turn=0):
        """Play on to a decision, or with none named to the verdict."""
        while not self.state.verdict:
            if self.game.request():
                self.game.roll(DULL)
                continue
            asked, now = self.asked()
            if (asked, now) == (side, kind) and self.state.turn >= turn:
                return self
            self.met.append((self.state.turn, self.state.phase, asked, now))
            self.do(asked, *self._usual(self.game.decision(asked)))
        assert kind is None, f"the game ended with no {kind} decision"
        return self

    def _usual(self, decision):
        if decision.kind == "plan":
            able = (id for id in lines(self.game) if id not in self.state.shattered and not self.game.night)
            return [*(f"plot {id} march" for id in able if id not in self.state.secrets[PACT].plots), "done"]
        if decision.kind in ("deploy", "positions", "mines", "demolish", "bridge"):
            return [*decision.suggestion(self.rng), "done"]
        return decision.passive(self.rng)

    def do(self, side, *orders):
        for order in orders:
            self.game.give(side, order)
            while self.game.request():
                self.game.roll(DULL)
        return self

    def suggest(self, side):
        return self.do(side, *self.game.decision(side).suggestion(self.rng))

    def start(self, turn=0):
        """To the Pact's first chance to activate."""
        return self.until(PACT, "activate", turn)

    def act(self, formation, turn=0):
        """To the missions of a formation."""
        side = self.game.theatre.majors[formation].side
        return self.until(side, "activate", turn).do(side, f"activate {formation}").until(side, "missions")

    def stages(self):
        """The decisions before play, in their order."""
        self.start()
        return [(side, kind) for _, phase, side, kind in self.met if phase in ("Set-up", "Pre-game march")]

    def _arranged(self):
        look(self.game)
        self.game.restore(self.game.snapshot())
        return self

    def put(self, hex, *ids):
        self.game.put([self.unit(id) for id in ids], hex)
        return self._arranged()

    def ids(self, name):
        """The counters in play of a formation, a regiment or a type."""
        kinds = {id: self.game.type(unit) for id, unit in self.game.units.items()}
        return [id for id, kind in kinds.items() if name in (kind.formation, kind.parent, kind.key)]

    def total(self, name):
        return sum(map(self.steps, self.ids(name)))

    def lose(self, name, steps):
        for id in self.ids(name):
            lost = min(steps, self.steps(id)) * self.game.type(self.unit(id)).counts_for_shatter
            eliminate(self.game, {id: lost} if lost else {})
            steps -= lost
        assert not steps
        return self._arranged()

    def withdraw(self, side, *but):
        """Take a side's counters off the map, unharmed, so that they block nothing."""
        self.game.put([unit for unit in self.game.on_map(side) if unit.id not in but], NOWHERE)
        return self._arranged()

    def seize(self, *hexes):
        """Give the Pact control of city hexes."""
        self.state.pact_cities = sorted({*self.state.pact_cities, *hexes})
        return self._arranged()

    def mend_bridges(self):
        self.state.blown = []
        return self._arranged()

    def end(self):
        """Make this turn the last, and play it out: the winner, the Pact's and NATO's points, the level."""
        self.state.turn = self.game.theatre.scenario.last_turn
        self._arranged().until()
        summary = self.state.verdict.summary
        level = next(each for each in ("draw", "marginal", "tactical", "decisive") if each in summary)
        return self.state.verdict.winner, *(victory.points(self.game, side) for side in (PACT, NATO)), level

    def standing(self, eye):
        return self.game.view(eye).standing_lines()
