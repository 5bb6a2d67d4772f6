import os

import pytest

from engine.core.errors import DataError
from scenarios.files import LARGEST_FILE, plain, read_toml
from scenarios.folders import user_folder


def complaint(path):
    with pytest.raises(DataError) as error:
        read_toml(path)
    assert str(error.value).startswith(str(path))
    return str(error.value)


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_change_nothing(write, newline):
    text = 'name = "Gänheim"\nstory = """\none\ntwo"""\n'

    assert read_toml(write("a.toml", "\ufeff" + text.replace("\n", newline))) == {
        "name": "Gänheim",
        "story": "one\ntwo",
    }


def test_control_characters_are_stripped_from_keys_and_values(write):
    path = write("a.toml", r'"k\u0007" = [{ name = "\u001b[31mred\u009b\u202e\r\n\tend" }]')

    assert read_toml(path) == {"k": [{"name": "[31mred\n\tend"}]}


def test_plain_keeps_ordinary_text_whole():
    assert plain("Eßleben [b]½\u00a0x\n") == "Eßleben [b]½\u00a0x\n"
    assert plain("a\x1b\x00\x7f\udc80b") == "ab"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('a = "x"'.encode("utf-16"), "not UTF-8"),
        ('a = "x"'.encode("utf-16-le"), "not UTF-8"),
        ('a = "Gänheim"'.encode("cp1252"), "not UTF-8"),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8"),
        ("a = 1\nb = ", "not valid TOML at line 2"),
        ("a =\u00a01", "line 1, column 4 (no-break space)"),
        ("a = “x”", "left double quotation mark"),
        ("a = 1\na = 2", "not valid TOML at line 2"),
        ("a = " + "[" * 40 + "]" * 40, "nested"),
        ("a = " + "[" * 5000 + "]" * 5000, "nested"),
        ("a" + ".a" * 10_000 + " = 1", "nested"),
        ("a = " + "9" * 30, "too large"),
        ("a = " + "9" * 5000, "too large"),
        ("a = 0x" + "f" * 5000, "too large"),
        ("a = nan", "not a usable number"),
        ("a = [-inf]", "not a usable number"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_is_named_with_its_cause(write, content, cause):
    assert cause in complaint(write("bad.toml", content))


def test_what_is_not_a_file_is_refused(tmp_path, write):
    assert "does not exist" in complaint(tmp_path / "gone.toml")
    assert "is a folder" in complaint(tmp_path)
    assert "cannot be read" in complaint(tmp_path / ("long" * 100))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_on_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")

    assert "not an ordinary file" in complaint(tmp_path / "pipe")


def test_a_file_past_the_limit_is_refused(write):
    path = write("big.toml", "")
    os.truncate(path, LARGEST_FILE + 1)

    assert "too large" in complaint(path)


def test_user_folders_lie_under_hexfront_home_and_are_not_made(home):
    assert user_folder("saves") == home / "saves"
    assert not home.exists()


def test_without_hexfront_home_the_platforms_folders_serve(monkeypatch):
    monkeypatch.delenv("HEXFRONT_HOME")

    assert user_folder("saves").parts[-2:] == ("hexfront", "saves")
    assert user_folder("settings").parts[-2:] == ("hexfront", "settings")
