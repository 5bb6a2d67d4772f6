"""The defender's artillery and defensive fire (11.82, 11.83, 13.31), declared together before any roll."""

from collections.abc import Iterable, Sequence
from random import Random

from engine.air_and_armor import artillery, aviation, firepower
from engine.air_and_armor.combat import CeaseFire, Fire, Hold, forecast, share_of, shares, shooters, toll_of
from engine.air_and_armor.command import headquarters
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.interrupts import DEFENSE, GUNS, REACTION, asks, careful, policy_at
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.reorganization import ANY_TIME
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import free_steps
from engine.air_and_armor.state import Aim, Sortie, Unit
from engine.air_and_armor.view import SideView
from engine.core.decisions import DONE, Words, word
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex


def open_hexes(at: Situation) -> list[Hex]:
    """Those with units that 11.82 lays open to defensive fire, whether or not anything can reach them."""
    return sorted({u.hex for u in at.group() if firepower.targets(at, "defensive", u.hex)})


def exposed_hexes(at: Situation) -> list[Hex]:
    """Where defensive fire may fall: next to some defender, or in range of his helicopter (23.31)."""
    side = 1 - at.mission.side
    near = at.near(side)
    return [hex for hex in open_hexes(at) if hex in near or aviation.gunships(at, side, "defensive", [hex])]


def _firer(at: Situation, side: Side, id: str) -> Unit | Sortie | Refusal:
    if (sortie := aviation.named(at, id)) and sortie.side == side:
        return sortie
    named = at.named(side, [id])
    return named if isinstance(named, Refusal) else named[0]


def _steps(at: Situation, firer: Unit | Sortie) -> int:
    return firer.steps if isinstance(firer, Sortie) else free_steps(at, firer) if firer.hex else 0


def aim(
    at: Situation, unit: Unit | Sortie, hex: Hex, steps: int, others: Sequence[Aim], hq: str = ""
) -> Aim | Refusal:
    if hex not in exposed_hexes(at):
        return Refusal("11.82", f"{label(hex)} holds no unit that is open to defensive fire.")
    if isinstance(unit, Sortie):
        if not aviation.in_range(at, unit, [hex]):
            return Refusal("23.27", f"{label(hex)} is out of the {unit.type}'s range.")
        return Aim(word(unit.type), hex, steps)
    if not unit.hex or at.grid.distance(unit.hex, hex) > 1:
        return artillery.aim_gun(at, unit, [hex], steps, others, hq)
    if not firepower.may_fire(at, unit):
        return Refusal(
            "11.25", f"{unit.id} is {'an HQ' if at.type(unit).hq else 'masked'}, and may not fire."
        )
    return Aim(unit.id, hex, steps)


def drafted(at: Situation, side: Side) -> list[Aim]:
    """The aims that the side has given, as far as they still hold after reaction and reorganization."""
    kept: list[Aim] = []
    for old in at.state.secrets[side].aims:
        unit = at.units.get(old.unit) or aviation.named(at, old.unit)
        if unit and not old.hex:
            kept.append(old)
        elif unit:
            left = _steps(at, unit) - sum(each.steps for each in kept if each.unit == old.unit)
            new = aim(at, unit, old.hex, min(left, old.steps), kept, old.hq)
            kept += [new] if isinstance(new, Aim) else []
    return kept


def planned(at: Situation, side: Side) -> list[Aim]:
    """The draft, and every other unit firing where it should eliminate most."""
    aims, hexes = drafted(at, side), exposed_hexes(at)
    tolls = {hex: toll_of(at, "defensive", hex) for hex in hexes}
    strength = {hex: sum(share.strength for share in shares(at, aims, [hex])) for hex in hexes}
    gains: dict[str, dict[Hex, float]] = {}
    steps: dict[str, int] = {}
    for hex in hexes:
        able = shooters(at, side, "defensive", [hex])
        steps |= able
        for id in able:
            if all(each.unit != id for each in aims):
                gains.setdefault(id, {})[hex] = share_of(at, id, steps[id], [hex]).strength
    for id, options in sorted(gains.items(), key=lambda item: len(item[1])):
        worth = {
            hex: tolls[hex].expected(int(strength[hex] + gain)) - tolls[hex].expected(int(strength[hex]))
            for hex, gain in options.items()
            if hex in at.near(side)  # elsewhere the steps are a secret, which must not steer a helicopter
        }
        best = max(worth or options, key=(worth or options).__getitem__)
        strength[best] += options[best]
        aims.append(Aim(id, best, steps[id]))
    return aims


def gun_orders(at: Situation, side: Side) -> list[str]:
    """The guns that the standing orders would add, against the largest stack that they can reach."""
    aims, tolls = planned(at, side), {hex: toll_of(at, "defensive", hex) for hex in exposed_hexes(at)}
    if any(each.hq for each in aims):
        return []
    for hex in sorted(tolls, key=lambda hex: -sum(tolls[hex].steps.values())):
        wanted = artillery.to_destroy(tolls[hex]) - firepower.total(shares(at, aims, [hex]))
        lone = sum(tolls[hex].steps.values()) < 2
        if guns := artillery.plan_guns(at, side, GUNS, [hex], 0 if lone else wanted, aims):
            return [f"fire {gun.unit} {label(hex)} {gun.hq}" for gun in guns]
    return []


class Allot(Order):
    """With STEPS, that many fire at the first hex and the rest at the second (11.83)."""

    word, usage = "fire", "fire UNIT HEX [STEPS HEX] [HQ]"

    def aims(self, rest: Words) -> list[Aim] | Refusal:
        at = self.at
        hq, words = (rest[-1], rest[:-1]) if len(rest) in (3, 5) else ("", rest)
        hexes = [hex for word in words[1::2] if (hex := parse_hex(word))]
        if len(words) not in (2, 4) or len(set(hexes)) != len(words) // 2:
            return self.misread()
        id, unit = words[0], _firer(at, self.side, words[0])
        if isinstance(unit, Refusal):
            return unit
        parts = [_steps(at, unit)]
        if len(hexes) == 2:
            if words[2] not in map(str, range(1, parts[0])):
                return Refusal("11.83", f"{id} has {parts[0]} to fire, and each hex takes whole steps.")
            parts = [int(words[2]), parts[0] - int(words[2])]
        aims = [each for each in drafted(at, self.side) if each.unit != id]
        for hex, steps in zip(hexes, parts, strict=True):
            new = aim(at, unit, hex, steps, aims, hq)
            if isinstance(new, Refusal):
                return new
            aims.append(new)
        return self.misread() if hq and not any(each.hq for each in aims[-len(hexes) :]) else aims

    def refusal(self, rest: Words) -> Refusal | None:
        aims = self.aims(rest)
        return aims if isinstance(aims, Refusal) else None

    def candidates(self, rest: Words) -> Iterable[str]:
        at, hexes = self.at, exposed_hexes(self.at)
        if not rest:
            beside = (unit for hex in hexes for unit in at.beside(hex, self.side))
            flying = (word(sortie.type) for sortie in at.state.sorties)
            return [*sorted({unit.id for unit in (*beside, *artillery.guns(at, self.side))}), *flying]
        if len(rest) == 1 or (len(rest) == 3 and rest[2].isdigit()):
            return map(label, hexes)
        if len(rest) not in (2, 4) or self.refusal(rest):
            return ()
        unit = aviation.named(at, rest[0]) or at.units[rest[0]]
        gun = isinstance(unit, Unit) and at.type(unit).artillery
        counts = map(str, range(1, unit.steps)) if len(rest) == 2 and len(hexes) > 1 else ()
        return [*counts, *(hq.id for hq in headquarters(at, self.side) if gun)]

    def carry_out(self, game: Play, rest: Words) -> None:
        aims = self.aims(rest)
        assert isinstance(aims, list)
        game.state.secrets[self.side].aims = aims


class HoldDefense(Hold):
    def able(self) -> list[str]:
        return list(dict.fromkeys(each.unit for each in planned(self.at, self.side) if each.hex))


def _concerned(at: Situation, side: Side) -> tuple[list[str], list[str]]:
    """The units that could fire directly, and the guns that could indirectly. Both sides can tell."""
    hexes = exposed_hexes(at)
    direct = [id for hex in hexes for id in shooters(at, side, "defensive", [hex])]
    return direct, [gun.id for hex in hexes for gun in artillery.available(at, side, [hex])]


class OpenDefense(Do, tag="open defense"):
    def run(self, game: Play) -> None:
        side = 1 - game.mission.side
        game.push(*[Defense([side])] * any(_concerned(game, side)), CeaseFire(side))


class Defense(Asking, tag="defend"):
    interrupt, case, orders = True, "11.82", (Allot, HoldDefense, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        aims = planned(view, view.eye)
        fires = (
            f"{label(hex)}, {forecast(view, firepower.total(shares(view, aims, [hex])))}"
            for hex in exposed_hexes(view)
        )
        return f"Defensive fire at {'; '.join(fires)}. Add artillery, change any target, or go on."

    def focus(self, view: SideView) -> Hex:
        return (view.mission.objective or exposed_hexes(view))[0]

    def stops(self, view: SideView) -> bool:
        side, hex = view.eye, self.focus(view)
        direct, guns = _concerned(view, side)
        if (direct and asks(view, side, DEFENSE, hex, direct)) or (
            guns and asks(view, side, GUNS, hex, guns)
        ):
            return True
        # A careful player who was stopped for reaction has had his say.
        unasked = not (view.mission.offered and careful(view, side, REACTION, hex))
        return unasked and careful(view, side, GUNS, hex) and careful(view, side, DEFENSE, hex)

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return gun_orders(view, view.eye)

    def usual(self, view: SideView) -> list[str]:
        side, hex = view.eye, self.focus(view)
        given = {each.unit for each in drafted(view, side)}
        free = (each.unit for each in planned(view, side) if each.unit not in given)
        held = [id for id in free if policy_at(view, side, DEFENSE, hex, id) == "hold"]
        return [*gun_orders(view, side), *[f"hold {' '.join(held)}"] * bool(held), DONE]

    def forfeits(self, view: SideView) -> list[str]:
        given = {each.unit for each in drafted(view, view.eye)}
        return [
            f"{id} is not firing" for id in dict.fromkeys(_concerned(view, view.eye)[1]) if id not in given
        ]

    def done(self, game: Play, side: Side) -> None:
        aims = game.state.secrets[side].aims = planned(game, side)
        artillery.declare(game, side, aims)
        if unseen := sorted({each.hex for each in aims if each.steps} - game.near(side)):
            game.state.exposed += unseen  # the helicopter's owner has the losses to pick (11.55)
            look(game)
        game.push(*(Fire(side, "defensive", [hex]) for hex in exposed_hexes(game)))
