import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock

from saves.errors import SaveError
from saves.table import Table
from tests.saves.duel import RED, acting, orders, planning

STEPPER = """
import sys
from scenarios.catalogue import GAMES
from saves.table import Table
from tests.saves.duel import Duel
GAMES["duel"] = Duel
table = Table.open(sys.argv[1])
while True:
    table.give(0, "step")
    print(end=".", flush=True)
"""


def failing(code):
    def fail(*arguments, **keywords):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize(
    ("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS), ("open", errno.EACCES)]
)
def test_a_failed_write_leaves_the_save_and_the_table_as_they_were(path, monkeypatch, call, code):
    table = acting(path)
    table.give(RED, "step")
    before = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, call, failing(code))
        for change in (lambda: table.give(RED, "shoot"), lambda: table.undo(RED)):
            with pytest.raises(SaveError, match=f"{os.strerror(code).lower()}. The last good save stays"):
                change()
            assert table.encoded() == path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
    assert table.undo(RED) == ["step"]


def test_reading_a_save_writes_nothing(path, monkeypatch):
    acting(path)
    monkeypatch.setattr(os, "open", failing(errno.EROFS))
    os.utime(path.parent, (0, 0))
    with Table.open(path) as table:
        assert table.verify()
    assert path.parent.stat().st_mtime == 0


def test_a_read_only_save_is_not_replaced(path, monkeypatch):
    table = acting(path)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(SaveError, match="read-only"):
        table.give(RED, "step")


def test_a_game_never_grows_into_a_save_that_would_not_open(path, monkeypatch):
    table = acting(path)
    monkeypatch.setattr("saves.disk.LARGEST_FILE", path.stat().st_size)
    with pytest.raises(SaveError, match="outgrown"):
        table.give(RED, "step")


def test_a_new_game_replaces_a_file_only_by_force(path):
    path.write_text("precious")
    with pytest.raises(SaveError, match="already exists"):
        planning(path)
    assert path.read_text() == "precious"
    planning().save_as(path, force=True)
    assert Table.open(path).scenario_id == "duel/1"


def test_a_missing_folder_is_not_made(path):
    with pytest.raises(SaveError, match="no folder"):
        planning(path.parent / "typo" / "game.toml")
    assert not list(path.parent.iterdir())


def test_save_as_moves_the_autosave(path):
    table, other = acting(path), path.with_name("other.toml")
    table.save_as(path)
    table.save_as(other)
    table.give(RED, "step")
    assert (orders(Table.open(path))[-1], orders(Table.open(other))[-1]) == ("done", "step")


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and modes")
def test_a_write_goes_through_a_link_and_keeps_the_mode(path):
    acting(path)
    path.chmod(0o600)
    link = path.with_name("link.toml")
    link.symlink_to(path)
    Table.open(link).give(RED, "step")
    assert orders(Table.open(path))[-1] == "step"
    assert path.stat().st_mode & 0o777 == 0o600


def test_the_second_of_two_writers_is_refused(path):
    first, second = acting(path), Table.open(path)
    first.give(RED, "step")
    with pytest.raises(SaveError, match="Another program has changed"):
        second.give(RED, "shoot")
    assert path.read_bytes() == first.encoded()
    assert not second.game.state.rolls


def test_a_write_waits_only_so_long_for_another(path, monkeypatch):
    table = acting(path)
    monkeypatch.setattr("saves.disk.LOCK_WAIT", 0)
    with FileLock(path.with_name(".game.toml.lock")), pytest.raises(SaveError, match="is writing it"):
        table.give(RED, "step")


def test_racing_writers_lose_no_confirmed_order(path):
    def try_to_step(_):
        try:
            Table.open(path).give(RED, "step")
        except SaveError:
            return 0
        return 1

    acting(path)
    with ThreadPoolExecutor(4) as pool:
        confirmed = sum(pool.map(try_to_step, range(40)))
    assert orders(Table.open(path)).count("step") == confirmed > 0


def test_killing_the_program_loses_no_confirmed_order(path):
    acting(path)
    command = [sys.executable, "-c", STEPPER, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as process:
        confirmed = len(process.stdout.read(10))
        process.kill()
        confirmed += len(process.stdout.read())
    table = Table.open(path)
    assert confirmed >= 10
    assert orders(table).count("step") in (confirmed, confirmed + 1)
    table.give(RED, "step")
    assert list(path.parent.iterdir()) == [path]
