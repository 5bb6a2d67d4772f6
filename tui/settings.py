"""What a player prefers, kept from one game to the next."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomli_w

from engine.core.errors import DataError, HexfrontError
from engine.core.names import match
from scenarios.files import read_toml
from scenarios.folders import user_folder
from tui.hexmap import Look, Theme, Zoom
from tui.keymap import read_bindings

LARGEST_FILE = 20_000
_TAKES = {"zoom": "0, 1 or 2", "speed": "1 to 5", "mouse": "true or false", "keys": 'lines such as u = "f2"'}


class Settings(msgspec.Struct, omit_defaults=True):
    look: Look | None = None  # None: whatever suits the terminal
    theme: Theme = Theme.TERMINAL
    zoom: Zoom = Zoom.NORMAL
    speed: Annotated[int, msgspec.Meta(ge=1, le=5)] = 3  # at which moves are played back
    mouse: bool = True  # on a host; at home the terminal has its own switch
    keys: dict[str, str] = {}  # a stock key, and the player's own for its job


def _path() -> Path:
    return user_folder("settings") / "settings.toml"


def settings_from(table: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """Every setting that can be used, and what is wrong with each of the others."""
    settings, slips = Settings(), []
    for written, value in table.items():
        try:
            name = match("setting", written, Settings.__struct_fields__)
            if name == "keys" and isinstance(value, dict):
                value, faults = read_bindings(value)
                slips += faults
            elif names := {"look": Look, "theme": Theme}.get(name):
                value = match(name, str(value), map(str, names))
            setattr(settings, name, getattr(msgspec.convert({name: value}, Settings, strict=False), name))
        except DataError as error:
            slips.append(str(error))
        except msgspec.ValidationError:
            slips.append(f"{name} takes {_TAKES[name]}.")
    return settings, slips


def read_settings() -> tuple[Settings, list[str]]:
    path = _path()
    try:
        settings, slips = settings_from(read_toml(path, LARGEST_FILE) if os.path.exists(path) else {})
    except DataError as error:
        return Settings(), [str(error)]
    return settings, [f"In {path}:"] * bool(slips) + slips


def write_settings(settings: Settings) -> None:
    """A file with slips in it is kept beside the new one, since writing drops them."""
    with suppress(OSError, HexfrontError):
        path = _path()
        path.parent.mkdir(parents=True, exist_ok=True)
        if read_settings()[1]:
            shutil.copyfile(path, path.with_suffix(".old"))
        path.write_text(tomli_w.dumps(msgspec.to_builtins(settings)), "utf-8")
