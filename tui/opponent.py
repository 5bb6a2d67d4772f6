"""The computer's part in a game on screen: its own moves, hints, and phases that it is handed."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from itertools import islice
from time import monotonic
from typing import Any

from engine.core.commander import Advice
from engine.core.errors import HexfrontError
from engine.core.eyes import Side
from engine.core.players import PLAIN_PLAYERS, VETERAN
from saves.table import Table
from saves.thinking import Problem, solve

_AT_A_TIME, _BREATH = (
    6,
    0.005,
)  # orders given between two looks at the keyboard, and the seconds allowed for one
log = logging.getLogger("hexfront")


class Opponent:
    """With no event loop running, as in a script, it plays at once instead of in the background."""

    def __init__(self, table: Table, changed: Callable[[], object], shared: bool = False) -> None:
        """`shared`: other people's screens run in this process, so even a quick player thinks elsewhere."""
        self.table, self._changed, self._shared = table, changed, shared
        self.fault = ""
        self._handed: dict[Side, tuple[int, str]] = {}  # the turn and phase that a person has left to it
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._began: dict[str, float] = {}

    @property
    def busy(self) -> bool:
        return any(not task.done() for task in self._tasks.values())

    def progress(self) -> str:
        """Both sides may read this, so it tells of no hint and counts no orders."""
        if "play" not in self._tasks or self._tasks["play"].done():
            return ""
        seconds = monotonic() - self._began["play"]
        return f"The computer is thinking {'|/-~'[int(seconds * 4) % 4]} {seconds:.0f} s"

    def plays(self, side: Side) -> bool:
        state = self.table.game.state
        return self._handed.get(side) == (state.turn, state.phase)

    def wake(self) -> None:
        """Play for as long as the game waits for the computer."""
        self.fault = ""
        while (turn := self._turn()) and (
            not _loop_runs() or (turn[1] in PLAIN_PLAYERS and not self._shared)
        ):
            self.table.play_computer(*turn)
        if turn:
            self._start("play", self._play)

    def take_over(self, side: Side) -> None:
        self._handed[side] = self.table.game.state.turn, self.table.game.state.phase

    def hand_back(self, side: Side) -> None:
        self._handed.pop(side, None)

    def hint(self, side: Side, then: Callable[[Advice], None]) -> None:
        problem, stamp = self.table.problem(side, VETERAN, hint=True), self.table.stamp(side)

        async def ask() -> None:
            advice = await _think(problem)
            if self.table.stamp(side) == stamp:
                then(advice)

        if _loop_runs():
            self._start(f"hint {side}", ask)
        else:
            then(solve(problem))

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    def _turn(self) -> tuple[Side, str] | None:
        if (side := self.table.computer_turn()) is not None:
            return side, self.table.players[side]
        return next(((side, VETERAN) for side in self.table.waiting_for() if self.plays(side)), None)

    def _start(self, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def guarded() -> None:
            try:
                await work()
            except HexfrontError as error:
                self.fault = str(error)
            except Exception as error:
                # Only its kind: the message of a fault in the rules could name a hidden unit.
                log.exception("The computer player failed")
                self.fault = f"The computer player met a fault ({type(error).__name__})."
            if self.fault:
                self._handed.clear()

        if name not in self._tasks or self._tasks[name].done():
            self._began[name] = monotonic()
            # In no screen's context, since it may outlast the one that woke it.
            self._tasks[name] = asyncio.create_task(guarded(), context=contextvars.Context())
            self._tasks[name].add_done_callback(lambda _: self._changed())

    async def _play(self) -> None:
        table = self.table
        while turn := self._turn():
            side, stamp = turn[0], table.stamp(turn[0])
            orders = iter((await _think(table.problem(*turn))).orders)
            # An undo, or a player taking the phase back, may overtake it at any pause.
            while (
                self._turn() == turn
                and table.stamp(side) == stamp
                and (some := [*islice(orders, _AT_A_TIME)])
            ):
                given = table.play_advice(side, some)
                stamp = table.stamp(side)
                self._changed()
                await asyncio.sleep(_BREATH)
                if given < len(some):
                    break


async def _think(problem: Problem) -> Advice:
    from tui import workers  # slow to import

    return await workers.think(problem)


def _loop_runs() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
