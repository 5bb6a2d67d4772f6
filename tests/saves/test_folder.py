import os

import pytest

from saves.errors import SaveError
from saves.folder import new_save_path, recent_saves
from saves.table import Table
from scenarios.folders import user_folder
from tests.saves.duel import RED, acting, planning


def test_a_new_save_gets_a_fresh_readable_name():
    first = new_save_path("mechwar77/21.6")
    planning(first)
    assert first.name.startswith("mechwar77-21.6-")
    assert not new_save_path("mechwar77/21.6").exists()


@pytest.mark.parametrize("name", ["../../up", "", "Ж" * 300, "a" * 300, "con:\x1b*?"])
def test_any_scenario_gives_a_usable_name_in_the_saves_folder(name):
    path = new_save_path(name)
    planning(path)
    assert path.parent == user_folder("saves")


def test_recent_saves_come_newest_first_without_files_that_do_not_read():
    assert recent_saves() == []
    old, new = planning(new_save_path("old")), acting(new_save_path("new"))
    os.utime(old.path, (1000, 1000))
    new.path.with_name("cut.toml").write_bytes(new.encoded()[:-40])
    new.path.with_name("binary.toml").write_bytes(b"\xff\xfe\n[end]")
    new.path.with_name("folder.toml").mkdir()
    saves = recent_saves()
    assert [save.path for save in saves] == [new.path, old.path]
    assert saves[0][1:7] == ("Duel", "Duel", 1, "Set-up", ["Red"], False)


def test_the_game_last_played_is_found_wherever_it_is(path):
    acting(path)
    other = acting(path.with_name("other.toml"))
    Table.open(path)
    assert [save.path for save in recent_saves()] == [other.path]
    Table.open(path).give(RED, "step")
    assert [save.path for save in recent_saves()] == [path]


def test_an_unusable_home_does_not_stop_a_game_kept_elsewhere(path, tmp_path):
    (tmp_path / "home").write_text("a file")
    assert acting(path).path.exists()
    assert recent_saves() == []
    with pytest.raises(SaveError, match="Cannot make the saves folder"):
        new_save_path("duel")
