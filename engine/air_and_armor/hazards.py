"""The markers that hinder a unit: interdiction (26), gas (27) and mines (29). All can be asked of a view."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import MOST_INTERDICTION, Interdiction, Minefield, State, Unit
from engine.core.board import Board
from engine.core.events import MARKER, Piece
from engine.core.eyes import Eye, Side, privy
from engine.core.hexes import Hex

_DUMMY_SHARE = 0.3  # of the untried minefields, in a guess


def around(at: Situation, markers: Iterable[Hex]) -> frozenset[Hex]:
    """27.2: a gas marker covers its own hex and those next to it."""
    return _around(at.board, *markers)


@lru_cache(maxsize=256)
def _around(board: Board, *markers: Hex) -> frozenset[Hex]:
    return frozenset(markers).union(*map(board.neighbours, markers))


def gas_zone(at: Situation) -> frozenset[Hex]:
    return _around(at.board, *at.state.gas, *at.state.persistent_gas)


def persistent_zone(at: Situation) -> frozenset[Hex]:
    return _around(at.board, *at.state.persistent_gas)


def minefield(at: Situation, hex: Hex) -> Minefield | None:
    """A dummy counts as any other until somebody enters it."""
    for each in at.state.mines:
        if each.hex == hex:
            return each
    return None


def mined(at: Situation, unit: Unit) -> bool:
    """Whether a unit is in a minefield, and is not the engineer that laid it (28.44)."""
    return not unit.immune and minefield(at, unit.hex) is not None


def lay(state: State, hex: Hex, side: Side, dummy: bool = False) -> None:
    """They are kept in the map's order, since the order of laying might tell the dummies."""
    state.mines = sorted([*state.mines, Minefield(hex, side, dummy)], key=lambda each: each.hex)
    for unit in state.units:
        unit.immune &= unit.hex != hex  # that was for an earlier minefield


def interdiction(at: Situation, hex: Hex, moving: Side) -> Interdiction | None:
    """The enemy's marker, which a stack of this side must pay to leave (26.3)."""
    for each in at.state.interdictions:
        if each.hex == hex and each.side != moving:
            return each
    return None


def halvings(at: Situation, unit: Unit, target: Sequence[Hex], indirect: bool) -> list[str]:
    """27.31, 27.32, 27.42, 29.23. Gas and contamination together count once."""
    zone = gas_zone(at)
    gassed = unit.hex in zone or (not indirect and len(target) == 1 and target[0] in zone)
    gas = ["gas"] if gassed else ["contamination"] * unit.contaminated
    return gas + ["mines"] * mined(at, unit)


def markers(state: State) -> Iterator[tuple[Hex, Piece]]:
    for mines in state.mines:
        yield mines.hex, Piece(mines.side, "", "mines", ("dummy",) * mines.dummy + ("live",) * mines.live)
    for hex in state.obstacles:
        yield hex, Piece(MARKER, "", "obstacle")
    for each in state.interdictions:
        yield each.hex, Piece(each.side, "", "interdiction", (f"value {each.value}",) * bool(each.value))
    for kind, hexes in (("persistent", state.persistent_gas), ("non-persistent", state.gas)):
        for hex in hexes:
            yield hex, Piece(MARKER, "", "gas", (kind,))


def as_known(state: State, eye: Eye) -> State:
    """Without what is on the back of the enemy's minefields, or under his interdiction markers."""
    if not state.mines and not state.interdictions:
        return state
    return replace(
        state,
        mines=[
            each if not each.dummy or privy(eye, each.side) else replace(each, dummy=False)
            for each in state.mines
        ],
        interdictions=[
            each if privy(eye, each.side) or each.shown else replace(each, value=0)
            for each in state.interdictions
        ],
    )


def guess_markers(state: State, eye: Eye, rng: Random) -> None:
    """Draw what `as_known` took out."""
    for mines in state.mines:
        if not privy(eye, mines.side) and not mines.live:
            mines.dummy = rng.random() < _DUMMY_SHARE
    for each in state.interdictions:
        each.value = each.value or rng.randint(1, MOST_INTERDICTION)
