"""The games by name. A game's rules are imported only when it is taken down, since that is slow."""

from collections.abc import Iterator, Mapping, MutableMapping
from importlib import import_module
from typing import NamedTuple

from engine.core.game import AnyGame


class Box(NamedTuple):
    """Where to find a game's class."""

    title: str
    module: str
    name: str


class Shelf(MutableMapping[str, type[AnyGame]]):
    def __init__(self, boxes: Mapping[str, Box]) -> None:
        self._games: dict[str, Box | type[AnyGame]] = dict(boxes)

    def titles(self) -> list[str]:
        return [game.title for game in self._games.values()]

    def __getitem__(self, name: str) -> type[AnyGame]:
        found = self._games[name]
        if not isinstance(found, Box):
            return found
        game: type[AnyGame] = getattr(import_module(found.module), found.name)
        return game

    def __setitem__(self, name: str, game: type[AnyGame]) -> None:
        self._games[name] = game

    def __delitem__(self, name: str) -> None:
        del self._games[name]

    def __contains__(self, name: object) -> bool:
        return name in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)
