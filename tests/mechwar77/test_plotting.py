from random import Random

import pytest

from engine.core.decisions import END
from engine.core.eyes import SPECTATOR
from engine.core.hexes import label
from engine.mechwar77.view import plot_order
from tests.mechwar77.fire import attacks, heard, may_plot, supported, victims
from tests.mechwar77.positions import SOVIET, US, position
from tests.mechwar77.scenarios.stock_game import StockGame


@pytest.mark.rule("5.0")
def test_a_sheet_is_secret_while_it_is_written_and_after_it_is_closed():
    def after(*plots):
        field = position("M60 1010, M125 1110", "T62 1013")
        field.give(US, *(f"plot {plot}" for plot in plots), "done")
        return heard(field, SOVIET), heard(field, SPECTATOR)

    assert after() == after("301 DF 1013", "201 CB") == after("301 OF 1015", "201 IF 1013 L")


@pytest.mark.rule("5.0")
def test_either_side_may_close_its_sheet_first():
    field = position("M60 1010", "T62 1013")
    field.give(SOVIET, "done")
    assert field.game.waiting_for() == [US]
    field.give(US, "plot 301 DF 1013", "done", dice=[1])
    assert victims(field) == ["311"]


@pytest.mark.rule("5.0", "6.34", "6.63")
@pytest.mark.parametrize("plot", ["301 DF", "301 DF 9999", "301 OF", "201 IF", "101 CA", "301 DF 1013 1014"])
def test_a_fire_task_takes_exactly_one_hex(plot):
    field = position("M60 1010, M125 1110, Inf 1012", "T62 1013, T62 1014")
    assert field.refused(US, f"plot {plot}")


@pytest.mark.rule("5.2")
def test_a_move_is_plotted_with_no_path_and_the_first_player_moves_first():
    field = position("M60 1010", "T62 2020")
    assert field.refused(US, "plot 301 MV 1011") == "5.2"
    field.plot(["301 MV"], ["311 MV"])
    assert field.game.waiting_for() == [US]
    field.give(US, "move 301 1011", "done")
    assert field.game.waiting_for() == [SOVIET]
    assert field.game.refusal(US, "move 301 1010")


@pytest.mark.rule("5.3", "6.16")
def test_a_unit_has_one_task_and_a_second_plot_replaces_the_first():
    field = position("M60 1010", "T62 1013, T62 1012")
    field.plot(["301 MV", "301 DF 1013", "301 DF 1012"], dice=[1])
    assert victims(field) == ["312"]
    assert field.refused(US, "move 301 1009")


@pytest.mark.rule("5.3", "6.11")
def test_a_unit_left_off_the_sheet_neither_fires_nor_moves():
    field = position("M60 1010", "T62 1011")
    field.give(US, "plot 301 DF 1011", "unplot 301")
    field.plot()
    assert not attacks(field)
    assert field.refused(US, "move 301 1009")


@pytest.mark.rule("6.11")
def test_a_closed_plot_must_be_fired():
    field = position("M60 1010", "T62 1013")
    field.give(US, "plot 301 DF 1013", "done")
    assert field.game.refusal(US, "unplot 301")
    field.give(SOVIET, "done", dice=[1])
    assert victims(field) == ["311"]


@pytest.mark.rule("5.3")
def test_a_plot_lasts_one_turn():
    field = position("M60 1010", "T62 1013")
    field.turn(["301 DF 1013"], dice=[1])
    field.turn()
    assert len(attacks(field)) == 1


@pytest.mark.rule("5.4")
def test_the_sheet_offers_each_unit_its_own_share_of_the_six_tasks():
    field = position("M60 1010, M125 1110, Inf 1012", "Spat 1013")
    sheet = field.game.decision(US)
    assert sheet.choices(["plot", "301"]) == ["MV", "DF", "OF"]
    assert sheet.choices(["plot", "101"]) == ["MV", "DF", "OF", "CA"]
    assert sheet.choices(["plot", "201"]) == ["MV", "DF", "OF", "IF", "CB"]
    assert field.refused(US, "plot 301 XX 1013") == "5.0"


def test_a_side_cannot_plot_for_the_enemy_or_the_dead():
    field = position("M60 1010", "T62 1011, T62 2020")
    assert field.refused(US, "plot 311 MV") == "5.0"
    field.turn(["301 DF 1011"], dice=[1])
    assert field.refused(SOVIET, "plot 311 MV") == "5.0"


def test_closing_the_sheet_lists_what_would_go_unused():
    field = position("M60 1010, M60 2929", "T62 1013", armies=supported(7))
    idle, armed, guns = field.game.decision(US).forfeits()
    assert idle.endswith("301 302")
    assert armed.endswith(": 301")
    assert guns.endswith("A1")
    field.give(US, "plot 301 DF 1013", "plot 302 MV", "plot A1 IF 1013")
    assert field.game.decision(US).forfeits() == []


@pytest.mark.parametrize("seed", range(3))
def test_the_targets_offered_are_exactly_the_ones_accepted(seed):
    rng = Random(seed)
    hexes = [label(100 * column + row) for column in range(8, 17) for row in range(8, 17)]
    spots = iter(rng.sample(hexes, 10))
    first, second = (
        ", ".join(f"{kind} {next(spots)}" for kind in kinds.split())
        for kinds in ("M60 Inf M125 AH1g M150", "T62 Inf Brdm UH Spat")
    )
    terrain = {"woods": " ".join(rng.sample(hexes, 14))}
    field = position(first, second, terrain=terrain, armies=supported(7), visibility=[6] * (seed % 2))
    for side in (US, SOVIET):
        sheet = field.game.decision(side)
        for id in sheet.choices(["plot"]):
            for task in ("DF", "OF", "CA", "IF"):
                offered = set(sheet.choices(["plot", id, task]))
                assert bool(offered) == (task in sheet.choices(["plot", id]))
                for hex in hexes:
                    words = sheet.choices(["plot", id, task, hex]) if hex in offered else []
                    assert all(may_plot(field, side, f"{id} {task} {hex} {word}") for word in words)
                    if hex in offered:
                        assert words
                    else:
                        assert not any(
                            may_plot(field, side, f"{id} {task} {hex} {w}") for w in (END, "G", "R")
                        )


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("plot 301", "The orders now are: plot UNIT MV"),
        ("unplot 301", "301 has no plot."),
        ("plot A IF 1013", "You have no unit A in play."),
        ("plot A2 IF 1013", "Your off-board fire this turn is: A1."),
    ],
)
def test_a_slip_on_the_sheet_is_refused_with_what_is_wrong(order, reason):
    field = position("M60 1010", "T62 1013", armies=supported(7))
    assert field.game.refusal(US, order).reason.startswith(reason)


@pytest.mark.parametrize(
    ("unit", "setting"),
    [
        ("Brdm", {"visibility": [1]}),
        ("T62", {"visibility": [0]}),
        ("T62", {"out_of_play": "0102 0201", "visibility": [1]}),
    ],
    ids=["fog within its minimum range", "fog that hides even a neighbour", "no hex in play within sight"],
)
def test_opportunity_fire_is_not_offered_to_a_unit_that_could_lay_no_lane(unit, setting):
    field = position("M60 2020", f"{unit} 0101", **setting)
    assert field.game.decision(SOVIET).choices(["plot", field.game.at(101)[0].id]) == ["MV"]


@pytest.mark.parametrize("case", ["21.2", "21.4", "21.7"])
def test_a_side_that_has_yet_to_enter_is_not_handed_an_empty_sheet(case):
    play = StockGame(case)
    assert (play.state.phase, play.game.waiting_for()) == ("Plot", [SOVIET])
    play.until(2)
    play.to(SOVIET, "plot")
    assert play.game.waiting_for() == [US, SOVIET]


def test_a_side_with_a_counter_on_the_map_is_asked_even_if_it_can_plot_nothing():
    field = position("M60 1010", "T62 2828")
    field.plot()
    field.unit(SOVIET, "311").disruption = 1
    field.end_movement([6])
    assert not field.game.decision(SOVIET).able()


def test_a_side_is_reminded_of_last_turns_plots_and_the_enemy_is_not():
    field = position("M60 1010", "T62 2020")
    field.turn(["301 OF 1015"])
    own, enemys = (field.game.view(eye).state.secrets[US].last_plots for eye in (US, SOVIET))
    assert ([plot_order(id, plot) for id, plot in own.items()], enemys) == (["plot 301 OF 1015 M"], {})
