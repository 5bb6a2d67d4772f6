"""The orders for setting up (20.4) and for forming up to enter (20.42, 20.63, 20.67)."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from engine.core.decisions import DONE, END, Decision, Words
from engine.core.errors import Refusal
from engine.core.hexes import NOWHERE, Hex, label, parse_hex
from engine.core.names import counted
from engine.mechwar77.placing import Placing
from engine.mechwar77.state import Minefield, Position, Unit
from engine.mechwar77.transport import can_carry

VERBS = ("place", "load", "unload", "lift", "imitate", "mine", "position", "remove", "clear", DONE)


class Layout(Placing, Decision):
    kind = "deploy"
    usage = (
        "place UNIT HEX [outside]",
        "load PASSENGER CARRIER",
        "unload PASSENGER",
        "lift UNIT",
        "imitate DUMMY TYPE",
        "mine HEX [KIND]",
        "position HEX",
        "remove HEX",
        "clear",
        DONE,
    )
    second_thoughts = frozenset({"lift", "remove", "clear"})
    cap = 12

    def refusal(self, words: Words) -> Refusal | None:
        verb, rest = (words[0], list(words[1:])) if words else ("", [])
        if verb in ("place", "load", "unload", "lift", "imitate") and rest:
            for id in rest[: 2 if verb == "load" else 1]:
                if id not in self.units:
                    return Refusal(self.case, f"You have no unit {id} to place now.")
            return self._unit_refusal(verb, self.units[rest[0]], rest[1:])
        hex = parse_hex(rest[0]) if rest else None
        match verb, rest:
            case "done", []:
                return self.done_refusal()
            case "clear", []:
                return None
            case "mine", [_] | [_, _] if hex:
                return self.mine_refusal(hex, "".join(rest[1:]))
            case "position", [_] if hex:
                return self.position_refusal(hex)
            case "remove", [_] if hex:
                return (
                    None if hex in self.built() else Refusal(self.case, f"You built nothing in {label(hex)}.")
                )
        return self.misread()

    def _unit_refusal(self, verb: str, unit: Unit, rest: list[str]) -> Refusal | None:
        name = self.at.name_of(unit)
        match verb, rest:
            case "place", [text] | [text, "outside"] if hex := parse_hex(text):
                return self.place_refusal(unit, hex)
            case "load", [carrier]:
                return self.load_refusal(unit, self.units[carrier])
            case "unload", []:
                return None if unit.carrier else Refusal("9.0", f"{name} is not mounted.")
            case "lift", []:
                if unit.carrier:
                    return Refusal(self.case, f"{name} is mounted: unload it, or lift its carrier.")
                return None if self.spot(unit) else Refusal(self.case, f"{name} is not placed.")
            case "imitate", [kind]:
                if not unit.dummy or kind not in self.likenesses(unit):
                    return Refusal("11.5", "Only a dummy imitates, and only a type that the scenario allows.")
                return Refusal("11.5", f"Lift {name} before changing what it imitates.") if unit.hex else None
        return self.misread()

    # The words on offer

    def _following(self, verb: str, unit: Unit) -> Iterator[str]:
        if verb == "place" and not unit.carrier:  # in no order: this only finds out if there are any
            yield from (label(hex) for hex in self.area(unit) if not self.place_refusal(unit, hex))
        elif verb == "load" and self.at.type(unit).rides:
            yield from (id for id, carrier in self._carriers if not self.load_refusal(unit, carrier))
        elif verb == "imitate" and unit.dummy and not unit.hex:
            yield from (key for key, name in self.likenesses(unit).items() if name != unit.type)
        elif verb in ("unload", "lift") and not self._unit_refusal(verb, unit, []):
            yield END

    def _after(self, verb: str) -> Iterator[str]:
        if verb in ("clear", DONE):
            if not self.refusal([verb]):
                yield END
        elif verb == "remove":
            yield from map(label, self.built())
        elif verb in ("mine", "position"):
            if self.mines_left() if verb == "mine" else self.positions_left():
                yield from (hex for hex in self._labels if not self.refusal([verb, hex]))
        else:
            yield from (
                id for id, u in self.units.items() if next(self._following(verb, u), None) is not None
            )

    @cached_property
    def _carriers(self) -> list[tuple[str, Unit]]:
        return [(id, unit) for id, unit in self.units.items() if can_carry(self.at, unit)]

    @cached_property
    def _labels(self) -> list[str]:
        return [label(hex) for hex in sorted(self.at.board.hexes)]

    def choices(self, words: Words) -> Sequence[str]:
        match words:
            case []:
                return [verb for verb in VERBS if next(self._after(verb), None) is not None]
            case [verb]:
                return list(self._after(verb))
            case ["mine", text] if hex := parse_hex(text):
                kinds = sorted(
                    {works.kind for works in self.mines_left() if not self.mine_refusal(hex, works.kind)}
                )
                return kinds if len(kinds) > 1 else [END]
            case ["place", id]:
                return self.at.theatre.masks.labels(self.places(self.units[id])) if id in self.units else []
            case ["load" | "imitate" as verb, id]:
                return list(self._following(verb, self.units[id])) if id in self.units else []
            case ["place", _, text] if self.at.position(parse_hex(text) or NOWHERE, self.side):
                return [END, "outside"]
        return [END]

    def forfeits(self) -> list[str]:
        unused = (
            (len(self.mines_left()), "minefield"),
            (self.positions_left(), "Improved Position"),
            (sum(map(self.optional, self.unplaced())), "dummy counter"),
        )
        lines = [f"{counted(count, what)} not placed" for count, what in unused if count]
        if self.arriving and (ids := [unit.id for unit in self.afoot()]):
            lines.append(f"{counted(len(ids), 'unit')} could ride in, but will not: {' '.join(ids)}")
        return lines

    def reversible(self, words: Words) -> bool:
        return True

    # Carrying the orders out, on the true game or on a scratch copy

    def apply(self, words: Words) -> None:
        at, state, verb = self.at, self.at.state, words[0]
        if verb == "clear":
            for unit in self.units.values():
                if unit.passenger:
                    self.apply(["unload", unit.passenger])
                self._put(unit, NOWHERE)
            for hex in self.built():
                self.apply(["remove", label(hex)])
        elif verb == "mine":
            works = self._works_for(self.mines_left(), int(words[1]), "".join(words[2:]))
            assert works is not None
            state.mines = sorted([*state.mines, Minefield(self.side, int(words[1]), works.kind)], key=_hex_of)
        elif verb in ("position", "remove"):
            hex = int(words[1])
            if verb == "position":
                state.positions = sorted([*state.positions, Position(self.side, hex)], key=_hex_of)
            else:
                state.mines = [m for m in state.mines if (m.side, m.hex) != (self.side, hex)]
                state.positions = [p for p in state.positions if (p.side, p.hex) != (self.side, hex)]
            for unit in at.on_ground(hex):
                if unit.side == self.side:
                    unit.inside = verb == "position"
        else:
            self._apply_to(self.units[words[1]], verb, words[2:])

    def _apply_to(self, unit: Unit, verb: str, rest: Words) -> None:
        at = self.at
        if verb == "place":
            self._put(unit, int(rest[0]))
            dug = at.position(unit.hex, self.side) is not None
            unit.inside = dug and len(rest) == 1 and not at.type(unit).helicopter
        elif verb == "load":
            carrier = self.units[rest[0]]
            self._put(unit, NOWHERE)
            at.load(unit, carrier)
            unit.veil = carrier.veil
        elif verb == "imitate":
            unit.type = self.likenesses(unit)[rest[0]]
        else:
            if verb == "unload":
                at.unload(self.units[unit.carrier], NOWHERE)
            self._put(unit, NOWHERE)

    def _put(self, unit: Unit, hex: Hex) -> None:
        if unit.carrier:
            return
        secrets = self.at.state.secrets[self.side]
        if self.arriving:
            secrets.columns = [place for place in secrets.columns if place[0] != unit.id] + [
                (unit.id, hex)
            ] * bool(hex)
            return
        self.at.put(unit, hex)
        for each in self.at.with_passenger(unit):  # the enemy sees nothing until the set-up is closed
            each.status, each.veil = ("on map", "hidden") if hex else ("waiting", "")


def _hex_of(works: Minefield | Position) -> Hex:
    return works.hex
