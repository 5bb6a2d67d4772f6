"""Placing a side's forces before play (19.12)."""

from collections.abc import Iterable
from random import Random

from engine.air_and_armor import bridges
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.play import Asking, Order, Play
from engine.air_and_armor.reinforcements import release
from engine.air_and_armor.reorganization import ANY_TIME
from engine.air_and_armor.scenario import NATO, PACT, SIDE_NAMES
from engine.air_and_armor.set_up_limits import (
    Debt,
    can_place,
    cuts_left,
    deploying,
    ground_refusal,
    place_refusal,
    places,
    strays,
    to_set_up,
    unplaced,
)
from engine.air_and_armor.state import Unit
from engine.air_and_armor.suggested_set_up import suggest
from engine.air_and_armor.view import SideView
from engine.core.bounds import Small
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, label, parse_hex
from engine.core.names import counted, listed
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.core.verbs import ALL


def open_deployment(game: Play, side: Side, stage: int) -> None:
    release(game, deploying(game, stage))
    for unit in to_set_up(game, stage):
        kind = game.type(unit)
        size = game.contingent(unit).exactly.get(kind.key, unit.steps)  # 31.63
        while unit.steps > size:
            unit.steps -= size
            game.add(Unit(game.spares(kind)[0], side, size, force=unit.force))
    game.push(*[Deploy([side], stage)] * bool(to_set_up(game, stage)))


class Deploying(Order):
    @property
    def stage(self) -> int:
        assert isinstance(self.step, Deploy)
        return self.step.stage

    @lazy
    def units(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in to_set_up(self.at, self.stage)}

    def stranger(self, ids: Words) -> Refusal | None:
        id = next((id for id in ids if id not in self.units), None)
        return None if id is None else Refusal("19.12", f"{id!r} does not set up now.")


class Place(Deploying):
    word, usage = "place", "place UNIT HEX"
    exact = True

    def candidates(self, rest: Words) -> Iterable[str]:
        if len(rest) == 1 and rest[0] in self.units:
            return map(label, sorted(places(self.at, self.units[rest[0]])))
        return () if rest else (id for id, unit in self.units.items() if can_place(self.at, unit))

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 2 or (hex := parse_hex(rest[1])) is None:
            return self.misread()
        if hex not in self.at.board.hexes:
            return Refusal("19.11", f"{label(hex)} is not in play.")
        return self.stranger(rest[:1]) or place_refusal(self.at, self.units[rest[0]], hex)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.put([game.units[rest[0]]], int(rest[1]))


class Recall(Deploying):
    word, usage, aside = "recall", "recall UNIT... | recall all", True
    exact = True

    def placed(self) -> list[str]:
        return [id for id, unit in self.units.items() if unit.hex]

    def candidates(self, rest: Words) -> Iterable[str]:
        return self.more_of(self.placed(), rest)

    def named(self, rest: Words) -> list[str]:
        return self.placed() if list(rest) == [ALL] else list(dict.fromkeys(rest))

    def refusal(self, rest: Words) -> Refusal | None:
        if not rest:
            return self.misread()
        named = self.named(rest)
        if named and set(named) <= set(self.placed()):
            return None
        return self.stranger(named) or Refusal("19.12", "Only a counter that is on the map can be recalled.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.put([game.units[id] for id in self.named(rest)], NOWHERE)


class Delete(Deploying):
    """31.13: losses before play, which the owner spreads as he likes. They score nothing."""

    word, usage = "delete", "delete UNIT STEPS"

    @lazy
    def debts(self) -> list[Debt]:
        return cuts_left(self.at, self.stage)

    def most(self, unit: Unit) -> int:
        key = self.at.type(unit).key
        return min(unit.steps, sum(d.steps for d in self.debts if d.force == unit.force and key in d.among))

    def candidates(self, rest: Words) -> Iterable[str]:
        if len(rest) == 1 and rest[0] in self.units:
            return map(str, range(1, self.most(self.units[rest[0]]) + 1))
        return () if rest or not self.debts else list(self.units)

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 2:
            return self.misread()
        if rest[1] in self.candidates(rest[:1]):
            return None
        if refusal := self.stranger(rest[:1]):
            return refusal
        most = self.most(self.units[rest[0]])
        return Refusal("19.12", f"{rest[0]} may lose {f'1 to {most}' if most else 'no'} steps before play.")

    def carry_out(self, game: Play, rest: Words) -> None:
        unit = game.units[rest[0]]
        unit.steps -= int(rest[1])
        if not unit.steps:
            game.remove(unit)
            game.tell(Announced(f"{unit.id} is taken out of play", "19.12", unit.hex))


def debt_text(view: SideView, debt: Debt) -> str:
    names = (view.theatre.types[key].name for key in debt.among)
    return f"{counted(debt.steps, 'step')} from {listed(names, 'or')}"


class Deploy(Asking, tag="deploy"):
    case, orders = "19.12", (Place, Recall, Delete, *ANY_TIME)

    stage: Small

    def prompt(self, view: SideView) -> str:
        name = view.theatre.setup[self.stage].name
        owed = listed(debt_text(view, debt) for debt in cuts_left(view, self.stage))
        task = f"delete {owed}, split the rest" if owed else "split them"
        return f"Set up your {f'{name} forces'.strip()}: {task} as you like, and place each counter."

    def lingers(self, view: SideView) -> bool:
        return True

    def unfinished(self, view: SideView) -> Refusal | None:
        if debts := cuts_left(view, self.stage):
            return Refusal("19.12", f"Still to be deleted: {listed(debt_text(view, d) for d in debts)}.")
        if waiting := unplaced(view, self.stage):
            return Refusal("19.12", f"Still to be placed: {', '.join(unit.id for unit in waiting)}.")
        return next((place_refusal(view, unit, unit.hex) for unit in strays(view, self.stage)), None)

    def forfeits(self, view: SideView) -> list[str]:
        held = [u.id for u in to_set_up(view, self.stage) if not u.hex and view.contingent(u).force.by_air]
        return [f"held back to come by air: {', '.join(held)}"] if held else []

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return suggest(view, self.stage, rng)

    def done(self, game: Play, side: Side) -> None:
        game.tell(Announced(f"{SIDE_NAMES[side]} has set up", "19.12"))
        _settle_cities(game, side, self.stage)
        look(game)
        for unit in game.on_map(PACT):
            bridges.disarm(game, unit.hex)


def _settle_cities(game: Play, side: Side, stage: int) -> None:
    """15.1: the Pact has those that it could have set up in, unless NATO sets up there afterwards."""
    cities = set(game.state.pact_cities)
    if side == PACT:
        forces = deploying(game, stage)
        cities |= {
            hex for hex in game.theatre.cities if any(not ground_refusal(game, c, hex) for c in forces)
        }
    game.state.pact_cities = sorted(hex for hex in cities if not game.held_by(hex, NATO))
