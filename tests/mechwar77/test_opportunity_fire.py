import pytest

from engine.mechwar77.events import AmmunitionChecked
from tests.mechwar77.fire import FACE_DOWN, MISS, attacks, heard, may_plot, soviet_moves, victims
from tests.mechwar77.positions import SOVIET, US, position

HOLD = {"hold-fire": "on"}


def lane(soviets, *plots, first="M60 1010", standing=(), **setting):
    """The Soviet move, with every Soviet counter plotted to move and the U.S. lanes laid."""
    field = position(first, soviets, **setting)
    field.give(US, *(f"standing {order}" for order in standing))
    field.plot(plots or ["301 OF 1016"], [f"{id} MV" for id in field.game.units[SOVIET]])
    field.give(US, "done")
    return field


@pytest.mark.rule("6.52")
def test_a_lane_ends_in_a_hex_that_is_in_sight_be_it_empty_or_wooded():
    field = position("M60 1010", "T62 2020", terrain={"woods": "1016"})
    assert may_plot(field, US, "301 OF 1016")
    assert field.refused(US, "plot 301 OF 1017") == "11.11"
    assert field.refused(US, "plot 301 OF 1010") == "6.52"


@pytest.mark.rule("6.52", "6.53")
@pytest.mark.parametrize(
    ("start", "to", "fires"), [(1114, 1013, True), (1117, 1016, True), (1117, 1017, False)]
)
def test_a_lane_fires_on_a_unit_that_enters_it_up_to_its_target_hex(start, to, fires):
    field = lane(f"T62 {start}")
    field.give(SOVIET, f"move 311 {to}", dice=[1] * fires)
    assert [(attack.mode, attack.hex) for attack in attacks(field)] == [("OF", to)] * fires


@pytest.mark.rule("6.53")
@pytest.mark.parametrize(
    ("aim", "start", "to", "fires"),
    [
        (1410, 1310, 1311, True),  # across the hexside that the line runs along
        (1410, 1309, 1310, False),  # beside it
        (1115, 1212, 1112, False),  # a hex that the line touches at a corner
        (1016, 1013, 1113, False),  # out of the line
    ],
)
def test_a_grazed_hex_triggers_only_by_the_hexside_that_the_line_runs_along(aim, start, to, fires):
    field = lane(f"T62 {start}", f"301 OF {aim}")
    field.give(SOVIET, f"move 311 {to}", dice=[1] * fires)
    assert len(attacks(field)) == fires


@pytest.mark.rule("6.54", "6.58")
def test_a_lane_ignores_friends_and_standing_enemies_and_hits_only_the_mover():
    field = position("M60 1010, M113 1111", "Inf 1013, T62 1113")
    field.plot(["301 OF 1016", "601 MV"], ["311 MV"])
    field.give(US, "move 601 1011")
    soviet_moves(field, "move 311 1013 0913", dice=[2])
    assert victims(field) == ["311"]


@pytest.mark.rule("6.58")
def test_a_mortars_lane_is_tight_and_spares_a_unit_standing_in_the_hex():
    field = position("M106 1010", "Inf 1013, T62 1113")
    assert field.refused(US, "plot 211 OF 1016 L") == "6.58"
    field.plot(["211 OF 1016"], ["311 MV"])
    soviet_moves(field, "move 311 1013 0913", dice=[3])
    assert victims(field) == ["311"]


@pytest.mark.rule("6.55")
@pytest.mark.parametrize(("die", "ends"), [(1, 1013), (2, 813), (3, 1013)])
def test_a_pin_or_a_disruption_stops_the_mover_and_a_delayed_panic_does_not(die, ends):
    field = lane("T62 1113")
    field.give(SOVIET, "move 311 1013 0913 0813", dice=[die])
    assert field.unit(SOVIET, "311").hex == ends
    assert (field.game.refusal(SOVIET, f"move 311 {ends + 1}") is None) == (die == 2)


@pytest.mark.rule("6.56", "6.16")
def test_a_lane_fires_once_at_the_first_unit_in_the_first_hex():
    field = lane("Lrrp 1116, T62 1113")
    field.give(SOVIET, "move 521 1016 1015 1014", dice=[1])
    field.give(SOVIET, "move 311 1013")
    assert [(attack.target, attack.hex) for attack in attacks(field)] == [("Soviet Lrrp 521", 1016)]


@pytest.mark.rule("6.56")
def test_fire_cannot_be_held_without_the_switch():
    assert position("M60 1010", "T62 2020").game.refusal(US, "standing trigger hold")


@pytest.mark.rule("6.55")
def test_all_the_lanes_that_one_step_meets_fire_before_any_result():
    field = lane("T62 1111", "301 OF 1016", "302 OF 1011", first="M60 1010, M60 1014")
    field.give(SOVIET, "move 311 1011", dice=[1, 1])
    assert [attack.result for attack in attacks(field)] == ["D4", "Pin"]


@pytest.mark.rule("6.53", "6.24")
def test_a_lane_waits_in_secret_for_a_unit_that_it_can_attack():
    def infantry_passes(*plots):
        field = lane("Inf 1113, T62 1115", *plots, first="M150 1010")
        field.give(SOVIET, "move 101 1013")
        return field

    field = infantry_passes("401 OF 1016")
    assert heard(field, SOVIET) == heard(infantry_passes("401 OF 1004"), SOVIET)
    field.give(SOVIET, "move 311 1015", dice=[1, MISS])
    assert victims(field) == ["311"]
    assert len(field.events(AmmunitionChecked)) == 1


@pytest.mark.rule("6.53", "11.14")
@pytest.mark.parametrize(("wood", "fires"), [(1013, True), (1014, False)])
def test_a_lane_cannot_fire_on_a_unit_that_enters_distant_woods(wood, fires):
    field = lane(f"T62 {wood + 100}", f"301 OF {wood}", terrain={"woods": str(wood)})
    field.give(SOVIET, f"move 311 {wood}", dice=[1] * fires)
    assert len(attacks(field)) == fires


@pytest.mark.rule("6.57")
@pytest.mark.parametrize(("chosen", "modifier"), [(1310, 0), (1311, -2)])
def test_across_a_hexside_the_firer_picks_the_hex_and_a_stopped_unit_ends_there(chosen, modifier):
    field = lane("T62 1310", "301 OF 1410", standing=["lane ask"], terrain={"woods": "1311"})
    field.give(SOVIET, "move 311 1311")
    assert list(field.game.decision(US).orders()) == ["fire 1310", "fire 1311"]
    field.give(US, f"fire {chosen}", dice=[1])
    assert attacks(field)[0].working.modifier == modifier
    assert (field.unit(SOVIET, "311").hex, field.unit(SOVIET, "311").pinned) == (chosen, True)


@pytest.mark.rule("6.57")
def test_a_unit_destroyed_in_the_hex_that_it_left_is_wrecked_there():
    field = lane("T62 1110", "301 OF 1410", standing=["lane left"])
    field.give(SOVIET, "move 311 1111", dice=[1])
    assert field.game.state.wrecks == [1110]


@pytest.mark.parametrize(
    ("standing", "woods", "hex"),
    [
        ([], "2020", 1310),
        ([], "1310", 1311),
        (["lane left"], "1310", 1310),
        (["lane entered"], "1311", 1311),
        (["lane left", "lane entered 301"], "2020", 1311),
        (["lane ask", "lane entered 1311"], "2020", 1311),
    ],
)
def test_standing_orders_pick_the_hex_without_calling_the_firer(standing, woods, hex):
    field = lane("T62 1310", "301 OF 1410", standing=standing, terrain={"woods": woods})
    field.give(SOVIET, "move 311 1311", dice=[1])
    assert attacks(field)[0].hex == hex


@pytest.mark.rule("6.59")
@pytest.mark.parametrize(("die", "fires"), [(1, True), (5, True), (6, False)])
def test_disruption_by_direct_fire_ends_a_lane_and_lesser_results_do_not(die, fires):
    field = position("M60 1010", "T62 1007, T62 1113")
    field.plot(["301 OF 1016"], ["311 DF 1010", "312 MV"], dice=[die])
    soviet_moves(field, "move 312 1013", dice=[1] * fires)
    assert victims(field) == ["301", *["312"] * fires]


def test_the_second_players_lanes_fire_on_the_first_players_move():
    field = position("M113 1113", "T62 1010")
    field.plot(["601 MV"], ["311 OF 1016"])
    field.give(US, "move 601 1013", dice=[1])
    assert field.unit(US, "601").status == "destroyed"


@pytest.mark.parametrize(
    ("standing", "hexes"),
    [
        ([], [1015]),
        (["trigger close"], [1013]),
        (["trigger hold"], []),
        (["trigger hold", "trigger fire 1014"], [1014]),
        (["trigger hold 301"], []),
    ],
)
def test_with_the_switch_a_standing_order_may_hold_fire(standing, hexes):
    field = lane("T62 1115", standing=standing, options=HOLD)
    field.give(SOVIET, "move 311 1015 1014 1013", dice=[1] * len(hexes))
    assert [attack.hex for attack in attacks(field)] == hexes


@pytest.mark.rule("6.56")
def test_with_the_switch_a_firer_who_is_asked_may_wait_for_a_closer_shot():
    field = lane("T62 1115", standing=["trigger ask"], options=HOLD)
    field.give(SOVIET, "move 311 1015 1014")
    field.give(US, "hold 301", "done")
    field.give(US, "done", dice=[1])
    assert [attack.hex for attack in attacks(field)] == [1014]


def test_being_asked_to_hold_fire_does_not_show_where_a_lane_lies():
    def paused(aim):
        field = lane("T62 1115", f"301 OF {aim}", standing=["trigger ask"], options=HOLD)
        field.give(SOVIET, "move 311 1015")
        assert field.game.waiting_for() == [US]
        return heard(field, SOVIET)

    assert paused(1016) == paused(1004)


def test_an_order_to_be_asked_about_one_hex_stops_the_move_nowhere_else():
    field = lane("T62 1215", standing=["trigger ask 1015"], options=HOLD)
    field.give(SOVIET, "move 311 1115 1015")
    assert (field.game.waiting_for(), field.unit(SOVIET, "311").hex) == ([US], 1015)


@pytest.mark.rule("6.55", "6.57")
def test_a_unit_that_is_not_stopped_in_the_hex_that_it_left_completes_its_step():
    field = lane("T62 1310", "301 OF 1410", standing=["lane left"])
    field.give(SOVIET, "move 311 1311", dice=[2])
    assert (attacks(field)[0].result, field.unit(SOVIET, "311").hex) == ("(P)", 1311)


def test_a_rider_pinned_in_the_hex_that_its_tank_left_rides_on_and_later_walks_as_usual():
    field = position("Inf 1010, mine 1412", "T62+Inf 1310", options={"tank-riders": "on"})
    field.give(US, "standing lane left")
    field.plot(["101 OF 1410 R"], ["311 MV"])
    soviet_moves(field, "move 311 1311 1312", dice=[1])
    assert (field.unit(SOVIET, "101").hex, field.unit(SOVIET, "101").pinned) == (1312, True)
    field.end_movement()
    field.plot([], ["311 MV"])
    soviet_moves(field, "dismount 311 1313")
    field.end_movement()
    field.plot([], ["101 MV"])
    soviet_moves(field, "move 101 1412", dice=[1])
    assert field.unit(SOVIET, "101").hex == 1412


def test_rifles_catch_the_rider_of_a_face_down_tank_in_the_hex_where_it_is_spotted():
    field = position(
        "Inf 1010", "T62+Inf 1214", terrain={"woods": "1214"}, armies=FACE_DOWN, options={"tank-riders": "on"}
    )
    field.plot(["101 OF 1114 R"], ["311 MV"])
    soviet_moves(field, "move 311 1114", dice=[1])
    assert victims(field) == ["101"]


@pytest.mark.rule("6.57")
def test_a_unit_that_was_stopped_in_the_hex_that_it_left_moves_as_usual_next_turn():
    field = lane("T62 1310", "301 OF 1410", standing=["lane left"])
    field.give(SOVIET, "move 311 1311", dice=[1])
    field.end_movement()
    field.plot(["301 OF 1309"], ["311 MV"])
    soviet_moves(field, "move 311 1309", dice=[2])
    assert [attack.result for attack in attacks(field)] == ["Pin", "(P)"]
    assert field.unit(SOVIET, "311").hex == 1309


@pytest.mark.rule("11.5")
def test_a_dummy_that_is_spotted_as_it_crosses_a_lane_leaves_the_lane_for_a_real_unit():
    setting = {"terrain": {"woods": "1210 1311 1411"}, "armies": FACE_DOWN}
    field = lane("dummy 1310, T62 1309", "701 OF 1410", first="AH1g 1010, M60 1314", **setting)
    field.give(SOVIET, "move D1 1311", "move 311 1308 1309")
    assert (field.unit(SOVIET, "D1").status, attacks(field)) == ("removed", [])
    field.give(SOVIET, "move 311 1409 1410", dice=[1, MISS])
    assert [attack.hex for attack in attacks(field)] == [1410]
