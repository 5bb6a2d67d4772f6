"""Whole games between computer players."""

from collections.abc import Mapping
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

from engine.core.commander import carry_out
from engine.core.dice import SeededDice
from engine.core.eyes import SIDES
from engine.core.game import AnyGame
from saves.computer import Computer
from saves.disk import SaveFile
from saves.seats import Seats
from saves.table import Table


class Result(NamedTuple):
    seed: int
    winner: str | None
    turns: int
    orders: int
    cpu_seconds: float


class Match(NamedTuple):
    """All that a run's games share."""

    scenario_id: str
    game_type: type[AnyGame]
    kit: Any
    options: Mapping[str, str]
    players: tuple[str, str]

    def play(self, seed: int, keep: Path | None = None) -> Result:
        started, game = process_time(), self.game_type(self.kit, self.options)
        orders = self._play_unwatched(game, seed) if keep is None else self._play_kept(game, seed, keep)
        winner = game.state.verdict.winner
        name = None if winner is None else game.sides[winner]
        return Result(seed, name, game.state.turn, orders, round(process_time() - started, 3))

    def _play_kept(self, game: AnyGame, seed: int, path: Path) -> int:
        table = Table.start(game, self.scenario_id, seed, Seats(self.players))
        while (side := table.computer_turn()) is not None:
            table.play_out(side)
        SaveFile(path).write(table.encoded())
        return sum(entry.side is not None for entry in table.history)

    def _play_unwatched(self, game: AnyGame, seed: int) -> int:
        """The same game as a table would play, with no history and no pictures."""
        dice, given = SeededDice(seed), [0, 0]
        computers = [Computer(self.players[side], seed, side, self.game_type) for side in SIDES]

        def roll() -> None:
            while request := game.request():
                game.roll(dice.roll(request))
            game.take_told()

        def give(order: str) -> None:
            game.give(side, order)
            given[side] += 1
            roll()

        game.drawing = False
        game.begin()
        roll()
        while game.waiting_for():
            side = game.waiting_for()[0]
            while decision := game.decision(side):
                carry_out(game, side, computers[side].advice(game, decision, given[side]).orders, give)
        return sum(given)
