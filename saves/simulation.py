"""Whole games between computer players."""

from collections.abc import Mapping
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

from engine.core.commander import carry_out
from engine.core.dice import SeededDice
from engine.core.eyes import REFEREE, SIDES, Side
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
    points: tuple[float, float]
    losses: tuple[int, int]
    moves: tuple[list[float], list[float]]  # see `Watch`; a game that is kept is not timed
    slips: int


class Watch:
    """Times each side's thinking over whole moves: a plot sheet, an activation, a player phase."""

    def __init__(self) -> None:
        self.moves: tuple[list[float], list[float]] = [], []
        self.slips = 0
        self._move: tuple[int, str, Side] | None = None

    def add(self, game: AnyGame, side: Side, seconds: float) -> None:
        move = game.state.turn, game.state.phase, side
        # An answer to an interrupt does not end the other side's move.
        if move != self._move and not getattr(game.stack[-1], "interrupt", False):
            self._move = move
            self.moves[side].append(0)
        if self.moves[side]:
            self.moves[side][-1] += seconds


class Match(NamedTuple):
    """All that a run's games share."""

    scenario_id: str
    game_type: type[AnyGame]
    kit: Any
    options: Mapping[str, str]
    players: tuple[str, str]

    def play(self, seed: int, keep: Path | None = None) -> Result:
        started, game, watch = process_time(), self.game_type(self.kit, self.options), Watch()
        orders = (
            self._play_unwatched(game, seed, watch) if keep is None else self._play_kept(game, seed, keep)
        )
        winner, score = game.state.verdict.winner, game.view(REFEREE).score()
        name, seconds = None if winner is None else game.sides[winner], round(process_time() - started, 3)
        return Result(
            seed, name, game.state.turn, orders, seconds, score.points, score.losses, watch.moves, watch.slips
        )

    def _play_kept(self, game: AnyGame, seed: int, path: Path) -> int:
        table = Table.start(game, self.scenario_id, seed, Seats(self.players))
        while (side := table.computer_turn()) is not None:
            table.play_out(side)
        SaveFile(path).write(table.encoded())
        return sum(entry.side is not None for entry in table.history)

    def _play_unwatched(self, game: AnyGame, seed: int, watch: Watch) -> int:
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
                started = process_time()
                advice = computers[side].advice(game, decision, given[side])
                watch.add(game, side, process_time() - started)
                carry_out(game, side, advice.orders, give)
        watch.slips = sum(computer.slips for computer in computers)
        return sum(given)
