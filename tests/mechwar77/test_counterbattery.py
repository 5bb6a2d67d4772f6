import pytest

from engine.core.eyes import SPECTATOR
from engine.mechwar77.events import FireLanded, Located
from tests.mechwar77.fire import ON_TARGET, attacks, heard, impacts, may_plot, soviet_moves, victims
from tests.mechwar77.positions import SOVIET, US, position

FOUND, NOT_FOUND = 1, 2
WOODS = {"woods": "1020 1220 1005 1205"}  # nobody spots anybody
BARRAGE = [ON_TARGET]  # on an empty hex


def duel(first="M106 1005", second="120m 1020", **setting):
    return position(first, second, terrain=WOODS, **setting)


@pytest.mark.rule("6.71", "6.72", "6.73", "6.74")
def test_a_one_locates_a_firing_mortar_and_counterbattery_answers_that_turn_with_scatter():
    field = duel()
    field.turn(["211 CB"], ["211 IF 1012"], later=[*BARRAGE, FOUND, 3, 4])
    assert [(event.aim, event.impact) for event in field.events(FireLanded)] == [(1012, 1012), (1020, 1021)]
    assert [event.hex for event in field.events(Located, SOVIET)] == [1020]
    assert field.game.state.turn == 2


@pytest.mark.rule("6.71")
def test_a_failed_roll_brings_no_fire_and_does_not_betray_the_plot():
    listening, idle = duel(), duel()
    listening.turn(["211 CB"], ["211 IF 1012"], later=[*BARRAGE, NOT_FOUND])
    idle.turn([], ["211 IF 1012"], later=BARRAGE)
    assert impacts(listening) == [1012]
    assert all(heard(listening, eye) == heard(idle, eye) for eye in (SOVIET, SPECTATOR))


@pytest.mark.rule("6.71", "6.73")
def test_only_mortars_and_guns_take_a_counterbattery_plot_and_it_names_no_hex():
    field = duel("M106 1005, M60 1205")
    assert field.refused(US, "plot 301 CB") == "6.71"
    assert field.refused(US, "plot 211 CB 1020")
    assert may_plot(field, US, "211 CB L")


@pytest.mark.rule("6.71")
def test_direct_fire_does_not_trigger_counterbattery():
    field = position("M106 1005, Inf 1012", "120m 1020")
    field.turn(["211 CB"], ["211 DF 1012 L"], dice=[1])
    assert not field.events(Located)


@pytest.mark.rule("6.71")
def test_a_unit_out_of_range_locates_but_cannot_answer():
    field = position("M125 1001", "120m 1020")
    field.turn(["201 CB"], ["211 IF 1012"], later=[*BARRAGE, FOUND])
    assert field.events(Located)
    assert impacts(field) == [1012]


@pytest.mark.rule("6.71", "6.15", "14.31")
@pytest.mark.parametrize("silenced", ["disruption", "panicked"])
def test_a_disrupted_or_panicked_unit_neither_locates_a_gun_nor_answers_one_that_is_located(silenced):
    for field, located in ((duel(), False), (located_last_turn(), True)):
        before = impacts(field)
        field.plot(["211 CB"], ["211 IF 1012"])
        setattr(field.unit(US, "211"), silenced, 1 if silenced == "disruption" else True)
        field.end_movement([*[6] * (silenced == "disruption"), *BARRAGE])  # it does not recover
        assert (field.unit(SOVIET, "211").located, impacts(field)) == (located, [*before, 1012])


@pytest.mark.rule("6.75")
def test_all_fire_is_allocated_before_any_is_rolled_and_each_unit_fires_once():
    field = duel("M125 1005, M106 1205", "120m 1020, 122f 1220")
    field.give(US, "standing counterbattery ask")
    field.turn(["201 CB", "211 CB"], ["211 IF 1012", "001 IF 1212"], later=[*BARRAGE, FOUND] * 2)
    field.give(US, "fire 201 1220", "fire 201 1020", "fire 211 1220")
    assert not attacks(field)
    assert field.refused(US, "fire 211 1012") == "6.75"
    field.give(US, "done", dice=[ON_TARGET, 1, ON_TARGET, 1])
    assert victims(field) == ["211", "001"]
    assert list(field.game.decision(US).orders()) == ["done"]


@pytest.mark.rule("6.76")
def test_a_withheld_unit_can_answer_the_enemys_counter_counterbattery():
    field = duel("M125 1005, M106 1205", "120m 1020, 122f 1220")
    field.give(US, "standing counterbattery ask")
    field.turn(["201 CB", "211 CB"], ["211 IF 1012", "001 CB"], later=[*BARRAGE, FOUND])
    field.give(US, "fire 201 1020", "fire 211 1020", "withhold 211")
    assert field.game.decision(US).forfeits() == ["1 unit will withhold fire: 211"]
    field.give(US, "done", dice=[ON_TARGET, 1, FOUND])
    field.give(US, "done", dice=[ON_TARGET, 1, FOUND])
    field.give(US, "fire 211 1220", "done", dice=[ON_TARGET, 1, NOT_FOUND])
    assert [attack.hex for attack in attacks(field)] == [1020, 1005, 1220]
    assert field.game.state.turn == 1


@pytest.mark.rule("6.77", "6.73")
def test_loose_counterbattery_catches_the_guns_neighbours():
    field = duel(second="122f 1020, Inf 1021")
    field.turn(["211 CB L"], ["001 IF 1012"], later=[*BARRAGE, FOUND, ON_TARGET, 1, 1])
    assert victims(field) == ["001", "101"]


def located_last_turn():
    field = duel()
    assert field.refused(US, "plot 211 IF 1020") == "6.43"
    field.give(US, "standing counterbattery hold")
    field.turn(["211 CB"], ["211 IF 1012"], later=[*BARRAGE, FOUND])
    field.give(US, "standing counterbattery fire")
    return field


@pytest.mark.rule("6.78")
def test_a_located_unit_is_a_target_for_indirect_fire_until_it_leaves_its_hex():
    field = located_last_turn()
    field.turn()
    assert may_plot(field, US, "211 IF 1020")
    field.plot([], ["211 MV"])
    soviet_moves(field, "move 211 1021 1020")
    field.end_movement()
    assert field.refused(US, "plot 211 IF 1020") == "6.43"


def located_and_mounted(**setting):
    field = duel("M106 1005, M113 1027", "122f 1020, T 1021", **setting)
    field.give(US, "standing counterbattery hold")
    field.turn(["211 CB"], ["001 IF 1018"], later=[*BARRAGE, FOUND])
    field.plot([], ["001 MV", "621 MV"])
    soviet_moves(field, "mount 621 001")
    field.end_movement()
    return field


@pytest.mark.rule("6.78", "9.13")
@pytest.mark.parametrize("switch", ["on", "off"])
@pytest.mark.parametrize(("order", "still"), [("dismount 621 1019", True), ("move 621 1019", False)])
def test_a_gun_stays_located_through_mounting_and_dismounting_in_its_hex(order, still, switch):
    field = located_and_mounted(options={"limited-intelligence": switch})
    assert may_plot(field, US, "211 IF 1020")
    field.plot([], ["621 MV"])
    soviet_moves(field, order)
    field.end_movement()
    assert may_plot(field, US, "211 IF 1020") == field.unit(SOVIET, "001").located == still
    assert not field.unit(SOVIET, "621").located


@pytest.mark.rule("6.78", "9.32")
def test_a_gun_stays_located_when_fire_stops_its_dismounting():
    field = located_and_mounted()
    field.plot(["601 OF 1021"], ["621 MV"])
    soviet_moves(field, "dismount 621 1021", dice=[1])
    field.end_movement()
    assert field.unit(SOVIET, "001").carrier
    assert may_plot(field, US, "211 IF 1020")


@pytest.mark.rule("6.74", "6.78")
def test_a_located_unit_draws_counterbattery_again_only_by_firing_and_then_with_no_roll():
    field = located_last_turn()
    field.turn(["211 CB"])
    assert impacts(field) == [1012]
    field.turn(["211 CB"], ["211 IF 1012"], later=[*BARRAGE, ON_TARGET, 1])
    assert impacts(field) == [1012, 1012, 1020]


@pytest.mark.rule("6.79")
@pytest.mark.parametrize(("switch", "die", "found"), [("on", 2, True), ("on", 3, False), ("off", 2, False)])
def test_example_10_a_second_turn_of_firing_from_one_hex_is_located_on_a_two(switch, die, found):
    field = duel(options={"cumulative-counterbattery": switch})
    field.give(US, "standing counterbattery hold")
    field.turn(["211 CB"], ["211 IF 1012"], later=[*BARRAGE, 2])
    assert not field.events(Located)
    field.turn(["211 CB"], ["211 IF 1012"], later=[*BARRAGE, die])
    assert bool(field.events(Located)) == found


@pytest.mark.rule("6.79")
def test_moving_starts_the_count_again():
    field = duel(options={"cumulative-counterbattery": "on"})
    field.turn([], ["211 IF 1012"], later=BARRAGE)
    field.plot([], ["211 MV"])
    soviet_moves(field, "move 211 1021")
    field.end_movement()
    field.turn(["211 CB"], ["211 IF 1025"], later=[*BARRAGE, 2])
    assert not field.events(Located)


@pytest.mark.rule("6.79")
def test_coming_back_to_a_hex_takes_up_its_count_again():
    field = duel(options={"cumulative-counterbattery": "on"})
    field.give(US, "standing counterbattery hold")
    field.turn([], ["211 IF 1012"], later=BARRAGE)
    field.plot([], ["211 MV"])
    soviet_moves(field, "move 211 1021 1020")
    field.end_movement()
    field.turn(["211 CB"], ["211 IF 1012"], later=[*BARRAGE, 2])
    assert field.events(Located)


@pytest.mark.parametrize(
    ("plot", "standing", "aim"),
    [
        ("211 CB", "fire", 1020),
        ("211 CB L", "fire", 1220),
        ("211 CB", "hold 1020", 1220),
        ("211 CB", "hold 211", None),
    ],
)
def test_the_standing_order_fires_at_the_dearest_target_that_it_may_and_can_harm(plot, standing, aim):
    field = duel(second="120m 1020, 122f 1220")
    field.give(US, f"standing counterbattery {standing}")
    answer = [ON_TARGET, 1] if aim else []
    field.turn([plot], ["211 IF 1012", "001 IF 1212"], later=[*[*BARRAGE, FOUND] * 2, *answer])
    assert [attack.hex for attack in attacks(field)] == ([aim] if aim else [])


def test_a_side_that_wants_to_be_asked_is_asked_whatever_it_plotted():
    def asked(*plots):
        field = located_last_turn()
        field.give(US, "standing counterbattery ask 211")
        field.turn(plots, ["211 IF 1012"], later=BARRAGE)
        assert field.game.decision(US).kind == "counterbattery"
        return heard(field, SOVIET)

    assert asked("211 CB") == asked()


@pytest.mark.rule("6.71")
def test_a_firing_mortar_is_named_to_its_owner_and_to_the_enemy_only_once_it_is_located():
    field = located_last_turn()
    field.turn([], ["211 IF 1012"], later=BARRAGE)
    for eye, named in ((SOVIET, [True, True]), (US, [False, True])):
        assert ["120m" in event.firer for event in field.events(FireLanded, eye)] == named


@pytest.mark.rule("6.71")
def test_a_mortar_answers_though_the_rest_of_its_side_cannot():
    field = duel("M106 1005, M60 0101")
    field.turn(["211 CB"], ["211 IF 1012"], later=[*BARRAGE, FOUND, 3, 4])
    assert impacts(field) == [1012, 1021]


def test_an_order_to_be_asked_about_one_mortar_of_two_stops_the_round():
    field = duel("M106 1005, M125 1205")
    field.give(US, "standing counterbattery ask 201")
    field.turn(["211 CB", "201 CB"], ["211 IF 1012"], later=[*BARRAGE, FOUND])
    assert field.asked() == (US, "counterbattery")
