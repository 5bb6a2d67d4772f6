"""Maps printed by commands that open no screen."""

import sys
from typing import Literal

from rich.console import Console

from engine.core.board import Board
from engine.core.errors import DataError
from engine.core.events import Picture
from engine.core.game import AnyGame
from engine.core.hexes import Hex, label
from engine.core.names import match
from tui.commands.output import say
from tui.hexmap import Look, Scene, Zoom, render_map

MARGIN = 2  # hexes shown around the counters
MOST_HEXES = 600  # any more at normal zoom would scroll off the screen
PIPED_WIDTH = 130


def chosen_look(name: str | None, ascii: bool) -> Look | None:
    """What `--look` and `--ascii` ask for, if anything."""
    look = None if name is None else Look(match("look", name, [look.value for look in Look]))
    if ascii and look not in (None, Look.ASCII):
        raise DataError("Give --ascii or --look, not both.")
    return Look.ASCII if ascii else look


def print_board(board: Board, look: Look | None) -> None:
    _print(board, Scene(), look, list(board.grid))


def print_game(game: AnyGame, picture: Picture, look: Look | None) -> None:
    """The part of the map that has counters on it."""
    from tui.scenes import scene_of

    grid = game.board.grid
    hexes = [near for hex in picture for near in grid.within(hex, MARGIN)] or list(game.board.part)
    _print(game.board, scene_of(game, picture), look, hexes)


def _print(board: Board, scene: Scene, look: Look | None, hexes: list[Hex]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    width = console.width if console.is_terminal else PIPED_WIDTH
    look = look or fitting_look(console)
    if look in (Look.TRUECOLOR, Look.COLOURS_256):
        system: Literal["truecolor", "256"] = "truecolor" if look == Look.TRUECOLOR else "256"
        console = Console(soft_wrap=True, force_terminal=True, no_color=False, color_system=system)
    area = list(board.grid.cut_to(hexes))
    lines = render_map(board, scene, look, Zoom.NORMAL, area) if len(area) <= MOST_HEXES else []
    if not lines or len(lines[0]) > width:
        lines = render_map(board, scene, look, Zoom.OVERVIEW, area)
    say(f"Hexes {label(area[0])} to {label(area[-1])}")
    # A map that is wider than the terminal comes in strips, as wrapped lines could not be read.
    for left in range(0, len(lines[0]), width):
        if left:
            say("", "Continued to the right")
        strip = (line[left : left + width] if len(line) > width else line for line in lines)
        if console.color_system is None:  # Rich would work out every style, only to drop it
            say(*(line.plain for line in strip))
        else:
            with console.capture() as styled:
                console.print(*strip, sep="\n")
            sys.stdout.write(styled.get())


def fitting_look(console: Console) -> Look:
    if not console.is_terminal or not console.encoding.startswith("utf"):
        return Look.ASCII
    colours = {"truecolor": Look.TRUECOLOR, "256": Look.COLOURS_256}
    return Look.NO_COLOUR if console.no_color else colours.get(console.color_system or "", Look.NO_COLOUR)
