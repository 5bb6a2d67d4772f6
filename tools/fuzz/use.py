"""What a player goes on to do with a file that has been accepted."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.errors import DataError, HexfrontError
from engine.core.eyes import EYES
from engine.core.game import AnyGame
from saves.chronicle import default_eye
from saves.table import Table
from tests.tui.commands import attempt
from tools.fuzz.case import Case
from tools.fuzz.screens import Screen, hammer
from tui.replay.screen import replay_alone
from tui.report.files import report_text

ORDERS = 20


def play(case: Case, table: Table, orders: int = ORDERS) -> None:
    """Only legal orders are given, so here even a refusal is a fault."""
    game = table.game
    for _ in range(orders):
        if request := table.wanted_die():
            table.enter_die(case.rng.choice(request.faces))
        elif sides := [side for side in table.waiting_for() if table.owner in (None, side)]:
            table.play_computer(sides[0], case.rng.choice(["random", "idle"]))
        else:
            assert game.state.verdict or table.owner is not None, "the game waits for nothing"
            return


def look(game: AnyGame) -> None:
    for view in map(game.view, EYES):
        view.picture(), view.unit_rows(), view.standing_lines(), view.draft_lines(), view.score()


def reopens(table: Table) -> None:
    try:
        if table.path:
            Table.open(table.path)
        else:
            table.game.restore(table.game.snapshot())
    except HexfrontError as error:
        raise AssertionError(f"the game is lost: {error}") from error


@contextmanager
def blamable(case: Case, table: Table) -> Iterator[None]:
    """A save may trip the rules if its history shows it to be damaged: that is what the player is told."""
    try:
        yield
    except Exception as trip:
        try:
            table.verify()
        except DataError:
            case.counts["trips"] += 1
        else:
            raise trip from None


def command(case: Case, *arguments: object) -> None:
    outcome = attempt(*arguments)
    assert "fault of its own" not in outcome.err, outcome.err
    assert not outcome.status or outcome.err.strip(), "it failed without a word"


def use(case: Case, table: Table) -> None:
    """Show it, draw it, play it, report it and replay it. Only the playing is done every time."""
    rng, eye = case.rng, default_eye(table)
    case.counts["accepted"] += 1
    look(table.game)
    if table.path and rng.random() < 0.3:
        command(case, "show", table.path, "--side", rng.choice(table.game.sides))
    if rng.random() < 0.5:
        hammer(case, screen := Screen.at(case, table).through_the_panes(), 10)
        sitting = screen.shell.sitting
        if sitting and table.path and sitting.table.path == table.path:
            table = sitting.table  # the keys may have left the game and opened its save afresh
    play(case, table)
    look(table.game)
    if rng.random() < 0.4:
        report_text(table, eye, rng.choice(["html", "markdown"]))
    if rng.random() < 0.3:
        screen = Screen(case)
        replay_alone(screen.shell, table, eye, screen.shell.quit)
        hammer(case, screen, 20)
    reopens(table)
