"""Panic (14.0)."""

from random import Random

import pytest

from engine.core.errors import IllegalOrder
from engine.core.eyes import SPECTATOR
from engine.mechwar77.events import Attacked, ChitsDrawn, Panicked, PlotVoided
from engine.mechwar77.panic import draws_chits
from tests.mechwar77.fire import heard
from tests.mechwar77.marches import FAR, first_side, hexes, log, plot_moves, spent, underway
from tests.mechwar77.positions import SOVIET, US, position

NORTH, SOUTH = 1, 4


def nervous(level=10, from_start=True, **keys):
    return first_side(panic={"levels": [level], "from_start": from_start}, **keys)


def panicking(first, second=FAR, army="U.S.", **setting):
    """The first side has drawn chit 0, so its units in rows 10 and 20 have panicked."""
    return underway(first, second, armies=nervous(army=army), dice=[0], **setting)


def panicked(field):
    return [unit.id for unit in field.game.on_map(US) if unit.panicked]


@pytest.mark.rule("14.0")
@pytest.mark.parametrize(("level", "chits"), [(30, (7, 0, 2)), (20, (7, 0))])
def test_example_22_a_chit_is_drawn_for_each_ten_per_cent(level, chits):
    field = underway("M60 1010, M60 1011, M60 1012, M60 2027", "T62 3020", armies=nervous(level), dice=chits)
    assert field.events(ChitsDrawn, SPECTATOR) == [ChitsDrawn("U.S.", chits)]
    assert panicked(field) == (["301", "303", "304"] if level == 30 else ["301", "304"])
    assert not field.unit(SOVIET, "311").panicked


@pytest.mark.rule("14.0")
def test_each_side_draws_from_its_own_ten_chits_without_putting_any_back():
    panic = {"panic": {"levels": [20], "from_start": True}}
    field = position("M60 1010", FAR, armies=(panic, panic))
    field.game.give(US, "done")
    field.game.give(SOVIET, "done")
    field.game.roll(4)
    with pytest.raises(IllegalOrder):
        field.game.roll(4)
    field.game.roll(5)
    assert field.game.request().faces == tuple(range(10))


@pytest.mark.rule("14.0")
def test_a_rising_level_counts_a_carrier_and_its_passenger_up_to_its_limit():
    armies = first_side(panic={"per_loss": 10, "most": 20})
    field = position("M113+Inf 1010, M113 1110, M60 2020", "T62 1012, T62 1112", armies=armies)
    field.turn([], ["311 DF 1010"], dice=[1])
    field.turn([], ["312 DF 1110"], dice=[3, 4, 1])
    field.turn(dice=[5, 6])
    assert [event.chits for event in field.events(ChitsDrawn)] == [(3, 4), (5, 6)]


@pytest.mark.rule("14.11")
@pytest.mark.parametrize(("die", "end"), list(enumerate([1008, 1209, 1211, 1012, 811, 809], start=1)))
def test_a_panicked_unit_scatters_by_one_die_for_direction_and_one_for_points(die, end):
    field = panicking("M60 1010")
    assert field.refused(US, "move 301 1011") == "14.11"
    field.give(US, "scatter 301", dice=[die, 2])
    assert field.unit(US, "301").hex == end
    assert field.refused(US, "scatter 301") == "14.11"


@pytest.mark.rule("14.12")
def test_scatter_comes_in_any_order_among_other_moves_and_is_not_interrupted():
    field = panicking("M60 1010, M60 1511, M60 2010")
    field.game.give(US, "scatter 301")
    field.game.roll(SOUTH)
    assert field.game.refusal(US, "move 302 1512")
    field.game.roll(1)
    field.give(US, "move 302 1512", "done", dice=[NORTH, 3])
    assert [unit.hex for unit in field.game.on_map(US)] == [1011, 1512, 2007]


@pytest.mark.rule("14.13")
@pytest.mark.parametrize("die", [1, 6])
@pytest.mark.parametrize(("roads", "end"), [({}, 1011), ({"Road": hexes(*range(1010, 1020))}, 1012)])
def test_example_23_panicked_infantry_scatters_one_point(die, roads, end):
    field = panicking("Inf 1010", roads=roads)
    field.give(US, "scatter 101", dice=[SOUTH, die])
    assert (field.unit(US, "101").hex, spent(field, "101")) == (end, 1)


@pytest.mark.rule("14.14")
@pytest.mark.parametrize(
    ("ground", "end"),
    [
        ({"terrain": {"woods": "1011"}}, 1013),
        ({"terrain": {"woods": "1011 1012"}}, 1011),
        ({"hexsides": {"river": "1012/1013"}}, 1012),
        ({"out_of_play": "row 11"}, 1010),
    ],
)
def test_scatter_pays_for_terrain_and_stops_where_it_cannot_go_on(ground, end):
    field = panicking("M60 1010", **ground)
    field.give(US, "scatter 301", dice=[SOUTH, 5])
    assert field.unit(US, "301").hex == end


@pytest.mark.rule("14.14")
def test_a_unit_never_scatters_off_the_map_even_by_an_exit():
    field = underway("M60 1002", armies=nervous(exits=[{"area": "north edge"}]), dice=[2])
    field.give(US, "scatter 301", dice=[NORTH, 6])
    assert field.unit(US, "301").hex == 1001


@pytest.mark.rule("14.14")
def test_scatter_meets_mines_and_opportunity_fire():
    field = panicking("M60 1010", f"{FAR}, mine 1012")
    field.give(US, "scatter 301", dice=[SOUTH, 6, 5])
    assert field.unit(US, "301").hex == 1012
    field = panicking("M60 1010", "T62 1314", enemy=["311 OF 1012"])
    field.give(US, "scatter 301", dice=[SOUTH, 6, 1])
    assert field.unit(US, "301").hex == 1012


@pytest.mark.rule("14.15")
@pytest.mark.parametrize(("enemy", "end"), [(1014, 1013), (1113, 1012), (1011, 1010)])
def test_scatter_stops_next_to_an_enemy_and_never_overruns(enemy, end):
    field = panicking("M60 1010", f"Inf {enemy}")
    assert field.refused(US, f"overrun 301 {enemy} 1012") == "14.11"
    field.give(US, "scatter 301", dice=[SOUTH, 6])
    assert field.unit(US, "301").hex == end


@pytest.mark.rule("14.15")
@pytest.mark.parametrize(("points", "end"), [(4, 1014), (3, 1011)])
def test_scatter_passes_through_friends_but_stops_short_of_stacking(points, end):
    field = panicking("M60 1010, Inf 1012, Inf 1013", movers="301")
    field.give(US, "scatter 301", dice=[SOUTH, points])
    assert field.unit(US, "301").hex == end


@pytest.mark.rule("14.21", "14.22")
@pytest.mark.parametrize(
    ("layout", "case", "id"),
    [("M113 1010, Inf 1009", "14.21", "601"), ("M113 1009, Inf 1010", "14.22", "101")],
)
def test_a_panicked_unit_scatters_instead_of_mounting(layout, case, id):
    field = panicking(layout)
    assert field.refused(US, "mount 601 101") == case
    field.give(US, f"scatter {id}", dice=[SOUTH, 1])
    assert field.unit(US, id).hex == 1011


@pytest.mark.rule("14.23")
def test_a_panicked_carrier_scatters_with_its_passenger():
    field = panicking("M113+Inf 1010")
    assert field.refused(US, "dismount 601 1011") == "14.11"
    field.give(US, "done", dice=[SOUTH, 4])
    assert field.unit(US, "101").hex == 1014


@pytest.mark.rule("14.31")
@pytest.mark.parametrize("plot", ["301 DF 1013", "301 OF 1012", "201 IF 1013"])
def test_a_panicked_unit_does_not_fire_and_the_enemy_is_not_told_of_its_plot(plot):
    field = position("M60 1010, M125 1210", "T62 1013", armies=nervous())
    field.plot([plot], ["311 MV"], dice=[0])
    field.give(US, "done")
    field.give(SOVIET, "move 311 1012 1013", "done")
    assert field.game.state.turn == 2
    assert field.events(Attacked) == field.events(PlotVoided, SOVIET) == []


@pytest.mark.rule("14.41")
def test_panic_does_nothing_to_a_unit_with_no_plot_though_the_enemy_cannot_tell():
    idle, plotted = panicking("M60 1010", movers=""), panicking("M60 1010")
    assert log(idle, SOVIET) == log(plotted, SOVIET)
    assert idle.game.view(SOVIET).dump() == plotted.game.view(SOVIET).dump()
    assert idle.refused(US, "scatter 301") == "14.11"
    idle.end_movement()
    assert idle.unit(US, "301").hex == 1010


@pytest.mark.rule("14.42")
def test_a_disrupted_unit_does_not_panic():
    field = position("M60 1010", "T62 1013", armies=nervous(from_start=False))
    field.turn([], ["311 DF 1010"], dice=[6], later=[6])
    field.plot(dice=[0])
    assert panicked(field) == field.events(Panicked) == []


@pytest.mark.rule("14.11")
def test_a_panicked_unit_does_not_scatter_if_pinned_and_only_climbs_out_of_a_position():
    field = underway("M60 1010", "T62 1013", armies=nervous(), enemy=["311 DF 1010"], dice=[0, 1])
    field.give(US, "done")
    assert field.unit(US, "301").hex == 1010
    field = panicking("Inf 1010, position 1010, 100a 2020", army="Soviet")
    field.give(US, "done")
    assert [(unit.hex, unit.inside) for unit in field.game.on_map(US)] == [(2020, False), (1010, False)]
    assert not field.game.view(SOVIET).units[US]["011"].stage


@pytest.mark.rule("14.51")
def test_panic_is_drawn_afresh_each_turn():
    field = position("M60 1010", FAR, armies=nervous())
    for chit, ids in ((0, ["301"]), (1, []), (0, ["301"])):
        field.plot(dice=[chit])
        assert panicked(field) == ids
        field.end_movement()
        assert panicked(field) == []


@pytest.mark.rule("14.0")
def test_example_24_at_twenty_per_cent_a_fifth_of_the_units_panic_on_average():
    field, rng, counts = (
        position("M60 1010, M60 1210, M60 1013", FAR, armies=nervous(20), turns=999),
        Random(24),
        [],
    )
    field.game.drawing = False
    for _ in range(400):
        field.plot(dice=rng.sample(range(10), 2))
        counts.append(len(panicked(field)))
        field.end_movement()
    assert set(counts) == {0, 1, 2, 3}
    assert sum(counts) / (3 * 400) == pytest.approx(0.2, abs=0.04)


def with_delayed_panic(**setting):
    field = underway("M60 1010", "T62 1013", enemy=["311 DF 1010"], dice=[5], **setting)
    field.give(US, "move 301 1009")  # it is not affected in this turn
    field.end_movement()
    return field


@pytest.mark.rule("14.71", "14.74")
def test_a_delayed_panic_acts_in_the_next_turn_only_and_scatters_a_unit_plotted_to_move():
    field = with_delayed_panic()
    plot_moves(field)
    assert [event.cites() for event in field.events(Panicked)] == ["14.71"]
    field.end_movement([NORTH, 2])
    assert field.unit(US, "301").hex == 1007
    plot_moves(field)
    assert panicked(field) == []


@pytest.mark.rule("14.73")
def test_a_chit_adds_nothing_to_a_delayed_panic():
    field = with_delayed_panic(armies=nervous(from_start=False))
    plot_moves(field, dice=[9])
    field.end_movement([NORTH, 2])
    plot_moves(field, dice=[0])
    assert (len(field.events(Panicked)), field.unit(US, "301").hex, panicked(field)) == (1, 1007, [])


@pytest.mark.rule("14.81")
def test_a_unit_that_moves_into_a_panicked_hex_is_not_affected():
    field = panicking("M60 1009")
    field.give(US, "move 301 1010", "move 301 1011 1010", "done")
    assert (field.unit(US, "301").hex, panicked(field)) == (1010, [])


@pytest.mark.rule("14.82")
def test_no_chit_is_drawn_until_the_turn_after_either_side_fires():
    field = position("M60 1010", "T62 1013", armies=nervous(from_start=False))
    field.turn([], ["311 OF 1011"])  # a lane that nobody enters is not fire
    field.turn([], ["311 DF 1010"], dice=[1])
    assert field.events(ChitsDrawn) == []
    field.plot(dice=[0])
    assert panicked(field) == ["301"]


@pytest.mark.rule("14.82")
def test_overruns_and_mines_do_not_start_the_chits_but_their_delayed_panic_acts():
    field = underway("M60 1010", f"Inf 1011, mine 1012, {FAR}", armies=nervous(from_start=False))
    field.give(US, "overrun 301 1011 1012", dice=[1, 1, 5])
    field.end_movement()
    field.plot()
    assert (field.events(ChitsDrawn), panicked(field)) == ([], ["301"])


@pytest.mark.rule("14.41")
def test_only_infantry_that_panic_really_affects_may_shift_off_the_headquarters():
    def on_the_headquarters(movers):
        field = underway("M60 1009, Inf 1011", f"HQ 1010, {FAR}", armies=nervous(), dice=[5])
        field.give(US, "overrun 301 1010 1009", "move 101 1010", dice=[1])
        field.end_movement()
        plot_moves(field, movers, dice=[0])
        return field

    assert on_the_headquarters("").refused(US, "shift 101 1011") == "21.7"
    field = on_the_headquarters("101")
    field.give(US, "shift 101 1011", "done")
    assert field.unit(US, "101").hex == 1011


@pytest.mark.rule("14.14", "21.7")
def test_a_hidden_unit_that_panics_shows_itself_only_if_it_gets_out_of_its_hex():
    def bolted(plots, dice):
        armies, woods = nervous(army="Soviet", counters="hidden"), {"woods": "1010-1011"}
        field = underway("Btr60 1010", movers=plots, armies=armies, terrain=woods, dice=[0])
        field.end_movement(dice)
        return field

    assert heard(bolted("611", [SOUTH, 2]), SOVIET) == heard(bolted("", []), SOVIET)
    assert bolted("611", [SOUTH, 3]).game.view(SOVIET).picture()[1011][0].kind == "Btr60"


def test_later_shots_do_not_put_the_chits_back_to_waiting_for_the_first():
    field = position("M60 1010", "T62 1013", armies=nervous(from_start=False))
    field.turn([], ["311 DF 1010"], dice=[1])
    field.plot([], ["311 DF 1010"], dice=[5, 1])
    assert draws_chits(field.game.view(US), US)


@pytest.mark.rule("14.15")
def test_a_panicked_helicopter_stops_short_of_an_enemy_on_the_ground():
    field = panicking("AH1g 1010", "T62 1011")
    field.give(US, "scatter 701", dice=[4, 6])
    assert field.unit(US, "701").hex == 1010


@pytest.mark.rule("14.15", "18.12")
@pytest.mark.parametrize(("kind", "id", "end"), [("AH1g", "701", 1012), ("M60", "301", 1016)])
def test_an_enemy_helicopter_stops_a_panicked_helicopter_but_not_a_tank(kind, id, end):
    field = panicking(f"{kind} 1010", "UH 1113")
    field.give(US, f"scatter {id}", dice=[SOUTH, 6])
    assert field.unit(US, id).hex == end


@pytest.mark.rule("8.31")
def test_a_unit_may_not_stop_with_a_friend_that_has_panicked():
    assert panicking("M60 1010, M60 1011").refused(US, "move 302 1010") == "8.0"


def test_climbing_out_in_a_panic_takes_no_die_and_can_be_undone():
    assert panicking("Inf 1010, position 1010, M60 2021").game.give(US, "scatter 101")


def test_units_that_are_left_to_scatter_go_by_their_hexes_and_not_by_their_secret_numbers():
    field = panicking("M60 2010, M60 1010")
    field.give(US, "done", dice=[NORTH, 1, SOUTH, 2])
    assert [field.unit(US, id).hex for id in ("302", "301")] == [1009, 2012]
