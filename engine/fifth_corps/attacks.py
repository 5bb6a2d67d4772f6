"""Declaring an attack (8.1 to 8.3, 8.7)."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.sharing import lazy
from engine.fifth_corps import odds, polish
from engine.fifth_corps.chances import Chances, braced, chances, dangers
from engine.fifth_corps.operations import attack_cost, force_refusal, hindrance, points_left
from engine.fifth_corps.play import Order, Play
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import mixed
from engine.fifth_corps.state import KINDS, Combat, Kind, Unit, points

MOBILE = "mobile"


def fighters(at: Situation, hex: Hex) -> list[Unit]:
    """The line units that must all join an attack from a hex (8.23, 8.32)."""
    return [unit for unit in at.at(hex) if (kind := at.type(unit)).line and not kind.static and at.room(unit)]


def draft(at: Situation, side: Side, hex: Hex, kind: Kind, mobile: bool, origins: Iterable[Hex]) -> Combat:
    """An attack by the stacks in `origins`, legal or not, and with no support yet."""
    combat = Combat(side, hex, kind, mobile)
    for origin in origins:
        units = fighters(at, origin)
        combat.attackers += [unit.id for unit in units]
        guns = (unit for unit in at.at(origin) if not at.type(unit).line and not hindrance(at, unit))
        combat.company += [unit.id for unit in guns if units and unit.stage == units[0].stage]
    return combat


def declaration_refusal(at: Situation, combat: Combat) -> Refusal | None:
    """Everything but the ratio, which waits for the attacker's support."""
    units, hex = at.alive(combat.attackers), combat.hex
    if not at.held_by(hex, 1 - combat.side):
        return Refusal("8.1", f"There is no enemy in {label(hex)}.")
    if not units:
        return Refusal("8.21", "An attack needs a line unit that is below its maximum FP level.")
    origins = dict.fromkeys(unit.hex for unit in units)
    for origin in origins:
        stack = [unit for unit in units if unit.hex == origin]
        if hex not in at.ground.links[origin]:
            return Refusal("8.1", f"{stack[0].id} is not next to {label(hex)}.")
        if mixed(at, at.at(origin)):
            return Refusal("7.12", "Units of different nationalities do not attack from one hex.")
        if refusal := force_refusal(at, stack):
            partly = any(not hindrance(at, unit) for unit in stack) and refusal.case in (
                "5.11",
                "5.2",
            )
            whole = f"All the line units in {label(origin)} must attack as one stack. {refusal.reason}"
            return Refusal("8.32", whole) if partly else refusal
    if len(origins) > 1 and (refusal := _multi_hex_refusal(at, combat, units)):
        return refusal
    if combat.mobile and hex not in at.theatre.open:
        return Refusal("8.7", "A mobile attack needs flat or broken ground with nothing else on it.")
    for origin in origins:
        stack = [unit for unit in units if unit.hex == origin]
        cost, left = attack_cost(at, stack, combat.kind), points_left(stack)
        if cost > left:
            return Refusal(
                "8.11", f"A {combat.kind} attack costs {points(cost)} OP; {points(left)} are left."
            )
    return None


def _multi_hex_refusal(at: Situation, combat: Combat, units: Sequence[Unit]) -> Refusal | None:
    members = [at.member(unit) for unit in units]
    if any(unit.spent for unit in units):
        return Refusal("8.33", "A multi-hex attack is for units that have spent no Operation Points.")
    if combat.kind != "prepared":
        return Refusal("8.33", "A multi-hex attack must be a prepared one.")
    if combat.side == PACT and len({each.division for each in members} - {""}) > 1:
        return Refusal("8.33", "A multi-hex attack is for the units of one division.")
    if combat.side != PACT and len({each.nation for each in members}) > 1:
        return Refusal("8.33", "A multi-hex attack is for the units of one nationality.")
    return None


def attack_refusal(at: Situation, combat: Combat) -> Refusal | None:
    if refusal := declaration_refusal(at, combat):
        return refusal
    return odds.ratio_refusal(at, combat) and odds.ratio_refusal(at, odds.fullest(at, combat))


class Prospect(NamedTuple):
    combat: Combat
    cost: int  # halves of an Operation Point
    refusal: Refusal | None
    working: odds.Working
    dangers: list[str]
    chances: Chances
    opposed: odds.Working  # if the defender adds all the support that he could


def prospect(at: Situation, combat: Combat) -> Prospect:
    """An attack that is drafted, or the one whose support the attacker is choosing."""
    return Prospect(
        combat,
        attack_cost(at, at.alive(combat.attackers), combat.kind),
        attack_refusal(at, combat),
        odds.working(at, combat),
        dangers(at, combat) + polish.warnings(at, combat),
        chances(at, combat),
        odds.working(at, braced(at, combat)),
    )


def prospects(at: Situation, hex: Hex, origins: Sequence[Hex], mobile: bool = False) -> dict[Kind, Prospect]:
    """The three kinds side by side, before support. `origins` hold stacks next to an enemy `hex`."""
    side = at.at(origins[0])[0].side
    return {kind: prospect(at, draft(at, side, hex, kind, mobile, origins)) for kind in KINDS}


def leaders(at: Situation, side: Side, hex: Hex) -> list[Unit]:
    """One unit for each stack that might attack a hex."""
    own = at.camps[side].hexes
    return [stack[0] for near in at.ground.links.get(hex, ()) if near in own and (stack := _able(at, near))]


def _able(at: Situation, hex: Hex) -> list[Unit]:
    """The `fighters` of a hex, if they may operate as one."""
    stack = fighters(at, hex)
    return stack if stack and not hindrance(at, stack[0]) and not force_refusal(at, stack) else []


def targets(at: Situation, side: Side) -> list[Hex]:
    """The enemy hexes that have such a stack beside them."""
    enemy, found = at.camps[1 - side], set[Hex]()
    for hex in at.camps[side].hexes & enemy.beside:
        if _able(at, hex):
            found.update(enemy.hexes.intersection(at.ground.links[hex]))
    return sorted(found)


class Attack(Order):
    """Each unit that is named brings its whole stack. With none, it is the force that is operating."""

    word, usage, opens = "attack", "attack HEX prepared|hasty|march [mobile] [UNIT...]", True

    def read(self, rest: Words) -> Combat | Refusal:
        hex = parse_hex(rest[0]) if len(rest) > 1 else None
        kind = next((each for each in KINDS if each in rest[1:2]), None)
        if hex is None or kind is None:
            return self.misread()
        mobile = MOBILE in rest[2:3]
        units = self.at.named(self.side, rest[2 + mobile :]) or self.at.line(self.at.active())
        if isinstance(units, Refusal):
            return units
        if not units:
            return Refusal("8.1", "No line unit is operating: name those that attack.")
        if not rest[2 + mobile :] and len({unit.hex for unit in units}) > 1:
            return Refusal("8.35", "Name the one stack that goes on.")
        for unit in units:
            if not unit.hex:
                return Refusal("8.1", f"{unit.id} is not on the map.")
            if self.at.type(unit).line and unit not in fighters(self.at, unit.hex):
                return Refusal("8.23" if not self.at.room(unit) else "25.23", f"{unit.id} may not attack.")
            if not fighters(self.at, unit.hex):
                return Refusal("8.21", f"{unit.id} has no line unit to attack with.")
        return draft(self.at, self.side, hex, kind, mobile, dict.fromkeys(unit.hex for unit in units))

    def refusal(self, rest: Words) -> Refusal | None:
        key = tuple(rest)
        if key not in self._refusals:
            combat = self.read(rest)
            self._refusals[key] = combat if isinstance(combat, Refusal) else attack_refusal(self.at, combat)
        return self._refusals[key]

    @lazy
    def _refusals(self) -> dict[tuple[str, ...], Refusal | None]:
        return {}

    def _others(self, rest: Words) -> list[str]:
        taken = {unit.hex for unit in self.at.alive(rest[2:])}
        units = leaders(self.at, self.side, parse_hex(rest[0]) or 0)
        return [unit.id for unit in units if unit.hex not in taken]

    def candidates(self, rest: Words) -> Iterable[str]:
        if len(rest) < 2:
            return KINDS if rest else map(label, targets(self.at, self.side))
        return [*[MOBILE] * (len(rest) == 2), *self._others(rest)]

    def leads(self, rest: Words) -> bool:
        if not rest:
            return any(self.leads([hex]) for hex in self.candidates(rest))
        if not self.at.alive(rest[2:]):
            return super().leads(rest)
        # More stacks can mend only a ratio that is too low, and their order does not matter.
        refusal = self.refusal(rest)
        if refusal is None or refusal.case != "8.22":
            return refusal is None
        others = self._others(rest)
        groups = (group for size in range(len(others)) for group in combinations(others, size + 1))
        return any(not self.refusal([*rest, *group]) for group in groups)

    def carry_out(self, game: Play, rest: Words) -> None:
        combat = self.read(rest)
        assert isinstance(combat, Combat)
        game.state.combat = combat
        polish.declare(game)
