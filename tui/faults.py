"""A fault, of Hexfront's own or of a damaged save: what is kept of it, and what the player is told."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.errors import DataError
from scenarios.folders import user_folder

if TYPE_CHECKING:  # a fault in importing the rules must be reportable too
    from saves.table import Table


def logged(error: BaseException) -> str:
    """Log the fault, with no local variables, and say where."""
    with suppress(OSError):
        folder = user_folder("faults")
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{datetime.now():%Y-%m-%d}.log"
        head = f"Hexfront {version('hexfront')}, Python {platform.python_version()}, {platform.platform()}"
        with path.open("a", encoding="utf-8", errors="replace") as file:
            print(f"{datetime.now():%H:%M:%S} {head}", file=file)
            traceback.print_exception(error, file=file)
        return f"A log of the fault is in {path}"
    return "No log of the fault could be written."


def account(error: BaseException, table: "Table | None" = None) -> str:
    """Only the fault's kind is told: its message could name a hidden unit."""
    saved = [_rescued(table)] if table else []
    if table and table.path and (blame := damage(table.path)):
        return "\n".join([blame, *saved])
    return "\n".join([f"Hexfront met a fault of its own ({type(error).__name__}).", *saved, logged(error)])


def damage(save: Path) -> str:
    """No check of a state foresees every edit, but the history tells afterwards whether there was one."""
    from saves.table import Table

    with suppress(Exception):  # then the fault is as likely to be Hexfront's
        table = Table.open(save)
        try:
            table.verify()
        except DataError as error:
            return f"{save} is damaged, and the game cannot go on: {error}"
    return ""


def _rescued(table: "Table") -> str:
    """A save that is there holds the last order that went well, and is safer than what is in memory."""
    from saves.folder import new_save_path

    try:
        if table.path is None or not table.path.is_file():
            table.save_as(new_save_path(table.scenario_id))
    except Exception:
        return "The game could not be saved."
    return f"The game is saved, up to its last order, in {table.path}"
