"""Printing the lines that a screen would draw."""

import shutil
from collections.abc import Iterable

from rich.text import Text

from tui.commands.output import say

WIDEST = 100


def text_width() -> int:
    return max(min(shutil.get_terminal_size().columns, WIDEST), 30)


def print_lines(lines: Iterable[Text]) -> None:
    say(*(text.plain.rstrip() for text in lines))
