"""One side's part of the Movement Phase (4.1, 7.12): its orders, and what it must do before `done`."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.core.decisions import DONE, END, Decision, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted
from engine.core.sharing import lazy
from engine.core.steps import SideField
from engine.mechwar77 import overrun, panic, transport
from engine.mechwar77.advance import change_place, set_off
from engine.mechwar77.displacement import CureStacks
from engine.mechwar77.movement import OFF, Routes, march_refusal, mover_refusal
from engine.mechwar77.play import AskFor, Do, Play
from engine.mechwar77.risks import could_meet_secrets
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView

VERBS = ("move", "mount", "dismount", "overrun", "inside", "outside", "scatter", "shift")


class Moves(Decision):
    kind, case = "move", "7.12"
    prompt = "Move each unit that was plotted to move."
    usage = (
        "move UNIT HEX... [off]",
        "mount CARRIER PASSENGER",
        "dismount CARRIER HEX",
        "overrun UNIT HEX EXIT [DEFENDER]",
        "inside UNIT",
        "outside UNIT",
        "scatter UNIT",
        "shift UNIT HEX",
        DONE,
    )
    cap = 1000  # every order here spends something, so the phase ends by itself

    def __init__(self, view: SideView) -> None:
        self.view, self.side = view, view.eye
        self._routes: dict[str, Routes] = {}

    def routes(self, unit: Unit) -> Routes:
        if unit.id not in self._routes:
            self._routes[unit.id] = Routes(self.view, unit)
        return self._routes[unit.id]

    @lazy
    def free(self) -> list[Unit]:
        """The units that their owner can still direct."""
        view, plots = self.view, self.view.secrets.plots
        likely = (
            u for u in view.own.values() if u.stage != "moved" and (u.id in plots or u.status == "waiting")
        )
        return [unit for unit in likely if not mover_refusal(view, unit)]

    def owing(self) -> Iterator[Unit]:
        """7.12, 20.64: the units that must still move. One with nowhere to go is excused."""
        for unit in self.free:
            if not unit.stage and (unit.inside or self.routes(unit).has_move()):
                yield unit

    def next_words(self, verb: str, unit: Unit) -> Iterator[str]:
        """What may follow `VERB UNIT`."""
        view = self.view
        around = view.board.neighbours(unit.hex) if unit.hex else ()
        if verb == "move" and not march_refusal(view, unit):
            routes = self.routes(unit)
            yield from map(label, routes.onward(unit.hex, unit.spent, entered=False))
            if not routes.off_refusal(unit.hex, unit.spent, entered=False):
                yield OFF
        elif verb == "mount" and not unit.passenger and not view.type(unit).rides:
            near = (other for hex in around for other in view.at(hex) if other.side == self.side)
            yield from (other.id for other in near if not transport.mount_refusal(view, unit, other))
        elif verb == "dismount" and unit.passenger:
            yield from (label(hex) for hex in around if not transport.dismount_refusal(view, unit, hex))
        elif verb == "overrun" and view.type(unit).overruns:
            yield from (label(hex) for hex in around if view.at(hex) and any(self.exits(unit, hex)))
        elif verb == "shift":
            yield from (label(hex) for hex in around if not transport.shift_refusal(view, unit, hex))
        elif verb in ("inside", "outside", "scatter") and not self.refusal([verb, unit.id]):
            yield END

    def exits(self, unit: Unit, target: Hex) -> Iterator[Hex]:
        view = self.view
        if not overrun.target_refusal(view, unit, target):
            around = view.board.neighbours(target)
            yield from (hex for hex in around if not overrun.overrun_refusal(view, unit, target, hex))

    def able(self, verb: str) -> Iterator[Unit]:
        """`next_words` decides, among the units that are of a kind to take the order."""
        view, prize = self.view, self.view.state.prize
        if verb == "scatter":
            return (unit for unit in view.own.values() if unit.panicked and panic.must_scatter(view, unit))
        units = self.free
        if verb in ("inside", "outside") and not view.state.positions:
            units = []
        elif verb == "shift":
            units = [unit for unit in view.at(prize.hex) if unit.side == self.side] if prize else []
        elif verb == "dismount":
            units = [unit for unit in units if unit.passenger]
        elif verb == "mount":
            units = self._beside(units, [unit for unit in units if view.type(unit).rides])
        elif verb == "overrun":
            units = self._beside(units, view.on_map(1 - self.side))
        return (unit for unit in units if next(self.next_words(verb, unit), None) is not None)

    def _beside(self, units: list[Unit], others: list[Unit]) -> list[Unit]:
        hexes, neighbours = {other.hex for other in others}, self.view.board.neighbours
        return (
            [unit for unit in units if unit.hex and not hexes.isdisjoint(neighbours(unit.hex))]
            if hexes
            else []
        )

    def choices(self, words: Words) -> Sequence[str]:
        if not words:
            return [verb for verb in VERBS if any(self.able(verb))] + [DONE] * (not any(self.owing()))
        if words[0] == DONE:
            return [END]
        if len(words) == 1:
            return [unit.id for unit in self.able(words[0])]
        unit, hexes = self.view.own.get(words[1]), [parse_hex(word) or 0 for word in words[2:]]
        if unit is None:
            return []
        if len(words) == 2:
            return list(self.next_words(words[0], unit))
        if words[0] == "move" and words[-1] != OFF:
            return self._path_choices(unit, hexes)
        if words[0] == "overrun" and len(words) == 3:
            return [label(hex) for hex in self.exits(unit, hexes[0])]
        if words[0] == "overrun" and len(words) == 4:
            outside = [other.id for other in overrun.defenders(self.view, unit, hexes[0]) if not other.inside]
            return outside if len(outside) > 1 else [END]
        return [END]

    def _path_choices(self, unit: Unit, path: list[Hex]) -> list[str]:
        routes = self.routes(unit)
        spent = routes.cost(path)
        if isinstance(spent, Refusal):
            return []
        here = path[-1]
        ends = [END] * (not routes.stop_refusal(here)) + [OFF] * (not routes.off_refusal(here, spent))
        return ends + [label(hex) for hex in routes.onward(here, spent)]

    def orders(self, words: Words = ()) -> Iterator[str]:
        if len(words) != 2 or words[0] != "move":
            yield from super().orders(words)
            return
        # Friends may be passed through, so the shortest legal move can be longer than one hex.
        routes = Routes(self.view, self.view.own[words[1]])
        found, stem, first = routes.reach(), " ".join(words), set(self.choices(words))
        if OFF in first:
            yield f"{stem} {OFF}"
        for hex in found.costs:
            near = label(hex) in first and not routes.refusal([hex])
            path = [hex] if near else found.path(hex)
            if all(map(routes.stop_refusal, path[:-1])):
                if not routes.stop_refusal(hex):
                    yield " ".join([stem, *map(label, path)])
                elif not routes.refusal(path, off=True):
                    yield " ".join([stem, *map(label, path), OFF])

    def refusal(self, words: Words) -> Refusal | None:
        if list(words) == [DONE]:
            owing = [unit.id for unit in self.owing()]
            return Refusal("7.12", f"These must still move: {' '.join(owing)}.") if owing else None
        if len(words) < 2 or words[0] not in VERBS:
            return self.misread()
        view, unit = self.view, self.view.own.get(words[1])
        if unit is None:
            return Refusal("7.0", f"You have no unit {words[1]}.")
        rest = list(words[2:])
        off = words[0] == "move" and rest[-1:] == [OFF]
        hexes = [hex for hex in map(parse_hex, rest) if hex]
        match words[0], rest:
            case "move", _ if len(hexes) + off == len(rest):
                return march_refusal(view, unit) or self.routes(unit).refusal(hexes, off)
            case "mount", [id]:
                if id not in view.own:
                    return Refusal("9.0", f"You have no unit {id}.")
                return transport.mount_refusal(view, unit, view.own[id])
            case "dismount", [_] if hexes:
                return transport.dismount_refusal(view, unit, hexes[0])
            case "overrun", [target, exit, *chosen] if (
                len(chosen) <= 1 and parse_hex(target) and parse_hex(exit)
            ):
                outside = [other.id for other in overrun.defenders(view, unit, hexes[0]) if not other.inside]
                if chosen and chosen[0] not in outside:
                    return Refusal("13.21", f"No unit {chosen[0]} stands outside a position there.")
                return overrun.overrun_refusal(view, unit, hexes[0], hexes[1])
            case "inside", []:
                return transport.entrench_refusal(view, unit)
            case "outside", []:
                return transport.climb_out_refusal(view, unit)
            case "scatter", []:
                if panic.must_scatter(view, unit):
                    return None
                return Refusal("14.11", f"{view.name_of(unit)} is not a panicked unit with a move to make.")
            case "shift", [_] if hexes:
                return transport.shift_refusal(view, unit, hexes[0])
        return self.misread()

    def least_order(self, unit: Unit) -> str:
        """The order that meets a unit's duty to move and changes least."""
        if unit.inside:
            return f"outside {unit.id}"
        return " ".join(["move", unit.id, *map(label, self.routes(unit).least_move())])

    def passive(self, rng: Random) -> list[str]:
        unit = next(self.owing(), None)
        return [self.least_order(unit) if unit else DONE]

    def forced(self) -> str | None:
        """Once a unit has moved, the phase stays open: its player may want to look, or to undo."""
        turn = self.view.state.turn
        # A unit that has left the game has no stage, but its trail is kept until the turn ends.
        begun = any(u.stage or u.came_from or u.spent or u.left_on == turn for u in self.view.own.values())
        return None if begun else super().forced()

    def forfeits(self) -> list[str]:
        """Units that 7.12 excuses from moving, but that could still mount, go inside or leave the map."""
        idle = {unit.id for unit in self.free if not unit.stage} - {unit.id for unit in self.owing()}
        able = {unit.id for verb in ("move", "mount", "dismount", "inside") for unit in self.able(verb)}
        able.update(id for carrier in self.able("mount") for id in self.next_words("mount", carrier))
        ids = sorted(idle & able)
        return [f"{counted(len(ids), 'unit')} plotted to move will stay: {' '.join(ids)}"] if ids else []

    def reversible(self, words: Words) -> bool:
        """Not if a lane, a mine or a unit that this side cannot see might have been met."""
        if words[0] in (DONE, "overrun"):
            return False
        view, unit = self.view, self.view.own[words[1]]
        if words[0] in ("inside", "outside", "scatter"):
            return words[0] != "scatter" or unit.inside  # it stays in its hex (12.4)
        path = [view.own[words[2]].hex] if words[0] == "mount" else map(parse_hex, words[2:])
        hexes = [hex for hex in (unit.hex, *path) if hex]
        landing = {"mount": hexes[1:], "dismount": hexes[:1]}.get(words[0], [])
        return not could_meet_secrets(view, unit, hexes, landing)


class Movement(AskFor, tag="move"):
    side: SideField

    def decision(self, view: SideView) -> Decision:
        return Moves(view)

    def apply(self, game: Play, side: Side, words: Words) -> None:
        if words[0] == DONE:
            self.close(side)
            return
        verb, unit = words[0], game.units[side][words[1]]
        if verb == "move":
            path = [int(word) for word in words[2:] if word != OFF]
            set_off(game, unit, path, "exit" if words[-1] == OFF else "")
        elif verb == "mount":
            set_off(game, unit, [game.units[side][words[2]].hex], "mount", words[2])
        elif verb == "dismount":
            set_off(game, unit, [int(words[2])], "dismount")
        elif verb == "shift":
            set_off(game, unit, [int(words[2])], "shift")
        elif verb == "overrun":
            overrun.overrun(game, unit, int(words[2]), int(words[3]), "".join(words[4:]))
        elif verb == "scatter":
            panic.scatter(game, unit)
        else:
            change_place(game, unit, inside=verb == "inside")

    def run(self, game: Play) -> None:
        game.push(ScatterTheRest(self.side), CureStacks(self.side))


class ScatterTheRest(Do, tag="scatter the rest"):
    side: SideField

    def run(self, game: Play) -> None:
        waiting = [unit for unit in game.on_map(self.side) if panic.must_scatter(game, unit)]
        if waiting:
            game.push(self)
            panic.scatter(game, min(waiting, key=lambda unit: unit.hex))
