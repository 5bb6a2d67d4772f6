"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tui.commands.completion import games, looks, scenarios

Scenario = Annotated[
    str,
    Argument(
        metavar="SCENARIO", help="An id that hexfront scenarios lists, or a file.", autocompletion=scenarios
    ),
]
Game = Annotated[
    str, Argument(metavar="GAME", help="mechwar77, air-and-armor or fifth-corps.", autocompletion=games)
]
Save = Annotated[Path, Argument(metavar="SAVE", help="The save file.")]
Json = Annotated[bool, Option("--json", help="Print one JSON value.")]
Seed = Annotated[int | None, Option(metavar="N", help="Seed the dice, so that the game can be repeated.")]
Options = Annotated[list[str] | None, Option("--option", metavar="K=V", help="Set an optional rule.")]
Data = Annotated[Path | None, Option(metavar="DIR", help="Your own map, counters or charts.")]
Ascii = Annotated[bool, Option("--ascii", help="Draw in plain ASCII.")]
LookName = Annotated[
    str | None, Option(metavar="LOOK", help="truecolor, 256, mono or ascii.", autocompletion=looks)
]
