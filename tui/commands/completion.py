"""What the shell offers when Tab is pressed. Where nothing fits, it falls back on file names."""

import glob


def games() -> list[str]:
    from scenarios.catalogue import GAMES

    return list(GAMES)


def scenarios(incomplete: str) -> list[str]:
    """Ids, and then files, since the shell offers none of its own beside them."""
    from scenarios.catalogue import stock_ids

    ids = [id for id in stock_ids() if id.startswith(incomplete)]
    return ids + sorted(glob.glob(f"{glob.escape(incomplete)}*.toml")) if ids else []


def players(incomplete: str) -> list[str]:
    """After a comma too, for the pair that `simulate` takes."""
    from engine.core.players import PLAYERS

    first, comma, _ = incomplete.rpartition(",")
    return [first + comma + name for name in PLAYERS]


def looks() -> list[str]:
    from tui.hexmap import Look

    return [look.value for look in Look]
