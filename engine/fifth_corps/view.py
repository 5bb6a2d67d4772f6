"""What one eye may know: a state without the other side's `Secrets` and drafts. All the rest is open."""

from collections import Counter
from functools import cache
from typing import Any

from msgspec.structs import replace

from engine.core.bridges import ends
from engine.core.drawing import Part
from engine.core.events import MARKER, Picture, Piece
from engine.core.eyes import SIDES, Eye, Side, privy
from engine.core.hexes import label
from engine.core.standing import StandingOrders
from engine.core.steps import Ask, Roll, Step, awaited
from engine.core.views import Score, StateView, UnitRow, piled
from engine.fifth_corps import gas, plot_sheet, sky, victory
from engine.fifth_corps.interrupts import INTERRUPTS
from engine.fifth_corps.scenario import NATO, PACT, SIDE_NAMES
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Secrets, State, Unit, points


@cache
def _marks(
    level: int, most: int, flipped: bool, stage: str, silenced: bool, stunned: bool
) -> tuple[str, ...]:
    flags = ("flipped" * flipped, stage, "silenced" * silenced, "stunned" * stunned)
    return f"{level}/{most}", *filter(None, flags)


class SideView(Situation, StateView[State]):
    def __init__(self, truth: Situation, state: State, stack: list[Step[Any]], eye: Eye) -> None:
        pact, nato = state.secrets
        secrets = pact if privy(eye, PACT) else Secrets(), nato if privy(eye, NATO) else Secrets()
        super().__init__(truth.theatre, truth.options, replace(state, secrets=secrets), truth)
        self.eye, self.sides = eye, SIDE_NAMES
        self.waiting_for = awaited(stack)
        # A die that is being rolled may name a hidden unit. One that waits behind a decision never does.
        self.stack = stack.copy()
        for n in reversed(range(len(stack))):
            if isinstance(stack[n], Ask):
                break
            if isinstance(stack[n], Roll):
                del self.stack[n]

    @property
    def secrets(self) -> Secrets:
        return self.state.secrets[self.eye]

    def unit_rows(self) -> list[UnitRow]:
        hidden = [unit for secrets in self.state.secrets for unit in secrets.hidden]
        return [
            UnitRow(unit.id, unit.side, unit.hex, self.type(unit).key, self.marks(unit) + extra)
            for units, extra in ((self.state.units, ()), (hidden, ("hidden",)))
            for unit in units
            if unit.hex or privy(self.eye, unit.side)
        ]

    def marks(self, unit: Unit) -> tuple[str, ...]:
        """The first is always its level against its maximum: "2/5"."""
        maximum = self.type(unit).maximum
        return _marks(unit.level, maximum, unit.flipped, unit.stage, unit.silenced, unit.stunned)

    def _piece(self, unit: Unit, *extra: str) -> Piece:
        return Piece(unit.side, unit.id, self.type(unit).key, self.marks(unit) + extra)

    def picture(self, part: Part = None) -> Picture:
        counters = {hex: tuple(map(self._piece, self.stacks[hex])) for hex in self.occupied_in(part)}
        hidden = (unit for secrets in self.state.secrets for unit in secrets.hidden)
        pieces = [(unit.hex, self._piece(unit, "hidden")) for unit in hidden if unit.hex]
        pieces += [(hex, Piece(PACT, "", "control")) for hex in self.state.pact_cities]
        pieces += [(ends(each)[0], Piece(MARKER, "", "blown bridge", (each,))) for each in self.state.blown]
        pieces += [(hex, Piece(MARKER, "", "gas", (points(n),))) for hex, n in gas.tolls(self, NATO).items()]
        pieces += [(hex, Piece(MARKER, "", "ground zero")) for hex in self.state.blasted]
        pieces += [(hex, Piece(MARKER, "", "crater")) for hex in self.state.craters]
        pieces += sky.markers(self)
        return piled(counters, pieces)

    def standing_lines(self) -> list[str]:
        return victory.standing_lines(self)

    def score(self) -> Score:
        points = [victory.total(self) / 2 if side == PACT else 0.0 for side in SIDES]
        return Score((points[0], points[1]), self.losses(), "units")

    def casualties(self, side: Side) -> Counter[str]:
        lost = (*self.state.tallies[side].lost, *self.state.secrets[side].buried)
        return Counter(self.theatre.members[id].type.kind for id in lost)

    def draft_lines(self) -> list[str]:
        return [line for side in SIDES for line in plot_sheet.lines(self, side)]

    def standing_orders(self) -> StandingOrders:
        counters = [id for id, member in self.theatre.members.items() if member.side == self.eye]
        subjects = [*counters, *map(label, sorted(self.board.hexes))]
        return StandingOrders(self.eye, INTERRUPTS, self.secrets.standing, subjects)
