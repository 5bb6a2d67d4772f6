"""What Windows does differently, as far as it can be imitated."""

import os

import pytest

from saves.disk import SaveFile
from saves.errors import SaveError
from saves.folder import file_stem


@pytest.mark.parametrize(("refusals", "kept"), [(2, b"new"), (99, b"old")])
def test_a_save_waits_a_moment_for_a_program_that_has_it_open(tmp_path, monkeypatch, refusals, kept):
    def replace(*paths):
        if next(tries) < refusals:
            raise PermissionError(13, "Access is denied")
        real(*paths)

    file, real, tries = SaveFile(tmp_path / "game.toml"), os.replace, iter(range(100))
    file.write(b"old")
    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr("time.sleep", lambda _: None)
    if kept == b"new":
        file.write(b"new")
    else:
        with pytest.raises(SaveError, match="access is denied"):
            file.write(b"new")
    assert file.read() == kept


def test_no_file_is_named_after_a_device():
    assert list(map(file_stem, ["AUX", "com1", "nul.2", "Conquest"])) == [
        "game-aux",
        "game-com1",
        "game-nul.2",
        "conquest",
    ]
