"""The player's own saves: names for new ones, and a list of those in progress."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.core.errors import DataError, HexfrontError
from saves.errors import SaveError
from saves.format import FORMAT, Summary
from scenarios.files import parse_toml, plain
from scenarios.folders import user_folder

HEAD = 4096  # bytes, enough for everything up to the end of the summary
LAST_GAME = "last-game"
_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)")  # no file can be called so on Windows


class SaveSummary(NamedTuple):
    path: Path
    game: str
    scenario: str
    turn: int
    phase: str
    waiting_for: list[str]
    over: bool
    modified: datetime
    mail: str


def scenario_name(scenario: str) -> str:
    """A scenario's id, or the bare name of its file: saves get passed around, so they name no folders."""
    return plain(Path(scenario).stem if os.path.isfile(os.path.expanduser(scenario)) else scenario)


def file_stem(name: str) -> str:
    stem = "-".join(re.findall(r"[a-z0-9]+(?:\.[0-9]+)?", name.lower()))[:60] or "game"
    return "game-" * bool(_DEVICE.match(stem)) + stem


def new_save_path(scenario_id: str) -> Path:
    """An unused name in the saves folder, which is made if need be."""
    saves = user_folder("saves")
    try:
        saves.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"Cannot make the saves folder {saves}: {error.strerror}.") from None
    stem = f"{file_stem(scenario_name(scenario_id))}-{date.today()}"
    paths = (saves / f"{stem}{f'-{number}' * (number > 1)}.toml" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def remember(path: Path) -> None:
    """Note the game last played, wherever it is. A game is never held up because this fails."""
    with suppress(OSError, HexfrontError):
        settings = user_folder("settings")
        settings.mkdir(parents=True, exist_ok=True)
        (settings / LAST_GAME).write_bytes(os.fsencode(path.resolve()))


def recent_saves() -> list[SaveSummary]:
    """The saves in the saves folder and the game last played, newest first."""
    paths: set[Path] = set()
    with suppress(OSError, HexfrontError):
        paths.update(user_folder("saves").resolve().glob("*.toml"))
    with suppress(OSError, HexfrontError):
        paths.add(Path(os.fsdecode((user_folder("settings") / LAST_GAME).read_bytes())))
    return summaries(paths)


def summaries(paths: Iterable[Path]) -> list[SaveSummary]:
    """Of those that are saves, newest first."""
    return sorted(
        filter(None, map(_summary, sorted(paths))), key=lambda summary: summary.modified, reverse=True
    )


def _summary(path: Path) -> SaveSummary | None:
    """Read from the two ends of the file alone, so that a long game lists as fast as a short one."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            stat, head = os.fstat(file.fileno()), file.read(HEAD)
            file.seek(max(0, stat.st_size - HEAD))
            whole = re.search(rb"[\r\n][ \t]*\[end\]", file.read(HEAD))
        table = parse_toml(head.partition(b"[options]")[0], path)
        summary = msgspec.convert(table.get("summary"), Summary)
        modified = datetime.fromtimestamp(stat.st_mtime)
    except (OSError, ValueError, DataError, msgspec.ValidationError):
        return None
    if not whole or table.get("format") != FORMAT:
        return None
    return SaveSummary(path, modified=modified, **msgspec.structs.asdict(summary))
