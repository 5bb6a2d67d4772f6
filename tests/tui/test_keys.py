"""Rebinding keys, on screen and in the settings file."""

import re
from pathlib import Path
from random import Random

import pytest

import tui
from scenarios.folders import user_folder
from tests.tui.terminal import Terminal
from tui.keymap import FIXED, JOBS, meant, read_bindings
from tui.settings import read_settings


def write(text):
    path = user_folder("settings") / "settings.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def deploying():
    return Terminal.of("mechwar77/21.6", open=True).skip()


def test_a_rebound_key_does_the_job_and_the_old_one_does_not():
    write('[keys]\na = "f2"\nd = ";"')
    terminal = deploying()
    before = len(terminal.table.history)
    assert len(terminal.press("a").table.history) == before
    assert len(terminal.press("f2").table.history) > before


def test_the_key_bar_the_prompt_and_the_list_name_the_new_key():
    write('[keys]\na = "f2"\nd = ";"\nup = "ctrl+p"')
    terminal = deploying().press("f2")
    assert "; done" in terminal.text
    assert "; when ready" in terminal.text
    assert "d when ready" not in terminal.text
    terminal.size = terminal.size._replace(height=90)
    assert "f2 Place all that is left" in terminal.press("?").text
    assert "ctrl+p cursor up" in terminal.text


def test_a_click_keeps_its_job_whatever_the_keys_are():
    write('[keys]\na = "d"\nd = "a"')
    terminal = deploying()
    before = len(terminal.table.history)
    terminal.shell.press("a")
    assert len(terminal.table.history) > before


def test_an_arrow_gains_a_second_key_and_still_works():
    write('[keys]\ndown = "j"\nj = "f3"')
    terminal = deploying()
    start = terminal.sitting.cursor
    assert terminal.press("j down").sitting.cursor == start + 2


@pytest.mark.parametrize("opening", [":", "g", "Y /"])
def test_typed_text_is_not_remapped(opening):
    write('[keys]\na = "d"\nd = "a"\nu = ";"')
    assert "> adu;" in deploying().press(opening).type("adu;").text


def test_a_calculator_s_value_is_not_remapped():
    write('[keys]\nw = "z"\nz = "w"')
    assert "wzw" in Terminal().press("o enter e").type("wzw").text


def test_a_key_changed_on_screen_is_remembered():
    assert "now on f2" in Terminal().press("y u f2").text
    assert "f2 undo" in deploying().text


def test_taking_a_key_in_use_names_its_job_and_asks_for_another():
    terminal = Terminal().press("y u d")
    assert "d was taken by d (done)" in terminal.text
    assert read_settings()[0].keys == {}
    terminal.press("u")
    assert read_settings()[0].keys == {"u": "d", "d": "u"}


def test_giving_up_halfway_changes_nothing():
    assert Terminal().press("y u d escape").shell.settings.keys == {}


def test_the_keys_that_find_the_way_cannot_be_taken():
    terminal = Terminal().press("y u enter")
    assert "cannot be bound" in terminal.text
    assert terminal.shell.settings.keys == {}


def test_every_key_can_be_put_back():
    assert Terminal().press("y u f2 escape y up enter").shell.settings.keys == {}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[keys]\nu = "d"', "keys.u: d is taken by d (done)"),
        ('[keys]\nu = ";"\ng = ";"', "keys.g: ; is taken by u (undo)"),
        ('[keys]\nundo = ";"', "keys.undo: Hexfront has no such key"),
        ('[keys]\nu = "ctrl+c"', "keys.u: 'ctrl+c' cannot be bound"),
        ("[keys]\nu = 5", "keys.u: the new key goes in quotes"),
        ('theme = "drak"', "did you mean 'dark'"),
        ('them = "dark"', "theme"),
        ("zoom = 7", "zoom takes 0, 1 or 2"),
        ("keys = 7", "keys takes lines"),
    ],
)
def test_a_slip_is_named_and_the_other_settings_stand(text, told):
    write(f"speed = 5\n{text}")
    terminal = Terminal(size=(200, 40))
    terminal.shell.tell_slips()
    assert told in terminal.press("down").text
    assert terminal.shell.settings.speed == 5


def test_a_file_that_is_not_toml_is_named_and_not_lost():
    path = write("[keys]\nu = f2")
    assert "line 2" in read_settings()[1][0]
    Terminal().press("h")
    assert path.with_suffix(".old").read_text() == "[keys]\nu = f2"


def test_a_file_as_people_write_it():
    write('\ufeffTheme = "Colour Blind"\r\nlook = 256\r\n[Keys]\r\nu = " Ctrl + Z "\r\nEsc = "F1"\r\n')
    settings, slips = read_settings()
    assert (settings.theme, settings.look, slips) == ("colour-blind", "256", [])
    assert settings.keys == {"u": "ctrl+z", "escape": "f1"}


def test_whatever_the_file_says_every_job_keeps_a_key():
    rng = Random(1)
    for _ in range(200):
        table = {rng.choice([*"udnq", "up", "enter"]): rng.choice([*"udnq;,", "enter"]) for _ in range(5)}
        bindings, _ = read_bindings(table)
        assert all(meant(bindings, bindings.get(stock, stock)) == stock for stock in JOBS)
        assert all(meant(bindings, key) == key for key in FIXED)


def test_every_sign_that_a_desk_uses_is_on_the_keys_screen():
    source = "".join(path.read_text("utf-8") for path in Path(tui.__file__).parent.rglob("*.py"))
    used = {key for names in re.findall(r'\bKey\(\s*"([^"]+)"', source) for key in names.split()}
    assert {key for key in used if len(key) == 1 and not key.isdigit()} - JOBS.keys() == set()


def test_the_manual_s_settings_file_has_no_slip():
    page = (Path(tui.__file__).parents[1] / "docs/playing.md").read_text("utf-8")
    write(re.search(r"```toml\n(theme.*?)```", page, re.S)[1])
    settings, slips = read_settings()
    assert (len(settings.keys), slips) == (4, [])
