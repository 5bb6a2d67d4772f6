"""Losses for overstacking, at each attack and at the end of each Player Phase (7.0)."""

from collections.abc import Iterable

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import SIDES, Side
from engine.core.hexes import Hex, label
from engine.core.news import Announced
from engine.core.standing import ASK
from engine.fifth_corps.friction import destroy
from engine.fifth_corps.interrupts import STACKING, policy_at
from engine.fifth_corps.play import Asking, Do, Order, Play
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import overstacked, surplus
from engine.fifth_corps.view import SideView


def warnings(at: Situation, side: Side) -> list[str]:
    return [f"{label(hex)} is overstacked, and will lose a unit" for hex in overstacked(at, side)]


class CheckStacking(Do, tag="check stacking"):
    def run(self, game: Play) -> None:
        for side in SIDES:
            if hexes := overstacked(game, side):
                game.push(Overstack([side], hexes[0]), self)
                return


class Lose(Order):
    word, usage, closes = "lose", "lose UNIT", True

    def candidates(self, rest: Words) -> Iterable[str]:
        assert isinstance(self.step, Overstack)
        return [] if rest else [unit.id for unit in surplus(self.at, self.step.hex)]

    def refusal(self, rest: Words) -> Refusal | None:
        ids = list(self.candidates([]))
        return None if len(rest) == 1 and rest[0] in ids else Refusal("7.0", f"Lose {' or '.join(ids)}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        unit = game.units[rest[0]]
        game.tell(Announced(f"{unit.id} is lost to overstacking in {label(unit.hex)}", "7.0", unit.hex))
        destroy(game, unit)


class Overstack(Asking, tag="overstack"):
    interrupt, case, orders, takes_done = True, "7.0", (Lose,), False

    hex: Hex

    def prompt(self, view: SideView) -> str:
        return f"{label(self.hex)} is overstacked. Choose a unit to lose."

    def focus(self, view: SideView) -> Hex:
        return self.hex

    def stops(self, view: SideView) -> bool:
        return view.eye == view.phasing or policy_at(view, view.eye, STACKING, self.hex) == ASK

    def usual(self, view: SideView) -> list[str]:
        return [f"lose {surplus(view, self.hex)[0].id}"]
