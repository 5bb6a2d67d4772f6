"""A desk is how one kind of decision is made on screen: its prompt, its keys, its sheet and its preview."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from rich.text import Text

from engine.core.decisions import DONE, Decision
from engine.core.dice import Request
from engine.core.errors import IllegalOrder
from engine.core.events import Event, Picture
from engine.core.hexes import Hex
from engine.core.names import capitalized
from tui.dialogs import Choice, Item
from tui.hexmap import Mark
from tui.keymap import cap
from tui.replay.offers import looking_back
from tui.text import HEADING, Key, Page, line, wrapped

if TYPE_CHECKING:
    from tui.sitting import Sitting

D = TypeVar("D", bound=Decision)
SPINNER = 0.25  # seconds between two signs that the computer is at work


class Preview(NamedTuple):
    """What the keys would do with the cursor where it is."""

    lines: Sequence[Text] = ()
    marks: Mapping[Hex, Mark] = MappingProxyType({})
    hexsides: frozenset[tuple[Hex, Hex]] = frozenset()
    lit: object = None  # what the game's charts are to light

    def over(self, under: Mapping[Hex, Mark]) -> Preview:
        """With an overlay beneath it, which matters more than plain reach and less than what is aimed at."""
        marks = {**under, **self.marks}
        for hex, mark in under.items():
            if marks[hex].tint in ("reach", "seen"):
                marks[hex] = marks[hex]._replace(tint=mark.tint)
        return self._replace(marks=marks)


class Desk:
    sheet_title = "Sheet"

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    @property
    def cursor(self) -> Hex:
        return self.sitting.cursor

    def prompt(self) -> str:
        return ""

    def keys(self) -> list[Key]:
        return []

    def preview(self) -> Preview:
        return Preview()

    def sheet(self, width: int) -> Page:
        return Page(wrapped(map(line, self.sitting.view.draft_lines()), width, 2))

    def past(self) -> Picture | None:
        """The map of an earlier moment, if that is what is on show."""
        return None

    def selected(self) -> Collection[Hex]:
        return ()

    def spent(self) -> Collection[Hex]:
        """The hexes whose counters have had their orders."""
        return ()

    def shows(self, event: Event) -> bool:
        """Whether the player learns this at the desk itself, so that no playback need tell them."""
        return False

    def pick(self, row: str) -> None:
        """A row of the sheet was clicked."""

    def pause(self) -> float | None:
        """The seconds until `tick`, if this desk moves on by itself."""
        return None

    def tick(self) -> None: ...

    def typed(self, digits: str) -> bool:
        """The digits so far of what may become a hex number. True if they mean something else here."""
        return False


class DecisionDesk(Desk, Generic[D]):
    """It lasts through all the orders of one decision. By itself it offers the order line alone."""

    decision: D
    ends = "this phase"  # what `d` closes

    def take(self, decision: D, first: bool) -> None:
        """The game has changed, and this is the decision as it now stands."""
        self.decision = decision

    def question(self) -> str:
        """The rules' own prompt, with the key in place of the typed order."""
        return self.decision.prompt.replace("say done", f"press {cap('d')}").replace(
            "Say done", f"Press {cap('d')}"
        )

    def prompt(self) -> str:
        return self.question()

    def keys(self) -> list[Key]:
        return [Key("d", "done", f"End {self.ends}, after a look at what would be forfeited", self.finish)]

    def preview(self) -> Preview:
        return Preview([line("; ".join(self.decision.usage))])

    def suggest(self) -> None:
        if self.sitting.orders.give(*self.decision.suggestion(self.sitting.table.rng(self.decision.side))):
            self.sitting.say(f"Change whatever you like, then press {cap('d')}.")
        else:
            self.sitting.say("There is nothing left to suggest.")

    def finish(self) -> None:
        if refusal := self.decision.refusal([DONE]):
            raise IllegalOrder(refusal)
        if forfeits := self.decision.forfeits():
            self.confirm(forfeits, Item("End it all the same", partial(self.sitting.orders.give, DONE), "d"))
        else:
            self.sitting.orders.give(DONE)

    def choose(self, title: str, acts: Mapping[str, Callable[[], object]]) -> None:
        items = [Item(text, act, str(at) * (at < 10)) for at, (text, act) in enumerate(acts.items(), 1)]
        self.sitting.shell.open(Choice(title, items))

    def confirm(self, notes: Sequence[str], *items: Item) -> None:
        back = Item("Go back", lambda: None, "b")
        told = [capitalized(note) for note in notes]
        self.sitting.shell.open(Choice(f"Before you end {self.ends}", [*items, back], told))


class DieDesk(Desk):
    def __init__(self, sitting: Sitting, request: Request) -> None:
        super().__init__(sitting)
        self.request = request

    def prompt(self) -> str:
        faces = " ".join("(0 for 10)" if face == 10 else str(face) for face in self.request.faces)
        return f"Roll, and type the result: {faces}"

    def preview(self) -> Preview:
        return Preview([line(f"{self.request.purpose} [{self.request.case}]", HEADING)])

    def keys(self) -> list[Key]:
        enter = self.sitting.orders.enter_die
        faces = range(1, 11) if 10 in self.request.faces else range(10)  # a ten-sided die shows its 10 as 0
        return [
            *(Key(str(face % 10), "", "", partial(enter, face)) for face in faces),
            Key(
                "r",
                "roll it for me",
                "Roll this one die by chance",
                lambda: enter(secrets.choice(self.request.faces)),
            ),
        ]


class WatchDesk(Desk):
    """The move is the computer's, or that of a player elsewhere."""

    def prompt(self) -> str:
        sitting = self.sitting
        awaited = [sitting.sides[side] for side in sitting.table.waiting_for()]
        whom = f"{' and '.join(awaited)} player{'s' * (len(awaited) > 1)}"
        return sitting.opponent.progress() or f"Waiting for the {whom}."

    def pause(self) -> float | None:
        return SPINNER if self.sitting.opponent.busy else None

    def keys(self) -> list[Key]:
        sitting, opponent = self.sitting, self.sitting.opponent
        if sitting.seat is not None and opponent.plays(sitting.seat):
            return [Key("escape", "take over", "Play the rest of the phase yourself", self._take_over)]
        stalled = sitting.table.computer_turn() is not None and not opponent.busy
        if stalled and (sitting.people or sitting.shell.local):
            return [Key("enter space", "play on", "Let the computer make its next move", sitting.play_on)]
        return []

    def _take_over(self) -> None:
        self.sitting.opponent.hand_back(self.sitting.side)
        self.sitting.advance()


class EndDesk(Desk):
    sheet_title = "Verdict"

    def _summary(self) -> str:
        verdict = self.sitting.view.progress.verdict
        return verdict.summary if verdict else ""

    def prompt(self) -> str:
        return "The game is over, and both sides are in full view."

    def keys(self) -> list[Key]:
        return looking_back(self.sitting)

    def preview(self) -> Preview:
        return Preview([line(self._summary(), HEADING)])

    def sheet(self, width: int) -> Page:
        lines = [line(self._summary(), HEADING), line(), *map(line, self.sitting.view.standing_lines())]
        return Page(wrapped(lines, width, 2))
