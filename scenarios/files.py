"""Reading a TOML file that anyone may have written."""

import io
import math
import re
import stat
import unicodedata
from itertools import accumulate
from pathlib import Path
from typing import Any

import tomli

from engine.core.errors import DataError

LARGEST_FILE = 20_000_000
DEEPEST = 32
MOST_LINES, MOST_PARTS = 500_000, 200_000
_LARGEST_NUMBER = 2**64 - 1
_NOT_TEXT = "is not UTF-8 text. If you wrote it, save it again as UTF-8."
_TOO_DEEP = f"is nested more than {DEEPEST} levels deep."
_TOO_LONG = "holds a number that is too large."
# All that a terminal would obey, reorder text by, or fail to encode. Newline and tab are not among them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


# A history entry or a line of base64: one value, however many commas it holds.
_QUOTED_LINE = re.compile(r"""\n *+(?:'[^'\n]*+'|"[^"\\\n]*+"),(?=\n)""")


def plain(text: str) -> str:
    """`text` without control characters, other than newline and tab."""
    return text if text.isprintable() else _CONTROLS.sub("", text)


def read_toml(path: Path, largest: int = LARGEST_FILE) -> dict[str, Any]:
    """The file's tables, safe to show and to write back. Any fault is a DataError that names the file."""
    return parse_toml(read_bytes(path, largest), path)


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    try:
        return _contents(path, largest)
    except DataError as error:
        raise DataError(plain(f"{path} {error}")) from None


def parse_toml(data: bytes, path: Path) -> dict[str, Any]:
    try:
        table: dict[str, Any] = _cleaned(_parsed(_text(data)), DEEPEST)
    except DataError as error:
        raise DataError(plain(f"{path} {error}")) from None
    return table


def _text(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise DataError(f"is too large: the limit is {LARGEST_FILE:,} bytes.")
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise DataError(_NOT_TEXT) from None


def _contents(path: Path, largest: int) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise DataError("is a folder, not a file.")
        if not stat.S_ISREG(status.st_mode):
            raise DataError("is not an ordinary file.")
        if status.st_size > largest:
            raise DataError(f"is too large: the limit is {largest:,} bytes.")
        return path.read_bytes()
    except FileNotFoundError:
        raise DataError("does not exist.") from None
    except OSError as error:
        raise DataError(f"cannot be read: {error.strerror}.") from None
    except ValueError:
        raise DataError("is not a possible file name.") from None


def _check_bulk(text: str) -> None:
    """Millions of tiny values fit in the largest file, and parsing them would take seconds and gigabytes."""
    if text.count("\n") > MOST_LINES:
        raise DataError(f"has too many lines: the limit is {MOST_LINES:,}.")
    bare = _QUOTED_LINE.sub("", text) if len(text) > MOST_PARTS else ""
    if any(count > MOST_PARTS for count in accumulate(map(bare.count, ",.=["))):
        raise DataError(f"holds too many keys and values: the limit is {MOST_PARTS:,}.")


def _parsed(text: str) -> dict[str, Any]:
    if "\0" in text:
        raise DataError(_NOT_TEXT)
    _check_bulk(text)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        if "\nmime-version:" in f"\n{text[:100_000]}".lower():
            raise DataError("is an email. End its name with .eml, or save its attachment.") from None
        # Name the character where it is one that an editor hides, or passes off as another.
        char = error.doc[error.pos : error.pos + 1]
        odd = "" if char.isascii() else f" ({unicodedata.name(char, 'unknown character').lower()})"
        place = f"line {error.lineno}, column {error.colno}{odd}"
        zero = re.search(r"[=\[,]\s*0$", error.doc[max(error.pos - 20, 0) : error.pos]) and char.isdigit()
        hint = ' A hex that starts with 0 needs quotes: "0512".' * bool(zero)
        hint += " Take out the lines of backticks round it." * (char == "`")
        raise DataError(f"is not valid TOML at {place}: {error.msg[:200]}.{hint}") from None
    except RecursionError:
        raise DataError(_TOO_DEEP) from None
    except ValueError:  # Python's own limit on the digits of an int
        raise DataError(_TOO_LONG) from None


def _cleaned(value: Any, levels: int) -> Any:
    if isinstance(value, str):
        return plain(value)
    if isinstance(value, dict | list):
        if not levels:
            raise DataError(_TOO_DEEP)
        if isinstance(value, list):
            return [_cleaned(item, levels - 1) for item in value]
        return {plain(key): _cleaned(item, levels - 1) for key, item in value.items()}
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        raise DataError(_TOO_LONG)
    if isinstance(value, float) and not math.isfinite(value):
        raise DataError(f"holds {value}, which is not a usable number.")
    return value
