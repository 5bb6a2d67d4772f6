"""Choosing a report's format, and writing it."""

import os
from pathlib import Path

from engine.core.eyes import Eye
from engine.core.names import match
from saves.disk import SaveFile
from saves.errors import SaveError
from saves.folder import file_stem
from saves.format import is_mail, is_save
from saves.table import Table
from tui.report.account import Account
from tui.report.html import as_html
from tui.report.markdown import as_markdown

_WRITERS = {"markdown": as_markdown, "html": as_html}
_SUFFIXES = {"md": "markdown", "htm": "html", "html": "html"}


def suggested_name(table: Table) -> str:
    return f"{file_stem(table.path.stem if table.path else table.scenario_id)}-report.html"


def report_text(table: Table, eye: Eye, format: str) -> str:
    write = _WRITERS[match("format", _SUFFIXES.get(format.strip().lower(), format), _WRITERS)]
    return write(Account(table, eye).document())


def write_report(table: Table, eye: Eye, path: Path, format: str | None = None, *, force: bool) -> None:
    """With no `format`, the file's name says which."""
    text = report_text(table, eye, format or _SUFFIXES.get(path.suffix[1:].lower(), "markdown"))
    there = SaveFile(path).read() if os.path.isfile(path) else b""
    if there and (is_save(there) or is_mail(there, path)):
        raise SaveError(f"{path} holds a game, which no report may replace. Choose another name.")
    SaveFile(path, force=force).write(text.encode())
