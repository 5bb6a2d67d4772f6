"""MechWar '77's make-your-own game (23): what the two players choose, and the scenario file made of it."""

from dataclasses import dataclass, field
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import Any

import tomli_w

from engine.core.errors import DataError
from scenarios import catalogue
from scenarios.files import plain
from scenarios.folders import user_folder

GAME = "mechwar77"
TURNS = range(12, 25)


@dataclass
class Force:
    units: str
    area: str  # where it sets up, or the edge by which it enters
    turn: int = 0  # on which it enters; 0 if it sets up


@dataclass
class Player:
    army: str
    home: str  # an edge of the map
    forces: list[Force] = field(default_factory=list)
    objective: str = ""  # for the opponent
    points: int = 100  # that the opponent's objective is worth
    artillery: list[int] = field(default_factory=list)
    air: list[int] = field(default_factory=list)


@dataclass
class OwnGame:
    players: tuple[Player, Player]
    turns: int
    title: str = "Our own battle"
    panic: int = 10

    def names(self) -> tuple[str, str]:
        first, second = (player.army for player in self.players)
        return first, second + " II" * (first == second)

    def table(self) -> dict[str, Any]:
        sides = [self._side(name, player) for name, player in zip(self.names(), self.players, strict=True)]
        goals = [
            {"side": name, "to": "hold", "area": enemy.objective, "must": False, "points": enemy.points}
            for name, enemy in zip(self.names(), self.players[::-1], strict=True)
        ]
        scores = [{"side": name, "units": "destroyed"} for name in self.names()]
        head = {
            "format": catalogue.FORMAT,
            "game": GAME,
            "title": self.title,
            "case": "23",
            "turns": self.turns,
        }
        return {**head, "sides": sides, "victory": {"balanced": True, "goals": goals, "scores": scores}}

    def _side(self, name: str, player: Player) -> dict[str, Any]:
        forces = [
            {
                "units": each.units,
                **({"enter": each.area, "turn": each.turn} if each.turn else {"area": each.area}),
            }
            for each in player.forces
        ]
        support = {
            key: listed for key, listed in (("artillery", player.artillery), ("air", player.air)) if listed
        }
        return {
            "name": name,
            "army": player.army,
            "panic": {"levels": [self.panic]},
            **support,
            "forces": forces,
        }

    def write(self, stem: str, data: Path | None) -> Path:
        """Into the scenarios folder, under a name that is free. A file that will not load is not kept."""
        for name, player in zip(self.names(), self.players, strict=True):
            if not (player.objective and player.forces):
                raise DataError(f"The {name} player has yet to choose an objective and at least one force.")
            if any(force.turn > self.turns for force in player.forces):
                raise DataError(f"A {name} force would enter after the last turn, which is {self.turns}.")
        folder = user_folder("scenarios")
        paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.toml" for number in count(1))
        path = next(path for path in paths if not lexists(path))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                tomli_w.dump(self.table(), file)
        except OSError as error:
            raise DataError(plain(f"Cannot write {path}: {error.strerror}.")) from None
        try:
            catalogue.load(str(path), data)
        except DataError:
            path.unlink()
            raise
        return path
