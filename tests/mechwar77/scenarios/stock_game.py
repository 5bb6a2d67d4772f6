"""A stock scenario played through the public engine, with both sides idle unless a test says otherwise."""

from collections import Counter
from random import Random

from engine.core.eyes import REFEREE
from engine.mechwar77.battle import Battle
from engine.mechwar77.events import ChitsDrawn
from tests.mechwar77.positions import Field, stock

MOVES = ("move", "mount", "dismount", "overrun")


class StockGame(Field):
    """Fire plans are left empty, and panic chits are the ones that the fewest units stand on."""

    def __init__(self, case, options=None, seed=1, set_up=True):
        self.game, self.told, self.rng = Battle(stock(case), options or {}), [], Random(seed)
        self.game.drawing = False
        self.game.begin()
        if set_up:
            self.run(lambda: self.state.phase != "Set-up")

    @property
    def state(self):
        return self.game.state

    @property
    def verdict(self):
        return self.state.verdict and self.state.verdict.summary

    def asked(self):
        """The side and kind of the next decision."""
        side = self.game.waiting_for()[0]
        return side, self.game.decision(side).kind

    def run(self, stop, orders=None, dice=()):
        """Play until `stop()`. Each side's orders wait for the decision that takes them."""
        dice = list(dice)
        plots = {side: self._plots(side, given) for side, given in (orders or {}).items()}
        moves = {
            side: [o for o in given if not o.startswith("plot")] for side, given in (orders or {}).items()
        }
        while not self.verdict and (self.game.request() or not stop()):
            if request := self.game.request():
                assert request.case == "14.0" or dice, f"a die is wanted: {request.purpose}"
                self.game.roll(self._chit(request) if request.case == "14.0" else dice.pop(0))
                continue
            side, kind = self.asked()
            queue = {"plot": plots, "move": moves}.get(kind, {}).get(side)
            idle = ["done"] if kind == "plan" else None
            for order in [queue.pop(0)] if queue else idle or self.game.decision(side).passive(self.rng):
                self.game.give(side, order)
        assert not dice, f"dice left over: {dice}"
        assert not any([*plots.values(), *moves.values()]), "orders left over"

    def _plots(self, side, orders):
        """The plots given, and an MV for each unit on the map that is ordered to move."""
        words = [order.split() for order in orders]
        ids = [id for w in words if w[0] in MOVES for id in w[1 : 3 if w[0] == "mount" else 2]]
        moving = [f"plot {id} MV" for id in dict.fromkeys(ids) if self.unit(side, id).hex]
        return [order for order in orders if order.startswith("plot")] + moving * (self.state.phase == "Plot")

    def _chit(self, request):
        side = next(side for side, name in enumerate(self.game.sides) if request.purpose.startswith(name))
        under = Counter(unit.hex % 10 for unit in self.game.on_map(side))
        return min(request.faces, key=under.__getitem__)

    def turn(self, orders=None, dice=()):
        """Play out the rest of this turn."""
        now = self.state.turn
        self.run(lambda: self.state.turn > now, orders, dice)

    def until(self, turn):
        self.run(lambda: self.state.turn >= turn)

    def finish(self):
        self.run(lambda: False)
        return self.verdict

    def to(self, side, kind, *movers):
        """Play on to a side's next decision of this kind, having plotted MV for its `movers`."""
        if kind == "plot":
            self.run(lambda: side in self.game.waiting_for() and self.game.decision(side).kind == kind)
        else:
            self.run(lambda: self.asked() == (side, kind), {side: [f"plot {id} MV" for id in movers]})

    # Skipping the marches and fights that lead up to a test. The result is loaded as a save would be.

    def _reload(self):
        self.events()
        self.game.restore(self.game.snapshot())

    def stand(self, side, hexes):
        for id, hex in hexes.items():
            unit = self.unit(side, id)
            if unit.carrier:
                self.game.unload(self.game.carrier(unit), 0)
            self.game.put(unit, hex)
            for each in self.game.with_passenger(unit):
                each.status = "on map"
        self._reload()

    def lose(self, side, *ids):
        for id in ids:
            unit = self.unit(side, id)
            if unit.carrier:
                self.game.unload(self.game.carrier(unit), 0)
            if unit.passenger:
                self.game.unload(unit, unit.hex)
            self.game.put(unit, 0)
            unit.status, unit.veil = "removed" if unit.dummy else "destroyed", ""
            self.state.tallies[side].dummies_shown += unit.dummy
        self._reload()

    def keep_only(self, side, *ids):
        self.lose(side, *(id for id in self.game.units[side] if id not in ids))

    def mark(self, side, id, **markers):
        for name, value in markers.items():
            setattr(self.unit(side, id), name, value)
        self._reload()

    # Questions

    def standing(self, eye=REFEREE):
        return self.game.view(eye).standing_lines()

    def seen(self, eye, side):
        """What `eye` sees of a side's counters on the map: hex -> id, which starts "?" if face down."""
        return {unit.hex: unit.id for unit in self.game.view(eye).on_map(side)}

    def panic_levels(self):
        """The percentages drawn for in the rest of this turn, as if the shooting had started long ago."""
        self.state.first_shot = 1
        self.until(2)
        before = len(self.events(ChitsDrawn))
        self.turn()
        drawn = {event.side: 10 * len(event.chits) for event in self.events(ChitsDrawn)[before:]}
        return tuple(drawn.get(name, 0) for name in self.game.sides)
