"""Flying airmobile units by helicopter, under air defense fire (13)."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from engine.core.decisions import END, Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import listed
from engine.core.wording import hexes
from engine.fifth_corps import sky, statics
from engine.fifth_corps.air_events import Flown
from engine.fifth_corps.artillery import readiness_refusal
from engine.fifth_corps.friction import activate, finish_spent, gain
from engine.fifth_corps.helicopters import base_refusal
from engine.fifth_corps.occupation import enter
from engine.fifth_corps.operations import force_refusal, hindrance
from engine.fifth_corps.play import Order, Play
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import excess, joined, mixed
from engine.fifth_corps.state import Unit

BY_AIR = 12  # halves of an Operation Point, for the phase in which a unit is flown or dropped (13.32, 15.4)


class Flight(NamedTuple):
    path: tuple[Hex, ...]  # without the hex of the pick-up
    fire: int  # the Friction Points that air defense gives each of the two


def defended(at: Situation, side: int) -> frozenset[Hex]:
    """13.2."""
    return at.camps[1 - side].sway


def helicopter_refusal(at: Situation, unit: Unit) -> Refusal | None:
    if not at.type(unit).helicopter:
        return Refusal("13.0", f"{unit.id} is not a helicopter unit.")
    if at.state.sky.superior == 1 - unit.side:
        return Refusal("13.0", "Nobody is flown while the enemy has air superiority.")
    if unit.id in at.state.sky.flown:
        return Refusal("13.0", f"{unit.id} has made its flight for this phase.")
    return base_refusal(at, unit) or readiness_refusal(at, unit, 1 + unit.owes)


def passenger_refusal(at: Situation, helicopter: Unit, unit: Unit) -> Refusal | None:
    if not at.type(unit).liftable:
        first = ": convert it first" * bool(at.type(unit).substitutes)
        return Refusal("13.1", f"{unit.id} is not airmobile{first}.")
    if not unit.hex or unit.id in at.state.sky.newcomers:
        return Refusal("13.1", f"{unit.id} may not be flown in the phase in which it enters play.")
    if unit.id in at.state.sky.flown:
        return Refusal("13.32", f"{unit.id} has been flown in this phase.")
    if unit.spent > BY_AIR:
        return Refusal("13.32", f"{unit.id} has spent more than {BY_AIR // 2} OP.")
    if range_left(at, helicopter, unit) < 1:
        return Refusal("13.0", f"Fetching {unit.id} would take all the range of {helicopter.id}.")
    return force_refusal(at, [unit])


def range_left(at: Situation, helicopter: Unit, unit: Unit) -> int:
    return at.type(helicopter).range - at.grid.distance(helicopter.hex, unit.hex)


def landing_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    if hex not in at.board.hexes:
        return Refusal("13.36", f"{label(hex)} is not in play.")
    if hex == unit.hex:
        return Refusal("13.0", f"{unit.id} is there already.")
    if at.held_by(hex, 1 - unit.side):
        return Refusal("13.38", f"The enemy holds {label(hex)}.")
    if hex in at.theatre.barred[unit.side]:
        return Refusal("5.26", f"{label(hex)} is out of bounds to your side.")
    if hex in at.fallout(unit.side):
        return Refusal("24.33", f"{label(hex)} has just been struck by a nuclear weapon.")
    if at.at(hex) and mixed(at, joined(at, [unit], hex)):
        return Refusal("7.12", f"{label(hex)} holds a unit of another nationality.")
    return None


def landings(at: Situation, helicopter: Unit, unit: Unit) -> set[Hex]:
    """The hexes of `flights`. The map is in one piece, so that all in range can be reached."""
    hexes = at.board.hexes.intersection(at.grid.within(unit.hex, range_left(at, helicopter, unit)))
    return _landable(at, unit, hexes)


def _landable(at: Situation, unit: Unit, hexes: Collection[Hex]) -> set[Hex]:
    free = set(hexes).difference(at.theatre.barred[unit.side], at.fallout(unit.side))
    return free.difference([hex for hex in at.stacks.keys() & free if landing_refusal(at, unit, hex)])


def _ways(at: Situation, helicopter: Unit, unit: Unit, goal: Hex | None = None) -> dict[Hex, Flight]:
    """With a `goal`, the search ends once the way to that cannot be bettered."""
    guns, best, span = defended(at, unit.side), {unit.hex: Flight((), 0)}, range_left(at, helicopter, unit)
    latest = dict(best)
    for _ in range(span):
        # A longer path is worth following only where it has drawn less fire.
        longer: dict[Hex, Flight] = {}
        for hex, flight in latest.items():
            for to in at.ground.links[hex]:
                fire = flight.fire + (to in guns)
                if to not in best or fire < best[to].fire:
                    best[to] = longer[to] = Flight((*flight.path, to), fire)
        latest = longer
        if goal in best and best[goal].fire == (goal in guns):
            break
    return best


def flights(at: Situation, helicopter: Unit, unit: Unit) -> dict[Hex, Flight]:
    """For each hex where it could land, the shortest of the paths in range that draw least fire."""
    ways = _ways(at, helicopter, unit)
    hexes = _landable(at, unit, ways)
    return {hex: flight for hex, flight in ways.items() if hex in hexes}


def warnings(at: Situation, helicopter: Unit, unit: Unit, flight: Flight) -> list[str]:
    """Each of the two gains a point for the flight, besides what is fired at it."""
    hex, found = flight.path[-1], [f"air defense fire: {flight.fire} FP each"] * bool(flight.fire)
    bombs = sky.interdiction(at, unit.side, [hex])
    found += [f"{label(hex)} is interdicted: {bombs} FP"] * bool(bombs)
    for each, more in ((unit, bombs), (helicopter, helicopter.owes)):
        if flight.fire + more + 1 > at.room(each):
            found.append(f"{each.id} will be destroyed")
    found += [f"{label(hex)} will be overstacked"] * bool(excess(at, joined(at, [unit], hex)))
    if unit.stage == "active" and (left := [u.id for u in at.active() if u.owes and u.id != unit.id]):
        found.append(f"It ends the move of {listed(left)} [5.11]")
    return found


class Lift(Order):
    word, usage = "lift", "lift HELICOPTER UNIT HEX"

    def crew(self, rest: Words) -> list[Unit] | Refusal:
        """The helicopter and its passenger, as far as they are named."""
        at, units = self.at, self.at.named(self.side, rest[:2])
        if isinstance(units, Refusal) or not units:
            return units
        refusal = helicopter_refusal(at, units[0])
        return refusal or (passenger_refusal(at, *units) if units[1:] else None) or units

    def plan(self, rest: Words) -> tuple[Unit, Unit, Hex] | Refusal:
        hex = parse_hex(rest[2]) if len(rest) == 3 else None
        if hex is None:
            return self.misread()
        units = self.crew(rest)
        if isinstance(units, Refusal):
            return units
        helicopter, unit = units
        if refusal := landing_refusal(self.at, unit, hex):
            return refusal
        if self.at.grid.distance(unit.hex, hex) <= range_left(self.at, helicopter, unit):
            return helicopter, unit, hex
        left = hexes(range_left(self.at, helicopter, unit))
        return Refusal("13.0", f"{helicopter.id} can carry {unit.id} no more than {left}.")

    def refusal(self, rest: Words) -> Refusal | None:
        plan = self.plan(rest)
        return plan if isinstance(plan, Refusal) else None

    def candidates(self, rest: Words) -> Iterator[str]:
        """Only words that lead on."""
        at, units = self.at, self.crew(rest)
        if isinstance(units, Refusal) or len(rest) > 2:
            return
        if len(units) == 2:
            yield from map(label, sorted(landings(at, *units)))
            return
        passengers = [
            unit for unit in at.having(self.side, "liftable") if unit.hex and not hindrance(at, unit)
        ]
        for unit in passengers if rest or not passengers else at.having(self.side, "helicopter"):
            if unit.hex and self.leads([*rest, unit.id]):
                yield unit.id

    def leads(self, rest: Words) -> bool:
        units = self.crew(rest)
        if isinstance(units, list) and len(rest) == 2:
            near = self.at.ground.links[units[1].hex]  # these mostly spare the search
            if any(not landing_refusal(self.at, units[1], hex) for hex in near):
                return True
        return not self.refusal(rest) or any(self.candidates(rest))

    def choices(self, rest: Words) -> list[str]:
        return [*self.candidates(rest)] if self.refusal(rest) else [END]

    def reversible(self, rest: Words) -> bool:
        hex = int(rest[2])
        return not any(statics.might_hold(self.at, each) for each in (hex, *self.at.ground.links[hex]))

    def carry_out(self, game: Play, rest: Words) -> None:
        plan = self.plan(rest)
        assert not isinstance(plan, Refusal)
        helicopter, unit, hex = plan
        flight = _ways(game, helicopter, unit, hex)[hex]
        activate(game, [unit])
        game.state.sky.flown += [helicopter.id, unit.id]
        unit.allowance, unit.owes, unit.moved = min(unit.allowance, BY_AIR), True, True  # 13.32
        _fly(game, helicopter, unit, list(flight.path))
        gain(game, game.alive([helicopter.id]), 1, "for the flight", "13.0")
        finish_spent(game)


def _fly(game: Play, helicopter: Unit, unit: Unit, path: list[Hex]) -> None:
    guns, goal = defended(game, unit.side), path[-1]
    hidden = statics.hidden_in(game, goal)
    if hidden and hidden.side != unit.side:
        statics.reveal(game, [goal])  # 25.1: the landing stops short
        while path and landing_refusal(game, unit, path[-1]):
            path.pop()
    shots = [count for count, hex in enumerate(path, 1) if hex in guns][: game.room(unit) + 1]
    downed = len(shots) > game.room(unit)
    path = path[: shots[-1]] if downed else path
    game.tell(Flown(helicopter.id, unit.id, [unit.hex, *path], len(shots)))
    gain(game, [unit, helicopter], len(shots), "from air defense fire", "13.2")
    if path and not downed:
        enter(game, [unit], path[-1])
