"""A game's counters as the map draws them, for commands that open no screen."""

from importlib import import_module

from engine.core.events import Picture
from engine.core.eyes import SPECTATOR
from engine.core.game import AnyGame
from tui.hexmap import Scene


def package_of(game: str) -> str:
    """Each game's screen code is a package named after it, and is imported only when that game is played."""
    return f"tui.{game.replace('-', '_')}"


def colours_of(game: AnyGame) -> tuple[str, str]:
    colours: tuple[str, str] = import_module(f"{package_of(game.name)}.tokens").colours(game.view(SPECTATOR))
    return colours


def scene_of(game: AnyGame, picture: Picture) -> Scene:
    scene: Scene = import_module(f"{package_of(game.name)}.tokens").scene(game.view(SPECTATOR), picture)
    return scene
