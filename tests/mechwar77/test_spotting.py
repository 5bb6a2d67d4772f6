"""Cover from view (11.14), and face-down counters (11.5)."""

from random import Random

import pytest

from engine.core.eyes import SPECTATOR
from engine.mechwar77.events import Revealed
from tests.mechwar77.fire import (
    FACE_DOWN,
    MISS,
    ON_TARGET,
    attacks,
    heard,
    may_plot,
    soviet_moves,
    victims,
    voided,
)
from tests.mechwar77.positions import SOVIET, US, position

WOOD = {"woods": "1015"}


def shown(field, hex, eye=US):
    return [piece.kind for piece in field.game.view(eye).picture().get(hex, ())]


@pytest.mark.rule("11.14", "11.22")
@pytest.mark.parametrize("kind", ["woods", "town"])
def test_a_unit_in_cover_sees_out_but_is_spotted_only_by_those_within_three(kind):
    field = position("M60 1012, M60 1019", "T62 1015", terrain={kind: "1015"})
    assert may_plot(field, US, "301 DF 1015")
    assert field.refused(US, "plot 302 DF 1015") == "11.14"
    assert may_plot(field, SOVIET, "311 DF 1019")


@pytest.mark.rule("11.14")
def test_a_hilltop_or_a_position_conceals_nothing():
    field = position("M60 1008", "T62 1015, position 1015", terrain={"hilltop": "1015"})
    assert may_plot(field, US, "301 DF 1015")


@pytest.mark.rule("11.14")
def test_firing_gives_a_unit_away_until_it_leaves_the_hex():
    field = position("M60 1009, M60 1021", "T62 1015", terrain={"woods": "1015 1115"})
    field.turn([], ["311 DF 1009"], dice=[1])
    field.turn()
    assert may_plot(field, US, "301 DF 1015")
    assert may_plot(field, US, "302 DF 1015")
    field.plot([], ["311 MV"])
    soviet_moves(field, "move 311 1115 1015")
    field.end_movement()
    assert field.refused(US, "plot 301 DF 1015") == "11.14"


@pytest.mark.rule("11.14")
def test_opportunity_fire_gives_a_unit_away_and_indirect_fire_does_not():
    field = position("M60 1108", "T62 1015, 120m 1215", terrain={"woods": "1015 1215"})
    field.plot(["301 MV"], ["311 OF 1008", "211 IF 2020"])
    field.give(US, "move 301 1008", dice=[1])
    field.end_movement([ON_TARGET])
    assert may_plot(field, US, "301 DF 1015")
    assert field.refused(US, "plot 301 DF 1215") == "11.14"


@pytest.mark.rule("11.14")
def test_a_unit_glimpsed_in_passing_stays_spotted_by_that_observer():
    field = position("M60 1011, M60 1020", "T62 1015", terrain=WOOD)
    field.plot(["301 MV"])
    field.give(US, "move 301 1012 1011 1010")
    field.end_movement()
    assert may_plot(field, US, "301 DF 1015")
    assert field.refused(US, "plot 302 DF 1015") == "11.14"


@pytest.mark.rule("11.21")
def test_a_shot_at_a_spotted_unit_still_needs_a_line_to_it():
    field = position("M60 1009, M60 1021", "T62 1015", terrain={"woods": "1015 1018"})
    field.turn([], ["311 DF 1009"], dice=[1])
    assert field.refused(US, "plot 302 DF 1015") == "11.11"


@pytest.mark.rule("11.5")
def test_a_face_down_counter_shows_only_where_it_is():
    def laid(units):
        return position("M60 1005", units, terrain={"woods": "1015 1215 1415"}, armies=FACE_DOWN)

    one, other = laid("T62 1015, Bmp+Inf 1215, dummy 1415"), laid("dummy 1015, T62 1215, Bmp+Inf 1415")
    assert shown(one, 1215) == ["?"]
    assert shown(one, 1215, SOVIET) == ["Bmp", "Inf"]
    assert all(heard(one, eye) == heard(other, eye) for eye in (US, SPECTATOR))


@pytest.mark.rule("11.5")
def test_a_counter_turns_up_for_good_once_it_is_spotted():
    field = position("M60 1011", "Bmp+Inf 1015", terrain={"woods": "1015 1016"}, armies=FACE_DOWN)
    field.plot(["301 MV"], ["601 MV"])
    assert shown(field, 1015) == ["?"]
    field.give(US, "move 301 1012 1011")
    soviet_moves(field, "move 601 1016")
    field.end_movement()
    assert shown(field, 1016) == ["Bmp", "Inf"]


@pytest.mark.rule("11.5")
def test_a_counter_turns_up_when_it_fires():
    field = position("M60 1009", "T62 1015", terrain=WOOD, armies=FACE_DOWN)
    field.plot([], ["311 DF 1009"], dice=[1])
    assert shown(field, 1015) == ["T62"]


@pytest.mark.rule("11.5")
def test_a_dummy_can_only_move_and_goes_when_it_is_spotted_without_drawing_fire():
    field = position("M60 1005", "dummy 1015, T62 2525", terrain={"woods": "1015 2525"}, armies=FACE_DOWN)
    assert field.refused(SOVIET, "plot D1 DF 1005") == "11.5"
    field.plot(["301 OF 1014"], ["D1 MV"])
    soviet_moves(field, "move D1 1014")
    assert [event.dummy for event in field.events(Revealed, US)] == [True]
    assert not shown(field, 1014)
    assert not attacks(field)


@pytest.mark.rule("11.5")
def test_a_dummy_turns_up_no_enemy():
    both = ({"counters": "face down"},) * 2
    field = position("dummy 1009, M60 1008", "T62 1015", terrain={"woods": "1009"}, armies=both)
    assert not field.events(Revealed)
    assert field.game.view(US).picture()[1015][0].marks == ("face down",)


@pytest.mark.rule("11.21")
def test_a_plot_that_proves_illegal_is_void_and_tells_nothing():
    def fired(*plots):
        armies = ({}, {"counters": "stay down"})
        field = position("M150 1010", "Inf 1015, T62 1215", armies=armies)
        field.turn(plots)
        return field

    field = fired("401 DF 1015")
    assert voided(field, US) == ["11.21"]
    assert not victims(field)
    assert heard(field, SOVIET) == heard(fired(), SOVIET)


@pytest.mark.rule("11.5")
@pytest.mark.parametrize(("switch", "unseen"), [("on", "?"), ("off", "T62")])
def test_with_limited_intelligence_a_counter_turns_down_after_a_whole_turn_unspotted(switch, unseen):
    options = {"limited-intelligence": switch}
    field = position("M60 1005", "T62 1014, Inf 1215", terrain={"woods": "1015 1215"}, options=options)
    assert shown(field, 1014) == ["T62"]
    assert (shown(field, 1215) == ["?"]) == (switch == "on")
    field.plot([], ["311 MV"])
    soviet_moves(field, "move 311 1015")
    field.end_movement()
    assert shown(field, 1015) == ["T62"]
    field.turn()
    assert shown(field, 1015) == [unseen]


def test_shelling_a_face_down_tank_does_not_show_whether_it_has_a_rider():
    def shelled(soviets):
        armies = ({"artillery": [7]}, FACE_DOWN[1])
        field = position("M60 1010", soviets, terrain=WOOD, armies=armies, options={"tank-riders": "on"})
        field.turn(["A1 IF 1014 L"], later=[ON_TARGET, 6])
        return field

    ridden, bare = shelled("T62+Inf 1015, T62 2828"), shelled("T62 1015, T62+Inf 2828")
    assert len(attacks(ridden)) == 1
    assert attacks(ridden, US) == attacks(bare, US)
    assert shown(ridden, 1015) == shown(bare, 1015)


@pytest.mark.rule("21.7")
def test_aimed_fire_cannot_pick_a_hidden_unit():
    hidden = ({}, {"counters": "hidden"})
    field = position("M60 1012, Inf 1013", "Inf 1015, 100a 1015, position 1015", terrain=WOOD, armies=hidden)
    assert not may_plot(field, US, "301 DF 1015")
    field.turn()
    field.turn([], ["101 DF 1013"], dice=[1], later=[1])  # the infantry shows itself; the gun does not
    field.give(US, "standing target ask")
    field.plot(["301 DF 1015"], dice=[1])
    assert attacks(field)[-1].target == "Soviet Inf 101"
    assert "100a" not in shown(field, 1015)


@pytest.mark.rule("11.14", "21.7")
def test_a_hidden_unit_found_in_passing_stays_spotted_by_its_finder():
    hidden = ({}, {"counters": "hidden"})
    field = position("AH1g 1012", "Inf 1015", terrain={"woods": "1014-1015"}, armies=hidden)
    field.plot(["701 MV"])
    field.give(US, "move 701 1013 1014 1013 1012 1011 1111 1211 1312 1412 1413")  # seen from 1014 alone
    field.end_movement()
    assert may_plot(field, US, "701 DF 1015")


@pytest.mark.rule("11.14", "11.5", "18.22")
def test_a_unit_that_fired_from_cover_stays_a_target_after_its_counter_turns_down():
    options, woods = {"limited-intelligence": "on"}, {"woods": "1015 1012"}
    field = position("AH1g 1009, M113 1016", "T62 1015, Inf 3030", terrain=woods, options=options)
    field.turn([], ["311 DF 1016"], dice=[1])
    field.turn()
    assert shown(field, 1015) == ["?"]
    field.plot(["701 DF 1015"], dice=[1, MISS])
    assert victims(field)[-1] == "311"


@pytest.mark.rule("11.14")
@pytest.mark.parametrize(("fog", "spotted"), [(2, False), (3, True)])
def test_passing_within_three_hexes_spots_nothing_that_fog_hides(fog, spotted):
    field = position("M60 1011", "T62 1015", terrain=WOOD, visibility=[fog])
    field.plot(["301 MV"])
    field.give(US, "move 301 1012 1011")
    field.end_movement()
    assert may_plot(field, US, "301 DF 1015") == spotted


@pytest.mark.rule("11.5")
def test_a_passenger_that_fires_turns_its_carrier_up_too():
    field = position(
        "Inf 1011", "Bmp+Inf 1015", terrain=WOOD, armies=FACE_DOWN, options={"mounted-fire": "on"}
    )
    field.plot([], ["101 DF 1011"], dice=[1])
    assert shown(field, 1015) == ["Bmp", "Inf"]


@pytest.mark.rule("6.85")
def test_a_loose_pattern_is_refused_at_a_face_down_counter_that_can_only_be_a_tank():
    field = position("M106 1010", "T62 1015", armies=({}, {"counters": "stay down"}))
    assert field.refused(US, "plot 211 DF 1015 L") == "6.85"
    assert may_plot(field, US, "211 DF 1015 T")


@pytest.mark.rule("11.14")
def test_a_passenger_that_fires_from_cover_exposes_its_carrier():
    field = position("Inf 1011, M60 1009", "Bmp+Inf 1015", terrain=WOOD, options={"mounted-fire": "on"})
    assert not may_plot(field, US, "301 DF 1015")
    field.turn([], ["101 DF 1011"], dice=[1])
    assert may_plot(field, US, "301 DF 1015")


@pytest.mark.rule("11.14", "11.5")
@pytest.mark.parametrize("watched", [True, False])
def test_a_face_down_carrier_turns_up_as_it_picks_up_a_passenger_that_is_in_sight(watched):
    field = position("Inf 1011", "Inf 1015, Bmp 1016", terrain={"woods": "1015 1016"}, armies=FACE_DOWN)
    field.turn([], ["101 DF 1011"], dice=[1], later=[1])
    field.game.state.smoke = [] if watched else [1013]
    field.plot([], ["101 MV", "601 MV"])
    soviet_moves(field, "mount 601 101")
    assert [unit.id for unit in field.game.view(US).at(1015)] == ["601" if watched else "?1015"]


@pytest.mark.rule("11.14", "9.13")
@pytest.mark.parametrize("mounted", [True, False])
def test_infantry_that_fired_from_cover_stays_spotted_while_carriers_come_and_go(mounted):
    second = "Bmp+Inf 1015" if mounted else "Inf 1015, Bmp 1016"
    field = position("Inf 1011, M60 1009", second, terrain=WOOD, options={"mounted-fire": "on"})
    field.turn([], ["101 DF 1011"], dice=[1], later=[] if mounted else [1])
    turns = [] if mounted else [(["101 MV", "601 MV"], "mount 601 101")]
    for plots, order in [*turns, (["601 MV"], "dismount 601 1016")]:
        field.plot([], plots)
        soviet_moves(field, order)
        field.end_movement()
        assert may_plot(field, US, "301 DF 1015")


def test_a_counter_that_stays_down_is_not_turned_up_by_being_spotted_in_cover():
    field = position("M60 1013", "T62 1015", terrain=WOOD, armies=({}, {"counters": "stay down"}))
    assert may_plot(field, US, "301 DF 1015")
    assert not field.events(Revealed)


@pytest.mark.rule("11.11")
def test_fog_is_blamed_for_a_blocked_line_only_beyond_the_limit_of_sight():
    for fog, reason in ((5, "Fog limits sight to 5"), (6, "The line to 1016 is blocked by woods")):
        field = position("M60 1010", "T62 1016", terrain=WOOD, visibility=[fog])
        assert field.game.refusal(US, "plot 301 DF 1016").reason.startswith(reason)


@pytest.mark.rule("6.81")
def test_a_shot_at_a_counter_that_turns_up_too_strong_is_void_for_that_reason():
    field = position("M60 1010, Inf 2929", "T62 1019", armies=({"counters": "stay down"}, {}))
    field.plot(["301 DF 1019"], ["311 DF 1010"], dice=[1])
    assert voided(field, SOVIET) == ["6.81"]


def test_the_sum_is_shown_against_a_face_down_counter_that_can_be_of_one_type_only():
    field = position("M60 1010", "T62 1013", armies=({}, {"counters": "stay down"}))
    field.plot(["301 DF 1013"], dice=[1])
    assert attacks(field, US)[0].working.column == 16 - 14


@pytest.mark.rule("11.14")
def test_a_unit_that_was_spotted_from_close_by_is_lost_again_once_it_changes_its_hex():
    field = position("M60 1012", "T62 1015", terrain={"woods": "1015 1115"})
    field.plot(["301 MV"], ["311 MV"])
    field.give(US, "move 301 1011 1010")
    soviet_moves(field, "move 311 1115 1015")
    field.end_movement()
    assert field.refused(US, "plot 301 DF 1015") == "11.14"


@pytest.mark.rule("11.5")
def test_with_limited_intelligence_a_counter_that_fires_unseen_is_still_up_at_the_next_plot():
    setting = {"terrain": {"woods": "1012"}, "options": {"limited-intelligence": "on"}}
    field = position("AH1g 1010, M60 1018", "T62 1015", **setting)
    field.turn(["701 DF 1015"], dice=[1, MISS])
    assert shown(field, 1010, SOVIET) == ["AH1g"]
    field.turn()
    assert shown(field, 1010, SOVIET) == ["?"]


def test_a_guess_at_the_face_down_counters_leaves_out_a_dummy_that_has_been_shown():
    woods = {"woods": "1015 1215"}
    field = position("M60 1005", "dummy 1010, Bmp 1015, Inf 1215", terrain=woods, armies=FACE_DOWN)
    guess = type(field.game).guess(field.game.view(US), Random(1))
    assert sorted(unit.id for unit in guess.on_map(SOVIET)) == ["101", "601"]
