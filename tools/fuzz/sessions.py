"""A while at the keyboard, begun on any screen. Afterwards every save must still open."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from textual import events

from engine.core.commander import Advice
from engine.core.game import RESIGN
from saves import computer
from saves.folder import new_save_path
from saves.table import Table
from saves.thinking import Problem, solve
from scenarios import catalogue
from scenarios.folders import user_folder
from tools.fuzz import mail, samples
from tools.fuzz.case import Case
from tools.fuzz.screens import Screen, confine, gestures, hammer, note
from tools.fuzz.use import reopens
from tui.app import Hexfront
from tui.hexmap import Look
from tui.learn.menu import start
from tui.mail import open_file
from tui.replay.screen import replay_over
from tui.shell import Shell

GESTURES = 150


@contextmanager
def quick_computer() -> Iterator[None]:
    """The recruit stands in for the veteran, and thinks in this process: the screens are what is on trial."""
    commander = computer.commander

    async def think(problem: Problem) -> Advice:
        return solve(problem)

    with (
        patch("saves.computer.commander", lambda game, _, rng: commander(game, "recruit", rng)),
        patch("tui.workers.think", think),
    ):
        yield


def _begin(case: Case, shell: Shell) -> None:
    rng, chance = case.rng, case.rng.random()
    shell.show_menu()
    if chance < 0.4:
        for key in rng.choice(["", "n", "n", "nm", "nm", "t", "e", "r1", "r2", "r3", "o1", "o2", "o3", "y"]):
            shell.press(key)
    elif chance < 0.55:
        start(shell, rng.choice(list(catalogue.GAMES)))
    elif chance < 0.65:
        open_file(shell, mail.awaiting(case))
    else:
        table = samples.table_of(samples.some_save(case))
        table.reseat(*samples.seating(rng))
        if chance < 0.8 and rng.random() < 0.5:
            table.give(0, RESIGN)
        table.save_as(new_save_path("game"))
        shell.sit_at(table)
        if chance < 0.8 and shell.sitting:
            shell.dialogs = []
            replay_over(shell.sitting)


def _nothing_is_lost(shell: Shell) -> None:
    assert not (shell.sitting and shell.sitting.opponent.fault), shell.sitting.opponent.fault
    if table := shell.sitting and shell.sitting.table:
        assert Table.open(table.path).game.snapshot() == table.game.snapshot(), "the save is behind the game"
    for path in (*user_folder("saves").glob("*.toml"), *user_folder("mail").glob("*.toml")):
        if not table or path != table.path:
            Table.open(path)


def desks(case: Case) -> None:
    """At a decision, with nothing written to disk, which leaves more time for the desk itself."""
    table = samples.table_of(samples.some_save(case))
    table.reseat(table.players, case.rng.random() < 0.7, table.typed_dice)
    with quick_computer():
        hammer(case, Screen.at(case, table).through_the_panes(), GESTURES // 2)
    reopens(table)


def screens(case: Case) -> None:
    screen = Screen(case)
    with quick_computer():
        _begin(case, screen.shell)
        hammer(case, screen, GESTURES)
    _nothing_is_lost(screen.shell)


def app(case: Case) -> None:
    """The same through Textual, whose timers and queues make a case less than exactly repeatable."""
    shell = Shell(None, case.rng.choice(list(Look)))
    confine(shell)
    with quick_computer():
        asyncio.run(_in_textual(case, shell))
    _nothing_is_lost(shell)


async def _in_textual(case: Case, shell: Shell) -> None:
    _begin(case, shell)
    rng, live = case.rng, Hexfront(shell)
    async with live.run_test() as pilot:
        for _ in range(GESTURES // 2):
            for what, which in list(gestures(case, shell)):
                note(case, shell, what, which)
                if what == "size":
                    await pilot.resize_terminal(*map(int, which.split()))
                elif what == "paste":
                    live.post_message(events.Paste(which))
                elif what == "key":
                    live.post_message(events.Key(which, which if len(which) == 1 else None))
                elif which.startswith("item"):
                    live.press_key(which)
                else:
                    _use_mouse(case, live)
            if rng.random() < 0.6:  # and otherwise it is typed ahead
                await pilot.pause(0)
            if shell.finished or live._exception:
                break
        await pilot.pause(0)


def _use_mouse(case: Case, live: Hexfront) -> None:
    rng, (width, height) = case.rng, live.size
    click: list[Any] = [events.MouseDown, events.MouseUp]
    drag = [events.MouseDown, events.MouseMove, events.MouseUp]
    wheel = [rng.choice([events.MouseScrollUp, events.MouseScrollDown, events.MouseScrollLeft])]
    x, y, button = rng.randrange(width), rng.randrange(height), rng.choice([1, 1, 3])
    for kind in rng.choice([click, click, click * 2, drag, drag[:2], wheel]):
        if kind is events.MouseMove:
            x, y = rng.randrange(width + 9), rng.randrange(height + 9)
        live.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
