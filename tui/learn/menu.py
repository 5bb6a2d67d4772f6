"""The ways into a guided battle, and the way on from one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from engine.core.eyes import SIDES
from saves.folder import new_save_path
from saves.seats import HUMAN, Seats
from saves.table import Table
from scenarios import catalogue
from scenarios.lessons import Lesson, battle, lesson
from tui.dialogs import Choice, Item
from tui.learn.script import UNDERSTUDY
from tui.menu import NewGame
from tui.text import HEADING, line

if TYPE_CHECKING:
    from tui.shell import Shell

MEMO, SHOWN, HIDDEN = "guide", "shown", "hidden"  # the player's memo that makes a save a guided one
HOW_TO_PLAY = "how-to-play"
_NEXT_OPPONENT = "recruit"


def _against(taught: Lesson, enemy: str) -> tuple[str, str]:
    first, second = (HUMAN if side == taught.side else enemy for side in SIDES)
    return first, second


def new_table(game: str) -> Table:
    taught, (game_type, kit), name = lesson(game), battle(game), f"learn-{game}"
    table = Table.start(game_type(kit, {}), name, taught.seed, Seats(_against(taught, UNDERSTUDY)))
    table.set_memos(taught.side, {MEMO: SHOWN})
    table.save_as(new_save_path(name))
    return table


def start(shell: Shell, game: str) -> None:
    shell.sit_at(new_table(game))
    if shell.sitting and (hex := lesson(game).steps[0].hex):
        shell.sitting.look_at(hex)


def learn_menu(shell: Shell) -> Choice:
    def read(game: str) -> None:
        from tui.lookup.book import Book
        from tui.lookup.ways_in import open_rules

        open_rules(shell, Book.named(game, shell.data), [HOW_TO_PLAY])

    def about(title: str, *texts: str) -> list[Text]:
        return [line(title, HEADING), *(part for text in texts for part in (line(), line(text)))]

    guided = "About ten minutes, with the real rules. A guide above the map says what to press, and why."
    page = "The whole game on one page, with links to its rules."
    items = []
    for at, (game, title) in enumerate(zip(catalogue.GAMES, catalogue.GAMES.titles(), strict=True)):
        teaches = partial(about, title, lesson(game).teaches)
        items += [
            Item(
                f"{title}: first battle",
                partial(start, shell, game),
                "123456"[at],
                True,
                partial(teaches, guided),
            ),
            Item(f"{title}: how to play", partial(read, game), "abcdef"[at], True, partial(teaches, page)),
        ]
    return Choice("Learn to play", items, placing="whole")


def offer_next(shell: Shell, taught: Lesson) -> None:
    """The new-game form for the scenario that the lesson recommends, with a gentle opponent seated."""
    game_type, kit = catalogue.load(taught.next, shell.data)
    form = NewGame(shell, taught.next, game_type.briefing(kit))
    form.players = list(_against(taught, _NEXT_OPPONENT))
    shell.open(Choice(f"New game: {form.briefing.title}", form.items, placing="whole"))
