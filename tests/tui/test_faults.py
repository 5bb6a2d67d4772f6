"""What a player is left with when the app itself fails, or a damaged save trips it."""

import re
from functools import partialmethod
from pathlib import Path

import pytest

from engine.core.errors import DataError, HexfrontError
from engine.mechwar77.battle import Battle
from saves.table import Table
from tests.tui.commands import SCENARIO, SIDES, attempt, deployed
from tui import app
from tui.frame import Framer
from tui.sitting import Sitting


def fail(*_):
    plot = "the secret " + "plot"
    raise ZeroDivisionError("unit 999" + plot[:0])


@pytest.fixture
def crash(monkeypatch):
    """Play a game on screen until drawing it fails, and give what the player is told."""

    def played(table, where=(Framer, "frame"), how=fail):
        monkeypatch.setattr(*where, how)
        monkeypatch.setattr("tui.app.collect_briefly", lambda: None)
        monkeypatch.setattr(app.Hexfront, "run_async", partialmethod(app.Hexfront.run_async, headless=True))
        with pytest.raises(HexfrontError) as caught:
            app.run(lambda shell: shell.sit_at(table), None, None)
        return str(caught.value)

    return played


def named(told, what):
    return Path(re.search(f"{what}.*? in (.*)", told)[1])


def test_a_crash_names_the_save_and_the_log_and_shows_no_secret(crash, tmp_path, capfd):
    table = Table.new(SCENARIO, seed=1, open=True, path=tmp_path / "game.toml")
    table.suggest(table.waiting_for()[0])
    told = crash(table)
    assert Table.open(named(told, "is saved")).history == table.history
    assert not re.search("999|secret|Traceback", told + "".join(capfd.readouterr()))
    log = named(told, "log of the fault").read_text("utf-8")
    assert "ZeroDivisionError: unit 999" in log
    assert "the secret plot" not in log


@pytest.mark.parametrize("had_a_file", [False, True])
def test_a_game_that_is_not_on_disk_is_saved_first(crash, tmp_path, had_a_file):
    table = Table.new(SCENARIO, seed=1, open=True, path=tmp_path / "game.toml" if had_a_file else None)
    (tmp_path / "game.toml").unlink(missing_ok=True)
    assert Table.open(named(crash(table), "is saved")).history == table.history


def test_with_nowhere_to_write_it_says_so(crash, tmp_path, monkeypatch):
    table = Table.new(SCENARIO, seed=1, open=True)
    (tmp_path / "file").touch()
    monkeypatch.setenv("HEXFRONT_HOME", str(tmp_path / "file"))
    assert crash(table).splitlines()[1:] == [
        "The game could not be saved.",
        "No log of the fault could be written.",
    ]


def test_a_command_s_fault_is_logged_too(monkeypatch):
    monkeypatch.setattr("tui.commands.files.list_scenarios", fail)
    outcome = attempt("scenarios")
    assert (outcome.status, "999" in outcome.err) == (1, False)
    assert "999" in named(outcome.err, "log of the fault").read_text("utf-8")


def refuse(*_):
    raise DataError("no unit 999.")


@pytest.mark.parametrize(("where", "how"), [((Sitting, "__init__"), fail), ((Framer, "frame"), refuse)])
def test_any_kind_of_fault_names_the_save_even_before_the_first_frame(crash, tmp_path, where, how):
    table = Table.new(SCENARIO, seed=1, open=True, path=tmp_path / "game.toml")
    assert named(crash(table, where, how), "is saved") == table.path


@pytest.fixture
def edited(tmp_path):
    """The reader accepts it, but its history does not lead to it."""
    path = Table.new(SCENARIO, seed=1, open=True, path=tmp_path / "game.toml").path
    path.write_text(path.read_text("utf-8").replace("[state]\n", "[state]\nturn = 2\n"), "utf-8")
    return path


@pytest.mark.parametrize("command", [["show"], ["order", "--auto", "random"], ["report"]])
def test_a_command_blames_an_edit_that_trips_it_in_one_sentence_and_leaves_the_file(
    edited, monkeypatch, command
):
    window, before = Battle.window, edited.read_bytes()
    monkeypatch.setattr(
        Battle, "window", lambda game, eye: (fail if game.state.turn == 2 else window)(game, eye)
    )
    outcome = attempt(command[0], edited, "--side", SIDES[0], *command[1:])
    assert outcome.complaint.startswith(f"{edited} is damaged, and the game cannot go on")
    assert edited.read_bytes() == before


def test_the_app_blames_an_edit_that_trips_it_and_says_where_the_save_is(crash, edited):
    before, told = edited.read_bytes(), crash(Table.open(edited))
    assert told.startswith(f"{edited} is damaged")
    assert named(told, "is saved").read_bytes() == before


def test_an_order_that_cannot_be_reported_is_not_saved(tmp_path, monkeypatch):
    path = deployed(tmp_path / "game.toml")
    before = path.read_bytes()
    monkeypatch.setattr("tui.commands.orders.event_lines", fail)
    outcome = attempt("order", path, "--side", SIDES[0], "done")
    assert (outcome.status, "fault of its own" in outcome.err, path.read_bytes()) == (1, True, before)


def test_a_state_that_trips_the_reader_itself_is_damaged(tmp_path, monkeypatch):
    path = deployed(tmp_path / "game.toml")
    monkeypatch.setattr(Battle, "validate", fail)
    assert (
        attempt("show", path).complaint == f"{path} is damaged: the rules cannot read it (ZeroDivisionError)."
    )
