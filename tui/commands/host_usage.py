"""`serve` and the `host` commands, and their options."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tui.commands.parameters import Json

app = typer.Typer(rich_markup_mode=None, help="Manage a host's players and games, while it runs or not.")
State = Annotated[Path | None, Option(metavar="DIR", help="The host's state folder.")]
Name = Annotated[str, Argument(metavar="NAME", help="The player's name.")]


def serve(
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free one.")] = 2277,
    state: State = None,
    authorized_keys: Annotated[Path | None, Option(metavar="FILE", help="The players' public keys.")] = None,
    guests: Annotated[bool, Option("--guests", help="Let the user rules in, to look rules up.")] = False,
) -> None:
    """Host games over SSH."""
    from tui.commands import hosting

    hosting.serve(host, port, state, authorized_keys, guests)


@app.command()
def invite(name: Name, state: State = None) -> None:
    """Make a one-time invitation code."""
    from tui.commands import hosting

    hosting.invite(name, state)


@app.command()
def players(state: State = None, as_json: Json = False) -> None:
    """List the players and the open invitations."""
    from tui.commands import hosting

    hosting.list_players(state, as_json)


@app.command()
def games(state: State = None, as_json: Json = False) -> None:
    """List the games and challenges."""
    from tui.commands import hosting

    hosting.list_games(state, as_json)


@app.command()
def remove_player(name: Name, state: State = None) -> None:
    """Bar a player, and end their connections."""
    from tui.commands import hosting

    hosting.remove_player(name, state)


@app.command()
def remove_game(id: Annotated[str, Argument(metavar="ID")], state: State = None) -> None:
    """Delete a game or a challenge."""
    from tui.commands import hosting

    hosting.remove_game(id, state)
