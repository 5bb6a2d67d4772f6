"""Bad files, bad disks and sudden death: a plain message, and the last good save stays."""

import os
import re
import signal
import subprocess
import sys

import pytest

from saves.table import Table
from scenarios.files import LARGEST_FILE
from tests.tui.commands import ROOT, SCENARIO, as_json, attempt, command, deployed, hexfront, in_a_process

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits, modes and signals")
DONE = ("--side", "Israeli", "done")


@pytest.fixture
def save(tmp_path):
    (tmp_path / "games").mkdir()
    return deployed(tmp_path / "games" / "game.toml")


DAMAGE = {
    "cut in a line": (lambda save: save[: len(save) // 2], "cut off"),
    "cut between tables": (lambda save: save.partition(b"[end]")[0], "cut off"),
    "empty": (lambda save: b"", "empty|not a Hexfront|a scenario starts with"),
    "foreign": (lambda save: b'[project]\nname = "other"\n', "not a Hexfront|a scenario starts with"),
    "binary": (lambda save: b"\x89PNG\r\n\x1a\n\0\xff", "not UTF-8"),
    "too new": (lambda save: save.replace(b"format = 1", b"format = 2", 1), "newer Hexfront"),
    "too large": (lambda save: save + b"#" * LARGEST_FILE, "too large"),
    "too deep": (lambda save: b"deep = " + b"[" * 5000 + b"]" * 5000 + b"\n" + save, "nested"),
    "of another game": (lambda save: save.replace(b'game = "mechwar77"', b'game = "go"', 1), "no game 'go'"),
    "with a lost unit": (lambda save: re.sub(rb'id = "[0-9]+"', b'id = "999"', save, count=1), "damaged"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_save_gets_a_plain_message_and_is_not_touched(save, damage):
    spoil, message = DAMAGE[damage]
    spoilt = spoil(save.read_bytes())
    save.write_bytes(spoilt)
    for arguments in (["show", save], ["order", save, *DONE], ["check", save], ["play", save]):
        complaint = attempt(*arguments).complaint
        assert re.search(message, complaint)
        assert save.name in complaint
    assert save.read_bytes() == spoilt
    assert list(save.parent.iterdir()) == [save]


@posix
@pytest.mark.parametrize("arguments", [("order", "SAVE", *DONE), ("new", SCENARIO, "SAVE", "--force")])
def test_a_write_that_runs_out_of_room_half_way_leaves_the_last_good_save(save, arguments):
    before = save.read_bytes()
    little_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))"
    outcome = in_a_process(*(save if each == "SAVE" else each for each in arguments), before=little_room)
    assert outcome.complaint.startswith(f"Cannot save {save}")
    assert outcome.out == ""
    assert save.read_bytes() == before
    assert list(save.parent.iterdir()) == [save]


def test_a_full_disk_is_named(save, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "no space left on device. The last good save stays." in attempt("order", save, *DONE).complaint
    assert len(as_json("show", save)["waiting_for"]) == 2


@posix
def test_an_unwritable_folder_refuses_orders_but_can_be_read(save):
    # Modes do not bind root, so it gives up its rights once the program is loaded.
    as_a_user = f"""
import os
from tests.tui.commands import attempt
attempt('new', {SCENARIO!r}, {str(save.parents[1] / "warm.toml")!r}, '--force')
attempt('order', {str(save.parents[1] / "warm.toml")!r}, *{DONE!r})
os.chdir({str(save.parent)!r})
if os.geteuid() == 0:
    os.path.realpath = str
    os.seteuid(65534)
"""
    before = save.read_bytes()
    save.parent.chmod(0o555)
    try:
        refused = in_a_process("order", save.name, *DONE, before=as_a_user)
        read = in_a_process("show", save.name, "--json", before=as_a_user)
    finally:
        save.parent.chmod(0o755)
    assert "permission denied. The last good save stays." in refused.complaint
    assert read.status == 0
    assert save.read_bytes() == before


def test_a_missing_folder_or_file_is_named(tmp_path):
    assert "no folder" in attempt("new", SCENARIO, tmp_path / "lost" / "game.toml").complaint
    assert "no file" in attempt("show", tmp_path / "game.toml").complaint
    assert "a folder" in attempt("show", tmp_path).complaint


@posix
@pytest.mark.parametrize(
    ("moment", "kept"), [("os.fsync", False), ("os.replace", False), ("builtins.print", True)]
)
def test_a_killed_command_leaves_a_whole_save_with_every_confirmed_order(save, moment, kept):
    hexfront("order", save, "--side", "Egyptian", "done")
    die_there = f"import builtins, os; {moment} = lambda *_: os.kill(os.getpid(), {signal.SIGKILL})"
    killed = in_a_process("order", save, *DONE, before=die_there)
    assert (killed.status, killed.out) == (-signal.SIGKILL, "")
    assert [entry.order for entry in Table.open(save).history[-2:]] == ["done", "done"]
    assert as_json("show", save)["phase"] == ("Movement" if kept else "Plot")
    hexfront("order", save, *DONE)
    assert "re-runs to the same" in hexfront("check", save)
    assert list(save.parent.iterdir()) == [save]


@posix
def test_a_reader_that_goes_away_is_no_error_to_report():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command("map", "mechwar77", "--json"), cwd=ROOT, **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
