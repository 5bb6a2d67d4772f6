"""A player's corrections to the map, counters and charts."""

import re

import pytest
from msgspec.structs import replace

from engine.core.board import Board
from engine.core.errors import DataError
from scenarios.catalogue import PARTS, STOCK, check_file, load, load_map
from tests.scenarios.test_catalogue import MANUAL

SMALL_MAP = 'name = "Field"\ncredit = ""\norigin = "printed"\ngrid = { columns = 5, rows = 4 }\n'


def kit(data=None):
    return load("mechwar77/21.6", data)[1]


def test_an_override_changes_only_what_it_names(write, tmp_path):
    write("box/mechwar77/counters.toml", "[soviet.BMP]\nDefense = 7\nweapon.attack = 10")
    stock, changed = kit().counters, kit(tmp_path / "box").counters
    bmp = stock["Soviet"]["Bmp"]

    stock["Soviet"]["Bmp"] = replace(bmp, defense=7, weapon=replace(bmp.weapon, attack=10))
    assert changed == stock


def test_one_army_may_be_spelt_two_ways(write):
    write("home/data/counters.toml", "Soviet.T62.move = 5\nsoviet.T55.move = 4")

    assert [kit().counters["Soviet"][kind].move for kind in ("T62", "T55")] == [5, 4]


def test_the_user_folder_serves_unless_a_folder_is_given(write, tmp_path):
    write("home/data/Charts.toml", "mines.hasty = -2")
    write("box/charts.toml", "mines.hasty = -3")

    assert kit().charts.mines["hasty"] == -2
    assert kit(tmp_path / "box").charts.mines["hasty"] == -3


def test_the_games_own_subfolder_has_the_last_word(write, tmp_path):
    write("box/charts.toml", "mines.hasty = -3")
    write("box/mechwar77/charts.toml", "mines.hasty = -2")

    assert kit(tmp_path / "box").charts.mines["hasty"] == -2


def test_rows_that_differ_only_by_a_sign_are_kept_apart(write):
    pins = ", ".join(['"pin"'] * 12)
    write(
        "home/data/charts.toml", f'procedures."r* VS soft".range = false\nresults.rows.-1.results = [{pins}]'
    )
    charts = kit().charts

    assert (charts.procedures["R* vs Soft"].range, charts.procedures["R vs Soft"].range) == (False, True)
    assert set(charts.results.rows["-1"].results) == {"Pin"} != set(charts.results.rows["1"].results)


def test_the_manuals_examples_do_what_it_says(write):
    for part, text in re.findall(r"```toml\n# (\w+)\.toml\n(.*?)```", MANUAL, re.DOTALL)[:3]:
        write(f"home/data/{part}.toml", text)
    changed = kit()
    board = Board(load_map("mechwar77"))

    assert changed.counters["Soviet"]["Bmp"].origin == "printed"
    assert (changed.charts.terrain["stream"].hard, changed.charts.terrain["stream"].reconstructed) == (3, ())
    assert (board.terrain[2521], board.terrain[2522]) == (set(), {"woods", "hilltop"})
    assert (2523, 2522) in board.listed["slope"]


def test_a_new_counter_may_be_added(write):
    write(
        "home/data/counters.toml",
        '[us.M1]\nname = "Tank"\nnumbers = 351\ndefense = 20\nmove = 8\norigin = "Reconstructed"',
    )

    assert kit().counters["U.S."]["M1"].numbers == "351"


def test_a_map_with_its_own_name_and_grid_replaces_the_stock_one(write):
    path = write("home/data/map.toml", SMALL_MAP)

    assert load_map("mechwar77").roads == {}
    assert check_file(path) == "A MechWar '77 map: Field, 5 by 4 hexes."
    with pytest.raises(DataError, match=re.escape(f"mechwar77/21.6 with {path}")):
        kit()


@pytest.mark.parametrize(
    ("part", "text", "message"),
    [
        ("counters", "Soviet.T62.defence = 9", "Soviet.T62: no key 'defence'; did you mean 'defense'?"),
        ("counters", "Soviet.Bmpp.defense = 9", "Soviet: no entry 'Bmpp'; did you mean 'Bmp'?"),
        ("counters", "Sovet.T62.defense = 9", "no entry 'Sovet'; did you mean 'Soviet'?"),
        ("counters", "Soviet.T62.defense = -1", "Soviet.T62.defense: expected a whole number >= 0"),
        ("counters", "Soviet = 3", "expected a table"),
        ("charts", "terrain.wods.die = -1", "terrain: no entry 'wods'; did you mean 'woods'?"),
        ("charts", "mines.hasti = 0", "did you mean 'hasty'?"),
        ("charts", 'mines.hasty = "strong"', "mines"),
        ("charts", 'results.rows.3.results = ["Pin"]', "row"),
        ("map", 'terrain.wods = "0101"', "did you mean 'woods'?"),
        ("map", 'corrections.0101 = "forest"', "no terrain 'forest'"),
        ("map", 'corrections."0101/0505" = "stream"', "not adjacent"),
        ("map", 'roads.Lane = "0101-0105"', "road 'Lane': list each of its hexes"),
        ("map", 'places.Werneck.hexes = "6001"', "6001 is not on the Werneck map"),
        ("map", "grid.rows = 20", "is not on the Werneck map"),
    ],
)
def test_a_fault_names_the_file_and_the_key(write, part, text, message):
    path = write(f"box/{part}.toml", text)

    for read in (lambda: kit(path.parent), lambda: check_file(path)):
        with pytest.raises(DataError, match=re.escape(message)) as error:
            read()
        assert str(path) in str(error.value)


def test_a_data_folder_that_changes_nothing_is_a_mistake(write, tmp_path):
    write("box/counter.toml", "")

    with pytest.raises(DataError, match="is not a folder"):
        kit(tmp_path / "gone")
    with pytest.raises(DataError, match="holds no map"):
        kit(tmp_path / "box")


@pytest.mark.parametrize("part", PARTS)
def test_a_copy_of_a_stock_file_is_valid_and_changes_nothing(write, part):
    copy = write(f"box/{part}.toml", (STOCK / "mechwar77" / f"{part}.toml").read_bytes())

    assert part in check_file(copy)
    assert kit(copy.parent) == kit()


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("Soviet.T62.move = 5", "counters"),
        ("terrain.woods.die = -1", "charts"),
        ('terrain.swamp = "0102"', "map"),
    ],
)
def test_check_knows_an_override_by_its_keys(write, text, part):
    assert check_file(write("draft.toml", text)) == f"Changes to the MechWar '77 {part}."
