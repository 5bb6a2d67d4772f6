"""The options of `replay` and `report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tui.commands.parameters import Ascii, LookName, Save

Seer = Annotated[
    str | None,
    Option(
        "--side",
        metavar="SIDE",
        help="As this side saw it. By default, all of a finished or solitaire game, your own side of a game"
        " by mail, and otherwise a spectator's view.",
    ),
]


def replay(save: Save, side: Seer = None, ascii: Ascii = False, look: LookName = None) -> None:
    """Step through a game on screen, or branch a new game from it."""
    from tui.commands.looking_back import replay_game

    replay_game(save, side, look, ascii)


def report(
    save: Save,
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="By default it is printed.")] = None,
    side: Seer = None,
    format: Annotated[
        str | None, Option(metavar="markdown|html", help="By default, html for a FILE named so.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write an after-action report."""
    from tui.commands.looking_back import report_game

    report_game(save, file, side, format, force)
