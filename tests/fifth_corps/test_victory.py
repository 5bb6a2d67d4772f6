"""Victory Points, levels of victory and the doctrinal conditions (34.5, 35.7, 36.7)."""

import pytest

from engine.core.hexes import label
from engine.fifth_corps import victory
from engine.fifth_corps.scenario import NATO, PACT, SIDE_NAMES
from engine.fifth_corps.victory import DESTROYED, EXITED, LOST, OBJECTIVES
from tests.fifth_corps.kits import kit_of, scenario_table
from tests.fifth_corps.positions import position
from tests.fifth_corps.stock_games import BESIDE, CORPS, FIELD, FULDA, RAID, Stock

DOCTRINAL = {"doctrinal-victory": "on"}
LEVELS = [{"winner": "Pact", "name": "tactical", "least": 1}, {"winner": "NATO", "name": "tactical"}]


@pytest.mark.rule("34.51")
def test_an_objective_of_the_raid_scores_only_with_a_unit_in_it_at_the_end():
    field = Stock(RAID).until().stand(R29=1114, RG20=2621, R67=1409)
    assert field.points(OBJECTIVES) == 20
    field.give(PACT, "move R67 1410")
    assert field.to_the_end().summary == "NATO tactical victory: the Pact has 14 Victory Points."


@pytest.mark.rule("36.73")
def test_each_objective_of_the_full_game_has_its_printed_worth():
    printed = {2220: 3, 1125: 3, 1819: 3, 1509: 5, 2718: 3, 2901: 5, 1114: 8, 1409: 6, 3513: 5, 1306: 5}
    printed |= {3737: 5, 2621: 6, 2020: 0}
    field = Stock(CORPS).until()
    field.game.state.secrets[NATO].hidden.clear()
    for unit in field.game.of(NATO):
        field.game.remove(unit)
    assert {hex: field.stand(R29=hex).points() for hex in printed} == printed
    assert field.stand(R29=1114).to_the_end().summary.endswith("has 8 Victory Points.")


@pytest.mark.parametrize(
    ("name", "turn", "worths"),
    [
        pytest.param(
            RAID,
            2,
            {"A11": 0.5, "D11": 0.5, "HW11": 1, "AH11": 1, "G134": 1},
            marks=pytest.mark.rule("34.52"),
        ),
        pytest.param(FULDA, 1, {"G3": 10, "G54": 4, "G55": 4, "G161": 1}, marks=pytest.mark.rule("35.74")),
        pytest.param(FULDA, 1, {"A11": 1, "D11": 1, "HW11": 4, "AH11": 4}, marks=pytest.mark.rule("35.75")),
        pytest.param(
            CORPS,
            1,
            {"A11": 1, "D11": 1, "G161": 1, "HW11": 2, "G3": 2, "U236": 2},
            marks=pytest.mark.rule("36.74"),
        ),
    ],
)
def test_destroyed_nato_units_score_their_printed_points(name, turn, worths):
    for id, worth in worths.items():
        field = Stock(name).until().stand(R29=BESIDE)
        if name == RAID:
            field.until(NATO, turn=2 if id[0] == "G" else 1).stand(**{id: FIELD}).until(turn=turn + 1)
        field.stand(**{id: FIELD}).unit(id).level = field.game.type(field.unit(id)).maximum
        field.give(NATO, "standing retreat never")
        field.attack(PACT, f"{FIELD} prepared R29", die=1)
        assert (field.level(id), field.points(DESTROYED), field.points()) == (None, worth, worth)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(FULDA, marks=pytest.mark.rule("35.74")),
        pytest.param(CORPS, marks=pytest.mark.rule("36.74")),
    ],
)
def test_a_static_battalion_scores_nothing(name):
    field = Stock(name)
    field.give(NATO, "place V1 3941")
    field.until().stand(R29=3943, RG20=3943).give(PACT, "move R29 RG20 3942")
    field.unit("V1").level = 4
    field.attack(PACT, "3941 prepared", die=1)
    assert (field.level("V1"), field.points()) == (None, 0)


@pytest.mark.parametrize(
    ("name", "worth"),
    [
        pytest.param(RAID, -1, marks=pytest.mark.rule("34.53")),
        pytest.param(FULDA, -4, marks=pytest.mark.rule("35.76")),
        pytest.param(CORPS, 0, marks=pytest.mark.rule("36.74")),
    ],
)
def test_a_soviet_unit_lost_by_any_cause_costs_its_printed_points_and_one_that_never_enters_none(name, worth):
    field = Stock(name).until().stand(R29=FIELD, R67=FIELD)
    field.give(PACT, "done", "lose R67")
    assert field.points(LOST) == field.points() == worth


def exiting(name, id, hex, turn=1, level=0):
    field = Stock(name).until().stand(**{id: hex}).until(turn=turn)
    field.unit(id).level = level
    foreseen = victory.exit_worth(field.game.view(PACT), field.unit(id), hex) / 2
    field.give(PACT, f"move {id} exit")
    assert field.points(EXITED) == foreseen
    return field


@pytest.mark.rule("35.71")
def test_fulda_is_left_by_the_roads_of_column_26_and_the_points_are_kept():
    field = Stock(FULDA).until().stand(R29=2026, R67=3938, T1=1128)
    for id in ("R29", "R67"):
        field.unit(id).allowance = 1  # enough for the step off the map, and for no other way out
        assert field.refused(PACT, f"move {id} exit")
    field.give(PACT, "move T1 exit")
    assert (field.level("T1"), field.points()) == (None, 36)
    assert field.to_the_end().summary == "NATO operational victory: the Pact has 36 Victory Points."


@pytest.mark.rule("35.72")
@pytest.mark.parametrize(
    ("id", "level", "worth"), [("R29", 2, 40), ("TB20", 3, 4), ("RG20", 3, 1), ("EN27", 0, 1)]
)
def test_an_exit_scores_strength_less_friction_and_a_spent_unit_just_one(id, level, worth):
    assert exiting(FULDA, id, 1126, level=level).points() == worth


@pytest.mark.rule("35.73")
@pytest.mark.parametrize(("hex", "multiples"), [(1926, [4, 3, 2, 1]), (2426, [3, 2, 1, 1])])
def test_an_exit_from_fulda_is_worth_more_early_and_in_the_south(hex, multiples):
    assert [exiting(FULDA, "R29", hex, turn).points() / 12 for turn in (1, 2, 3, 4)] == multiples


@pytest.mark.rule("36.71")
def test_the_full_map_is_left_to_the_west_but_for_3901_and_to_the_south_west_of_0111():
    field = Stock(CORPS).until().stand(R29=3901, R67=111, T1=109, R242=1401)
    for id in ("R29", "R67"):
        field.unit(id).allowance = 1
        assert field.refused(PACT, f"move {id} exit")
    field.give(PACT, "move T1 exit", "move R242 exit")
    assert field.to_the_end().summary.endswith("has 18 Victory Points.")


@pytest.mark.rule("36.72")
@pytest.mark.parametrize(
    ("id", "hex", "level", "worth"), [("R29", 501, 1, 11), ("R29", 401, 1, 6), ("RG20", 401, 4, 1)]
)
def test_an_exit_from_the_full_map_scores_in_full_by_autobahn_and_half_by_road(id, hex, level, worth):
    assert exiting(CORPS, id, hex, level=level).points() == worth


@pytest.mark.parametrize(
    ("name", "least"),
    [
        pytest.param(RAID, (21, 16, 10), marks=pytest.mark.rule("rhein-main-raid")),
        pytest.param(FULDA, (156, 116, 76, 46, 16), marks=pytest.mark.rule("battle-for-fulda")),
        pytest.param(CORPS, (130, 105, 85, 65, 40), marks=pytest.mark.rule("fifth-corps")),
    ],
)
def test_the_verdict_changes_at_each_printed_total(name, least):
    degrees = ["strategic", "operational", "tactical"][name == RAID :]
    titles = [f"Pact {each}" for each in degrees] + [f"NATO {each}" for each in reversed(degrees)]
    scores = [score for threshold in least for score in (threshold, threshold - 0.5)]
    objectives = {str(hex): score for hex, score in enumerate(scores, 2030)}
    rules = {"levels": scenario_table(name)["victory"]["levels"], "objectives": objectives}
    kit = position("R29 2030", "U236 1010", turns=1, victory=rules).game.kit
    for count, hex in enumerate(objectives, 1):
        verdict = Stock(kit).stand(R29=int(hex)).to_the_end()
        assert verdict.summary.startswith(f"{titles[count // 2]} victory")
        assert SIDE_NAMES[verdict.winner] == titles[count // 2][:4]


def test_the_standing_lists_each_item_and_what_is_still_to_take():
    field = Stock(RAID).until().stand(R29=FIELD, R67=FIELD, T1=2621)
    field.give(PACT, "done", "lose R67")
    view = field.game.view(NATO)
    objectives, lost, wanted, levels, now = view.standing_lines()
    assert (objectives, lost) == ("Objectives, 6 VP (Gießen 2621: 6).", "Units lost, -1 VP (R67: -1).")
    assert "1114: 8" in wanted
    assert "Pact tactical victory, 16 or more" in levels
    assert now == "If the game ended now, a NATO operational victory: the Pact has 5 Victory Points."
    assert [rung.reached for rung in victory.ladder(view)] == [False, False, False, True]


@pytest.mark.rule("10.15")
@pytest.mark.parametrize(("blocker", "score"), [("", 5), ("U236", 0), ("UA1", 5)])
def test_an_objective_that_must_be_in_supply_is_cut_off_by_any_but_airmobile_units(blocker, score):
    rules = {"levels": LEVELS, "objectives": {"0143": 5}, "in_supply": True}
    field = position("R29 0143", f"U236 {label(146 if blocker else 1010)}", victory=rules)
    if blocker == "UA1":
        field.unit("U236").id = blocker
        field.game.index()
    assert victory.total(field.game.view(PACT)) == 2 * score


@pytest.mark.rule("doctrinal-victory")
@pytest.mark.parametrize(
    ("name", "hex", "title"),
    [
        (FULDA, 1335, "NATO"),
        (FULDA, 1334, "Pact marginal"),
        (FULDA, 1330, "Pact substantive"),
        (FULDA, 1326, "Pact strategic"),
        (CORPS, 315, "NATO"),
        (CORPS, 314, "Pact marginal"),
        (CORPS, 305, "Pact substantive"),
        (CORPS, 301, "Pact substantive"),
    ],
)
def test_doctrine_judges_the_pact_by_its_farthest_line_unit_on_the_last_turns_row(name, hex, title):
    field = Stock(name, DOCTRINAL).until().stand(R29=hex, RG20=hex - hex % 100 + (26 if name == FULDA else 1))
    verdict = field.to_the_end()
    assert verdict.summary == f"{title} victory: R29 leads the advance, in column {hex % 100:02d}."
    assert field.game.sides[verdict.winner] == title[:4]


@pytest.mark.rule("doctrinal-victory")
def test_by_doctrine_an_exit_beats_any_column_and_airborne_units_do_not_count():
    field = Stock(CORPS, DOCTRINAL).until().stand(R29=501)
    field.give(PACT, "move R29 exit")
    assert field.to_the_end().summary == "Pact strategic victory: R29 has left the map."
    rules = {"levels": LEVELS, "doctrinal": True}
    dropped = position("PA1 2002", "U236 1010", turns=4, victory=rules, options=DOCTRINAL)
    assert victory.verdict(dropped.game)[0] == NATO


def test_after_ten_turns_doctrine_has_no_strategic_victory_to_offer():
    field = Stock(kit_of(scenario_table(CORPS) | {"turns": 10}), DOCTRINAL)
    needs = [rung.needs for rung in victory.ladder(field.game.view(PACT))]
    assert needs == ["an exit", "column 10 or beyond", "anything less"]


@pytest.mark.rule("doctrinal-victory")
def test_by_doctrine_the_line_units_that_lag_behind_count_for_nothing():
    field = Stock(FULDA, DOCTRINAL).until().stand(R29=1334, T1=1340)
    assert field.to_the_end().summary == "Pact marginal victory: R29 leads the advance, in column 34."


def test_the_score_gives_the_pact_its_victory_points_and_nato_none():
    field = Stock(RAID).until().stand(R29=1114)
    assert field.game.view(NATO).score().points == (8, 0)
