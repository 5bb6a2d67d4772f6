"""Taking the enemy's secrets out of a state (11.5), again only for the side whose units have changed."""

from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.eyes import REFEREE, Eye, Side
from engine.core.hexes import Hex, label
from engine.mechwar77.counters import unit_order
from engine.mechwar77.situation import Situation, by_hex
from engine.mechwar77.state import Secrets, Stage, State, Unit

_NO_SECRETS = Secrets()


class Roster:
    """One side's units, as one eye knows them."""

    def __init__(self, units: list[Unit]) -> None:
        self.units, self.by_id, self.by_hex = units, {unit.id: unit for unit in units}, by_hex(units)


class Known:
    """The units that an eye knows, with their tables. Its views share this until the map changes."""

    def __init__(self, first: Roster, second: Roster) -> None:
        self.units = first.units + second.units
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
    """What one eye last knew, and all that it was made from. The game holds this; a view never does."""

    def __init__(self, eye: Eye) -> None:
        self.eye = eye
        self._sources: list[object] = [None, None]
        self._rosters = [Roster([]), Roster([])]
        self._weather: object = None
        self._known = Known(*self._rosters)
        self.unchanged_at: object = None  # a step whose last order, given on this knowledge, moved nothing

    def of(self, truth: Situation, step: object, deciding: list[Side]) -> Known:
        eye, state = self.eye, truth.state
        unchanged_at, self.unchanged_at = self.unchanged_at, None
        if step and step is unchanged_at:
            return self._known
        if eye == REFEREE:
            return Known(*(Roster(list(units.values())) for units in truth.units))
        covert = {p.hex for p in state.positions if p.secret and p.side != eye}
        weather = (state.turn, *state.smoke)
        changed, self._weather = weather != self._weather, weather
        for side, by_id in enumerate(truth.units):
            units = list(by_id.values())
            if (units, covert, side in deciding) != self._sources[side]:
                known = _own(units) if side == eye else _others(truth, units, eye, covert, side in deciding)
                copies = list(map(replace, units))  # units change in place
                self._sources[side] = copies, covert, side in deciding
                self._rosters[side], changed = Roster(known), True
        if changed:
            self._known = Known(*self._rosters)
        return self._known


def _own(units: list[Unit]) -> list[Unit]:
    """Who has spotted us would tell which face-down enemies are real."""
    return [replace(u, seen_by=(), noticed=False) if u.seen_by or u.noticed else u for u in units]


def _others(truth: Situation, theirs: list[Unit], eye: Eye, covert: set[Hex], deciding: bool) -> list[Unit]:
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
            if unit.hex in covert or (eye != 1 - unit.side and (unit.seen_by or unit.noticed)):
                dug = unit.hex in covert
                unit = replace(unit, inside=unit.inside and not dug, stage=_stage(unit, dug))
                if eye != 1 - unit.side:
                    unit.seen_by, unit.noticed = (), False
            units.append(unit)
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
