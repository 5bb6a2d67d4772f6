import tomllib

import pytest

from engine.core.errors import DataError
from saves.errors import SaveError
from saves.table import Table
from scenarios.files import LARGEST_FILE
from tests.saves.duel import BLUE, RED, Duel, acting


@pytest.fixture
def saved(path):
    table = acting(path)
    table.give(RED, "step", "shoot")
    return table


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def test_a_save_is_toml_with_the_format_first_and_the_end_last(saved, path):
    document = tomllib.loads(path.read_text())
    assert path.read_text().startswith("format = 1\n")
    assert list(document)[-1] == "end"
    assert document["summary"]["waiting_for"] == ["Red"]
    assert '"side":"Red","order":"step"' in document["history"]["entries"][3]


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data,
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
    ],
)
def test_a_save_opens_as_it_was_written_even_from_a_windows_editor(saved, path, resave):
    path.write_bytes(resave(path.read_bytes()))
    table = Table.open(path)
    assert table.encoded() == saved.encoded()
    assert table.history == saved.history
    table.give(RED, "step")
    assert Table.open(path).verify()


def test_a_save_cut_at_any_byte_is_refused(saved, path):
    whole = path.read_bytes().rstrip()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(SaveError, match="cut off" if length > 40 else "game.toml"):
            Table.open(path)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"", "is empty"),
        (b'[project]\nname = "other"\n', "not a Hexfront save"),
        (b'format = 1\ngame = "mechwar77"\ntitle = "A scenario"\n', "not a Hexfront save"),
        (b"\x89PNG\r\n\x1a\n\0", "not UTF-8"),
        (b"Dear Sir,\n", "not valid TOML"),
        (b"format = 1\nx = " + b"[" * 5000 + b"]" * 5000, "nested"),
        (b"format = 2\n[anything]\n", "newer Hexfront"),
    ],
    ids=["empty", "foreign", "scenario", "picture", "letter", "deep", "new"],
)
def test_a_file_that_is_no_save_of_ours_gets_a_plain_message(path, contents, message):
    path.write_bytes(contents)
    with pytest.raises(SaveError, match=message):
        Table.open(path)


def test_a_huge_file_a_folder_and_a_missing_file_are_refused(saved, path):
    with path.open("ab") as file:
        file.truncate(LARGEST_FILE + 1)
    for bad, message in [(path, "too large"), (path.parent, "a folder"), (path.with_name("x"), "no file")]:
        with pytest.raises(SaveError, match=message):
            Table.open(bad)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('game = "duel"', 'game = "chess"', "no game 'chess'"),
        ("[options]", '[options]\nrain = "on"', "no option 'rain'"),
        ('"human"', '"robot"', "no player 'robot'"),
        ("seed = 1", f"seed = {2**63}", "out of range"),
        ("    102,\n", "", "two duellists"),
        ("    102,", '"102",', "Expected `int`"),
        ('step = "act"', 'step = "dance"', "dance.*state.stack"),
        ("format = 1", 'format = "1"', "must start with format = 1"),
        ("[kit]", "[kot]", "kot"),
        ('"side":"Red"', '"side":"Green"', "entry 2 names no side"),
        ('"order":"step"', '"order":step', "entry 4"),
        ('"order":"step"', '"order":"step","die":3', "entry 4"),
        ('\'{"side":"Red","order":"done"}\',\n', "", "lost or gained"),
    ],
)
def test_a_save_that_does_not_fit_together_is_refused(saved, path, old, new, message):
    edit(path, old, new)
    with pytest.raises(SaveError, match=f"is damaged: .*{message}"):
        Table.open(path)


def test_escape_codes_in_a_history_do_not_survive_opening(saved, path):
    edit(path, '"words":"it', r'"words":"\u001b[2J\r\\u001bit')
    assert Table.open(path).events(BLUE)[-1][1].text().startswith(r"[2J\u001bit's a")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    102,", "    109,", "its state"),
        ("15 = 1", "15 = 2", "its state"),
        ('"order":"step"', '"order":"fly"', "refuse history entry 4"),
        ('"words":"it', '"words":"so it', "events of history entry 6"),
        ('{"die":', '{"die":1', "die of history entry 6"),
    ],
)
def test_an_edited_save_opens_but_fails_its_check(saved, path, old, new, message):
    edit(path, old, new)
    table = Table.open(path)
    with pytest.raises(DataError, match=message):
        table.verify()


def test_a_save_from_other_rules_plays_on_but_is_not_rerun(saved, path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Duel, "revision", 2)
        patch.delattr(Duel, "first_steps")
        table = Table.open(path)
        assert not table.verify()
        table.give(RED, "step")
    assert not Table.open(path).verify()
