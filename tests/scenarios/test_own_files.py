"""A player's own scenarios and corrections, in all three games."""

import re
import tomllib
from pathlib import Path

import msgspec
import pytest
import tomli_w

from engine.core.board import Board
from engine.core.errors import DataError
from saves.table import Table
from scenarios.catalogue import GAMES, STOCK, check_file, load, load_figures, load_map
from tests.tui.terminal import Terminal
from tools import list_reconstructed

DOCS = Path(__file__).parents[2] / "docs"


def examples(game):
    page = DOCS / f"{game}-scenario-files.md".removeprefix("mechwar77-")
    return re.findall(r"```toml\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.fixture
def charts(write, tmp_path):
    def corrected(game, text):
        write(f"box/{game}/charts.toml", text)
        return load_figures(game, tmp_path / "box").charts

    return corrected


@pytest.mark.parametrize("game", GAMES)
def test_the_worked_example_is_in_the_menu_and_plays_to_a_verdict(game, write):
    text = examples(game)[0]
    path = write("home/scenarios/mine.toml", text)
    labels = [item.label for item in Terminal().press("n").shell.dialog.items()]
    assert f"mine.toml {tomllib.loads(text)['title']}" in labels
    table = Table.new(str(path), seed=1, players=("idle", "idle"))
    for _ in range(2000):
        if waiting := table.game.waiting_for():
            table.play_out(waiting[0])
    assert table.game.view(0).progress.verdict


@pytest.mark.parametrize("game", GAMES)
def test_every_correction_in_the_manual_is_accepted(game, write):
    for at, text in enumerate(examples(game)[1:]):
        path = write(f"{at}/{game}/{text.split()[1]}", text)
        if path.stem == "counters":  # only these could upset a stock scenario
            assert check_file(path).startswith("Changes to")
        else:
            read = load_map if path.stem == "map" else load_figures
            assert read(game, path.parents[1]) != read(game)


def sloppy(value, prose=False):
    if isinstance(value, dict):
        return {
            f" {k.swapcase()} ": sloppy(v, k.endswith(("title", "story", "notes", "where", "name", "case")))
            for k, v in value.items()
        }
    if isinstance(value, list):
        return [sloppy(item, prose) for item in value]
    return f" {value if prose else value.swapcase()}  " if isinstance(value, str) else value


@pytest.mark.parametrize(
    "id",
    [
        "mechwar77/21.5",
        "air-and-armor/31.4",
        "air-and-armor/31.6",
        "fifth-corps/fifth-corps",
    ],
)
def test_letter_case_and_stray_spaces_give_the_same_game(id, write):
    game, name = id.split("/")
    stock = STOCK / game.replace("-", "_") / "scenarios" / f"{name}.toml"
    path = write("sloppy.toml", tomli_w.dumps(sloppy(tomllib.loads(stock.read_text("utf-8")))))
    tables = [Table.new(each, seed=1, players=("idle", "idle")) for each in (id, str(path))]
    for table in tables:
        for _ in range(2):
            table.play_out(table.game.waiting_for()[0])
    assert tables[0].game.state == tables[1].game.state


@pytest.mark.parametrize("game", GAMES)
def test_a_scenario_reads_the_same_after_a_windows_editor_and_a_mail_program(game, write):
    text = examples(game)[0]
    handled = "\ufeff" + text.replace(" ", "\xa0").replace("\n", " \r\n")
    assert load(str(write("handled.toml", handled))) == load(str(write("clean.toml", text)))


@pytest.mark.parametrize("area", ["512", '"0512"', '" 512 "', "[512]"])
def test_a_hex_may_be_a_number_or_text(area, write):
    text = examples("mechwar77")[0].replace('area = "Werneck"', f"area = {area}")
    game, kit = load(str(write("mine.toml", text)))
    assert game(kit, {}).theatre.area(kit.scenario.victory.goals[0].area) == {512}


@pytest.mark.parametrize(
    ("game", "right", "wrong", "message"),
    [
        ("mechwar77", "9 T62", "9 T63", "sides[1].forces[1].units: no unit type 'T63'; did you mean 'T62'?"),
        (
            "mechwar77",
            "3 of Werneck",
            "3 of Wernek",
            "sides[2].forces[1].area: no place 'wernek'; did you mean",
        ),
        ("mechwar77", '"4601"', '"9901"', "sides[1].forces[1].enter: "),
        ("mechwar77", '"4601"', "0601", 'needs quotes: "0512"'),
        ("air-and-armor", '"20G"', '"20GG"', "sides[1].forces[1].formation: no "),
        (
            "air-and-armor",
            "armor = 2",
            "armour = 2",
            "sides[2].forces[1].delete.armour: no unit 'armour'; did",
        ),
        ("air-and-armor", "command = 1", "comand = 1", "sides[1].support[1]: no key 'comand'; did you mean"),
        (
            "fifth-corps",
            '["2J"]',
            '["2JJ"]',
            "sides[2].forces[1].units[1]: no unit or formation '2JJ'; did you",
        ),
        ("fifth-corps", "2641 = 5", "2601 = 5", "victory.objectives.2601: the objective 2601 is not in play"),
    ],
)
def test_check_names_the_file_the_key_and_the_likely_fix(game, right, wrong, message, write):
    path = write("mine.toml", examples(game)[0].replace(right, wrong))
    with pytest.raises(DataError) as caught:
        check_file(path)
    assert str(caught.value).startswith(str(path))
    assert message in str(caught.value)


@pytest.mark.parametrize(("game", "kind"), [*zip(GAMES, ("woods", "Light  Woods", "MARSH"), strict=True)])
def test_a_hex_is_corrected_in_two_lines(game, kind, write, tmp_path):
    write(f"box/{game}/map.toml", f'[corrections]\n2020 = "{kind}"')
    assert Board(load_map(game, tmp_path / "box")).terrain[2020] == {" ".join(kind.lower().split())}


def test_one_cell_of_a_chart_is_corrected_and_loses_its_mark(charts):
    found = charts("mechwar77", examples("mechwar77")[-2])
    row = found.results.rows["3"]
    assert (row.results[4:7], found.attenuation[-1].less, len(found.attenuation)) == (
        ("(P)", "D2", "D1"),
        5,
        6,
    )
    assert "+2" not in row.reconstructed
    assert len(row.reconstructed) == 11
    row = charts("fifth-corps", '[results]\n7.2 = "1/0"').results["7"]
    assert (row.results[:11], row.origin("2"), row.origin("3")) == ("2/0 1/0 2/0", "printed", "reconstructed")


def test_the_manuals_pasted_charts_are_read_cell_for_cell(charts):
    found = charts("mechwar77", examples("mechwar77")[-1])
    assert found.results.rows["-1"].results[3:] == ("-", "Pin", "Pin", "Pin", "(P)", "D1", "D1", "D2", "D2")
    assert (found.results.rows["-1"].reconstructed, found.results.rows["0"].reconstructed) == ((), ("all",))
    stream = found.terrain["stream"]
    assert (stream.hard, stream.truck, stream.foot, stream.reconstructed) == (3, "no", 1, ("die", "blocks"))
    found = charts("air-and-armor", examples("air-and-armor")[-1])
    assert [(row.roll, row.aborted, row.hit_check) for row in found.anti_aircraft][1:] == [
        (10, 1, False),
        (12, 2, True),
    ]
    assert [row.modifier for row in found.results][-2:] == [2, 4]
    row = charts("fifth-corps", examples("fifth-corps")[-1]).results["8"]
    assert (row.results[:7], row.reconstructed) == ("3/0 2/0", ())


@pytest.mark.parametrize("parting", ["\t", " | ", ";", ", ", "   "])
def test_rows_may_be_parted_as_a_spreadsheet_or_a_typist_would(parting, charts):
    def pasted(key, *rows):
        return (
            f'{key} = """\r\n' + "\r\n".join(parting.join(row.split(",")) for row in rows) + '\r\n\r\n"""\r\n'
        )

    found = charts(
        "air-and-armor",
        pasted("terrain", "Terrain,Cost,offensive_defense", "Light Woods,2,3/2")
        + pasted("acquisition", "town,9", "light woods,6")
        + pasted("shatter", "Nation,Number", "us,5"),
    )
    woods = found.terrain["light woods"]
    assert (woods.cost, woods.offensive_defense, woods.other_defense) == (2, (3, 2), (1, 1))
    assert [found.acquisition[name].value for name in ("town", "light woods", "city")] == [9, 6, 11]
    assert found.shatter["US"].value == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('results = "3 Pin Pin"', "the row '3' has 2 cells, and the chart has 12 columns"),
        ('results = "Die 1 2 3 4 5 6 7 8 9 10 11 12"', "must be the columns -3 to +8"),
        ('results.rows.3."+9" = "D1"', "results.rows.3: no column '+9'"),
        ('mines = "hasti 2"', "mines: no row 'hasti'; did you mean 'hasty'?"),
        ('terrain = "name hrad\\nwoods 2"', "no column 'hrad'; did you mean 'hard'?"),
        ("attenuation.3.less = 1", "attenuation: no row '3' to change"),
    ],
)
def test_a_badly_pasted_chart_is_explained(text, message, charts):
    with pytest.raises(DataError, match=re.escape(message)):
        charts("mechwar77", text)


def test_the_page_of_reconstructed_values_is_that_of_the_data():
    assert list_reconstructed.PAGE.read_text("utf-8") == list_reconstructed.page(), list_reconstructed.__doc__


def test_each_line_of_that_page_overrides_the_values_that_it_shows(write, tmp_path):
    """Written back, the whole page changes no figure."""
    for section in list_reconstructed.PAGE.read_text("utf-8").split("\n## ")[1:]:
        name = section.split()[0]
        rows = re.findall(r"^\| `(.+?)` \| `(.+)` \|$", section, re.MULTILINE)
        assert rows
        write(f"box/{name}", "\n".join(f"{table} = {{ {cells} }}" for table, cells in rows))
    for game in GAMES:
        stock, own = load_figures(game), load_figures(game, tmp_path / "box")
        assert own.counters == stock.counters
        assert unmarked(own.charts) == unmarked(stock.charts)


def unmarked(value):
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {key: unmarked(item) for key, item in value.items() if key != "reconstructed"}
    return value
