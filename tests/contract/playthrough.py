"""A whole random game at a table, with a stop before each order and each typed die."""

from itertools import takewhile
from random import Random

from engine.core.decisions import END
from engine.core.eyes import SIDES
from engine.core.players import RandomPlayer
from engine.core.standing import ASK, STANDING
from saves.computer import Computer
from saves.seats import HUMAN, Seats
from saves.table import Table
from scenarios.catalogue import load
from tests.contract.games import declared_options

LONGEST_GAME = 100_000  # orders and dice


def any_order(decision, rng):
    """A legal order, with every next word as likely as any other."""
    words = []
    while True:
        choices = decision.choices(words)
        assert choices, f"{decision.kind}: nothing may follow {' '.join(words)!r}"
        if (choice := rng.choice(choices)) == END:
            return " ".join(words)
        words.append(choice)


class Playthrough:
    """One seed in three has the plain rules. The rest have most options, typed dice and every interrupt."""

    def __init__(self, version, seed, computers=()):
        """`computers` names the player of each side, if they are not to be random."""
        scenario, fixed = version
        self.rng, self.varied = Random(f"{scenario}/{seed}"), seed % 3 != 2
        game_type, kit = load(scenario)
        declared = declared_options(game_type.name)
        offered = [
            each for each in game_type.briefing(kit).options if self.varied and each.key not in declared
        ]
        options = {each.key: self.rng.choice(each.values[1:]) for each in offered if self.rng.random() < 0.7}
        seats = Seats((HUMAN, HUMAN), typed_dice=self.varied)
        self.table = Table.start(game_type(kit, options | fixed), scenario, seed, seats)
        self.seed = seed
        self.computers = [Computer(name, seed, side, game_type, True) for side, name in enumerate(computers)]
        self._players = [RandomPlayer(self.rng, game_type.impulses) for _ in SIDES]
        for side in SIDES if self.varied else ():
            for name, interrupt in self.game.view(side).standing_orders().interrupts.items():
                if ASK in interrupt.policies:
                    self.table.give(side, f"{STANDING} {name} {ASK}")

    @property
    def game(self):
        return self.table.game

    def stops(self):
        """Yields (side, order) before an order, (None, None) before a die. `table` may be swapped there."""
        while not self.game.state.verdict:
            assert len(self.table.history) < LONGEST_GAME, "the game does not end"
            if request := self.game.request():
                yield None, None
                self.table.enter_die(self.rng.choice(request.faces))
                continue
            assert self.game.waiting_for(), "the game waits for nobody"
            if self.varied and self.rng.random() < 0.01:
                side = self.rng.choice(SIDES)
                self.table.give(side, any_order(self.game.view(side).standing_orders(), self.rng))
                continue
            side = self.rng.choice(self.game.waiting_for())
            for order in self._orders(side):
                if side in self.game.waiting_for():
                    yield side, order
                    self.table.give(side, order)

    def _orders(self, side):
        decision = self.game.decision(side)
        if not self.computers:
            yield from self._players[side].orders(decision)
            return
        advice = self.computers[side].advice(self.game, decision, len(self.table.history))
        yield from takewhile(lambda order: not self.game.refusal(side, order), advice.orders)
