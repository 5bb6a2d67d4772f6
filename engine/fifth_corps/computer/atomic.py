"""Nuclear weapons, and NATO's one turn of chemicals."""

from collections.abc import Iterator
from statistics import fmean

from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import Hex, label
from engine.fifth_corps import adm, arsenal
from engine.fifth_corps.computer import worth
from engine.fifth_corps.computer.outlook import FAR, Outlook
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import ALLOWANCE, Shot, Unit

WORTHWHILE = 1.0  # Victory Points
ENGAGED = 4  # units in contact, for chemicals to be worth their one turn


def _means(look: Outlook, turn: int) -> Iterator[Shot]:
    """Each weapon with each unit that could still fire it, the heaviest first."""
    at, side = look.at, look.side
    stocked = [key for key, count in arsenal.stock(at, side).items() if count > 0]
    for key in sorted(stocked, key=lambda key: -arsenal.weapon_of(at, side, key).hard):
        firers = arsenal.firers(at, side, key, turn > at.state.turn)
        for firer in firers if arsenal.weapon_of(at, side, key).fired_by else [""]:
            shot = Shot(key, firer, turn=turn)
            if not arsenal.firer_refusal(at, side, shot) and not at.theatre.restricted(firer, turn):
                yield shot


def _damage(look: Outlook, weapon: str, hex: Hex) -> float:
    at = look.at
    effects = arsenal.effects(at, look.side, weapon, hex)
    return sum(fmean(worth.harm(at, at.units[each.unit], loss) for loss in each.losses) for each in effects)


def _in_range(look: Outlook, shot: Shot, hex: Hex, slack: int) -> bool:
    """A gun that has yet to come on is reckoned from its entry hex nearest to the target."""
    at = look.at
    if not shot.firer:
        return True
    gun = at.units.get(shot.firer) or Unit(shot.firer, look.side)
    starts = [gun.hex] if gun.hex else at.theatre.contingent_of[gun.id].entries
    span = arsenal.reach(at, arsenal.weapon_of(at, look.side, shot.weapon), gun) + slack
    return any(at.grid.distance(start, hex) <= span for start in starts)


def _best(look: Outlook, shot: Shot, weights: dict[Hex, float], slack: int = 0) -> Hex | None:
    """`slack` is how many hexes nearer the target may come before the weapon falls."""
    values = {
        hex: weight * _damage(look, shot.weapon, hex)
        for hex, weight in weights.items()
        if _in_range(look, shot, hex, slack)
    }
    return max((hex for hex in values if values[hex] > WORTHWHILE), key=values.__getitem__, default=None)


def _open_hexes(look: Outlook) -> list[Hex]:
    hexes = dict.fromkeys(unit.hex for unit in look.enemies)
    return [hex for hex in hexes if not arsenal.target_refusal(look.at, look.side, Shot("", hex=hex))]


def fire(look: Outlook) -> Advice:
    at = look.at
    weights = dict.fromkeys(_open_hexes(look), 1.0)
    for shot in _means(look, at.state.turn) if arsenal.allowed(at) > 0 else ():
        if not arsenal.readiness(at, PACT, shot) and (hex := _best(look, shot, weights)):
            order = " ".join(filter(None, ["nuke", shot.weapon, shot.firer, label(hex)]))
            return Advice([order], f"{label(hex)} is where this weapon does most damage.")
    return Advice([DONE], "No other target is in range and worth a weapon.")


def plot(look: Outlook) -> Advice:
    """On units behind the front, since one that comes into contact cancels the attack (24.4)."""
    at, marked = look.at, {shot.target for shot in look.at.secrets.plots}
    hexes = (hex for hex in _open_hexes(look) if marked.isdisjoint(unit.id for unit in at.at(hex)))
    weights = {
        hex: min([8, *(at.grid.distance(hex, unit.hex) for unit in look.friends)]) / 8 for hex in hexes
    }
    for shot in _means(look, at.state.turn + 1):
        if hex := _best(look, shot, weights, 3):
            target = max(at.at(hex), key=lambda unit: worth.worth(at, unit)).id
            if not arsenal.target_refusal(at, look.side, Shot("", target=target)):
                order = " ".join(filter(None, ["plot", shot.weapon, shot.firer, target]))
                return Advice(
                    [order], f"{target} is the best target that may still be out of contact next turn."
                )
    armed = {charge.unit for charge in at.secrets.charges}
    sappers = [u for u in at.line(look.friends) if u.id not in armed and at.ground.road_ends[u.hex]]
    sappers = [
        unit for unit in sappers if look.threat.get(unit.hex, 0) > ALLOWANCE and not at.type(unit).static
    ]
    if adm.left(at) > 0 and sappers and len(armed) < 4:
        unit = min(sappers, key=lambda unit: look.threat.get(unit.hex, FAR))
        return Advice([f"arm {unit.id}"], f"{unit.id} stands on a road that the enemy will want next turn.")
    return Advice([DONE], "No other weapon is likely to find its target.")


def chemical_turn(look: Outlook) -> Advice:
    engaged = sum(unit.hex in look.at.zone(1 - look.side) for unit in look.friends)
    if engaged >= ENGAGED or not worth.turns_left(look.at):
        return Advice(["declare"], "There will be no better turn for chemicals.")
    return Advice([DONE], "Too few units are in contact for chemicals to pay yet.")
