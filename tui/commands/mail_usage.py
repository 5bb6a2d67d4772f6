"""The `mail` commands and their options."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tui.commands.parameters import Data, Options, Save, Scenario

app = typer.Typer(rich_markup_mode=None, help="Play by email.")
File = Annotated[Path, Argument(metavar="FILE", help="The file that travels: TOML, or an email as .eml.")]


@app.command()
def start(
    scenario: Scenario,
    save: Save,
    side: Annotated[str, Option("--side", metavar="SIDE", help="The side that you play.")],
    dice: Annotated[str, Option(metavar="quick|strict", help="How the dice are shared.")] = "quick",
    options: Options = None,
    data: Data = None,
) -> None:
    """Start a game by email."""
    from tui.commands import mail

    mail.start(scenario, save, side, dice, options or [], data)


@app.command()
def send(
    save: Save,
    file: File,
    note: Annotated[str | None, Option(metavar="TEXT", help="A note to your opponent.")] = None,
) -> None:
    """Write the file for your opponent. In a folder, it gets a name of its own."""
    from tui.commands import mail

    mail.send(save, file, note)


@app.command()
def receive(
    file: File,
    save: Save,
    recover: Annotated[bool, Option("--recover", help="Skip files that were played elsewhere.")] = False,
) -> None:
    """Verify your opponent's file, and bring SAVE up to date. The first file joins the game."""
    from tui.commands import mail

    mail.receive(file, save, recover)


@app.command()
def offer(
    save: Save,
    what: Annotated[str, Argument(metavar="draw|rewind|none")],
    to: Annotated[
        int | None, Option(metavar="N", help="How far back; without it, lists the choices.")
    ] = None,
) -> None:
    """Put an offer in your next file."""
    from tui.commands import mail

    mail.offer(save, what, to)


@app.command()
def accept(save: Save) -> None:
    """Accept your opponent's offer of a draw or a rewind."""
    from tui.commands import mail

    mail.accept(save)


@app.command()
def identity() -> None:
    """Print your key's fingerprint, and where the key is kept."""
    from tui.commands import mail

    mail.identity()
