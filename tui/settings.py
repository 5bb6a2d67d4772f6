"""What a player prefers, kept from one game to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
import tomli_w

from engine.core.errors import HexfrontError
from scenarios.files import read_toml
from scenarios.folders import user_folder
from tui.hexmap import Look, Zoom


class Settings(msgspec.Struct, omit_defaults=True):
    look: Look | None = None  # None: whatever suits the terminal
    zoom: Zoom = Zoom.NORMAL
    speed: Annotated[int, msgspec.Meta(ge=1, le=5)] = 3  # at which moves are played back
    mouse: bool = True  # on a host; at home the terminal has its own switch


def _path() -> Path:
    return user_folder("settings") / "settings.toml"


def read_settings() -> Settings:
    """Each setting is a key press away, so a file that is missing or spoilt is not worth a complaint."""
    with suppress(HexfrontError, msgspec.ValidationError):
        return msgspec.convert(read_toml(_path()), Settings)
    return Settings()


def write_settings(settings: Settings) -> None:
    with suppress(OSError, HexfrontError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        _path().write_text(tomli_w.dumps(msgspec.to_builtins(settings)), "utf-8")
