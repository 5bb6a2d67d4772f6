"""Setting up: one unit to a hex, and the static battalions in secret (35.1, 25.1)."""

from collections.abc import Iterable
from random import Random

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.steps import SideField
from engine.fifth_corps.play import Asking, Do, Order, Play
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit
from engine.fifth_corps.view import SideView


def deploying(at: Situation, side: Side) -> dict[str, Unit]:
    return {unit.id: unit for unit in (*at.of(side), *at.state.secrets[side].hidden)}


def free_hexes(at: Situation, unit: Unit, planned: Iterable[tuple[Unit, Hex]] = ()) -> frozenset[Hex]:
    """Static battalions take room only from each other."""
    placed = [*((other, other.hex) for other in deploying(at, unit.side).values()), *planned]
    taken = {
        hex for other, hex in placed if other is not unit and at.type(other).static == at.type(unit).static
    }
    return at.theatre.contingent_of[unit.id].area - taken - {other.hex for other in at.on_map(1 - unit.side)}


class OpenDeployment(Do, tag="open deployment"):
    side: SideField

    def run(self, game: Play) -> None:
        for each in game.theatre.contingents:
            for id in each.units if each.side == self.side and each.area else ():
                fixed = min(each.area) if len(each.area) == 1 else 0
                unit = Unit(id, self.side, fixed, each.force.level)
                if game.type(unit).static:
                    game.state.secrets[self.side].hidden.append(unit)
                else:
                    game.add(unit)
        if any(not unit.hex for unit in deploying(game, self.side).values()):
            game.push(Deploy([self.side]))


class Place(Order):
    word, usage = "place", "place UNIT HEX"

    def candidates(self, rest: Words) -> Iterable[str]:
        units = deploying(self.at, self.side)
        if not rest:
            return units
        return (
            map(label, sorted(free_hexes(self.at, units[rest[0]])))
            if len(rest) == 1 and rest[0] in units
            else []
        )

    def refusal(self, rest: Words) -> Refusal | None:
        hex = parse_hex(rest[1]) if len(rest) == 2 else None
        if hex is None:
            return self.misread()
        unit = deploying(self.at, self.side).get(rest[0])
        if unit is None:
            return Refusal("", f"You have no unit {rest[0]!r} to set up.")
        if hex not in free_hexes(self.at, unit):
            return Refusal(
                self.at.theatre.scenario.case, f"{label(hex)} is taken, or not in {unit.id}'s area."
            )
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        game.put([deploying(game, self.side)[rest[0]]], int(rest[1]))


class Deploy(Asking, tag="deploy"):
    case, orders, cap = "35.1", (Place,), 100

    def prompt(self, view: SideView) -> str:
        return "Place each unit in its area, one to a hex, and then say done."

    def unfinished(self, view: SideView) -> Refusal | None:
        ids = [unit.id for unit in deploying(view, view.eye).values() if not unit.hex]
        return Refusal(view.theatre.scenario.case, f"Still to be placed: {', '.join(ids)}.") if ids else None

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        forces, planned = view.theatre.contingent_of, list[tuple[Unit, Hex]]()
        units = [unit for unit in deploying(view, view.eye).values() if not unit.hex]
        for unit in sorted(units, key=lambda unit: len(forces[unit.id].area)):
            free = free_hexes(view, unit, planned)
            posts = [hex for hex in forces[unit.id].posts.get(unit.id, ()) if hex in free]
            if hexes := (posts if view.type(unit).static else posts[:1]) or sorted(free):
                planned.append((unit, rng.choice(hexes)))
        return [f"place {unit.id} {label(hex)}" for unit, hex in planned]

    def lingers(self, view: SideView) -> bool:
        return True
