"""Atomic demolition munitions (24.7). Who holds one is NATO's secret until it is used or lapses."""

from collections.abc import Iterable, Sequence

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label, parse_hex
from engine.core.news import Announced, Disclosed
from engine.fifth_corps.play import Order, Play
from engine.fifth_corps.scenario import NATO
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Charge, Unit


def unspent(at: Situation) -> int:
    """As far as the Pact knows."""
    return at.theatre.adms - at.state.tallies[NATO].adms


def left(at: Situation) -> int:
    return unspent(at) - len(at.state.secrets[NATO].charges)


def _usable(at: Situation) -> bool:
    return at.phasing == NATO and at.initial


def armed(at: Situation) -> list[Charge]:
    """Those that are to be used in this phase or never."""
    return [each for each in _due(at) if not each.orphaned]


def _due(at: Situation) -> list[Charge]:
    charges = at.state.secrets[NATO].charges
    return [each for each in charges if each.turn == at.state.turn] if charges and _usable(at) else []


def suspected(at: Situation) -> bool:
    """Whether the Pact could think that one is armed. Such a phase is never skipped."""
    return _usable(at) and at.state.turn > 1 and unspent(at) > 0


def sites(at: Situation, unit: Unit) -> list[Hex]:
    """Its own hex, and those that it has passed through in the move that it is making."""
    trails = (each.trail for each in armed(at) if each.unit == unit.id and unit.stage == "active")
    hexes = dict.fromkeys([unit.hex, *next(trails, ())])
    return [hex for hex in hexes if hex and hex not in at.state.craters]


def warnings(at: Situation) -> list[str]:
    return [f"{each.unit}'s atomic demolition will be lost (24.72)" for each in armed(at)]


def on_entering(game: Play, units: Sequence[Unit], hex: Hex) -> None:
    """Called while they are still in the hex that they leave."""
    for each in armed(game):
        each.trail += [unit.hex for unit in units if unit.id == each.unit and unit.hex]
    if hex in game.state.craters and (engineers := [unit.id for unit in units if game.type(unit).engineer]):
        game.state.craters.remove(hex)
        game.tell(Announced(f"{engineers[0]} clears the way through {label(hex)}", "24.74", hex))


def hand_over(game: Play, old: Sequence[Unit], heirs: Sequence[str]) -> None:
    """A charge stays with the troops, not with the counter, when that is exchanged for another (13.1)."""
    for each in game.state.secrets[NATO].charges:
        each.orphaned |= each.unit in heirs
        if not each.orphaned and any(unit.id == each.unit for unit in old):
            each.unit = heirs[0]


def _spend(game: Play, charge: Charge) -> None:
    game.state.secrets[NATO].charges.remove(charge)
    game.state.tallies[NATO].adms += 1


class Arm(Order):
    word, usage = "arm", "arm UNIT"

    def candidates(self, rest: Words) -> Iterable[str]:
        """Any unit on the map, and any reinforcement that enters in time to use one (24.71)."""
        at, turn = self.at, self.at.state.turn
        coming = (each for each in at.theatre.contingents if each.side == NATO and each.entries)
        due = (id for each in coming if each.force.turn in (turn, turn + 1) for id in each.units)
        return [] if rest else dict.fromkeys([*(unit.id for unit in at.on_map(NATO)), *due])

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 1:
            return self.misread()
        if left(self.at) < 1:
            return Refusal("24.7", "You have no atomic demolition left.")
        if rest[0] not in self.candidates([]):
            return Refusal("24.71", f"{rest[0]!r} is not a unit of yours on the map, or due by next turn.")
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.secrets[NATO].charges.append(Charge(rest[0], game.state.turn + 1))


class Disarm(Order):
    word, usage, aside = "disarm", "disarm UNIT", True

    def candidates(self, rest: Words) -> Iterable[str]:
        state = self.at.state
        fresh = (each.unit for each in state.secrets[NATO].charges if each.turn > state.turn)
        return [] if rest else dict.fromkeys(fresh)

    def refusal(self, rest: Words) -> Refusal | None:
        return self.pick_refusal(rest, "24.71", "{} has been given none in this segment.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.secrets[NATO].charges.remove(Charge(rest[0], game.state.turn + 1))


class Detonate(Order):
    word, usage = "detonate", "detonate UNIT [HEX]"

    def holders(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in self.at.alive(each.unit for each in armed(self.at))}

    def candidates(self, rest: Words) -> Iterable[str]:
        holders = self.holders()
        if len(rest) == 1 and rest[0] in holders:
            return map(label, sites(self.at, holders[rest[0]]))
        return [] if rest else holders

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) not in (1, 2) or (rest[1:] and parse_hex(rest[1]) is None):
            return self.misread()
        unit = self.holders().get(rest[0])
        if unit is None:
            return Refusal("24.72", f"{rest[0]!r} has no atomic demolition to use in this phase.")
        if not unit.hex:
            return Refusal("24.72", f"{unit.id} has yet to enter.")
        hex = int(rest[1]) if rest[1:] else unit.hex
        if hex in self.at.state.craters:
            return Refusal("24.73", f"{label(hex)} is wrecked already.")
        if hex not in sites(self.at, unit):
            return Refusal("24.72", f"{label(hex)} is not a hex of the move that {unit.id} is making.")
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        hex = int(rest[1]) if rest[1:] else game.units[rest[0]].hex
        _spend(game, next(each for each in armed(game) if each.unit == rest[0]))
        game.state.craters.append(hex)
        game.tell(Disclosed(f"{rest[0]} sets off an atomic demolition in {label(hex)}", "24.72", hex))


def lapse(game: Play) -> None:
    for charge in _due(game):
        _spend(game, charge)
        game.tell(Disclosed(f"{charge.unit}'s atomic demolition is lost, unused", "24.72"))
