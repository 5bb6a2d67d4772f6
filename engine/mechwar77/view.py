"""What one eye may know (11.5): a state with the enemy's secrets taken out."""

from collections import Counter
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.events import MARKER, Picture, Piece
from engine.core.eyes import REFEREE, SIDES, Eye, Side, privy
from engine.core.hexes import label
from engine.core.standing import StandingOrders
from engine.core.steps import Ask, Roll, Step, awaited
from engine.core.views import Score, StateView, UnitRow, piled
from engine.mechwar77 import options, scoreboard, victory
from engine.mechwar77.counters import unit_order
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Plot, Secrets, Stage, State, Unit


class SideView(Situation, StateView[State]):
    def __init__(self, truth: Situation, stack: list[Step[Any]], eye: Eye) -> None:
        self.waiting_for = awaited(stack)
        deciding = [] if stack and isinstance(stack[-1], Ask) and stack[-1].interrupt else self.waiting_for
        state = truth.state if eye == REFEREE else _known_state(truth, eye, deciding)
        super().__init__(truth.theatre, truth.options, state)
        self.eye, self.sides = eye, truth.theatre.names
        self.stack = [step for step in stack if not isinstance(step, Roll)]

    @property
    def secrets(self) -> Secrets:
        return self.state.secrets[self.eye]

    @property
    def own(self) -> dict[str, Unit]:
        return self.units[self.eye]

    def picture(self) -> Picture:
        picture: Picture = {}
        for hex, units in self._at.items():
            if len(units) > 1:
                units = sorted(units, key=lambda unit: (not self.type(unit).helicopter, unit.inside))
            picture[hex] = tuple(
                Piece(unit.side, unit.id, unit.type, marks(unit))
                for top in units
                for unit in self.with_passenger(top)
            )
        state = self.state
        markers = [(hex, Piece(MARKER, "", "smoke")) for hex in state.smoke]
        markers += [(hex, Piece(MARKER, "", "wreck")) for hex in state.wrecks]
        markers += [(p.hex, Piece(p.side, "", "position", ("secret",) * p.secret)) for p in state.positions]
        markers += [
            (m.hex, Piece(m.side, "", "mines", (m.kind, *("secret",) * m.secret))) for m in state.mines
        ]
        if (prize := state.prize) and not prize.bearer:
            markers.append((prize.hex, Piece(prize.side, "", "prize", ("captured",) * prize.captured)))
        return piled(picture, markers)

    def unit_rows(self) -> list[UnitRow]:
        shown = (unit for unit in self.state.units if unit.status in ("on map", "waiting"))
        return [UnitRow(unit.id, unit.side, unit.hex, unit.type, marks(unit)) for unit in shown]

    def standing_lines(self) -> list[str]:
        return scoreboard.standing_lines(self)

    def score(self) -> Score:
        return Score((victory.points_of(self, 0), victory.points_of(self, 1)), self.losses(), "units")

    def casualties(self, side: Side) -> Counter[str]:
        return Counter(unit.type for unit in self.real(side, "destroyed"))

    def draft_lines(self) -> list[str]:
        if self.eye not in SIDES:
            return []
        secrets = self.secrets
        return [
            *(plot_order(id, plot) for id, plot in sorted(secrets.plots.items())),
            *(f"plan {m.turn} {m.battery} {label(m.hex)} {m.pattern}" for m in secrets.plan),
            *(f"place {id} {label(hex)}" for id, hex in secrets.columns),
            *([f"town {secrets.town}"] if secrets.town else []),
        ]

    def standing_orders(self) -> StandingOrders:
        interrupts = [options.TARGET, options.LANE, options.COUNTERBATTERY, options.DISPLACE]
        if options.HOLD_FIRE in self.options:
            interrupts.append(options.TRIGGER)
        if self.theatre.armies[self.eye].multiples:
            interrupts.append(options.MULTIPLE)
        subjects = [*self.own, *map(label, sorted(self.board.hexes))]
        return StandingOrders(self.eye, interrupts, self.secrets.standing, subjects)


def plot_order(id: str, plot: Plot) -> str:
    aim = label(plot.hex) if plot.hex and plot.task != "CB" else ""
    return " ".join(filter(None, ("plot", id, plot.task, aim, plot.weapon if plot.task != "CA" else "")))


def marks(unit: Unit) -> tuple[str, ...]:
    found = [f"D{unit.disruption}"] if unit.disruption else []
    if unit.pinned:
        found.append("pinned")
    if unit.panicked:
        found.append("panicked")
    if unit.delayed_panic:
        found.append("(P)")
    if unit.carrier:
        found.append("mounted")
    if unit.inside:
        found.append("inside")
    if unit.depleted:
        found.append("depleted")
    if unit.located:
        found.append("located")
    if unit.dummy:
        found.append("dummy")
    if unit.veil:
        found.append(unit.veil)
    return tuple(found)


def _known_state(truth: Situation, eye: Eye, deciding: list[Side]) -> State:
    state = truth.state
    covert = {p.hex for p in state.positions if p.secret and p.side != eye}
    units: list[Unit] = []
    backs: list[Unit] = []
    for unit in state.units:
        if unit.side == eye:
            # Who has spotted us would tell which face-down enemies are real.
            units.append(replace(unit, seen_by=[], noticed=False) if unit.seen_by or unit.noticed else unit)
            continue
        if unit.stage == "moving" and unit.side in deciding:
            unit = replace(unit, stage="moved")  # a secret order may have ended its move already
        carrier = truth.carrier(unit)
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
                    unit.seen_by, unit.noticed = [], False
            units.append(unit)
    if backs:
        units = sorted(units + _with_handles(backs), key=unit_order)
    return replace(
        state,
        units=units,
        secrets=tuple(state.secrets[side] if privy(eye, side) else Secrets() for side in SIDES),
        mines=[field for field in state.mines if not field.secret or field.side == eye],
        positions=[p for p in state.positions if not p.secret or p.side == eye],
    )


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
        seen_by=unit.seen_by if opposed else [],
        stage=_stage(unit, covert),
        came_from=unit.came_from,
    )


def _with_handles(backs: list[Unit]) -> list[Unit]:
    """Name each counter after its hex, and tell apart those in one hex by what shows on them."""
    by_hex: dict[tuple[int, int], list[Unit]] = {}
    for back in backs:
        by_hex.setdefault((back.side, back.hex), []).append(back)
    for (_, hex), stack in by_hex.items():
        if len(stack) > 1:
            stack.sort(key=msgspec.json.encode)
        for place, back in enumerate(stack):
            back.id = f"?{label(hex)}" + (f".{place + 1}" if place else "")
    return backs
