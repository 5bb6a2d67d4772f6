"""What a player is left with when the app itself fails."""

import re
from functools import partialmethod
from pathlib import Path

import pytest

from engine.core.errors import HexfrontError
from saves.table import Table
from tests.tui.commands import SCENARIO, attempt
from tui import app
from tui.frame import Framer


def fail(*_):
    plot = "the secret " + "plot"
    raise ZeroDivisionError("unit 999" + plot[:0])


@pytest.fixture
def crash(monkeypatch):
    """Play a game on screen until drawing it fails, and give what the player is told."""

    def played(table):
        monkeypatch.setattr(Framer, "frame", fail)
        monkeypatch.setattr("gc.freeze", lambda: None)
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
