"""Printing that is safe on any terminal."""

import codecs
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence

from scenarios.files import plain
from tui.spelling import in_ascii


def prepare_streams() -> None:
    """A character that the terminal lacks is spelt in ASCII, and a closed stream swallows its text."""
    codecs.register_error("hexfront", _spelt)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hexfront")


def say(*lines: str) -> None:
    for line in lines:
        print(plain(line))


def say_json(value: object) -> None:
    print(json.dumps(value))


def complain(message: str) -> None:
    # Many messages are written to follow a file's name, and so start small.
    print(plain(f"N{message[1:]}" if message.startswith("no ") else message), file=sys.stderr)


def columns(rows: Iterable[Sequence[str]]) -> list[str]:
    listed = list(rows)
    widths = [max(map(len, column)) for column in zip(*listed, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in listed]


def _spelt(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return in_ascii(error.object[error.start]), error.start + 1
