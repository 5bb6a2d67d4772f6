"""What one eye may know (6.3): a state with the enemy's secrets taken out."""

from typing import Any

import msgspec
from msgspec.structs import replace

from engine.air_and_armor import hazards, support, victory
from engine.air_and_armor.interrupts import INTERRUPTS, Standing
from engine.air_and_armor.scenario import PACT, SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import LIMIT, outsiders, unmasked
from engine.air_and_armor.state import Secrets, State, Unit
from engine.air_and_armor.terrain import ends
from engine.core.events import MARKER, Picture, Piece
from engine.core.eyes import REFEREE, SIDES, Eye, privy
from engine.core.hexes import label
from engine.core.names import counted
from engine.core.steps import Ask, Roll, Step
from engine.core.views import UnitRow, View

_FLAGS = ("used", "fired", "active", "disrupted", "contaminated")


class SideView(Situation, View):
    def __init__(self, truth: Situation, stack: list[Step[Any]], eye: Eye) -> None:
        super().__init__(truth.theatre, truth.options, hazards.as_known(_known_state(truth.state, eye), eye))
        self.eye, self.sides = eye, SIDE_NAMES
        self.waiting_for = list(stack[-1].sides) if stack and isinstance(stack[-1], Ask) else []
        self.stack = [step for step in stack if not isinstance(step, Roll)]

    @property
    def progress(self) -> State:
        return self.state

    @property
    def secrets(self) -> Secrets:
        return self.state.secrets[self.eye]

    def picture(self) -> Picture:
        picture: Picture = {}
        for hex, stack in self._at.items():
            masked = self.masked(stack)
            picture[hex] = tuple(
                Piece(
                    unit.side, unit.id, self.type(unit).key, marks(unit, unit.id in masked) + self._ew(unit)
                )
                for unit in stack
            )
        state = self.state
        markers = [(hex, Piece(MARKER, "", "position")) for hex in state.positions]
        markers += [(hex, Piece(PACT, "", "control")) for hex in state.pact_cities]
        for kind, bridges in (("blown bridge", state.blown), ("military bridge", state.military)):
            markers += [(ends(bridge)[0], Piece(MARKER, "", kind, (bridge,))) for bridge in bridges]
        markers += hazards.markers(state)
        for sortie in state.sorties:
            shown = (
                sortie.type,
                counted(sortie.steps, "step"),
                sortie.mode,
                *filter(None, [sortie.altitude]),
            )
            markers.append(
                (sortie.hex, Piece(sortie.side, "", "aircraft" if sortie.altitude else "helicopter", shown))
            )
        for hex, piece in markers:
            picture[hex] = (*picture.get(hex, ()), piece)
        return picture

    def _ew(self, unit: Unit) -> tuple[str, ...]:
        return {"": (), "ready": ("EW",), "spent": ("EW spent",)}[support.ew(self, unit.id)]

    def masked(self, stack: list[Unit]) -> list[str]:
        """The units of a stack that are known to be masked, wholly or in part."""
        if sum(unit.steps for unit in stack) <= LIMIT or any(unit.veiled for unit in stack):
            return outsiders(self, stack)
        free = unmasked(self, stack)
        return [unit.id for unit in stack if free[unit.id] < unit.steps]

    def unit_rows(self) -> list[UnitRow]:
        return [
            UnitRow(unit.id, side, unit.hex, self.type(unit).key, marks(unit))
            for side in SIDES
            for unit in self.of(side)
            if unit.hex or privy(self.eye, side)
        ]

    def standing_lines(self) -> list[str]:
        return victory.standing_lines(self, self.eye)

    def draft_lines(self) -> list[str]:
        plots = self.state.secrets[PACT].plots
        return [f"plot {regiment} {plot.task}" for regiment, plot in sorted(plots.items())]

    def standing_orders(self) -> Standing:
        counters = [id for id, kind in self.theatre.type_of.items() if kind.side == self.eye]
        subjects = [*counters, *map(label, sorted(self.board.hexes))]
        return Standing(self.eye, INTERRUPTS, self.secrets.standing, subjects)

    def dump(self) -> bytes:
        return msgspec.json.encode((self.eye, self.waiting_for, self.state, self.stack))


def marks(unit: Unit, masked: bool = False) -> tuple[str, ...]:
    """The first is always its strength: "3 steps", "dummy", "last seen 3" or "unknown"."""
    if unit.veiled:
        found = [f"last seen {unit.seen}" if unit.seen_on else "unknown"]
    else:
        found = ["dummy" if unit.dummy else counted(unit.steps, "step")]
    found += [flag for flag in _FLAGS if getattr(unit, flag)]
    if unit.jammed:
        found.append(f"jammed {unit.jammed}/3")
    if masked:
        found.append("masked")
    return tuple(found)


def _known_state(state: State, eye: Eye) -> State:
    if eye == REFEREE:
        return state
    units = [
        unit if unit.side == eye or unit.shown else replace(unit, steps=0, dummy=False, veiled=True)
        for unit in state.units
    ]
    secrets = tuple(state.secrets[side] if side == eye else Secrets() for side in SIDES)
    return replace(state, units=units, secrets=secrets)
