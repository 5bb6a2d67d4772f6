"""Flak at airmobile movement (24.14, 24.22, 30.14)."""

from collections import Counter
from collections.abc import Iterable

from engine.air_and_armor import support
from engine.air_and_armor.antiair import AntiAircraftRoll, HitCheck, OpenFlak
from engine.air_and_armor.combat import eliminate
from engine.air_and_armor.interrupts import ABORT, asks
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.reorganization import Exchange, pass_steps
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import ATTACKS, Flight, Unit
from engine.air_and_armor.view import SideView
from engine.core.bounds import Small
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex
from engine.core.names import counted
from engine.core.news import Announced
from engine.core.steps import SideField

LOSE = "lose"


def stand_down(game: Play, unit: Unit) -> None:
    """A unit that is back where it began is used, and takes no more part in the mission (24.24, 30.17)."""
    unit.fired |= game.type(unit).artillery and game.mission.task in ATTACKS  # 13.23
    unit.used, unit.active, unit.stage, unit.jammed = True, False, "", 0


def _over(flight: Flight) -> Hex:
    return flight.to or flight.start


class Flak(Do, tag="airlift flak"):
    """At every stack's starting hex, or at its destination once that is known. None fires off the map."""

    side: SideField

    def run(self, game: Play) -> None:
        flights = game.state.flights
        if exposed := [index for index, flight in enumerate(flights) if _over(flight)]:
            # The largest comes first (24.15), by what the firer knows: the order is there for him to see.
            view = game.window(1 - self.side)
            sizes = [sum(view.strength(view.units[id]) for id in flight.units) for flight in flights]
            ranked = sorted(exposed, key=lambda index: -sizes[index])
            game.push(
                OpenFlak(1 - self.side, [_over(flights[index]) for index in ranked]),
                *(Barrage(self.side, index, ranked.index(index)) for index in exposed),
            )


class Barrage(Do, tag="airlift barrage"):
    side: SideField
    flight: Small
    claim: Small

    def run(self, game: Play) -> None:
        flight, strength = game.state.flights[self.flight], game.state.flak[self.claim]
        if strength >= 0:
            steps = sum(game.units[id].steps for id in flight.units)
            target = ", ".join(flight.units)
            game.push(
                RollAtAirlift(1 - self.side, _over(flight), target, steps, strength, flight=self.flight)
            )


class RollAtAirlift(AntiAircraftRoll, tag="airlift flak roll", kw_only=True):
    flight: Small

    def struck(self, game: Play, aborted: int, hit_check: bool) -> None:
        if aborted:
            game.state.flights[self.flight].mauled = True
            game.push(PickAborted([1 - self.side], self.flight, aborted, hit_check))


class Abort(Order):
    """The first step named takes any hit check. `lose` gives up steps that have no counter to go back on."""

    word, usage, closes = "abort", "abort UNIT... (once for each step) [lose]", True

    @property
    def asking(self) -> "PickAborted":
        assert isinstance(self.step, PickAborted)
        return self.step

    def candidates(self, rest: Words) -> Iterable[str]:
        if len(rest) < self.asking.steps:
            return [unit.id for unit in self.asking.stack(self.at) if unit.steps > list(rest).count(unit.id)]
        return [LOSE] * (len(rest) == self.asking.steps)

    def refusal(self, rest: Words) -> Refusal | None:
        at, lose = self.at, list(rest[-1:]) == [LOSE]
        picked, stack = Counter(rest[:-1] if lose else rest), {u.id: u for u in self.asking.stack(at)}
        fits = all(id in stack and steps <= stack[id].steps for id, steps in picked.items())
        if not fits or picked.total() != self.asking.steps:
            return Refusal("24.22", f"Name {counted(self.asking.steps, 'step')} of {', '.join(stack)}.")
        parted = Counter(at.type(stack[id]) for id, steps in picked.items() if steps < stack[id].steps)
        if lose and all(len(at.spares(kind)) >= count for kind, count in parted.items()):
            return Refusal("24.22", "Aborted steps are given up only for want of a spare counter.")
        return None

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        index, first = self.asking.flight, game.units[rest[0]]
        flight = game.state.flights[index]
        flight.aborted = list(rest[: self.asking.steps])
        check = AirliftHitCheck(first.id, _over(flight), game.type(first).defense, flight=index)
        game.push(*[check] * self.asking.hit_check, TurnBack(index, len(rest) > self.asking.steps))


class PickAborted(Asking, tag="abort"):
    interrupt, case, orders, takes_done = True, "24.22", (Abort,), False

    flight: Small
    steps: Small
    hit_check: bool

    def stack(self, at: Situation) -> list[Unit]:
        return [at.units[id] for id in at.state.flights[self.flight].units]

    def prompt(self, view: SideView) -> str:
        check = " The first one named takes the hit check." * self.hit_check
        return f"Flak turns back {counted(self.steps, 'step')}: say which.{check}"

    def focus(self, view: SideView) -> Hex:
        return _over(view.state.flights[self.flight])

    def stops(self, view: SideView) -> bool:
        stack = self.stack(view)
        choice = len(stack) > 1 or not view.spares(view.type(stack[0]))
        return choice and asks(view, view.eye, ABORT, self.focus(view), [unit.id for unit in stack])

    def usual(self, view: SideView) -> list[str]:
        weakest = sorted(self.stack(view), key=lambda u: (view.type(u).hq, view.type(u).fire, u.steps))
        steps = [unit.id for unit in weakest for _ in range(unit.steps)]
        return [" ".join(["abort", *steps[: self.steps]])]


class AirliftHitCheck(HitCheck, tag="airlift hit check", kw_only=True):
    flight: Small

    def hit(self, game: Play) -> None:
        unit = game.units[game.state.flights[self.flight].aborted.pop(0)]
        eliminate(game, {unit.id: 1}, "24.23")
        support.spend(game, unit.side, "transport")
        left = support.transport(game, unit.side)
        game.tell(Announced(f"The helicopter transport allowance falls to {left}", "30.13"))


class TurnBack(Do, tag="turn back"):
    flight: Small
    lose: bool

    def run(self, game: Play) -> None:
        flight, back = game.state.flights[self.flight], []
        aborted, flight.aborted = Counter(flight.aborted), []
        for id, steps in aborted.items():
            unit = game.units[id]
            if steps < unit.steps and (spares := game.spares(game.type(unit))):
                pass_steps(game, Exchange(unit, spares[0], steps, []))
                back.append(spares[0])
            elif steps < unit.steps and self.lose:
                eliminate(game, {id: steps}, "24.22")
            else:
                back.append(id)
        for id in back:
            stand_down(game, game.units[id])
        flight.units = [id for id in flight.units if id in game.units and id not in back]
        if back:
            game.tell(Announced(f"Turned back by flak, and used: {', '.join(back)}", "24.22", flight.start))
