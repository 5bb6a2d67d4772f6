"""`hexfront odds`, and the calculator screen."""

import re
import shlex
from pathlib import Path
from random import Random

import pytest

from engine.core.errors import HexfrontError
from scenarios.catalogue import GAMES
from tests.odds.calculating import attacks
from tests.tui.commands import as_json, attempt, hexfront, in_a_process
from tests.tui.terminal import Terminal
from tui.calculator import Calculator
from tui.commands.odds import example

MANUAL = (Path(__file__).parents[2] / "docs" / "odds.md").read_text("utf-8")
SHOT = ("odds", "mechwar77", "direct", "firer=M60", "target=T62", "range=7", "terrain=woods", "moving=yes")


@pytest.mark.parametrize("game", GAMES)
def test_every_attack_has_help_an_example_that_runs_and_its_fields_in_the_manual(game):
    for attack in attacks(game).values():
        shown = hexfront("odds", game, attack.name, "--help")
        assert all(field.name in shown and f"`{field.name}`" in MANUAL for field in attack.fields)
        assert re.search(r"\d+/\d+ +\d+%", hexfront(*shlex.split(example(game, attack))[1:]))
        assert attack.summary in hexfront("odds", game)


def test_the_manuals_commands_run_and_print_what_it_shows():
    commands = re.findall(r"^(?:\$ )?hexfront (odds \w\S+ \w.*)", MANUAL, re.MULTILINE)
    printed = [hexfront(*shlex.split(command)) for command in commands]
    assert len(printed) > 5
    assert printed[0] in MANUAL


def test_the_same_attack_may_be_written_in_several_ways():
    expected = hexfront(*SHOT)
    assert hexfront("odds", "MechWar '77", "Dir", "m60", "T-62", "7", "Woods", "moving") == expected
    assert (
        hexfront(*SHOT[:3], "--moving", "--range", "7", "--terrain=wood", " M60 ", "soviet t62") == expected
    )


def test_json_has_the_steps_and_exact_chances():
    found = as_json(*SHOT)
    assert {"text": "Die -2 for woods", "case": "10.25"} in found["steps"]
    ways = {each["result"]: (each["ways"], each["of"]) for each in found["chances"]}
    assert ways == {"no effect": (1, 6), "Pin": (4, 6), "(P)": (1, 6)}
    assert [each["attack"] for each in as_json("odds", "fifth-corps")] == [
        "attack",
        "counterbattery",
        "nuclear",
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("mechwar77 drect", "did you mean 'direct'?"),
        ("mechwar77 direct M6O T62 3", "firer: no unit type 'M6O'; did you mean 'M60'?"),
        ("mechwar77 direct M60 Inf 3", "could be 'U.S. Inf', "),
        ("mechwar77 direct M60 T62 rnage=3", "did you mean 'range'?"),
        ("mechwar77 direct M60 T62 3 wods", "did you mean 'woods'?"),
        ("mechwar77 direct M60 T62", "range is needed"),
        ("mechwar77 direct M60 T62 far", "not a whole number"),
        ("mechwar77 direct M60 T62 13", "reaches 12. [6.92]"),
        ("air-and-armor offensive '3 M109A1'", "could be '3M artillery' or '4CMBG artillery'"),
        ("air-and-armor strike '3 BM-21' aircraft='4 Su-25'", "[25.16]"),
        ("fifth-corps attack 1 us-mech city", "below 2-1"),
    ],
)
def test_a_slip_or_a_barred_attack_is_explained(words, message):
    assert message in attempt("odds", *shlex.split(words)).complaint


def test_a_corrected_counter_changes_the_odds(tmp_path):
    (tmp_path / "counters.toml").write_text("[Soviet.T62]\ndefense = 10\n")
    assert "is +4" in hexfront(*SHOT, "--data", tmp_path)


def test_the_command_does_not_import_textual():
    outcome = in_a_process(*SHOT, before="import sys; sys.modules['textual'] = None")
    assert (outcome.status, outcome.err) == (0, "")


@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_typed_gives_chances_or_a_message(game):
    rng, worked = Random(1), 0
    odd = [
        "",
        "0",
        "1",
        "3",
        "99",
        "-1",
        "²",
        ",",
        "0-0",
        "0 M",
        "9 1-1 hq",
        "1(0)1",
        "2 [3]",
        "1-1-1",
        "9 x2",
        "no",
    ]
    samples = odd + [value for attack in attacks(game).values() for value in attack.example.values()]
    for _ in range(300):
        attack = rng.choice(list(attacks(game).values()))
        changed = {
            f.name: rng.choice(f.choices or samples) for f in rng.choices(attack.fields, k=rng.randint(1, 3))
        }
        try:
            found = attack.reckon({**attack.example, **changed})
        except HexfrontError:
            continue
        assert all(min(ways.values()) > 0 for spread in found.spreads for ways in spread.columns.values())
        worked += 1
    assert worked > 60


@pytest.mark.parametrize("size", [(40, 24), (80, 24)])
def test_the_screen_follows_each_key_with_no_escape_tab_or_arrow(size):
    terminal = Terminal(size=size).press("o 1")
    assert "Pin 4/6" in terminal.text
    assert "range is needed" in terminal.press("3").text
    assert "destroyed 4/6" in terminal.type("1").text
    assert "no effect 2/6" in terminal.type("0").text
    assert "'T62'?" in terminal.press("enter 2").type("T6").text
    assert "preventive" in terminal.press("enter a 8").text
    assert "defensive" in terminal.press("space").text
    assert all(text.cell_len <= size[0] - 4 for text in terminal.lines)
    assert "H E X F R O N T" in terminal.press("q b").text


def test_the_rules_open_the_calculator():
    assert isinstance(Terminal().press("r 3 enter o").shell.dialog, Calculator)


@pytest.mark.parametrize("game", "123")
def test_random_keys_at_any_size_do_no_harm(game):
    rng = Random(game)
    terminal = Terminal().press(f"o {game}")
    screen, keys = (
        terminal.shell.dialog,
        [*"1234567890ABGjkaexr[]M,é", "enter", "enter", "space", "backspace"],
    )
    for _ in range(100):
        terminal.shell.press(rng.choice(keys))
        width, height = rng.choice(((8, 4), (38, 14), (78, 24)))
        lines = screen.draw(width, height)
        assert len(lines) <= height
        assert all(text.cell_len <= width for text in lines)
