"""A catalogue of several games."""

import subprocess
import sys

import pytest

from engine.core.errors import DataError
from scenarios.catalogue import GAMES, STOCK, check_file, listings, load
from tests.air_and_armor.kits import CASES, FOLDER, stock


def test_listing_imports_no_rules():
    script = (
        "import sys; from scenarios import catalogue as c; c.listings(); c.GAMES.titles();"
        "print({name.split('.')[1] for name in sys.modules if name.startswith('engine.')})"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=STOCK.parent)
    assert run.stdout.strip() == "{'core'}"


def test_a_title_is_known_before_its_game_is_imported():
    assert GAMES.titles() == [game.title for game in GAMES.values()]


def test_an_id_with_hyphens_finds_a_folder_with_underscores():
    found = [listing for listing in listings() if listing.id.startswith("air-and-armor/")]
    assert [listing.id for listing in found] == [f"air-and-armor/{case}" for case in CASES]
    assert found[0][1:] == ("Race for the Bridges", ("Pact", "NATO"))
    assert load("Air-and-Armor/31.6")[1] == stock("31.6")


@pytest.mark.parametrize("case", CASES)
def test_a_copy_of_a_stock_scenario_reads_the_same(write, case):
    copy = write("copy.toml", (FOLDER / "scenarios" / f"{case}.toml").read_bytes())
    assert load(str(copy))[1] == stock(case)


@pytest.mark.parametrize("folder", ["air-and-armor", "air_and_armor"])
def test_an_override_in_the_games_subfolder(write, folder):
    path = write(f"box/{folder}/counters.toml", '[formations.35.units.armor]\nvalues = "5-3"')
    kit = load("air-and-armor/20.1", path.parent.parent)[1]
    assert kit.counters.formations["35"].units["armor"].values == "5-3"
    assert check_file(path) == "Changes to the Air & Armor counters."


def test_a_loose_file_in_the_users_folder_touches_only_its_own_game(write):
    write("home/data/counters.toml", "[Soviet.Bmp]\ndefense = 7")
    write("home/data/charts.toml", 'game = "air-and-armor"\n[terrain.hill]\ncost = 2')
    mechwar, air = load("mechwar77/21.6")[1], load("air-and-armor/20.1")[1]
    assert mechwar.counters["Soviet"]["Bmp"].defense == 7
    assert air.counters == stock("20.1").counters
    assert air.charts.terrain["hill"].cost == 2


def test_an_override_that_breaks_a_scenario_is_blamed(write):
    path = write("counters.toml", 'game = "air-and-armor"\n[formations.35.units.infantry]\nsteps = 3')
    with pytest.raises(DataError, match=r"air-and-armor/20\.1 with .*fewer than 4 steps of infantry"):
        check_file(path)


def test_the_documented_scenario_loads(write):
    page = (STOCK.parent / "docs" / "air-and-armor-scenario-files.md").read_text(encoding="utf-8")
    path = write("mine.toml", page.split("```toml\n")[1].split("```")[0])
    assert check_file(path).endswith("scenario: The Bridge at Volkach, Pact against NATO.")
