"""Setting up (20.4) and forming up to enter (20.42, 20.63, 20.67): what may be placed where."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from engine.core.decisions import DONE, END, Decision, Words, word
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex, label, parse_hex
from engine.core.names import counted
from engine.mechwar77.counters import imitable
from engine.mechwar77.scenario import Works
from engine.mechwar77.situation import Situation
from engine.mechwar77.stacking import limit_refusal, stack_refusal
from engine.mechwar77.state import Minefield, Position, Unit
from engine.mechwar77.terrain import IMPASSABLE
from engine.mechwar77.transport import pairing_refusal
from engine.mechwar77.wording import force_area, works_area

VERBS = ("place", "load", "unload", "lift", "imitate", "mine", "position", "remove", "clear", DONE)


class Layout(Decision):
    """The orders that lay out some of a side's forces, and with `works` its mines and positions."""

    kind, case = "deploy", "20.41"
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

    def __init__(self, at: Situation, side: Side, forces: Sequence[int], works: bool) -> None:
        self.at, self.side, self.forces, self.works = at, side, list(forces), works
        self.army = at.theatre.armies[side]
        mine = (unit for unit in at.units[side].values() if unit.force in forces)
        self.units = {unit.id: unit for unit in mine if unit.status in ("waiting", "on map")}
        self.arriving = any(self.army.forces[index].enter for index in forces)
        self.prompt = "Form up the units that are about to enter." if self.arriving else "Set up your forces."
        self._areas: dict[int, frozenset[Hex]] = {}

    # Where things stand

    def area(self, unit: Unit) -> frozenset[Hex]:
        """Where it may be placed; for a unit in column, the entry hexes; empty for any other arrival."""
        if unit.force not in self._areas:
            force, theatre = self.at.force(unit), self.at.theatre
            if force.enter:
                self._areas[unit.force] = theatre.area(force.enter) if force.column else frozenset()
            else:
                self._areas[unit.force] = self._roomy(force.area or self.at.state.secrets[self.side].town)
        return self._areas[unit.force]

    def _roomy(self, text: str) -> frozenset[Hex]:
        """20.41: an area too small even with every carrier loaded spills into the nearest hexes."""
        at, area = self.at, self.at.theatre.area(text)
        town = at.state.secrets[self.side].town
        units = [
            u for u in self.units.values() if (at.force(u).area or town) == text and not self.optional(u)
        ]
        loadable = [at.type(u) for u in units if not u.dummy and at.force(u).mounted != "never"]
        pairs = min(
            sum(kind.carrier and kind.vehicle for kind in loadable), sum(kind.rides for kind in loadable)
        )
        taken = {enemy.hex for enemy in at.on_map(1 - self.side)}
        while len(area - taken) < len(units) - pairs and len(area) < len(at.board.hexes):
            wider = area.union(*map(at.board.neighbours, area))
            area = wider if wider != area else at.board.hexes
        return area

    def optional(self, unit: Unit) -> bool:
        return unit.dummy and self.at.force(unit).dummies_optional

    def spot(self, unit: Unit) -> Hex:
        """Its hex, or the entry hex of its column."""
        return unit.hex or dict(self.at.state.secrets[self.side].columns).get(
            unit.carrier or unit.id, NOWHERE
        )

    def unplaced(self) -> list[Unit]:
        return [u for u in self.units.values() if not u.carrier and self.area(u) and not self.spot(u)]

    def afoot(self) -> list[Unit]:
        """Units that are not mounted, although a transport is free to take them."""
        carriers = [unit for unit in self.units.values() if self.at.type(unit).carrier]
        return [u for u in self.units.values() if any(not self.load_refusal(u, each) for each in carriers)]

    def mines_left(self) -> list[Works]:
        """One item for each field that is still to be laid."""
        left = [works for works in self.army.mines for _ in range(works.count)] if self.works else []
        for field in self.at.state.mines:
            if field.side == self.side and (match := self._works_for(left, field.hex, field.kind)):
                left.remove(match)
        return left

    def _works_for(self, stock: list[Works], hex: Hex, kind: str) -> Works | None:
        area = self.at.theatre.works_area
        return next((w for w in stock if kind in ("", w.kind) and hex in area(self.side, w)), None)

    def positions_left(self) -> int:
        count = self.army.positions.count if self.works and self.army.positions else 0
        return max(0, count - sum(position.side == self.side for position in self.at.state.positions))

    def built(self) -> list[Hex]:
        state = self.at.state
        works: list[Minefield | Position] = [*state.mines, *state.positions] if self.works else []
        return sorted({each.hex for each in works if each.side == self.side})

    def likenesses(self, dummy: Unit) -> dict[str, str]:
        names = imitable(self.at.theatre.types[self.side], self.army, dummy.force)
        return {word(name): name for name in names}

    # What is allowed

    def place_refusal(self, unit: Unit, hex: Hex) -> Refusal | None:
        at = self.at
        if unit.carrier:
            return Refusal("9.4", f"{at.name_of(unit)} is mounted on {unit.carrier}, and goes with it.")
        if not self.area(unit):
            return Refusal("20.66", f"{at.name_of(unit)} chooses its entry hex when it moves.")
        for each in at.with_passenger(unit):
            if hex not in self.area(each):
                force, town = at.force(each), at.state.secrets[self.side].town
                where = f"in {town}" if force.towns else force_area(force)
                verb = "enter" if force.enter else "set up"
                return Refusal(self.case, f"{at.name_of(each)} must {verb} {where}.")
        if self.arriving:
            return None
        if at.theatre.ground.hex_cost(at.type(unit).mobility, hex) >= IMPASSABLE:
            return Refusal("7.21", f"{at.name_of(unit)} cannot stand in the terrain of {label(hex)}.")
        return stack_refusal(at, unit, hex)

    def load_refusal(self, passenger: Unit, carrier: Unit) -> Refusal | None:
        at = self.at
        if refusal := pairing_refusal(at, carrier, passenger):
            return refusal
        if passenger.carrier:
            return Refusal("9.12", f"{at.name_of(passenger)} is already mounted on {passenger.carrier}.")
        if at.force(passenger).mounted == "never":
            return Refusal(at.theatre.scenario.case, f"{at.name_of(passenger)} must start unmounted.")
        apart = self.arriving and passenger.force != carrier.force
        if apart or (carrier.hex and carrier.hex not in self.area(passenger)):
            return Refusal(
                self.case, f"{at.name_of(passenger)} may not start where {at.name_of(carrier)} does."
            )
        return limit_refusal(at, [carrier, passenger], carrier.hex)

    def mine_refusal(self, hex: Hex, kind: str = "") -> Refusal | None:
        left = self.mines_left()
        if not left:
            return Refusal("17.0", "You have no mines left to lay.")
        if self.at.minefield(hex):
            return Refusal("17.0", f"{label(hex)} is mined already.")
        if not self._works_for(left, hex, kind):
            return Refusal("17.0", f"Your {left[0].kind} mines must go {works_area(left[0])}.")
        return None

    def position_refusal(self, hex: Hex) -> Refusal | None:
        works = self.army.positions
        if works is None or not self.positions_left():
            return Refusal("12.21", "You have no Improved Position left to place.")
        if any(position.hex == hex for position in self.at.state.positions):
            return Refusal("12.23", f"{label(hex)} has an Improved Position already.")
        if hex not in self.at.theatre.works_area(self.side, works):
            return Refusal("12.21", f"Your positions must go {works_area(works)}.")
        return None

    def done_refusal(self) -> Refusal | None:
        at = self.at
        if missing := [unit.id for unit in self.unplaced() if not self.optional(unit)]:
            case = "20.63" if self.arriving else self.case
            return Refusal(case, f"These are still to be placed: {' '.join(missing)}.")
        for unit in self.units.values():
            if at.type(unit).rides and not (unit.carrier or unit.dummy) and at.force(unit).mounted == "must":
                if any(not self.load_refusal(unit, carrier) for carrier in self.units.values()):
                    return Refusal(at.theatre.scenario.case, f"{at.name_of(unit)} must be mounted.")
            elif unit.hex and not unit.carrier and (refusal := stack_refusal(at, unit, unit.hex)):
                return refusal
        return None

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
                return (
                    None
                    if self.spot(unit) and not unit.carrier
                    else Refusal(self.case, f"{name} is not placed.")
                )
            case "imitate", [kind]:
                if not unit.dummy or kind not in self.likenesses(unit):
                    return Refusal("11.5", "Only a dummy imitates, and only a type that the scenario allows.")
                return Refusal("11.5", f"Lift {name} before changing what it imitates.") if unit.hex else None
        return self.misread()

    # The words on offer

    def _following(self, verb: str, unit: Unit) -> Iterator[str]:
        if verb == "place" and not unit.carrier:
            yield from (label(hex) for hex in sorted(self.area(unit)) if not self.place_refusal(unit, hex))
        elif verb == "load" and self.at.type(unit).rides:
            yield from (id for id, carrier in self.units.items() if not self.load_refusal(unit, carrier))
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
            case ["place" | "load" | "imitate" as verb, id]:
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
