"""`play` and the menu: the only commands that open a screen."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from engine.core.errors import DataError
from engine.core.eyes import SIDES
from engine.core.names import match
from engine.core.players import PLAYERS, VETERAN
from saves.disk import SaveFile
from saves.folder import new_save_path, remember
from saves.format import is_mail, is_save
from saves.seats import HUMAN
from saves.table import Table
from scenarios.catalogue import GAMES
from tui.commands.arguments import read_options, read_side
from tui.commands.guarding import guarded
from tui.commands.output import say
from tui.hexmap import Look
from tui.learn.menu import learn_menu, start
from tui.shell import Shell


def open_menu() -> None:
    _need_terminal()
    _run(Shell.show_menu, None, None)


def open_game(
    name: str,
    computer: str | None,
    solitaire: bool,
    typed_dice: bool,
    seed: int | None,
    options: list[str],
    look: Look | None,
    data: Path | None,
    player: str = VETERAN,
) -> None:
    contents = SaveFile(Path(name)).read() if os.path.isfile(name) else b""
    if contents and is_mail(contents, Path(name)):
        if computer is not None or solitaire or typed_dice or seed is not None or options or data:
            raise DataError("A game by mail keeps its own players, dice, options and data.")
        _open_mail(Path(name), look)
        return
    if is_save(contents):
        if seed is not None or options or data:
            raise DataError("--seed, --option and --data are for a new game: a save has its own.")
        table = Table.open(Path(name))
    else:
        table = Table.new(name, seed=seed, options=read_options(options), data=data)
    with guarded(table):
        players, open, level = table.players, table.is_open, match("player", player, PLAYERS)
        if computer is not None or solitaire:
            its_side = None if computer is None else read_side(computer, table.game.sides)
            first, second = (level if side == its_side else HUMAN for side in SIDES)
            players, open = (first, second), solitaire
        _need_terminal()
        table.reseat(players, open, typed_dice or table.typed_dice)
        if table.path is None:
            table.save_as(new_save_path(table.scenario_id))
        else:
            remember(table.path)
        _run(lambda shell: shell.sit_at(table), look, data)
        say(f"The game is saved in {table.path}")


def open_lesson(name: str | None, look: Look | None) -> None:
    game = None if name is None else match("game", name, GAMES)

    def begin(shell: Shell) -> None:
        if game:
            start(shell, game)
        else:
            shell.show_menu()
            shell.open(learn_menu(shell))

    _need_terminal()
    _run(begin, look, None)


def _open_mail(path: Path, look: Look | None) -> None:
    from tui.mail import open_file

    def begin(shell: Shell) -> None:
        shell.show_menu()
        open_file(shell, path)

    _need_terminal()
    _run(begin, look, None)


def open_screen(begin: Callable[[Shell], object], look: Look | None) -> None:
    _need_terminal()
    _run(begin, look, None)


def _need_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise DataError("The game screen needs a terminal. For scripts, see hexfront --help.")


def _run(begin: Callable[[Shell], object], look: Look | None, data: Path | None) -> None:
    from tui.app import run

    run(begin, look, data)
