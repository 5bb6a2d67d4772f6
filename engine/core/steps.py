"""The sequence of play as a stack of small steps, each of them plain data."""

from collections.abc import Iterable, Sequence
from types import ModuleType
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from msgspec import Meta, Struct

from engine.core.decisions import Decision, Words
from engine.core.dice import Request
from engine.core.eyes import Side

G = TypeVar("G")
SideField = Annotated[int, Meta(ge=0, le=1)]


class Step(Struct, Generic[G], tag_field="step", omit_defaults=True, forbid_unknown_fields=True):
    """Runs by itself once it is on top. Views list these, so they hold public facts only."""

    def run(self, game: G) -> None:
        """Called after the step has left the stack."""


class Roll(Step[G]):
    """Waits for a die. Views leave these out, so they may name hidden units."""

    def request(self, game: G) -> Request:
        raise NotImplementedError

    def rolled(self, game: G, die: int) -> None:
        raise NotImplementedError


class Ask(Step[G]):
    """Waits until each of `sides` has closed its decision, and then runs."""

    interrupt: ClassVar[bool] = False  # standing orders may answer it

    sides: list[SideField]

    def decision(self, view: Any) -> Decision:
        raise NotImplementedError

    def apply(self, game: G, side: Side, words: Words) -> None:
        """Carry out an order that the decision has not refused."""
        raise NotImplementedError

    def close(self, side: Side) -> None:
        self.sides.remove(side)


def awaited(stack: Sequence[Step[Any]]) -> list[Side]:
    return list(stack[-1].sides) if stack and isinstance(stack[-1], Ask) else []


def steps_in(chapters: Iterable[ModuleType]) -> tuple[type[Step[Any]], ...]:
    """The steps that these modules define."""
    return tuple(
        step
        for chapter in chapters
        for step in vars(chapter).values()
        if isinstance(step, type) and issubclass(step, Step) and step.__module__ == chapter.__name__
    )
