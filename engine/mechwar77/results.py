"""Rolling attacks, applying their results (6.82, 6.84) and recovering from them (6.83)."""

from collections.abc import Iterable

from engine.core.dice import Request
from engine.core.eyes import EVERYONE, SIDES, Audience, only
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.steps import SideField
from engine.mechwar77.combat import Shot, weapons
from engine.mechwar77.concealment import reveal_position, turn_up
from engine.mechwar77.counters import UNKNOWN
from engine.mechwar77.events import (
    AmmunitionChecked,
    Attacked,
    Depleted,
    Harmed,
    Mode,
    RecoveryRolled,
    Working,
)
from engine.mechwar77.kit import Result
from engine.mechwar77.play import Do, Play, RollFor
from engine.mechwar77.procedure import DESTROYED, checks_ammunition, felt, levels, result_of
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Prize, Status, Unit
from engine.mechwar77.view import marks

CASES = {
    "DF": "6.3",
    "OF": "6.5",
    "CA": "6.6",
    "IF": "6.4",
    "CB": "6.7",
    "overrun": "13.0",
    "counterattack": "13.12",
    "mines": "17.11",
}


def audience_of(unit: Unit) -> Audience:
    return only(unit.side) if unit.veil == "hidden" else EVERYONE


def stops(at: Situation, unit: Unit, results: Iterable[Result]) -> bool:
    """Whether these results end a move (6.55). A helicopter ignores a Pin (18.34)."""
    return any(r.startswith("D") or (r == "Pin" and not at.type(unit).helicopter) for r in results)


class Attack(RollFor, tag="attack"):
    mode: Mode
    firer: str  # as everybody may know it
    side: SideField  # the target's
    target: str
    hex: Hex
    working: Working | None = None  # None for a face-down counter that cannot be harmed
    origin: Hex = NOWHERE
    throws_back: bool = False

    def request(self, game: Play) -> Request:
        audience = audience_of(game.units[self.side][self.target])
        return Request(f"{self.firer}: attack on {label(self.hex)}", CASES[self.mode], audience=audience)

    def rolled(self, game: Play, die: int) -> None:
        target = game.units[self.side][self.target]
        result = result_of(game.theatre.charts, self.working, die) if self.working else "-"
        if result != "-":
            target.hits = (*target.hits, result)
        target.thrown_back |= self.throws_back and not target.carrier and stops(game, target, [result])
        obvious = game.theatre.likeness[self.side] is not UNKNOWN
        case = "18.31" if self.working and self.working.flak else CASES[self.mode]
        ignored = game.type(target).helicopter and result in ("Pin", "(P)")  # 18.34
        game.tell_of(
            target,
            lambda name, known: Attacked(
                self.mode,
                self.firer,
                name,
                self.hex,
                die,
                result,
                case if known else CASES[self.mode],
                self.origin,
                self.working if known or obvious else None,
                ignored and known,
            ),
        )


def attacks(mode: Mode, firer: str, shots: Iterable[Shot], origin: Hex = NOWHERE) -> list[Attack]:
    return [
        Attack(mode, firer, target.side, target.id, target.hex, working, origin) for target, working in shots
    ]


def aimed_fire(
    play: Play, mode: Mode, firer: Unit, word: str, shots: list[Shot], left: bool = False
) -> list[Do]:
    """The rolls of one DF, OF or CA, with its ammunition check. `left`: the target has left that hex."""
    weapon = weapons(play, firer)[word]
    rolls = attacks(mode, play.name_for(firer, firer.side), shots, firer.hex)
    for roll in rolls:
        roll.throws_back = left
        reveal_position(play, roll.hex, firer.side)
    at_helicopter = all(play.type(shot.target).helicopter for shot in shots)
    if weapon.one_shot:
        firer.depleting = True  # 22.1
    elif checks_ammunition(weapon, at_helicopter):
        return [*rolls, CheckAmmunition(firer.side, firer.id, weapon.depletion)]
    return [*rolls]


class CheckAmmunition(RollFor, tag="ammunition"):
    side: SideField
    unit: str
    rating: int

    def request(self, game: Play) -> Request:
        return Request(f"Ammunition of {game.name_of(game.units[self.side][self.unit])}", "6.24")

    def rolled(self, game: Play, die: int) -> None:
        unit = game.units[self.side][self.unit]
        unit.depleting = die <= self.rating
        game.tell_of(unit, lambda name, _: AmmunitionChecked(name, unit.hex, die, self.rating))


class ApplyResults(Do, tag="apply results"):
    def run(self, game: Play) -> None:
        apply_results(game)


def apply_results(play: Play) -> None:
    """5.1: everything rolled since the last time takes effect together."""
    struck = [unit for unit in play.state.units if unit.hits or unit.depleting]
    for unit in sorted(struck, key=lambda unit: (unit.hex, bool(unit.carrier))):
        if unit.hits and unit.hex:
            _harm(play, unit)
        if unit.depleting and unit.hex:
            _deplete(play, unit)
        unit.hits, unit.depleting = (), False


def _harm(play: Play, unit: Unit) -> None:
    hits = felt(play.type(unit), unit.hits)
    if not hits:
        return
    added = levels(hits)
    if unit.disruption + added >= DESTROYED:
        _destroy(play, unit)
        return
    for each in play.with_passenger(unit):  # 9.22
        if each.disruption + added >= DESTROYED:  # a tank rider that was hurt already
            _destroy(play, each)
            continue
        each.disruption += added
        each.shaken |= added > 0
        each.pinned |= "Pin" in hits
        each.delayed_panic |= "(P)" in hits
    borne = tuple(mark for mark in marks(unit) if mark in ("D1", "D2", "D3", "pinned", "(P)"))
    play.tell_of(unit, lambda name, _: Harmed(name, unit.hex, borne))


def _destroy(play: Play, unit: Unit) -> None:
    hex, kind = unit.hex, play.type(unit)
    turn_up(play, unit)
    if unit.dummy:
        return
    for each in play.with_passenger(unit):  # 9.21
        play.tell(Harmed(play.name_for(each, each.side), hex, ("D4",)))
    if kind.vehicle and hex not in play.state.wrecks:
        play.state.wrecks.append(hex)
    if kind.headquarters:
        play.state.prize = Prize(unit.side, hex)  # 21.7
    if carrier := play.carrier(unit):
        play.unload(carrier, hex)
    drop_prize(play, unit, hex)
    retire(play, unit, "destroyed")


def _deplete(play: Play, unit: Unit) -> None:
    dual = play.type(unit).missile is not None
    play.tell(Depleted(play.name_for(unit, unit.side), unit.hex, removed=not dual))
    if dual:
        unit.depleted = True
        return
    if unit.passenger:
        play.unload(unit, unit.hex)
    if carrier := play.carrier(unit):
        play.unload(carrier, unit.hex)
    retire(play, unit, "depleted")


def drop_prize(play: Play, unit: Unit, hex: Hex) -> None:
    prize = play.state.prize
    if prize and prize.side != unit.side and prize.bearer and prize.bearer in (unit.id, unit.passenger):
        prize.bearer, prize.hex = "", hex


def retire(play: Play, unit: Unit, status: Status) -> None:
    """Take a unit and its passenger out of the game."""
    play.put(unit, NOWHERE)
    for each in play.with_passenger(unit):
        each.status, each.stage, each.hits = status, "", ()
        each.disruption, each.pinned, each.panicked, each.delayed_panic = 0, False, False, False


def _recovers_alone(at: Situation, unit: Unit) -> bool:
    """9.22, 23: a tank rider has its own die, unless that would give it away under a face-down tank."""
    carrier = at.carrier(unit)
    if carrier is None:
        return True
    return at.is_rider(unit) and not (carrier.veil == "face down" and carrier.disruption == unit.disruption)


class RemoveMarkers(Do, tag="removal"):
    def run(self, game: Play) -> None:
        rolls = []
        for side in SIDES:
            units = [unit for unit in game.units[side].values() if unit.hex]
            for unit in sorted(units, key=lambda unit: unit.hex):
                unit.pinned = False
                if unit.disruption and _recovers_alone(game, unit):
                    rolls.append(Recover(side, unit.id))
        game.push(*rolls)


class Recover(RollFor, tag="recover"):
    side: SideField
    unit: str

    def request(self, game: Play) -> Request:
        unit = game.units[self.side][self.unit]
        purpose = f"Recovery from D{unit.disruption} in {label(unit.hex)}"
        return Request(purpose, "6.83", audience=audience_of(unit))

    def rolled(self, game: Play, die: int) -> None:
        unit = game.units[self.side][self.unit]
        level = unit.disruption
        needed = game.theatre.charts.recovery[f"D{level}"]
        game.tell_of(unit, lambda name, _: RecoveryRolled(name, unit.hex, level, die, needed))
        if die <= needed:
            if (passenger := game.passenger(unit)) and not _recovers_alone(game, passenger):
                passenger.disruption = 0
            unit.disruption = 0
