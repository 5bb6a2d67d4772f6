"""The lobby: a player's games, challenges, and other people's games."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.core.briefing import Briefing
from engine.core.errors import HexfrontError
from engine.core.eyes import SIDES, Side
from engine.core.players import PLAYERS
from saves.club import Fixture
from saves.folder import SaveSummary
from saves.seats import HUMAN
from tui.dialogs import Choice, Item
from tui.menu import NewGame, after, briefing_lines, look_items, scenario_list
from tui.replay.screen import replay_over
from tui.text import line

if TYPE_CHECKING:
    from tui.host.visit import Visit
    from tui.shell import Shell


class Listed(NamedTuple):
    fixture: Fixture
    progress: SaveSummary | None

    @property
    def over(self) -> bool:
        return bool(self.progress and self.progress.over)

    def awaits(self, name: str) -> bool:
        side = self.fixture.side_of(name)
        return (
            side is not None
            and self.progress is not None
            and self.fixture.sides[side] in self.progress.waiting_for
        )

    def state(self) -> str:
        if self.progress is None:
            return "its save cannot be read" if self.fixture.empty_seat is None else "waiting for an opponent"
        fixture, progress = self.fixture, self.progress
        awaited = " and ".join(fixture.seated(s) for s in SIDES if fixture.sides[s] in progress.waiting_for)
        return "finished" if progress.over else f"turn {progress.turn}, {progress.phase}, {awaited} to play"


def terminal_items(visit: Visit) -> list[Item]:
    def change_mouse() -> None:
        visit.settings.mouse = not visit.settings.mouse
        visit.save_settings()

    return [
        *look_items(visit),
        Item(f"Mouse: {'on' if visit.settings.mouse else 'off'}", change_mouse, "u", True),
    ]


def guest_menu(visit: Visit) -> Choice:
    from tui.lookup.ways_in import game_items

    def items() -> list[Item]:
        looks = [item for item in look_items(visit) if item.key != "y"]  # only Escape leaves the keys' screen
        return [*game_items(visit), *looks, Item("Log out", visit.quit, "q", True)]

    return Choice(
        "Hexfront rules, charts and odds", items, ["Press a number to choose a game."], "whole", False
    )


class Lobby(Choice):
    def __init__(self, visit: Visit) -> None:
        super().__init__("Lobby", self._items, [f"Welcome to Hexfront, {visit.name}."], "whole", False)
        self.visit, self.host = visit, visit.host
        self.games = self._listed()

    def _listed(self) -> list[Listed]:
        club = self.host.club
        games = [Listed(fixture, club.progress(fixture)) for fixture in club.fixtures()]
        return sorted(games, key=lambda game: -game.progress.modified.timestamp() if game.progress else 0)

    def look_round(self) -> None:
        """The list keeps its order, so that a key goes to the game that the player saw beside it."""
        name, before = self.visit.name, {game.fixture.id: at for at, game in enumerate(self.games)}
        due = {game.fixture.id for game in self.games if game.awaits(name)}
        self.games = sorted(self._listed(), key=lambda game: before.get(game.fixture.id, len(before)))
        self.visit.bell |= any(game.awaits(name) and game.fixture.id not in due for game in self.games)

    def _items(self) -> list[Item]:
        visit, name = self.visit, self.visit.name
        mine = [game for game in self.games if not game.over and game.fixture.side_of(name) is not None]
        challenges = [game for game in self.games if game.fixture.empty_seat is not None and game not in mine]
        running = [game for game in self.games if game.progress and not game.over]
        finished = [game for game in self.games if game.over]

        def more(title: str, key: str, games: list[Listed], act: Callable[[Listed], None]) -> Item:
            listed = [*self._numbered(games, act), Item("Back", lambda: None, "b")]
            return Item(
                f"{title} ({len(games)})",
                lambda: visit.open(Choice(title, listed, placing="whole")),
                key,
                True,
            )

        return [
            *self._numbered(mine, self._sit),
            Item("New game", lambda: visit.open(scenario_list(visit, self._form)), "n", True),
            more("Open challenges", "c", challenges, self._consider),
            more("Watch a game", "w", running, self._watch),
            more("Replays of finished games", "p", finished, self._replay),
            Item("Rules, charts and odds", visit.open_rules, "r", True),
            *terminal_items(visit),
            Item("Log out", visit.quit, "q", True),
        ]

    def _numbered(self, games: list[Listed], act: Callable[[Listed], None]) -> list[Item]:
        return [
            Item(
                f"{'YOUR TURN  ' * game.awaits(self.visit.name)}{game.fixture.line()} ({game.state()})",
                partial(act, game),
                str(number) * (number < 10),
                stays=True,
            )
            for number, game in enumerate(games, 1)
        ]

    def _form(self, shell: Shell, scenario: str, briefing: Briefing) -> NewGame:
        return Challenge(self.visit, scenario, briefing)

    def _sit(self, game: Listed) -> None:
        def withdraw() -> None:
            self.host.withdraw(game.fixture.id)
            self.look_round()

        if game.fixture.empty_seat is None:
            self.visit.enter(self.host.room(game.fixture.id), game.fixture.side_of(self.visit.name))
        else:
            answers = [Item("Leave it open", lambda: None, "b"), Item("Withdraw it", withdraw, "w")]
            self.visit.open(Choice("Nobody has taken up this challenge yet", answers))

    def _consider(self, game: Listed) -> None:
        def accept() -> None:
            room = self.host.accept(fixture.id, self.visit.name)
            self.visit.enter(room, room.fixture.side_of(self.visit.name))

        fixture = game.fixture
        notes = [fixture.line(), *(f"Option {key}: {value}" for key, value in fixture.options.items())]
        self.visit.open(
            Choice(
                "Take up this challenge?", [Item("Yes", accept, "y"), Item("No", lambda: None, "n")], notes
            )
        )

    def _watch(self, game: Listed) -> None:
        self.visit.enter(self.host.room(game.fixture.id), None)

    def _replay(self, game: Listed) -> None:
        self._watch(game)
        assert self.visit.sitting
        replay_over(self.visit.sitting, self.visit.show_menu)


class Challenge(NewGame):
    """The host's own seed rolls the dice, and the secrets are always kept."""

    def __init__(self, visit: Visit, scenario: str, briefing: Briefing) -> None:
        super().__init__(visit, scenario, briefing)
        self.visit, self.against = visit, HUMAN
        self.side: Side = 0

    def items(self) -> list[Item]:
        def change_side() -> None:
            self.side = 1 - self.side

        def change_opponent() -> None:
            self.against = after(self.against, [HUMAN, *PLAYERS])

        briefing, person = partial(briefing_lines, self.briefing), self.against == HUMAN
        about = [line("A person takes up your challenge in the lobby. The computer starts at once.")]
        return [
            Item("Post the challenge" if person else "Start", self._start, "s", True, briefing),
            Item(f"You play: {self.briefing.sides[self.side]}", change_side, "1", True, briefing),
            Item(
                f"Against: {'a person' if person else f'computer ({self.against})'}",
                change_opponent,
                "2",
                True,
                lambda: about,
            ),
            *map(self.option_item, self.briefing.options),
        ]

    def _start(self) -> None:
        visit, host, first = self.visit, self.visit.host, self.side == 0
        if not visit.name:
            raise HexfrontError("Guests may only read.")
        fixture = Fixture(
            id=host.club.new_id(),
            scenario=self.scenario,
            title=self.briefing.title,
            sides=self.briefing.sides,
            players=(HUMAN, self.against) if first else (self.against, HUMAN),
            names=(visit.name, "") if first else ("", visit.name),
            options={
                o.key: self.options[o.key]
                for o in self.briefing.options
                if self.options[o.key] != o.values[0]
            },
        )
        if room := host.propose(fixture, visit.name):
            visit.enter(room, self.side)
        else:
            visit.show_menu()
