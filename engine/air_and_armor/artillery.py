"""Indirect fire (13): which guns may fire, who observes and who coordinates."""

from collections.abc import Iterable, Sequence

from engine.air_and_armor.command import headquarters, in_range, superior
from engine.air_and_armor.events import Share, place
from engine.air_and_armor.firepower import Toll, indirect_strength
from engine.air_and_armor.interrupts import policy_at
from engine.air_and_armor.play import Play
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import free_steps, outsiders
from engine.air_and_armor.state import Aim, Unit
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.news import Announced
from engine.core.standing import Interrupt


def guns(at: Situation, side: Side) -> list[Unit]:
    type_of = at.theatre.type_of
    return [unit for unit in at.on_map(side) if type_of[unit.id].artillery]


def gun_refusal(at: Situation, gun: Unit, target: Sequence[Hex]) -> Refusal | None:
    """Why a unit may not fire indirectly at a hex or a bridge, whoever calls for it."""
    kind = at.type(gun)
    if not kind.artillery or not gun.hex:
        return Refusal("11.22", f"{gun.id} is not next to {place(list(target))}, nor artillery on the map.")
    if gun.fired:
        return Refusal("13.21", f"{gun.id} has fired this turn.")
    if gun.active:
        return Refusal("13.23", f"{gun.id} is in the mission group.")
    if gun.hex in at.front(1 - gun.side).zone:
        return Refusal("13.32", f"{gun.id} is in an enemy zone of control.")
    distances = [at.grid.distance(gun.hex, hex) for hex in target]
    if max(distances) < 2:
        return Refusal("13.11", f"{gun.id} is too close for indirect fire.")
    if min(distances) > kind.range:
        return Refusal("13.41", f"The range is {min(distances)}, and {gun.id} reaches {kind.range}.")
    if gun.id in outsiders(at, at.at(gun.hex)) or not (gun.dummy or free_steps(at, gun)):
        return Refusal("11.25", f"{gun.id} is masked.")
    return None


def observers(at: Situation, side: Side, target: Sequence[Hex]) -> list[Unit]:
    """13.42."""
    units = at.beside(target[0], side) if len(target) == 1 else [u for hex in target for u in at.at(hex)]
    return [unit for unit in units if unit.side == side and (unit.active or side != at.mission.side)]


def _serves(at: Situation, hq: Unit, unit: Unit) -> bool:
    """Superior to it, or of a formation that the scenario joins to its own (31.46)."""
    shared = at.theatre.armies[hq.side].shared_artillery
    joined = bool(shared) and {at.type(hq).formation, at.type(unit).formation} <= at.theatre.ids(shared)
    along = at.active_formations() == [at.type(hq).formation, at.type(unit).formation]  # the 207th (30.32)
    return joined or along or superior(at, hq.id, unit.id)


def _may_direct(at: Situation, hq: Unit, gun: Unit) -> bool:
    over, under, mission = at.type(hq), at.type(gun), at.mission
    offensive = mission.side == hq.side
    assault = offensive and mission.task == "assault"
    if hq.side == PACT:
        # 13.62: only an HQ of the active formation, or of one joined to it (31.46), has `watchers`.
        return _serves(at, hq, gun) or (under.army_level and assault)
    borrowed = offensive and at.theatre.armies[NATO].borrowed_artillery.get(over.nation) == under.nation
    return (over.nation == under.nation or borrowed) and (over.brigade_hq or assault)  # 13.51, 13.53


def watchers(at: Situation, hq: Unit, target: Sequence[Hex]) -> list[Unit]:
    """The observers through whom an HQ can coordinate fire (13.43)."""
    return [u for u in observers(at, hq.side, target) if _serves(at, hq, u) and in_range(at, hq, u)]


def coordinators(at: Situation, gun: Unit, target: Sequence[Hex]) -> list[Unit]:
    able = (hq for hq in headquarters(at, gun.side) if in_range(at, hq, gun) and _may_direct(at, hq, gun))
    return at.recall(
        ("coordinators", gun.id, *target), lambda: [hq for hq in able if watchers(at, hq, target)]
    )


def aim_gun(
    at: Situation, gun: Unit, target: Sequence[Hex], steps: int, others: Sequence[Aim], through: str = ""
) -> Aim | Refusal:
    """The gun's fire, given what is declared already. With no HQ named, the one that reaches most guns."""
    if refusal := gun_refusal(at, gun, target):
        return refusal
    declared = [aim for aim in others if aim.hq]
    count = len({aim.unit for aim in declared} | {gun.id})
    if gun.side != at.mission.side and count > at.mission.guns_allowed:
        return Refusal("22.36", "Jamming lets no more artillery fire.")
    if gun.side == PACT != at.mission.side and count > 1:
        return Refusal("13.63", "Only one Pact artillery unit may fire indirectly in defense.")
    if not observers(at, gun.side, target):
        return Refusal("13.42", f"No unit observes {place(list(target))}.")
    able = [hq for hq in coordinators(at, gun, target) if through in ("", hq.id)]
    if not able:
        return Refusal("13.43", f"{through or 'No HQ'} can{'not' * bool(through)} coordinate {gun.id} there.")
    serving = {at.theatre.type_of[aim.hq].nation: aim.hq for aim in declared}
    able = [hq for hq in able if serving.get(at.type(hq).nation, hq.id) == hq.id]
    if not able:
        reason = (
            f"{' and '.join(serving.values())} coordinates this mission's fire, and not that of {gun.id}."
        )
        return Refusal("13.61" if gun.side == PACT else "13.52", reason)
    if len(able) > 1:
        ready = [each for each in guns(at, gun.side) if not gun_refusal(at, each, target)]
        able.sort(key=lambda hq: -sum(in_range(at, hq, each) and _may_direct(at, hq, each) for each in ready))
    return Aim(gun.id, target[0], steps, able[0].id, [unit.id for unit in watchers(at, able[0], target)])


def available(at: Situation, side: Side, target: Sequence[Hex]) -> list[Unit]:
    """The guns that could each fire at a target, the strongest first."""
    able = [gun for gun in guns(at, side) if isinstance(aim_gun(at, gun, target, 0, []), Aim)]
    return sorted(able, key=lambda gun: -at.strength(gun) * at.type(gun).fire)


def plan_guns(
    at: Situation, side: Side, interrupt: Interrupt, target: Sequence[Hex], wanted: float, others: list[Aim]
) -> list[Aim]:
    """Guns to add by the standing orders. "Enough" stops once they bring `wanted` strength."""
    aims: list[Aim] = []
    where = (at.mission.objective or target)[0]
    for gun in available(at, side, target):
        policy = policy_at(at, side, interrupt, where, gun.id)
        if policy == "none" or (policy != "all" and wanted <= 0) or gun.dummy:
            continue
        if all(aim.unit != gun.id for aim in others):
            aim = aim_gun(at, gun, target, free_steps(at, gun), [*others, *aims])
            if isinstance(aim, Aim):
                aims.append(aim)
                wanted -= indirect_strength(at, gun, aim.steps, target, blind=False)
    return aims


def to_destroy(toll: Toll) -> int:
    """The strength with which an average roll eliminates every step."""
    return 2 * toll.absorbed(toll.steps)


def declare(game: Play, side: Side, aims: Iterable[Aim]) -> None:
    """13.21, 13.31: the guns are named, and their steps are not."""
    for aim in aims:
        if aim.hq:
            game.units[aim.unit].fired = True
            target = game.mission.objective if side == game.mission.side else [aim.hex]
            news = f"{aim.unit} will fire at {place(target)}, coordinated by {aim.hq}"
            game.tell(Announced(news, "13.31", aim.hex))


def gun_shares(at: Situation, aims: Iterable[Aim], target: Sequence[Hex]) -> list[Share]:
    """One share for all the guns that fire at a target, so that the steps of each stay unknown."""
    firing = [aim for aim in aims if aim.hq and aim.hex == target[0] and aim.unit in at.units]
    blind = [not any(id in at.units for id in aim.observers) for aim in firing]
    strength = sum(
        indirect_strength(at, at.units[aim.unit], aim.steps, target, lost)
        for aim, lost in zip(firing, blind, strict=True)
    )
    names, reasons = ", ".join(aim.unit for aim in firing), ("halved with no observer left",) * any(blind)
    return [Share(f"indirect {names}", strength, reasons=reasons)] if firing else []
