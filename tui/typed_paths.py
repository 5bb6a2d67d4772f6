"""Asking a player for a file's path."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from engine.core.errors import DataError
from tui.dialogs import Hint, Question


def typed_path(text: str) -> Path:
    """A path as it is typed, or pasted or dropped with the quotes or backslashes that a terminal adds."""
    if os.sep == "/" and not os.path.lexists(text):
        text = re.sub(r"\\(\W)", r"\1", text)
    try:
        return Path(text.strip("'\"")).expanduser()
    except RuntimeError:
        raise DataError(f"Cannot find the home folder in {text}.") from None


class PathQuestion(Question):
    """Tab completes it: the name of a file that comes by email is too long to type."""

    def __init__(self, title: str, answer: Callable[[Path], object]) -> None:
        super().__init__(title, lambda text: answer(typed_path(text)), lambda text: Hint("", _names(text)))

    def _complete(self) -> None:
        shared = os.path.commonprefix(_names(self.before))  # noqa: RUF071 (letters are what is wanted)
        self.paste(shared[len(os.path.basename(self.before)) :])


def _names(text: str) -> list[str]:
    """What the last part of a path could become."""
    folder, stem = os.path.split(text)
    try:
        with os.scandir(os.path.expanduser(folder or os.curdir)) as entries:
            found = [
                entry.name + os.sep * os.path.isdir(entry) for entry in entries if entry.name.startswith(stem)
            ]
    except OSError:
        return []
    return sorted(name for name in found if name.isprintable() and (stem or not name.startswith(".")))
