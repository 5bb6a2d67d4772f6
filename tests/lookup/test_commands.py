"""`hexfront rules` and `hexfront chart`."""

import msgspec
import pytest

from scenarios import catalogue
from tests.tui.commands import as_json, attempt, hexfront, in_a_process
from tui.lookup.book import Book

GAMES = ["mechwar77", "air-and-armor", "fifth-corps"]


def test_a_case_is_printed_with_its_chart():
    told = hexfront("rules", "MechWar 77", "6.91")
    assert told.startswith("6.91 ")
    assert "Range Attenuation [6.91]" in told
    assert "Other matches" not in told


def test_words_print_the_best_entry_and_name_the_others():
    best, second, *_ = as_json("rules", "mechwar77", "how", "long", "does", "smoke last?")
    told = hexfront("rules", "mechwar77", "how long does smoke last?")
    assert best["case"].startswith("19.2")
    assert told.startswith(f"{best['case']} {best['title']}")
    assert " ".join(best["text"].split()) in " ".join(told.split())
    assert second["title"] in told


def test_no_match_is_an_empty_list_or_a_plain_error():
    assert as_json("rules", "mechwar77", "zzyzx") == as_json("rules", "mechwar77", "99.99") == []
    assert "No rule" in attempt("rules", "mechwar77", "zzyzx\x1b[2J").complaint
    assert "did you mean 'mechwar77'" in attempt("rules", "mechwar", "6.1").complaint


def test_with_no_words_and_no_terminal_the_contents_are_printed():
    cases = [row.split()[0] for row in hexfront("rules", "mechwar77").splitlines()]
    assert cases == [entry["case"] for entry in as_json("rules", "mechwar77")]
    assert "6.91" in cases


def test_neither_command_imports_textual():
    for arguments in (("rules", "mechwar77", "crt"), ("chart", "fifth-corps")):
        outcome = in_a_process(*arguments, before="import sys; sys.modules['textual'] = None")
        assert (outcome.status, outcome.err) == (0, "")


@pytest.mark.parametrize("name", ["combat-results", "Combat Results Table", "CRT", "6.81", "results"])
def test_a_chart_answers_to_several_names(name):
    assert [chart["name"] for chart in as_json("chart", "mechwar77", *name.split())] == ["combat-results"]


def test_an_unknown_chart_is_refused_with_the_nearest():
    assert "did you mean 'terrain'" in attempt("chart", "mechwar77", "terain").complaint


def test_only_reconstructed_cells_are_marked():
    rows = {row.split()[0]: row for row in hexfront("chart", "mechwar77", "terrain").splitlines()}
    assert ["~" in rows[name] for name in ("woods", "swamp")] == [False, True]
    assert "reconstructed" in rows["~"]


def test_the_players_overrides_are_printed(home, tmp_path):
    (home / "data").mkdir(parents=True)
    (home / "data/charts.toml").write_text("[mines]\nhasty = 5")
    (tmp_path / "charts.toml").write_text("[mines]\nhasty = 6")
    assert "+5" in hexfront("chart", "mechwar77", "minefields")
    assert "+6" in hexfront("chart", "mechwar77", "minefields", "--data", tmp_path)


def test_an_override_that_no_game_could_use_is_refused(tmp_path):
    (tmp_path / "charts.toml").write_text("attenuation = []")
    assert "attenuation table" in attempt("chart", "mechwar77", "--data", tmp_path).complaint


def shifted(value):
    """The same data with other figures."""
    if isinstance(value, msgspec.Struct):
        fields = {name: shifted(getattr(value, name)) for name in value.__struct_fields__}
        return msgspec.structs.replace(value, **fields)
    if isinstance(value, dict):
        return {key: shifted(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(map(shifted, value))
    if isinstance(value, bool):
        return value
    return max(value // 2, 0) if isinstance(value, int | float) else value


@pytest.mark.parametrize("game", GAMES)
def test_every_table_of_the_data_is_in_some_chart(game):
    def drawn(charts):
        book = Book(game, lambda: msgspec.structs.replace(kit, charts=charts))
        return [text.plain for name in book.charts for text in book.chart(name, 80)]

    kit = catalogue.load_figures(game)
    charts, stock = kit.charts, drawn(kit.charts)
    for name in charts.__struct_fields__:
        rows = getattr(charts, name)
        other = shifted(rows)
        if other == rows:
            first, second, *_ = rows
            other = rows | {first: rows[second]}
        assert drawn(msgspec.structs.replace(charts, **{name: other})) != stock, name


@pytest.mark.parametrize("game", GAMES)
def test_every_chart_fits_a_phone(game, monkeypatch):
    monkeypatch.setenv("COLUMNS", "38")
    assert max(map(len, hexfront("chart", game).splitlines())) <= 38
