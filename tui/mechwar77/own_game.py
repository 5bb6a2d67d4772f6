"""The guided screen for MechWar '77's make-your-own game (23). Each player has a secret page."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import choice
from typing import TYPE_CHECKING

from engine.core.board import Board
from engine.core.errors import DataError, HexfrontError
from engine.core.eyes import SIDES, Side
from engine.core.reckoning import number
from engine.core.vetting import need_area, need_edge
from engine.mechwar77.counters import UnitType, read_units
from saves.folder import file_stem
from scenarios import catalogue
from scenarios.own_game import GAME, TURNS, Force, OwnGame, Player
from tui.dialogs import Choice, Hint, Item, Question, form_item
from tui.menu import after

if TYPE_CHECKING:
    from tui.shell import Shell

_ORDINALS = ("First", "Second")
_MOST_FORCES, _LONGEST_TITLE = 9, 60
_BALANCE = (
    "At the end each side scores for the enemy units that it has destroyed, and for an undisrupted "
    "ground unit in its objective. It then adds the objective's value and takes off that of its own "
    "units, so a large force has to earn its keep."
)


def _back(label: str) -> Item:
    return Item(label, lambda: None, "b", False, lambda: [])


def _whole(text: str, least: int, most: int) -> int:
    found: int = number("", "", None, least, most).read(text)
    return found


class Maker:
    def __init__(self, shell: Shell, made: Callable[[Path], object]) -> None:
        self.shell, self.made = shell, made
        self.counters = catalogue.load_figures(GAME, shell.data).counters
        self.board = Board(catalogue.load_map(GAME, shell.data))
        self.game = OwnGame((Player("Soviet", "east edge"), Player("U.S.", "west edge")), choice(TURNS))
        notes = ["Choose in turn, while the other player looks away. Then agree on the rest."]
        self.dialog = Choice("Make your own game [23]", self._items, notes, "whole")

    def _ask(self, title: str, answer: Callable[[str], object], text: str = "") -> Callable[[], None]:
        return lambda: self.shell.open(Question(title, answer, text=text))

    def _page(self, title: str, items: Callable[[], list[Item]]) -> None:
        self.shell.open(Choice(title, items, placing="whole"))

    # What both may see

    def _items(self) -> list[Item]:
        game = self.game
        secret = [
            form_item(
                f"{_ORDINALS[side]} Player, in secret: "
                + ("ready" if each.objective and each.forces else "to do"),
                partial(
                    self._page, f"The {_ORDINALS[side]} Player's secret choices", partial(self._choices, side)
                ),
                str(side + 1),
                "Give your opponent an objective and a value for it, and draw up your own forces.",
                "",
                _BALANCE,
            )
            for side, each in zip(SIDES, game.players, strict=True)
        ]
        support = [
            form_item(
                f"{_ORDINALS[side]} Player's {kind}: "
                + (" ".join(map(str, getattr(game.players[side], kind))) or "none"),
                self._ask("Strengths, such as 7 7 6; 0 for none", partial(self._set_support, side, kind)),
                str(3 + 2 * side + at),
                f"The H strength of each {what}. Agree on these.",
            )
            for side in SIDES
            for at, (kind, what) in enumerate(
                (("artillery", "off-board concentration"), ("air", "air strike"))
            )
        ]
        return [
            *secret,
            *support,
            form_item(
                f"Turns: {game.turns}",
                lambda: setattr(game, "turns", choice(TURNS)),
                "t",
                f"Drawn by lot, from {TURNS[0]} to {TURNS[-1]}. Enter draws again.",
            ),
            form_item(
                f"Panic level: {game.panic}%",
                lambda: setattr(game, "panic", after(game.panic, range(0, 60, 10))),
                "p",
                "For both sides [14.0]. The rule for making a game names none.",
            ),
            form_item(
                f"Title: {game.title}", self._ask("A title", self._set_title), "n", "It also names the file."
            ),
            form_item(
                "Reveal all, and save it",
                self._write,
                "s",
                "The scenario goes into your scenarios folder, where you can edit it, and into the list.",
            ),
            _back("Give up"),
        ]

    def _set_support(self, side: Side, kind: str, text: str) -> None:
        strengths = [_whole(word, 0, 99) for word in text.replace(",", " ").split()]
        setattr(self.game.players[side], kind, [each for each in strengths if each])

    def _set_title(self, text: str) -> None:
        self.game.title = text[:_LONGEST_TITLE]

    def _write(self) -> None:
        path = self.game.write(file_stem(self.game.title), self.shell.data)
        self.dialog.closed = True
        self.made(path)

    # One player's choices

    def _types(self, player: Player) -> dict[str, UnitType]:
        return {name: UnitType(name, counter) for name, counter in self.counters[player.army].items()}

    def _value(self, player: Player, lists: Iterable[str]) -> int:
        types = self._types(player)
        return sum(types[name].value for units in lists for name in read_units(types, units))

    def _choices(self, side: Side) -> list[Item]:
        player = self.game.players[side]
        types = [f"{name} {kind.value}: {kind.figures()}" for name, kind in self._types(player).items()]
        worth = self._value(player, (force.units for force in player.forces))
        forces = [
            form_item(
                f"{force.units}, {f'turn {force.turn} by' if force.turn else 'set up in'} {force.area}",
                partial(self._page, "A force", partial(self._force, player, force)),
                str(at),
                "Change where and when it comes, or remove it.",
            )
            for at, force in enumerate(player.forces, 1)
        ]
        return [
            form_item(
                f"Your army: {player.army}",
                partial(self._next_army, player),
                "a",
                "Whose counters you use. Choose this before your forces.",
            ),
            form_item(
                f"Your opponent's objective: {player.objective or 'none yet'}",
                self._ask("A place, or a hex", partial(self._set_objective, player)),
                "o",
                f"A hex, or one of: {', '.join(self.board.places)}.",
            ),
            form_item(
                f"Its value: {player.points}",
                self._ask("Points", lambda text: setattr(player, "points", _whole(text, 1, 9999))),
                "v",
                "The rule suggests 50 to 150.",
                "",
                _BALANCE,
            ),
            *forces,
            form_item(
                f"Add a force (so far {worth} points)",
                partial(self._ask_units, player, partial(self._add_force, player)),
                "f",
                "Each type, its value and its figures:",
                *types,
            ),
            _back("Done: hide this page"),
        ]

    def _next_army(self, player: Player) -> None:
        if player.forces:
            raise DataError("Remove your forces first: they are of this army's counters.")
        player.army = after(player.army, list(self.counters))

    def _set_objective(self, player: Player, text: str) -> None:
        need_area(self.board, text)
        player.objective = text

    def _ask_units(self, player: Player, answer: Callable[[str], object], text: str = "") -> None:
        def hint(text: str) -> Hint:
            try:
                return Hint(f"Worth {self._value(player, [text])}. Types: {' '.join(self._types(player))}")
            except HexfrontError as error:
                return Hint(str(error))

        def checked(text: str) -> None:
            if not read_units(self._types(player), text):
                raise DataError("A force needs a unit.")
            answer(text)

        self.shell.open(Question(f"Units, such as 3 {next(iter(self._types(player)))}", checked, hint, text))

    def _add_force(self, player: Player, units: str) -> None:
        if len(player.forces) == _MOST_FORCES:
            raise DataError(f"This page takes {_MOST_FORCES} forces. You can add more to the file.")
        player.forces.append(Force(units, player.home, 1))

    def _force(self, player: Player, force: Force) -> list[Item]:
        def enter_by(text: str) -> None:
            need_edge(self.board, text)
            force.area, force.turn = text, force.turn or 1

        def enter_on(text: str) -> None:
            force.area, force.turn = force.area if force.turn else player.home, _whole(text, 1, TURNS[-1])

        def set_up(text: str) -> None:
            need_area(self.board, text)
            force.area, force.turn = text, 0

        edges, areas = "west edge, or north edge and columns 1-20", "Werneck, or within 3 of Rieden"
        units = partial(self._ask_units, player, partial(setattr, force, "units"), force.units)
        return [
            form_item(f"Units: {force.units}", units, "u", "Enter changes them."),
            form_item(
                f"Enters by: {force.area if force.turn else '-'}", self._ask("An edge", enter_by), "e", edges
            ),
            form_item(f"On turn: {force.turn or '-'}", self._ask("A turn", enter_on), "t", "From 1."),
            form_item(
                f"Or sets up in: {'-' if force.turn else force.area}",
                self._ask("An area", set_up),
                "s",
                areas,
            ),
            Item("Remove it", partial(player.forces.remove, force), "r", False, lambda: []),
            _back("Done"),
        ]
