"""What one eye may know (6.3): a state with the enemy's secrets taken out."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from engine.air_and_armor import hazards, support, victory
from engine.air_and_armor.interrupts import INTERRUPTS, Standing
from engine.air_and_armor.scenario import PACT, SIDE_NAMES
from engine.air_and_armor.situation import Situation, T
from engine.air_and_armor.stacking import LIMIT, outsiders, unmasked
from engine.air_and_armor.state import Secrets, State, Unit
from engine.air_and_armor.theatre import Theatre
from engine.core.bridges import Bridge, ends
from engine.core.drawing import Part
from engine.core.events import MARKER, Picture, Piece
from engine.core.eyes import EYES, REFEREE, SIDES, Eye, Side, privy
from engine.core.hexes import Hex, label
from engine.core.names import counted
from engine.core.steps import Roll, Step, awaited
from engine.core.views import Score, StateView, UnitRow, piled

_FLAGS = ("used", "fired", "active", "disrupted", "contaminated")
_HIDDEN = {eye: [side for side in SIDES if not privy(eye, side)] for eye in EYES}
_EW = {"": (), "ready": ("EW",), "spent": ("EW spent",)}
_face = attrgetter(
    "veiled", "dummy", "steps", "seen", "seen_on", "jammed", *_FLAGS
)  # all that a counter shows


class SideView(Situation, StateView[State]):
    def __init__(self, truth: Situation, stack: list[Step[Any]], eye: Eye) -> None:
        self.theatre, self.options, self.ground = truth.theatre, truth.options, truth.ground
        self.board, self.grid, self.state = truth.board, truth.grid, truth.state
        self._borrow(truth, _HIDDEN[eye])
        if eye != REFEREE:
            state, known = truth.state, self.units
            secrets = state.secrets[0] if eye == 0 else Secrets(), state.secrets[1] if eye == 1 else Secrets()
            state = replace(state, units=[known[unit.id] for unit in state.units], secrets=secrets)
            self.state = hazards.as_known(state, eye)
        self.eye, self.sides = eye, SIDE_NAMES
        self._answers: dict[Hashable, Any] = {}
        self.waiting_for = awaited(stack)
        self.stack = [step for step in stack if not isinstance(step, Roll)]

    @property
    def secrets(self) -> Secrets:
        return self.state.secrets[self.eye]

    def recall(self, question: Hashable, work_out: Callable[[], T]) -> T:
        if question not in self._answers:
            self._answers[question] = work_out()
        answer: T = self._answers[question]
        return answer

    def forget(self) -> None:
        """Some answers refer back to the view, and would keep it for the garbage collector to find."""
        self._answers.clear()

    def picture(self, part: Part = None) -> Picture:
        picture: Picture = {}
        for hex in self.occupied_in(part):
            stack = self.stacks[hex]
            masked = self.masked(stack) if len(stack) > 1 else ()
            picture[hex] = tuple([self._piece(unit, unit.id in masked) for unit in stack])
        state = self.state
        markers = [(hex, Piece(MARKER, "", "position")) for hex in state.positions]
        markers += [(hex, Piece(PACT, "", "control")) for hex in state.pact_cities]
        for kind, bridges in (("blown bridge", state.blown), ("military bridge", state.military)):
            markers += [_bridge_marker(kind, bridge) for bridge in bridges]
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
        return piled(picture, markers)

    def _piece(self, unit: Unit, masked: bool) -> Piece:
        kind, shown = self.theatre.type_of[unit.id], _marks(_face(unit), masked)
        if kind.hq:
            shown += _EW[support.ew(self, unit.id)]
        return Piece(unit.side, unit.id, kind.key, shown)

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

    def score(self) -> Score:
        points = victory.points(self, 0, self.eye), victory.points(self, 1, self.eye)
        return Score(points, self.losses(), "steps")

    def casualties(self, side: Side) -> Counter[str]:
        tally, lost = self.state.tallies[side], Counter[str]()
        for key, steps in tally.lost.items():
            lost[self.theatre.types[key].kind] += steps
        return lost + Counter(tally.helicopters_lost) + Counter(aircraft=tally.air_hits)  # 19.32

    def draft_lines(self) -> list[str]:
        plots = self.state.secrets[PACT].plots
        return [f"plot {regiment} {plot.task}" for regiment, plot in sorted(plots.items())]

    def standing_orders(self) -> Standing:
        return Standing(self.eye, INTERRUPTS, self.secrets.standing, _subjects(self.theatre, self.eye))


@lru_cache(maxsize=512)
def _bridge_marker(kind: str, bridge: Bridge) -> tuple[Hex, Piece]:
    return ends(bridge)[0], Piece(MARKER, "", kind, (bridge,))


@lru_cache(maxsize=8)
def _subjects(theatre: Theatre, eye: Eye) -> tuple[str, ...]:
    counters = (id for id, kind in theatre.type_of.items() if kind.side == eye)
    return (*counters, *map(label, sorted(theatre.board.hexes)))


def marks(unit: Unit, masked: bool = False) -> tuple[str, ...]:
    """The first is always its strength: "3 steps", "dummy", "last seen 3" or "unknown"."""
    return _marks(_face(unit), masked)


@lru_cache(maxsize=4096)
def _marks(face: tuple[int, ...], masked: bool) -> tuple[str, ...]:
    veiled, dummy, steps, seen, seen_on, jammed, *flags = face
    if veiled:
        found = [f"last seen {seen}" if seen_on else "unknown"]
    else:
        found = ["dummy" if dummy else counted(steps, "step")]
    found += compress(_FLAGS, flags)
    if jammed:
        found.append(f"jammed {jammed}/3")
    if masked:
        found.append("masked")
    return tuple(found)
