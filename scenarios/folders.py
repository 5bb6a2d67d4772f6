"""Where a player's own files live."""

import os
from pathlib import Path


def user_folder(name: str) -> Path:
    """The folder for "saves", "data", "scenarios", "mail", "host" or "settings". It may not exist yet."""
    if home := os.environ.get("HEXFRONT_HOME"):
        return Path(os.path.expanduser(home), name)
    from platformdirs import user_config_path, user_data_path  # slow to import, and `show` needs no folder

    platform_folder = user_config_path if name == "settings" else user_data_path
    return platform_folder("hexfront", appauthor=False) / name
