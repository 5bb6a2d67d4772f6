"""Taking the enemy's secrets out of a state (11.5), again only for the units that have changed."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from engine.core.eyes import REFEREE, SIDES, Eye, Side
from engine.core.hexes import Hex, label
from engine.mechwar77.counters import unit_order
from engine.mechwar77.situation import Situation, by_hex
from engine.mechwar77.state import Secrets, Stage, State, Unit

_NO_SECRETS = Secrets()
_Terms = tuple[set[Hex], bool] | None  # for another's units: the secret positions, and whether he is deciding


class Roster(NamedTuple):
    """One side's units, as one eye knows them."""

    by_id: dict[str, Unit]
    by_hex: dict[Hex, list[Unit]]

    @classmethod
    def of(cls, units: list[Unit]) -> "Roster":
        return cls({unit.id: unit for unit in units}, by_hex(units))

    def amended(self, units: list[Unit]) -> "Roster":
        """With these in place of the units that have their ids."""
        old = [self.by_id[unit.id] for unit in units]
        by_id, stacks = self.by_id | {unit.id: unit for unit in units}, self.by_hex.copy()
        ids = {unit.id for each in (*old, *units) for unit in stacks.pop(each.hex, ())}
        ids.update(unit.id for unit in units)
        stacks.update(by_hex(sorted(map(by_id.__getitem__, ids), key=unit_order)))
        return Roster(by_id, stacks)


class Known:
    """The units that an eye knows, with their tables. Its views share this until the map changes."""

    def __init__(self, first: Roster, second: Roster) -> None:
        self.units = [*first.by_id.values(), *second.by_id.values()]
        self.by_id, self.by_hex = (first.by_id, second.by_id), first.by_hex | second.by_hex
        for hex in first.by_hex.keys() & second.by_hex.keys():
            self.by_hex[hex] = first.by_hex[hex] + second.by_hex[hex]
        self.notes: dict[object, Any] = {}  # whatever is worked out from these units, the smoke and the turn

    def state(self, truth: State, eye: Eye) -> State:
        if eye == REFEREE:
            return truth
        first, second = truth.secrets
        return replace(
            truth,
            units=self.units,
            secrets=(first if eye == 0 else _NO_SECRETS, second if eye == 1 else _NO_SECRETS),
            mines=[field for field in truth.mines if not field.secret or field.side == eye],
            positions=[p for p in truth.positions if not p.secret or p.side == eye],
        )


class Knowledge:
    """What one eye last knew, and the terms that it knew it on. The game holds this; a view never does."""

    def __init__(self, eye: Eye) -> None:
        self.eye = eye
        self._terms: list[_Terms] = [None, None]
        self._rosters = [Roster({}, {}), Roster({}, {})]
        self._weather: object = None
        self._known: Known | None = None

    def of(self, truth: Situation, changed: list[Unit] | None, deciding: list[Side]) -> Known:
        """`changed` are the units that may differ since this was last asked, or None for all."""
        eye, state = self.eye, truth.state
        if eye == REFEREE:
            return Known(*(Roster.of(list(units.values())) for units in truth.units))
        covert = {p.hex for p in state.positions if p.secret and p.side != eye}
        if (weather := (state.turn, *state.smoke)) != self._weather:
            self._weather, self._known = weather, None
        for side in SIDES:
            terms = None if side == eye else (covert, side in deciding)
            if changed is None or terms != self._terms[side]:
                self._learn(truth, side, terms, None)
            elif theirs := [unit for unit in changed if unit.side == side]:
                self._learn(truth, side, terms, theirs)
        self._known = self._known or Known(*self._rosters)
        return self._known

    def _learn(self, truth: Situation, side: Side, terms: _Terms, changed: list[Unit] | None) -> None:
        def known(units: Iterable[Unit]) -> list[Unit]:
            return _others(truth, units, self.eye, *terms) if terms else _own(units)

        roster, self._terms[side], self._known = self._rosters[side], terms, None
        if changed and (not terms or all(_stays_in_view(unit, roster) for unit in changed)):
            self._rosters[side] = roster.amended(known(changed))
        else:
            self._rosters[side] = Roster.of(known(truth.units[side].values()))


def _stays_in_view(unit: Unit, roster: Roster) -> bool:
    """A face-down counter goes by its hex and not by its id, so it cannot be amended in place."""
    before = roster.by_id.get(unit.id)
    return not (unit.veil or unit.status == "waiting" or before is None or before.status == "unlocated")


def _own(units: Iterable[Unit]) -> list[Unit]:
    """Who has spotted us would tell which face-down enemies are real."""
    return [replace(unit, seen_by=(), noticed=False) for unit in units]


def _others(
    truth: Situation, theirs: Iterable[Unit], eye: Eye, covert: set[Hex], deciding: bool
) -> list[Unit]:
    units: list[Unit] = []
    backs: list[Unit] = []
    for unit in theirs:
        if deciding and unit.stage == "moving":
            unit = replace(unit, stage="moved")  # a secret order may have ended its move already
        carrier = truth.carrier(unit) if unit.carrier else None
        if unit.status == "waiting" or unit.veil or (carrier and carrier.veil):
            if not unit.dummy:
                units.append(
                    Unit(unit.side, unit.id, unit.type, unit.force, "unlocated", depleted=unit.depleted)
                )
            if unit.hex and unit.veil == "face down" and not carrier:
                backs.append(_back(truth, unit, eye == 1 - unit.side, unit.hex in covert))
        elif not unit.dummy:
            if unit.hex in covert:
                unit = replace(unit, inside=False, stage=_stage(unit, True))
            units.append(replace(unit) if eye == 1 - unit.side else replace(unit, seen_by=(), noticed=False))
    return sorted(units + _with_handles(backs), key=unit_order) if backs else units


def _stage(unit: Unit, covert: bool) -> Stage:
    """A move that only went in or out of a secret position is as secret as the position (22.2)."""
    return "" if covert and not unit.came_from else unit.stage


def _back(truth: Situation, unit: Unit, opposed: bool, covert: bool) -> Unit:
    """A face-down counter as it lies on the table: its hex and its markers."""
    return Unit(
        unit.side,
        "",
        truth.theatre.likeness[unit.side].name,
        status="on map",
        hex=unit.hex,
        inside=unit.inside and not covert,
        disruption=unit.disruption,
        pinned=unit.pinned,
        panicked=unit.panicked,
        delayed_panic=unit.delayed_panic,
        shaken=unit.shaken,
        hits=unit.hits,
        thrown_back=unit.thrown_back,
        veil="face down",
        exposed=unit.exposed,  # 11.14: turning down again does not undo having fired from this hex
        seen_by=unit.seen_by if opposed else (),
        stage=_stage(unit, covert),
        came_from=unit.came_from,
    )


def _with_handles(backs: list[Unit]) -> list[Unit]:
    """Name each counter after its hex, and tell apart those in one hex by what shows on them."""
    for hex, stack in by_hex(backs).items():
        if len(stack) > 1:
            stack.sort(key=msgspec.json.encode)
        for place, back in enumerate(stack):
            back.id = f"?{label(hex)}" + (f".{place + 1}" if place else "")
    return backs


def look_alike(back: Unit, other: Unit) -> bool:
    return replace(back, id=other.id) == other


def behind(truth: Situation, back: Unit) -> list[Unit]:
    """The units that a face-down counter in their enemy's view could be: one, unless some look alike."""
    position = truth.position(back.hex, back.side)
    covert = position is not None and position.secret
    there = (unit for unit in truth.at(back.hex) if unit.side == back.side and unit.veil == "face down")
    return [unit for unit in there if look_alike(back, _back(truth, unit, True, covert))]
