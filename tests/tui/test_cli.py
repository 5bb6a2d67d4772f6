"""The commands that open no screen, against docs/commands.md."""

import os
import re
import shlex

import pytest
import typer

from saves.table import Table
from scenarios.catalogue import GAMES, STOCK
from tests.tui.commands import ROOT, SCENARIO, SIDES, as_json, attempt, deployed, hexfront, in_a_process
from tui.commands.usage import app, dispatch

MANUAL = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
SCENARIO_FILE = STOCK / "mechwar77" / "scenarios" / "22.1.toml"


@pytest.fixture
def save(tmp_path):
    return deployed(tmp_path / "game.toml")


def shown(save, side):
    return as_json("show", save, "--side", side)


def finish(save):
    while awaited := as_json("show", save)["waiting_for"]:
        hexfront("order", save, "--side", awaited[0], "--auto", "idle")


def test_scenarios_lists_ids_titles_and_sides_with_the_first_player_first():
    listed = [each for each in as_json("scenarios") if each["id"].startswith("mechwar77/")]
    cases = [*(f"21.{n}" for n in range(1, 9)), "22.1", "22.2"]
    assert [each["id"] for each in listed] == [f"mechwar77/{case}" for case in cases]
    assert listed[5] == {"id": "mechwar77/21.6", "title": "Delaying Action", "sides": ["Soviet", "U.S."]}
    assert re.search(r"mechwar77/21.6 +Delaying Action +Soviet against U.S.", hexfront("scenarios"))


def test_new_stops_at_the_set_up_unless_told_to_deploy(save, tmp_path):
    hexfront("new", SCENARIO, tmp_path / "bare.toml")
    bare, ready = shown(tmp_path / "bare.toml", "Israeli"), shown(save, "Israeli")
    assert (bare["turn"], bare["phase"], bare["waiting_for"]) == (1, "Set-up", ["Israeli"])
    assert {unit["hex"] for unit in bare["units"]} == {None}
    assert (ready["turn"], ready["phase"], ready["waiting_for"]) == (1, "Plot", SIDES)


def test_deploy_takes_the_parts_of_a_suggested_set_up_that_could_be_passed_over(tmp_path):
    hexfront("new", "air-and-armor/31.2", tmp_path / "game.toml", "--deploy")
    verbs = {entry.order.partition(" ")[0] for entry in Table.open(tmp_path / "game.toml").history}
    assert verbs >= {"place", "dig", "mine", "blow"}


def test_new_deploys_every_scenario(tmp_path):
    for listing in as_json("scenarios"):
        hexfront("new", listing["id"], tmp_path / "game.toml", "--deploy", "--force")
        assert as_json("show", tmp_path / "game.toml")["phase"] != "Set-up"


def test_a_seed_repeats_a_game_and_its_secret_set_up(save, tmp_path):
    assert deployed(tmp_path / "again.toml").read_bytes() == save.read_bytes()
    other = deployed(tmp_path / "other.toml", "--seed", 2)
    assert shown(other, "Egyptian")["units"] != shown(save, "Egyptian")["units"]


def test_new_replaces_a_file_only_by_force(save):
    before = save.read_bytes()
    assert "--force" in attempt("new", SCENARIO, save).complaint
    assert save.read_bytes() == before
    hexfront("new", SCENARIO, save, "--force")
    assert as_json("show", save)["phase"] == "Set-up"


def test_new_takes_options_and_a_scenario_file(tmp_path):
    path = tmp_path / "game.toml"
    hexfront("new", SCENARIO_FILE, path, "--option", "wide-smoke", "--option", "smart-shells=israeli")
    assert Table.open(path).game.options == {"wide-smoke": "on", "smart-shells": "Israeli"}
    assert str(STOCK) not in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mechwar77/21.9"], "scenario"),
        ([SCENARIO, "--option", "wide-smok=on"], "did you mean 'wide-smoke'"),
        ([SCENARIO, "--option", "wide-smoke=perhaps"], "off, on"),
        ([SCENARIO, "--seed", "9" * 30], "18 digits"),
        ([SCENARIO, "--seed", "one"], "--seed"),
    ],
)
def test_a_bad_start_writes_no_file(tmp_path, arguments, message):
    assert message in attempt("new", arguments[0], tmp_path / "game.toml", *arguments[1:]).complaint
    assert not (tmp_path / "game.toml").exists()


def test_show_gives_each_key(save):
    facts = shown(save, "israeli")
    assert list(facts) == ["turn", "phase", "over", "winner", "waiting_for", "legal", "units"]
    assert (facts["over"], facts["winner"]) == (False, None)
    assert all(list(unit) == ["id", "side", "hex"] for unit in facts["units"])
    assert all(unit["side"] in SIDES and re.fullmatch("[0-9]{4}", unit["hex"]) for unit in facts["units"])
    game = Table.open(save).game
    assert {"done", f"plot {facts['units'][0]['id']} MV"} <= set(facts["legal"])
    assert not any(game.refusal(0, order) for order in facts["legal"][::50])


def test_show_lists_no_orders_for_a_spectator_or_a_side_that_waits(save):
    hexfront("order", save, "--side", "Israeli", "done")
    assert as_json("show", save)["legal"] == shown(save, "Israeli")["legal"] == []
    assert shown(save, "Israeli")["waiting_for"] == ["Egyptian"]


def test_show_lists_moves_a_hex_at_a_time(save):
    tank = shown(save, "Israeli")["units"][0]["id"]
    hexfront("order", save, "--side", "Israeli", f"plot {tank} MV", "done")
    hexfront("order", save, "--side", "Egyptian", "done")
    legal = shown(save, "Israeli")["legal"]
    assert any(re.fullmatch(f"move {tank} [0-9]{{4}}", order) for order in legal)
    assert f"M48 {tank} moves from" in hexfront("order", save, "--side", "Israeli", legal[0])


def test_show_keeps_one_sides_counters_and_plots_from_everybody_else(save):
    others = (["--side", "Israeli"], [])
    before = [(hexfront("show", save, *eye), as_json("show", save, *eye)) for eye in others]
    squad = next(unit["id"] for unit in shown(save, "Egyptian")["units"] if unit["side"] == "Egyptian")
    hexfront("order", save, "--side", "Egyptian", f"plot {squad} MV")
    assert f"plot {squad} MV" in hexfront("show", save, "--side", "Egyptian")
    assert [(hexfront("show", save, *eye), as_json("show", save, *eye)) for eye in others] == before
    for _, facts in before:
        assert all(unit["id"].startswith("?") for unit in facts["units"] if unit["side"] == "Egyptian")


def test_show_prints_the_map_the_units_and_what_is_asked(save):
    text = hexfront("show", save, "--side", "Israeli")
    assert text.isascii()
    for part in (
        "Turn 1, Plot: waiting for Israeli and Egyptian.",
        "Hexes ",
        "M48",
        "Victory",
        "plot UNIT MV",
    ):
        assert part in text
    assert "\x1b[" in hexfront("show", save, "--look", "256")


def test_a_game_is_played_to_its_verdict_by_commands_alone(save):
    finish(save)
    facts = shown(save, "Israeli")
    assert (facts["over"], facts["winner"], facts["turn"]) == (True, "Egyptian", 5)
    assert facts["waiting_for"] == facts["legal"] == []
    assert not any(unit["id"].startswith("?") for unit in facts["units"])
    assert "re-runs to the same" in hexfront("check", save)
    assert "over" in attempt("order", save, "--side", "Israeli", "done").complaint
    assert "Game over" in hexfront("order", save, "--side", "Israeli", "--auto", "random")


def test_a_refusal_cites_its_case_and_undoes_the_orders_before_it(save):
    tank, before = shown(save, "Israeli")["units"][0]["id"], save.read_bytes()
    refused = attempt("order", save, "--side", "Israeli", f"plot {tank} MV", f"plot {tank} CB")
    assert refused.status == 1
    assert re.search(r"is refused: .*\[6\.\d+\] No order was kept", refused.complaint)
    assert save.read_bytes() == before


def test_a_refusal_says_which_orders_stand(save):
    hexfront("order", save, "--side", "Egyptian", "done")
    refused = attempt("order", save, "--side", "Israeli", "done", "fly")
    assert "The first 1 order could not be taken back" in refused.complaint
    assert "Turn 1: Movement" in refused.out
    assert as_json("show", save)["phase"] == "Movement"


def test_order_takes_dice_and_names_those_left_over(tmp_path):
    save = tmp_path / "game.toml"
    hexfront("new", "mechwar77/21.7", save, "--deploy", "--seed", 1)  # three chits are drawn on turn 1
    before = save.read_bytes()
    assert (
        "12 cannot be rolled"
        in attempt("order", save, "--side", "soviet", "done", "--dice", "3,12").complaint
    )
    assert save.read_bytes() == before
    outcome = attempt("order", save, "--side", "soviet", "done", "--dice", "3,0,9,4")
    assert "hexes ending in 3, 0, 9" in outcome.out
    assert (outcome.status, outcome.err) == (0, "These dice were not needed: 4.\n")
    assert "re-runs to the same" in hexfront("check", save)


def test_a_game_with_typed_dice_waits_for_them(tmp_path):
    save = tmp_path / "game.toml"
    hexfront("new", "mechwar77/21.7", save, "--deploy", "--seed", 1)
    Table.open(save).reseat(("human", "human"), open=False, typed_dice=True)
    assert "waiting for a die" in hexfront("order", save, "--side", "soviet", "done")
    assert "waiting for a die" in hexfront("show", save)
    assert "hexes ending in 1, 2, 3" in hexfront("order", save, "--side", "soviet", "--dice", "1,2,3")


def test_auto_decides_until_the_side_has_to_wait_and_then_does_nothing(save):
    hexfront("order", save, "--side", "Israeli", "--auto", "random")
    assert as_json("show", save)["waiting_for"] == ["Egyptian"]
    before = save.read_bytes()
    hexfront("order", save, "--side", "Israeli", "--auto", "random")
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--side", "Swiss", "done"], "Israeli, Egyptian"),
        (["--side", "Israeli"], "at least one order"),
        (["--side", "Israeli", ""], "The orders now are"),
        (["--side", "Israeli", "plot \x1b[2J MV"], "plain text"),
        (["--side", "Israeli", "done", "--auto", "idle"], "not both"),
        (["--side", "Israeli", "--auto", "genius"], "random, idle"),
        (["--side", "Israeli", "done", "--dice", "six"], "such as 3,5"),
        (["done"], "--side"),
    ],
)
def test_a_bad_order_command_changes_nothing(save, arguments, message):
    before = save.read_bytes()
    assert message in attempt("order", save, *arguments).complaint
    assert save.read_bytes() == before


def test_check_knows_scenarios_and_data_and_names_a_fault(tmp_path):
    assert "Israeli against Egyptian" in hexfront("check", SCENARIO_FILE)
    assert "58 by 34" in hexfront("check", STOCK / "mechwar77" / "map.toml")
    broken = tmp_path / "mine.toml"
    broken.write_text(
        SCENARIO_FILE.read_text(encoding="utf-8").replace("turns =", "truns ="), encoding="utf-8"
    )
    assert re.search("mine.toml.*truns", attempt("check", broken).complaint)


def test_check_finds_a_state_that_the_history_does_not_lead_to(save):
    save.write_bytes(save.read_bytes().replace(b"last_turn = 5", b"last_turn = 6"))
    assert "not the one that its history leads to" in attempt("check", save).complaint


def test_map_gives_every_hex_its_terrain_and_place():
    hexes = as_json("map", "mechwar77")["hexes"]
    assert len(hexes) == 58 * 34
    assert all(list(hex) == ["terrain", "place"] and hex["terrain"] for hex in hexes.values())
    assert hexes["0101"]["place"] is None
    assert {"town"} <= set.intersection(
        *(set(h["terrain"]) for h in hexes.values() if h["place"] == "Werneck")
    )
    assert re.search(r"(?s)Hexes 0101 to 5834.*Werneck.*OpenStreetMap", hexfront("map", "mechwar77"))
    assert "mechwar77" in attempt("map", "chess").complaint


def test_simulate_gives_each_key_and_the_same_games_however_it_is_run(tmp_path):
    def games(*arguments):
        played = as_json("simulate", SCENARIO, "--games", 2, "--seed", 7, *arguments)["games"]
        assert all(list(game)[:5] == ["seed", "winner", "turns", "orders", "cpu_seconds"] for game in played)
        assert all(game.pop("cpu_seconds") > 0 and game["winner"] in SIDES for game in played)
        return played

    plain = games("--jobs", 1)
    assert [game["seed"] for game in plain] == [7, 8]
    assert games("--jobs", 2, "--keep", tmp_path / "new" / "kept") == plain
    for game, path in zip(plain, sorted((tmp_path / "new" / "kept").iterdir()), strict=True):
        facts = as_json("show", path)
        assert (path.suffix, facts["winner"], facts["turn"]) == (".toml", game["winner"], game["turns"])
        assert "re-runs to the same" in hexfront("check", path)


def test_simulate_gives_rates_with_intervals_spreads_and_csv(tmp_path):
    arguments = (
        "simulate",
        SCENARIO,
        "--games",
        3,
        "--seed",
        1,
        "--jobs",
        1,
        "--csv",
        tmp_path / "games.csv",
    )
    found = as_json(*arguments, "--players", "idle,random")
    losers, winners = found["sides"]
    assert (losers["wins"], winners["win_rate"]["share"]) == (0, 1)
    assert winners["win_rate"]["low"] == pytest.approx(0.4385, abs=1e-4)  # Wilson's, for 3 of 3
    assert losers["losses"]["most"] == max(game["losses"][0] for game in found["games"])
    header, *rows = (tmp_path / "games.csv").read_text().splitlines()
    assert header.startswith("scenario,seed,winner")
    assert [row.split(",")[:3] for row in rows] == [[SCENARIO, seed, "Egyptian"] for seed in "123"]
    assert "already exists" in attempt(*arguments).complaint


def test_simulate_seats_its_players_in_the_order_of_the_sides_and_keeps_old_files(tmp_path):
    arguments = ("simulate", SCENARIO, "--seed", 1, "--players", "idle,random", "--keep", tmp_path / "kept")
    assert "Israeli (idle): 0 wins; Egyptian (random): 1 win; 0 draws." in hexfront(*arguments)
    assert "already exists" in attempt(*arguments).complaint
    assert "a player for each side" in attempt("simulate", SCENARIO, "--players", "idle").complaint


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_simulate_shows_a_terminal_its_progress():
    ours, theirs = os.openpty()
    to_terminal = f"import os; os.dup2({theirs}, 2)"
    outcome = in_a_process(
        "simulate", SCENARIO, "--games", 2, "--json", before=to_terminal, pass_fds=[theirs]
    )
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        assert b"2/2" in terminal.read(4096)
    assert outcome.out.startswith('{"games"')


def test_the_screen_is_refused_without_a_terminal(home):
    assert "needs a terminal" in attempt().complaint
    assert "needs a terminal" in attempt("play", SCENARIO).complaint
    assert not (home / "saves").exists()


@pytest.mark.parametrize(
    "line",
    [
        "scenarios",
        f"new {SCENARIO} SAVE --deploy --force",
        "show SAVE --side Israeli",
        "order SAVE --side Israeli --auto random",
        "check SAVE",
        "map mechwar77",
        f"simulate {SCENARIO} --players idle,idle",
    ],
)
def test_a_command_that_opens_no_screen_needs_no_textual(save, line):
    arguments = [save if word == "SAVE" else word for word in line.split()]
    outcome = in_a_process(*arguments, before="import sys; assert not sys.modules.setdefault('textual')")
    assert (outcome.status, outcome.err) == (0, "")


def test_a_terminal_without_unicode_gets_ascii():
    outcome = in_a_process("map", "mechwar77", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert outcome.out.isascii()
    assert "Essleben" in outcome.out


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = [hexfront(*shlex.split(line)) for line in re.findall(r"(?m)^hexfront (.+)$", MANUAL)]
    assert "re-runs to the same" in printed[-1]


def test_the_manual_names_every_command_and_option():
    for name, command in typer.main.get_command(app).commands.items():
        assert f"\n## {name}\n" in MANUAL
        flags = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")]
        assert [flag for flag in flags if not re.search(rf"{flag}\b", MANUAL)] == []


@pytest.mark.parametrize("line", ["", "--json --side=egyptian", "--side israeli --ascii", "--look mono"])
def test_the_short_cut_to_show_prints_what_the_declared_command_does(save, capsys, line):
    arguments = ["show", *line.split(), str(save)]
    assert dispatch(arguments) == 0
    assert hexfront(*arguments) == capsys.readouterr().out


def test_show_starts_without_the_slow_imports(save):
    slow = "import sys; sys.modules.update(dict.fromkeys(['typer', 'filelock', 'rich']))"
    assert in_a_process("show", save, "--json", before=slow).status == 0
    assert "--side SIDE" in hexfront("show", "--help")
    assert attempt("show", save, "--sighed").status == attempt("show").status == 2


@pytest.mark.parametrize("words", ["mail", "host invite", "rules", "odds", "show"])
def test_a_command_that_is_cut_short_names_its_own_help(words):
    assert attempt(*words.split()).complaint.endswith(f"See hexfront {words} --help.")


@pytest.mark.parametrize("name", ["rules", "chart", "map", "odds"])
def test_the_help_of_a_command_that_takes_a_game_names_them_all(name):
    shown = "".join(hexfront(name, "--help").split())
    assert all(game in shown for game in GAMES)
