"""The processes in which computer players think, so that no screen waits for them."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import redirect_stderr

from engine.core.commander import Advice
from engine.core.errors import HexfrontError
from saves.garbage import collect_seldom
from saves.thinking import Problem, solve

_pools: dict[int, ProcessPoolExecutor] = {}


async def think(problem: Problem) -> Advice:
    """A game keeps to one process, where its commander remembers its plan. A core is left for screens."""
    number = problem.seed % max((os.cpu_count() or 1) - 1, 1)
    try:
        # Starting a process needs the real stderr, and Textual has put its own in place.
        with redirect_stderr(sys.__stderr__):
            if number not in _pools:
                _pools[number] = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
            job = _pools[number].submit(solve, problem)
        return await asyncio.wrap_future(job)
    except BrokenExecutor:
        _pools.pop(number, None)
        raise HexfrontError("The computer player's process was ended from outside.") from None


def dismiss() -> None:
    """Otherwise leaving the program would wait for the end of a thought."""
    for process in multiprocessing.active_children() if _pools else ():
        process.terminate()
    while _pools:
        _pools.popitem()[1].shutdown(cancel_futures=True)


def _settle_in() -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
