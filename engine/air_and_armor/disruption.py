"""Absorbing the hits of a fire strike (25.6)."""

from collections import Counter
from collections.abc import Iterable

from engine.air_and_armor.combat import TakeLosses, eliminate, kill_order, toll_of
from engine.air_and_armor.firepower import Losses, Toll, defense
from engine.air_and_armor.interrupts import CASUALTIES, DISRUPTION, asks, policy_at
from engine.air_and_armor.play import Asking, Do, Order, Play, Question
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.view import SideView
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.core.names import counted
from engine.core.news import Announced


def _toll(at: Situation) -> Toll:
    return toll_of(at, "strike", at.strike.hex)


def _absorbed(at: Situation, ids: Iterable[str]) -> int:
    """By disrupting these units: as much as by a retreat (25.61)."""
    toll = _toll(at)
    return max((toll.defense.get(id, 0) for id in ids), default=0)


def _undisrupted(at: Situation) -> list[str]:
    return [unit.id for unit in at.at(at.strike.hex) if not unit.disrupted]  # 25.65


def hits_left(at: Situation) -> int:
    """It is never stored, since it could tell the striker that a unit is a dummy."""
    return max(0, at.strike.hits - _absorbed(at, at.strike.disrupted))


def own_options(at: Situation, hits: int) -> list[Losses]:
    return _toll(at).fullest(hits)


def lightest(at: Situation, hits: int) -> Losses:
    """The fewest steps, and HQs and artillery last."""

    def cost(losses: Losses) -> tuple[int, ...]:
        kinds = [at.type(at.units[id]) for id in Counter(losses).elements()]
        return (
            len(kinds),
            sum(k.hq for k in kinds),
            sum(k.artillery for k in kinds),
            sum(k.fire for k in kinds),
        )

    return min(own_options(at, hits), key=cost)


def costs(at: Situation) -> tuple[int, int]:
    """The steps that the strike takes if the stack stands, and if it is disrupted."""
    strike = at.strike

    def lost(hits: int) -> int:
        return _toll(at).most(hits) if strike.hex in at.state.acquired else sum(lightest(at, hits).values())

    return lost(strike.hits), lost(strike.hits - _absorbed(at, _undisrupted(at)))


class DisruptionStep(Do, tag="disruption step"):
    def run(self, game: Play) -> None:
        if game.strike.hits and _undisrupted(game):
            game.push(Disruption([1 - game.strike.side]))


class Endure(Order):
    word, usage, closes = "stand", "stand", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return ()

    def refusal(self, rest: Words) -> Refusal | None:
        return self.misread() if rest else None

    def carry_out(self, game: Play, rest: Words) -> None:
        """The hits are all left for the steps."""


class Disrupt(Endure):
    word, usage = "disrupt", "disrupt"

    def carry_out(self, game: Play, rest: Words) -> None:
        strike = game.strike
        strike.disrupted = _undisrupted(game)
        for unit in game.at(strike.hex):
            unit.disrupted = unit.used = True
            unit.fired |= game.type(unit).artillery
            unit.jammed = 0  # 22.29
        game.tell(
            Announced(f"Disrupted in {label(strike.hex)}: {', '.join(strike.disrupted)}", "25.61", strike.hex)
        )


class Disruption(Asking, tag="disruption"):
    interrupt, case, orders, takes_done = True, "25.61", (Endure, Disrupt), False

    def prompt(self, view: SideView) -> str:
        standing, disrupted = costs(view)
        hits = f"{counted(view.strike.hits, 'hit')} on {label(view.strike.hex)}"
        return (
            f"{hits}. Stand and lose up to {counted(standing, 'step')}, or be disrupted and lose {disrupted}?"
        )

    def focus(self, view: SideView) -> Hex:
        return view.strike.hex

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, DISRUPTION, view.strike.hex, _undisrupted(view))

    def usual(self, view: SideView) -> list[str]:
        policies = {policy_at(view, view.eye, DISRUPTION, view.strike.hex, id) for id in _undisrupted(view)}
        standing, disrupted = costs(view)
        wanted = "never" not in policies and ("always" in policies or disrupted < standing)
        return ["disrupt" if wanted else "stand"]


class LossStep(Do, tag="loss step"):
    def run(self, game: Play) -> None:
        strike = game.strike
        if strike.hex in game.state.acquired:
            game.push(TakeLosses(strike.side, "strike", strike.hex, hits_left(game)))
            return
        # The owner is asked unless the striker, too, can tell that no step is lost.
        each = {unit.id: defense(game, unit, strike.hex, False) for unit in game.at(strike.hex)}
        absorbed = min(each.values()) if len(strike.disrupted) == len(each) else 0
        if strike.hits - absorbed >= min(each.values()):
            game.push(OwnLosses([1 - strike.side]))


class GiveUp(Order):
    word, usage, closes = "kill", "kill [UNIT...] (once for each step)", True

    def __init__(self, at: Situation, side: int, step: Asking) -> None:
        super().__init__(at, side, step)
        self.options = [Counter(losses) for losses in own_options(at, hits_left(at))]

    def candidates(self, rest: Words) -> Iterable[str]:
        named = Counter(rest)
        return list(dict.fromkeys(id for each in self.options if named <= each for id in each - named))

    def refusal(self, rest: Words) -> Refusal | None:
        if Counter(rest) in self.options:
            return None
        most, one = _toll(self.at).absorbed(self.options[0]), kill_order(self.options[0])
        return Refusal("25.62", f"The steps lost must absorb {counted(most, 'hit')}, as in: {one}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        eliminate(game, Counter(rest), "25.62")


class _NeverSkipped(Question):
    def forced(self) -> None:
        """Passing it over would tell the striker that there was no choice."""


class OwnLosses(Asking, tag="own losses"):
    interrupt, case, orders, takes_done = True, "25.62", (GiveUp,), False

    def decision(self, view: SideView) -> Question:
        return _NeverSkipped(self, view)

    def prompt(self, view: SideView) -> str:
        each = (
            ", ".join(f"{id} {n}" for id, n in _toll(view).defense.items()) or "none, with only dummies there"
        )
        hits = f"{counted(hits_left(view), 'hit')} on {label(view.strike.hex)}"
        return f"{hits}: pick your losses, to absorb all that you can. The defense of a step is: {each}."

    def focus(self, view: SideView) -> Hex:
        return view.strike.hex

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, CASUALTIES, view.strike.hex)

    def usual(self, view: SideView) -> list[str]:
        return [kill_order(lightest(view, hits_left(view)))]
