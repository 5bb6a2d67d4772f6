"""A state with its look-up tables. The rules put their questions to this, be it the truth or a view."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from engine.core.decisions import Words
from engine.core.drawing import Part
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.standing import Interrupt, policy, record
from engine.core.theatre import BaseTheatre


class _Secrets(Protocol):
    standing: dict[str, str]


class _Unit(Protocol):
    id: str
    side: Side
    hex: Hex


class _State(Protocol):
    @property
    def secrets(self) -> Sequence[_Secrets]: ...


T = TypeVar("T", bound=BaseTheatre)
S = TypeVar("S", bound=_State)
U = TypeVar("U", bound=_Unit)


class BaseSituation(ABC, Generic[T, S]):
    def __init__(self, theatre: T, options: dict[str, str], state: S) -> None:
        self.theatre, self.options, self.state = theatre, options, state
        self.board, self.grid = theatre.board, theatre.board.grid
        self.index()

    @abstractmethod
    def index(self) -> None:
        """Make the look-up tables afresh."""

    def policy(self, side: Side, interrupt: Interrupt, *subjects: str) -> str:
        return policy(self.state.secrets[side].standing, interrupt, *subjects)

    def set_standing(self, side: Side, words: Words) -> None:
        record(self.state.secrets[side].standing, words)


class StackedSituation(BaseSituation[T, S], Generic[T, S, U]):
    """For a game in which no two units have the same id, and the sides never share a hex."""

    def index_units(self, units: Sequence[U]) -> None:
        self.units = {unit.id: unit for unit in units}
        self.stacks: dict[Hex, list[U]] = {}
        for unit in units:
            if unit.hex:
                self.stacks.setdefault(unit.hex, []).append(unit)

    def at(self, hex: Hex) -> list[U]:
        """A stack, the top unit first."""
        return self.stacks.get(hex, [])

    def occupied_in(self, part: Part) -> Iterable[Hex]:
        return self.stacks if part is None else filter(self.stacks.__contains__, part)

    def held_by(self, hex: Hex, side: Side) -> bool:
        return hex in self.stacks and self.stacks[hex][0].side == side

    def named(self, side: Side, ids: Iterable[str]) -> list[U] | Refusal:
        units: dict[str, U] = {}
        for id in ids:
            if id not in self.units or self.units[id].side != side:
                return Refusal("", f"You have no unit {id!r} in play.")
            if id in units:
                return Refusal("", f"{id} is named twice.")
            units[id] = self.units[id]
        return list(units.values())
