"""The computer on screen: it thinks in the background, its moves play back, and it helps when asked."""

import asyncio

import pytest

from saves.table import Table
from tests.mechwar77.positions import position
from tests.tui.terminal import Terminal
from tui import workers
from tui.desks import WatchDesk
from tui.review import Review


@pytest.fixture(autouse=True)
def _no_worker_is_left():
    yield
    workers.dismiss()


def duel(*players):
    return Terminal.at(position("M60 1010", "T62 1012").game, players=players, open=False)


async def thought(terminal):
    async with asyncio.timeout(60):
        while terminal.sitting.opponent.busy:
            await asyncio.sleep(0.02)
    terminal.shell.refresh()
    return terminal.press("null")


def watching_the_computer():
    terminal = Terminal.of("mechwar77/21.6", players=("random", "human")).skip().press("a").done()
    terminal.done()  # no artillery multiple
    terminal.press("d d")
    assert isinstance(terminal.sitting.desk, Review)
    return terminal, terminal.sitting.desk


async def test_it_thinks_in_the_background_while_the_player_looks_round():
    terminal = Terminal.of("mechwar77/22.1", players=("recruit", "human"))
    while not terminal.sitting.opponent.busy:
        terminal.skip().press("a").done()
    terminal.skip()
    assert "The computer is thinking" in terminal.text
    assert terminal.shell.pause() is not None
    assert terminal.press("2210").sitting.cursor == 2210
    (await thought(terminal)).skip()
    assert terminal.kind
    assert terminal.shell.bell
    assert terminal.shell.pause() is None
    assert terminal.table.verify()


def test_its_moves_play_back_with_pause_speed_and_skip():
    terminal, review = watching_the_computer()
    usual = terminal.shell.pause()
    terminal.shell.tick()
    assert review.at == 1
    assert terminal.press(">").shell.pause() < usual
    assert Terminal().shell.settings.speed == terminal.shell.settings.speed
    terminal.press(".").shell.tick()
    assert (review.at, terminal.shell.pause()) == (1, None)
    assert terminal.press(". escape").kind


def test_a_hint_has_a_reason_changes_nothing_and_can_be_taken_and_taken_back():
    terminal = duel("human", "idle")
    before = len(terminal.table.history)
    reason, order, *_ = terminal.press("I").shell.dialog.notes
    assert len(reason.split()) > 3
    assert len(terminal.table.history) == before
    assert terminal.press("y").table.history[before].order == order.strip()


def test_the_rest_of_a_phase_can_be_handed_over_and_the_next_is_the_players_again():
    terminal = duel("human", "idle")
    terminal.press("G y").skip()
    assert any(entry.order.startswith("plot 301 DF") for entry in terminal.table.history)
    assert terminal.kind or terminal.game.state.verdict


async def test_a_phase_that_was_handed_over_can_be_taken_back_while_it_thinks():
    terminal = duel("human", "human").press("G y")
    assert isinstance(terminal.sitting.desk, WatchDesk)
    before = len(terminal.table.history)
    await thought(terminal.press("escape"))
    assert (len(terminal.table.history), terminal.kind) == (before, "plot")


def test_playing_for_a_person_it_leaves_their_standing_orders_alone():
    own, lent = (
        Table.new("fifth-corps/rhein-main-raid", seed=1, players=(p, p)) for p in ("veteran", "human")
    )
    for table in (own, lent):
        table.play_out(1, "idle")
        while "NATO" not in table.game.state.phase:
            table.play_computer(table.waiting_for()[0], "veteran")
    assert any(entry.order.startswith("standing") for entry in own.history)
    assert not any(entry.order.startswith("standing") for entry in lent.history)
