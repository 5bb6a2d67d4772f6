"""What each game adds to the screen. A presenter is given views, never the game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from rich.text import Text

from engine.core.decisions import Decision, Words
from engine.core.events import Event, Picture
from engine.core.eyes import Side
from engine.core.views import View
from tui.desks import DecisionDesk, Preview
from tui.hexmap import Scene
from tui.hexmap.signs import BASIC
from tui.scenes import package_of
from tui.text import Key, Page

if TYPE_CHECKING:
    from tui.sitting import Sitting

V = TypeVar("V", bound=View)


class Pane(NamedTuple):
    key: str
    title: str
    page: Callable[[int], Page]  # given the width
    live: bool = False  # it changes as the cursor moves


class Presenter(ABC, Generic[V]):
    signs: ClassVar[Collection[str]] = BASIC  # the markers and tints that the game uses, for the key

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._lit: object = None  # what the last preview lights in the charts

    @property
    def view(self) -> V:
        return cast(V, self.sitting.view)

    @abstractmethod
    def scene(self, picture: Picture) -> Scene: ...

    @abstractmethod
    def colour(self, side: Side) -> str: ...

    @abstractmethod
    def turn_text(self) -> str:
        """As in "turn 3 of 10"."""

    @abstractmethod
    def describe(self, picture: Picture) -> list[Text]:
        """The hex under the cursor and all that is in it."""

    @abstractmethod
    def panes(self) -> list[Pane]: ...

    @abstractmethod
    def arrivals(self) -> list[str]:
        """The forces that are still to come, the soonest first."""

    @abstractmethod
    def legend(self) -> list[Text]:
        """The signs on this game's counters."""

    @abstractmethod
    def desk(self, decision: Decision) -> DecisionDesk[Any] | None:
        """None if one of the common desks will do."""

    def is_routine(self, event: Event) -> bool:
        """Whether it is mere bookkeeping, over which a playback does not linger."""
        return False

    def dangers(self, decision: Decision, words: Words) -> list[str]:
        """How a legal order that was typed could destroy a unit of the player's own."""
        return []

    def occasion(self, decision: Decision) -> object:
        """Tells one decision from a later one of its kind in the same phase, which gets a fresh desk."""
        return None

    @abstractmethod
    def keys(self) -> list[Key]:
        """Those that work in every phase: overlays, mostly."""

    @abstractmethod
    def overlay(self, preview: Preview) -> Preview:
        """The desk's preview, with the overlays that are switched on."""


def presenter_for(game: str, sitting: Sitting) -> Presenter[Any]:
    presenter: Presenter[Any] = import_module(f"{package_of(game)}.presenter").PRESENTER(sitting)
    return presenter
