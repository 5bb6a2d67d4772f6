"""Finding and loading scenarios, the player's own included."""

import re
from pathlib import Path

import pytest

from engine.core.errors import DataError
from scenarios.catalogue import GAMES, STOCK, check_file, game_named, listings, load

MANUAL = (Path(__file__).parents[2] / "docs" / "scenario-files.md").read_text(encoding="utf-8")
SAMPLE = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[0]
CASES = [f"21.{n}" for n in range(1, 9)] + ["22.1", "22.2"]


def test_the_ten_scenarios_of_the_first_game_are_listed_in_order():
    assert [each.id for each in listings()[:10]] == [f"mechwar77/{case}" for case in CASES]
    assert listings()[5] == ("mechwar77/21.6", "Delaying Action", ("Soviet", "U.S."))


def test_a_players_scenarios_follow_and_a_broken_one_says_so(write):
    broken, good = write("home/scenarios/a.toml", "title ="), write("home/scenarios/b.TOML", SAMPLE)

    assert listings()[-2:] == [
        (str(broken), "a.toml (has an error)", ("?", "?")),
        (str(good), "Leopards at Werneck", ("Soviet", "NATO")),
    ]


def test_games_and_ids_are_found_in_any_case():
    assert game_named("MechWar '77") is GAMES["mechwar77"]
    assert load(" MechWar77/21.6 ") == load("mechwar77/21.6")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mechwar/21.6", "did you mean 'mechwar77/21.6'"),
        ("21.6", "did you mean 'mechwar77/21.6'"),
        ("", "no scenario"),
        ("gone.toml", "does not exist"),
    ],
)
def test_an_unknown_scenario_is_refused(name, message):
    with pytest.raises(DataError, match=message):
        load(name)


@pytest.mark.parametrize("case", CASES)
def test_a_copy_of_a_stock_scenario_is_valid_and_reads_the_same(write, case):
    copy = write("copy.toml", (STOCK / "mechwar77" / "scenarios" / f"{case}.toml").read_bytes())

    assert load(str(copy)) == load(f"mechwar77/{case}")


def test_example_33_an_order_of_battle_counts_units_by_type(write):
    game, kit = load(str(write("mine.toml", SAMPLE.replace("3 Inf, 5 Lprd", "3(inf), 5(Lprd)"))))
    units = [(unit.type, unit.id) for unit in game(kit, {}).state.units if unit.side == 1]

    assert units == [("Inf", f"11{n}") for n in (1, 2, 3)] + [("Lprd", f"31{n}") for n in (1, 2, 3, 4, 5)]


def test_check_says_what_a_scenario_is(write):
    said = check_file(write("mine.toml", SAMPLE))

    assert said == "A MechWar '77 scenario: Leopards at Werneck, Soviet against NATO."


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("title =", "Title ="),
        ("game =", "GAME ="),
        ("[[sides", "[[Sides"),
        ('"mechwar77"', '" MechWar77"'),
        ('"Leopards at Werneck"', '" Leopards at Werneck  "'),
        ('"face down"', '"Face  Down "'),
        ('"face down"', '"face-down"'),
        ('"4601"', "4601"),
        ("turns = 12", 'turns = "12"'),
        ("per_loss", '"Per Loss"'),
    ],
)
def test_case_spacing_and_quotes_do_not_matter(write, clean, typed):
    assert clean in SAMPLE
    assert load(str(write("a.toml", SAMPLE.replace(clean, typed)))) == load(str(write("b.toml", SAMPLE)))


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("format = 1", "", "starts with format = 1"),
        ("format = 1", "format = 2", "needs a newer Hexfront"),
        ("format = 1", "format = true", "format must be 1"),
        ('"mechwar77"', '"chess"', "no game 'chess'"),
        ("turns = 12", "", "the key 'turns' is missing"),
        ("turns = 12", "turns = 0", "turns: expected a whole number >= 1"),
        ("turns = 12", 'turns = "many"', "turns: expected a whole number, got text"),
        ("turns = 12", "turns = 12\nTurns = 9", "'turns' is given twice"),
        ("[[sides]]", "[[Sides]]", "'sides' is given twice, in different spellings"),
        ("enter =", "entre =", "sides[1].forces[1]: no key 'entre'; did you mean 'enter'?"),
        ('"face down"', '"face dwn"', "sides[2].counters: no value 'face dwn'; did you mean 'face down'?"),
        (
            "artillery = [6, 6]",
            "artillery = [6, 600]",
            "sides[1].artillery[2]: expected a whole number <= 99",
        ),
        ("9 T62", "9 T64", "T64"),
        ("9 T62", "900 T62", "at most 500 units"),
        ("within 3 of Werneck", "within 3 of Wernek", "did you mean 'Werneck'?"),
        ('"4601"', '"5999"', "5999"),
        ("format = 1", "format = 1\n" + "#" * 200_000, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_file(write, clean, typed, message):
    path = write("mine.toml", SAMPLE.replace(clean, typed))

    with pytest.raises(DataError, match=re.escape(message)) as error:
        load(str(path))
    assert str(path) in str(error.value)


@pytest.mark.parametrize("content", ["", '[tool.ruff]\nselect = ["E"]'])
def test_check_refuses_a_file_that_is_not_ours(write, content):
    with pytest.raises(DataError, match="is not a Hexfront"):
        check_file(write("other.toml", content))
