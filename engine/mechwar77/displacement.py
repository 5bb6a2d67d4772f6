"""Curing illegal stacks at the end of a side's move (8.31, 8.33)."""

from engine.core.decisions import Decision, Menu, Words
from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.core.steps import SideField
from engine.mechwar77.advance import act, arrive, step_to, take_turn
from engine.mechwar77.concealment import look_around, turn_up_all
from engine.mechwar77.mines import MineAttack
from engine.mechwar77.movement import price_of
from engine.mechwar77.options import DISPLACE
from engine.mechwar77.overrun import FinishMove
from engine.mechwar77.play import AskFor, Do, Play
from engine.mechwar77.results import ApplyResults
from engine.mechwar77.situation import Situation
from engine.mechwar77.stacking import is_vacant, stack_refusal
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import IMPASSABLE
from engine.mechwar77.view import SideView


def refuges(at: Situation, unit: Unit) -> list[Hex]:
    """The adjacent vacant hexes that it could enter; failing those, the nearest."""
    ground, mobility = at.theatre.ground, at.type(unit).mobility

    def fit(hex: Hex) -> bool:
        return is_vacant(at, unit, hex) and not stack_refusal(at, unit, hex)

    near = [to for to in at.board.neighbours(unit.hex) if price_of(at, unit, unit.hex, to).usual < IMPASSABLE]
    if found := list(filter(fit, near)):
        return sorted(found)
    free = [hex for hex in at.board.hexes if fit(hex) and ground.hex_cost(mobility, hex) < IMPASSABLE]
    nearest = min((at.grid.distance(unit.hex, hex) for hex in free), default=0)
    return sorted(hex for hex in free if at.grid.distance(unit.hex, hex) == nearest)


class CureStacks(Do, tag="cure stacks"):
    side: SideField

    def run(self, game: Play) -> None:
        if mover := game.mover(self.side):
            mover.stage = "moved"
        crowded = [
            u for u in game.on_map(self.side) if u.came_from or u.spent if stack_refusal(game, u, u.hex)
        ]
        # The unit that fire stopped goes first; one that never left its hex is not the newcomer.
        for unit in sorted(crowded, key=lambda u: (not (u.pinned or u.disruption), u.hex, u.inside)):
            if refuges(game, unit):
                take_turn(game, unit)
                game.push(Displace([self.side]), self)
                return


class Displace(AskFor, tag="displace"):
    interrupt = True

    def decision(self, view: SideView) -> Decision:
        unit = view.mover(view.eye)
        assert unit is not None
        hexes = sorted(refuges(view, unit), key=lambda hex: hex != unit.came_from)
        answers = {f"displace {label(hex)}": f"To {label(hex)}" for hex in hexes}
        prompt = f"{view.name_of(unit)} cannot stay in {label(unit.hex)}. Where does it go?"
        menu = Menu(view.eye, "displace", "8.33", prompt, answers, unit.hex)
        if view.policy(view.eye, DISPLACE, unit.id, label(unit.hex)) != "ask":
            menu.standing_answer = next(iter(answers))
        return menu

    def apply(self, game: Play, side: Side, words: Words) -> None:
        self.close(side)
        unit, to = game.mover(side), int(words[1])
        assert unit is not None
        left = unit.hex
        if not is_vacant(game, unit, to):  # a hidden enemy: it shows, and the choice is made again
            turn_up_all(game, [other for other in game.at(to) if other.side != side])
            return
        step_to(game, unit, to)
        act(game, unit, "displaced")
        turn_up_all(game, look_around(game, unit))
        if unit.hex:
            arrive(game, unit)
        game.push(MineAttack(side, left), MineAttack(side, to), ApplyResults(), FinishMove(side))
