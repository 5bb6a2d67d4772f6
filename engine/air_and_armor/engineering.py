"""Engineers (28)."""

from collections.abc import Iterable
from typing import ClassVar

from engine.air_and_armor import hazards, support
from engine.air_and_armor.bridges import destroy
from engine.air_and_armor.play import D10, Asking, Do, Order, Play, RollFor
from engine.air_and_armor.reorganization import ANY_TIME
from engine.air_and_armor.scenario import NATIONS
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.bridges import Bridge, bridge_at, ends
from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side, only
from engine.core.hexes import NOWHERE, Hex, label, parse_hex
from engine.core.news import Announced
from engine.core.steps import SideField

DUMMY = "dummy"
_FAILURE = 2  # the highest roll on which a demolition fails (28.3)


def engineer_refusal(at: Situation, unit: Unit) -> Refusal | None:
    """Why a unit may take no engineering action. Both sides can tell."""
    scenario = at.theatre.scenario
    if not at.type(unit).engineer or not unit.hex:
        return Refusal("28.11", f"{unit.id} is not an engineer on the map.")
    if at.theatre.armies[unit.side].surprised and at.state.turn == scenario.first_turn:
        return Refusal(scenario.case, "Taken by surprise, your engineers do nothing on the first turn.")
    if unit.used:
        return Refusal("28.11", f"{unit.id} is used.")
    if unit.hex in at.front(1 - unit.side).zone:
        return Refusal("28.12", f"{unit.id} is in an enemy zone of control.")
    return Refusal("28.13", f"{unit.id} has had its action this turn.") if unit.worked else None


def able(at: Situation, side: Side) -> list[Unit]:
    type_of = at.theatre.type_of
    return [unit for unit in at.on_map(side) if type_of[unit.id].engineer and not engineer_refusal(at, unit)]


def actions(at: Situation, unit: Unit) -> list[str]:
    """Every order that an engineer could be given."""
    step = Engineering([unit.side])
    return [
        " ".join([order.word, *rest])
        for order in (each(at, unit.side, step) for each in _ACTIONS)
        for rest in ([unit.id], *([unit.id, word] for word in order.candidates([unit.id])))
        if not order.refusal(rest)
    ]


class Action(Order):
    takes: ClassVar[tuple[int, ...]] = (0,)  # words after the engineer

    def extras(self, unit: Unit) -> Iterable[str]:
        return ()

    def why_not(self, unit: Unit, extra: str) -> Refusal | None:
        raise NotImplementedError

    def work(self, game: Play, unit: Unit, extra: str) -> None:
        raise NotImplementedError

    def candidates(self, rest: Words) -> Iterable[str]:
        ready = self.at.recall("engineers", lambda: {unit.id: unit for unit in able(self.at, self.side)})
        if not rest:
            return list(ready)
        return self.extras(ready[rest[0]]) if len(rest) == 1 and rest[0] in ready else ()

    def refusal(self, rest: Words) -> Refusal | None:
        named = self.at.named(self.side, rest[:1]) if len(rest) - 1 in self.takes else self.misread()
        if isinstance(named, Refusal):
            return named
        return engineer_refusal(self.at, named[0]) or self.why_not(named[0], "".join(rest[1:]))

    def carry_out(self, game: Play, rest: Words) -> None:
        unit = game.units[rest[0]]
        unit.worked = True
        self.work(game, unit, "".join(rest[1:]))


class RiverWork(Action):
    """The hex named is the far bank."""

    takes = (1,)
    case: ClassVar[str]
    needs_bridge: ClassVar[bool]

    def extras(self, unit: Unit) -> Iterable[str]:
        return [label(to) for to, way in self.at.ground.ways(unit.hex).items() if way.hexside]

    def why_not(self, unit: Unit, extra: str) -> Refusal | None:
        far = parse_hex(extra)
        if far is None:
            return self.misread()
        way = self.at.ground.ways(unit.hex).get(far)
        if not way or not way.hexside:
            return Refusal(self.case, f"No river runs between {label(unit.hex)} and {label(far)}.")
        if self.at.spanned(way.hexside) == self.needs_bridge:
            return None
        return Refusal(self.case, f"{'No' if self.needs_bridge else 'A'} bridge stands at {way.hexside}.")


class Build(RiverWork):
    word, usage, case, needs_bridge = "bridge", "bridge ENGINEER HEX", "28.21", False

    def work(self, game: Play, unit: Unit, extra: str) -> None:
        bridge = bridge_at(unit.hex, int(extra))
        if bridge in game.state.blown:
            game.state.blown.remove(bridge)
            game.tell(Announced(f"{unit.id} rebuilds the bridge {bridge}", "28.22", unit.hex))
        else:
            game.state.military.append(bridge)
            game.tell(Announced(f"{unit.id} builds a military bridge at {bridge}", "28.23", unit.hex))


class Demolish(RiverWork):
    word, usage, case, needs_bridge = "demolish", "demolish ENGINEER HEX", "28.3", True

    def reversible(self, rest: Words) -> bool:
        return False

    def work(self, game: Play, unit: Unit, extra: str) -> None:
        game.push(RollDemolition(unit.id, bridge_at(unit.hex, int(extra))))


class RollDemolition(RollFor, tag="demolition"):
    engineer: str
    bridge: Bridge

    def request(self, game: Play) -> Request:
        return Request(f"Demolition of the bridge {self.bridge}", "28.3", D10)

    def rolled(self, game: Play, die: int) -> None:
        if die > _FAILURE:
            destroy(game, self.bridge)
        outcome = "is destroyed" if die > _FAILURE else "stands"
        sums = f"die {die} (needs {_FAILURE + 1})"
        news = f"Demolition by {self.engineer}, {sums}: the bridge {self.bridge} {outcome}"
        game.tell(Announced(news, "28.3", ends(self.bridge)[0]))


class LayMines(Action):
    word, usage, takes = "mine", "mine ENGINEER [dummy]", (0, 1)

    def extras(self, unit: Unit) -> Iterable[str]:
        return [DUMMY]

    def why_not(self, unit: Unit, extra: str) -> Refusal | None:
        at, nation = self.at, self.at.type(unit).nation
        if extra not in ("", DUMMY):
            return self.misread()
        if hazards.minefield(at, unit.hex):
            return Refusal("29.14", f"{label(unit.hex)} has a minefield already.")
        if not all(at.type(other).engineer for other in at.at(unit.hex)):
            return Refusal(
                "28.42", f"Mines are laid only by engineers who have {label(unit.hex)} to themselves."
            )
        if support.points_left(at, self.side, "mines", nation) < 1:
            return Refusal("28.43", f"No {NATIONS[nation]} mine point is left.")
        return None

    def work(self, game: Play, unit: Unit, extra: str) -> None:
        support.spend(game, self.side, "mines", game.type(unit).nation)
        hazards.lay(game.state, unit.hex, self.side, bool(extra))
        for engineer in game.at(unit.hex):
            engineer.immune = True  # 28.44
        game.tell(
            Announced(f"{unit.id} lays a minefield in {label(unit.hex)}, for 1 point", "28.43", unit.hex)
        )
        if extra:
            game.tell(Announced("That minefield is a dummy", "29.13", unit.hex), only(self.side))


class ClearMines(Action):
    word, usage = "clear", "clear ENGINEER"

    def why_not(self, unit: Unit, extra: str) -> Refusal | None:
        mines = hazards.minefield(self.at, unit.hex)
        return None if mines else Refusal("28.5", f"{label(unit.hex)} has no minefield.")

    def work(self, game: Play, unit: Unit, extra: str) -> None:
        game.state.mines = [each for each in game.state.mines if each.hex != unit.hex]
        game.tell(Announced(f"{unit.id} clears the minefield in {label(unit.hex)}", "28.5", unit.hex))


class Obstruct(Action):
    word, usage = "obstruct", "obstruct ENGINEER"

    def why_not(self, unit: Unit, extra: str) -> Refusal | None:
        there = unit.hex in self.at.state.obstacles
        return Refusal("28.61", f"{label(unit.hex)} has obstacles already.") if there else None

    def work(self, game: Play, unit: Unit, extra: str) -> None:
        game.state.obstacles.append(unit.hex)
        game.tell(Announced(f"{unit.id} puts obstacles in {label(unit.hex)}", "28.61", unit.hex))


class Unblock(Action):
    word, usage = "unblock", "unblock ENGINEER"

    def why_not(self, unit: Unit, extra: str) -> Refusal | None:
        there = unit.hex in self.at.state.obstacles
        return None if there else Refusal("28.7", f"{label(unit.hex)} has no obstacles.")

    def work(self, game: Play, unit: Unit, extra: str) -> None:
        game.state.obstacles.remove(unit.hex)
        game.tell(Announced(f"{unit.id} removes the obstacles in {label(unit.hex)}", "28.7", unit.hex))


class Dig(Action):
    word, usage = "dig", "dig ENGINEER"

    def why_not(self, unit: Unit, extra: str) -> Refusal | None:
        there = unit.hex in self.at.state.positions
        return Refusal("28.8", f"{label(unit.hex)} has an improved position already.") if there else None

    def work(self, game: Play, unit: Unit, extra: str) -> None:
        game.state.positions.append(unit.hex)
        game.tell(Announced(f"{unit.id} digs an improved position in {label(unit.hex)}", "28.8", unit.hex))


_ACTIONS = (Build, Demolish, LayMines, ClearMines, Obstruct, Unblock, Dig)


class OpenEngineering(Do, tag="open engineering"):
    side: SideField

    def run(self, game: Play) -> None:
        game.push(*[Engineering([self.side])] * bool(able(game, self.side)))


class Engineering(Asking, tag="engineer"):
    case, orders = "28.11", (*_ACTIONS, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        return "Give each unused engineer an action, or say done."

    def focus(self, view: SideView) -> Hex:
        return next((unit.hex for unit in able(view, view.eye)), NOWHERE)

    def lingers(self, view: SideView) -> bool:
        return True  # so that the last action can be taken back

    def forfeits(self, view: SideView) -> list[str]:
        return [f"{unit.id} does no work" for unit in able(view, view.eye)]
