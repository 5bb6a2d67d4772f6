"""Setting up: one unit to a hex, and the static battalions in secret (35.1, 25.1)."""

from collections.abc import Iterable
from functools import cache, lru_cache
from random import Random

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex, label, parse_hex
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.core.steps import SideField
from engine.core.wording import area_text
from engine.fifth_corps.play import Asking, Bare, Do, Order, Play
from engine.fifth_corps.seating import seat
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit
from engine.fifth_corps.theatre import Theatre
from engine.fifth_corps.view import SideView


def fixed_hex(theatre: Theatre, id: str) -> Hex:
    """Where a unit sets up if it has no choice."""
    area = theatre.contingent_of[id].area
    return min(area) if len(area) == 1 else NOWHERE


@lru_cache(maxsize=512)
def room_for(theatre: Theatre, id: str) -> frozenset[Hex]:
    """A unit's area, less what the enemy's set-up needs. A hidden one keeps out of the enemy's areas."""
    own, static = theatre.contingent_of[id], theatre.members[id].type.static
    enemy = (each for each in theatre.contingents if each.side != own.side)
    return own.area.difference(*(each.area for each in enemy if static or len(each.area) <= len(each.units)))


def deploying(at: Situation, side: Side) -> dict[str, Unit]:
    return {unit.id: unit for unit in (*at.of(side), *at.state.secrets[side].hidden)}


def movable(at: Situation, side: Side) -> dict[str, Unit]:
    """The units whose hex is the player's to choose."""
    forces = at.theatre.contingent_of
    return {id: unit for id, unit in deploying(at, side).items() if len(forces[id].area) != 1}


def area_words(at: Situation, unit: Unit) -> str:
    force = at.theatre.contingent_of[unit.id].force
    return force.where or area_text(force.area)


def _open_to(at: Situation, id: str) -> frozenset[Hex]:
    enemy = 1 - at.theatre.members[id].side
    return room_for(at.theatre, id) - at.camps[enemy].hexes


def _holders(at: Situation, side: Side, static: bool) -> dict[Hex, str]:
    """Static battalions take room only from each other (25.21)."""
    units, types = (*at.of(side), *at.state.secrets[side].hidden), at.theatre.type_of
    return {unit.hex: unit.id for unit in units if unit.hex and types[unit.id].static == static}


def free_hexes(at: Situation, unit: Unit) -> frozenset[Hex]:
    return _free(at, unit, _holders(at, unit.side, at.type(unit).static))


def _free(at: Situation, unit: Unit, holders: dict[Hex, str]) -> frozenset[Hex]:
    room = _open_to(at, unit.id)
    own = room & {unit.hex} if holders.get(unit.hex) == unit.id else frozenset()
    return room.difference(holders) | own


def placings(at: Situation, side: Side, rng: Random) -> list[tuple[str, Hex]]:
    """A hex for each unit that lacks one: its post if that is free. Any that is in the way is moved."""

    @cache
    def wishes(id: str) -> list[Hex]:
        room, contingent = _open_to(at, id), at.theatre.contingent_of[id]
        posts = [hex for hex in contingent.posts.get(id, ()) if hex in room]
        if at.theatre.members[id].type.static:
            rng.shuffle(posts)
        return [*posts, *rng.sample(sorted(room), len(room))]

    holders = {static: _holders(at, side, static) for static in (False, True)}
    waiting = [unit for unit in deploying(at, side).values() if not unit.hex]
    waiting.sort(key=lambda unit: len(at.theatre.contingent_of[unit.id].area))
    return [move for unit in waiting for move in seat(unit.id, wishes, holders[at.type(unit).static])]


class OpenDeployment(Do, tag="open deployment"):
    side: SideField

    def run(self, game: Play) -> None:
        for each in game.theatre.contingents:
            for id in each.units if each.side == self.side and each.area else ():
                unit = Unit(id, self.side, fixed_hex(game.theatre, id), each.force.level)
                if game.type(unit).static:
                    game.state.secrets[self.side].hidden.append(unit)
                else:
                    game.add(unit)
        if movable(game, self.side):
            game.push(Deploy([self.side]))


class _ByUnit(Order):
    @lazy
    def deploying(self) -> dict[str, Unit]:
        return deploying(self.at, self.side)

    @lazy
    def movable(self) -> dict[str, Unit]:
        return movable(self.at, self.side)

    def read(self, id: str) -> Unit | Refusal:
        unit = self.deploying.get(id)
        if unit is None:
            return Refusal("", f"You have no unit {id!r} to set up.")
        if hex := fixed_hex(self.at.theatre, id):
            return Refusal(self.at.theatre.scenario.case, f"{id} must set up in {label(hex)}.")
        return unit


class Place(_ByUnit):
    word, usage = "place", "place UNIT HEX"
    exact = True

    def candidates(self, rest: Words) -> Iterable[str]:
        units = self.movable
        if not rest:
            return (id for id, unit in units.items() if self.free_to(unit, unit.hex) or self.free(unit))
        return [*map(label, sorted(self.free(units[rest[0]])))] if len(rest) == 1 and rest[0] in units else []

    @lazy
    def holders(self) -> dict[bool, dict[Hex, str]]:
        return {static: _holders(self.at, self.side, static) for static in (False, True)}

    def free(self, unit: Unit) -> frozenset[Hex]:
        return _free(self.at, unit, self.holders[self.at.type(unit).static])

    def free_to(self, unit: Unit, hex: Hex) -> bool:
        """Whether a hex is one of those that are `free`."""
        at = self.at
        open = hex in room_for(at.theatre, unit.id) and not at.held_by(hex, 1 - self.side)
        return open and self.holders[at.type(unit).static].get(hex, unit.id) == unit.id

    def refusal(self, rest: Words) -> Refusal | None:
        at, hex = self.at, parse_hex(rest[1]) if len(rest) == 2 else None
        if hex is None:
            return self.misread()
        unit, case = self.read(rest[0]), at.theatre.scenario.case
        if isinstance(unit, Refusal):
            return unit
        if hex in at.theatre.barred[self.side]:
            return Refusal("5.26", f"{label(hex)} is out of bounds to your side.")
        if hex not in at.theatre.contingent_of[unit.id].area:
            where = area_words(at, unit)
            return Refusal("25.1" if at.type(unit).static else case, f"{unit.id} sets up {where}.")
        if not self.free_to(unit, hex):
            return Refusal(case, f"{label(hex)} is taken: units set up one to a hex.")
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        game.put([deploying(game, self.side)[rest[0]]], int(rest[1]))


class Lift(_ByUnit):
    word, usage, aside = "lift", "lift UNIT", True
    exact = True

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else [id for id, unit in self.movable.items() if unit.hex]

    def refusal(self, rest: Words) -> Refusal | None:
        unit = self.read(rest[0]) if len(rest) == 1 else self.misread()
        if isinstance(unit, Refusal):
            return unit
        return None if unit.hex else Refusal("", f"{unit.id} has not been placed.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.put([deploying(game, self.side)[rest[0]]], NOWHERE)


class Clear(Bare):
    word, usage, aside = "clear", "clear", True

    def refusal(self, rest: Words) -> Refusal | None:
        placed = any(unit.hex for unit in movable(self.at, self.side).values())
        return super().refusal(rest) or (None if placed else Refusal("", "No unit has been placed."))

    def carry_out(self, game: Play, rest: Words) -> None:
        game.put(movable(game, self.side).values(), NOWHERE)


class Deploy(Asking, tag="deploy"):
    case, orders, cap = "35.1", (Place, Lift, Clear), 100

    def prompt(self, view: SideView) -> str:
        return "Place each unit in its area, one to a hex, and then say done."

    def unfinished(self, view: SideView) -> Refusal | None:
        units = deploying(view, view.eye)
        ids = [id for id, unit in units.items() if not unit.hex]
        if ids and (any(free_hexes(view, units[id]) for id in ids) or placings(view, view.eye, Random(0))):
            return Refusal(view.theatre.scenario.case, f"Still to be placed: {', '.join(ids)}.")
        return None

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return [f"place {id} {label(hex)}" for id, hex in placings(view, view.eye, rng)]

    def lingers(self, view: SideView) -> bool:
        return True

    def done(self, game: Play, side: Side) -> None:
        """Where a scenario lets both sides set up on the same ground, some may find no room."""
        secrets = game.state.secrets[side]
        secrets.hidden = [unit for unit in secrets.hidden if unit.hex]
        for unit in game.of(side):
            if not unit.hex:
                game.tell(Announced(f"{unit.id} has no room to set up, and is left out", self.case))
                game.state.tallies[side].missed.append(unit.id)
                game.remove(unit)
