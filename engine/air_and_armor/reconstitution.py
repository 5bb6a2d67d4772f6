"""The return of eliminated headquarters (5.4)."""

from collections.abc import Iterable

from engine.air_and_armor.command import superior
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.interrupts import HEADQUARTERS, asks, policy_at
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.reorganization import ANY_TIME
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import stacking_refusal, with_top
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.eyes import SIDES, Side
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.news import Announced


def returning(at: Situation, side: Side) -> list[str]:
    fallen = at.state.fallen
    return [id for id in fallen if fallen[id] <= at.state.turn and at.theatre.type_of[id].side == side]


def return_hexes(at: Situation, side: Side, hq: str) -> list[Hex]:
    hexes = {unit.hex for unit in at.on_map(side) if superior(at, hq, unit.id)}
    return sorted(hex for hex in hexes if not stacking_refusal(at, [Unit(hq, side, 1)], hex))


class Return(Order):
    word, usage = "return", "return HQ HEX"

    def candidates(self, rest: Words) -> Iterable[str]:
        due = returning(self.at, self.side)
        if len(rest) == 1 and rest[0] in due:
            return map(label, return_hexes(self.at, self.side, rest[0]))
        return () if rest else due

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 2:
            return self.misread()
        if rest[0] not in returning(self.at, self.side):
            return Refusal("5.42", f"You have no HQ {rest[0]!r} that is due to return.")
        if rest[1] not in self.candidates(rest[:1]):
            return Refusal("5.43", f"{rest[0]} returns on one of its own units, where there is room.")
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        id, hex = rest[0], int(rest[1])
        del game.state.fallen[id]
        game.add(Unit(id, self.side, 1, hex))
        game.restack(with_top(game.at(hex), game.units[id]))
        game.tell(Announced(f"{id} is reconstituted in {label(hex)}", "5.43", hex))
        look(game)


class OpenReconstitution(Do, tag="open reconstitution"):
    def run(self, game: Play) -> None:
        def hopeful(side: Side) -> bool:
            """By what both sides can see: whether the hex has room is a secret."""
            return any(
                superior(game, hq, unit.id) for hq in returning(game, side) for unit in game.on_map(side)
            )

        game.push(*(Reconstitution([side]) for side in SIDES if hopeful(side)))


class Reconstitution(Asking, tag="reconstitute"):
    interrupt, case, orders = True, "5.42", (Return, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        return "Return any lost HQ on one of its units, or say done."

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, HEADQUARTERS, NOWHERE, returning(view, view.eye))

    def usual(self, view: SideView) -> list[str]:
        side = view.eye
        enemies = {unit.hex for unit in view.on_map(1 - side)}
        for id in returning(view, side):
            hexes = return_hexes(view, side, id)
            if hexes and policy_at(view, side, HEADQUARTERS, NOWHERE, id) != "wait":
                hex = max(
                    hexes, key=lambda hex: min((view.grid.distance(hex, h) for h in enemies), default=0)
                )
                return [f"return {id} {label(hex)}"]
        return [DONE]

    def forfeits(self, view: SideView) -> list[str]:
        return [f"{id} stays out of play" for id in returning(view, view.eye)]
