import pytest

from engine.mechwar77.events import ChitsDrawn, Revealed
from tests.mechwar77.marches import log
from tests.mechwar77.positions import position
from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("21.7")
US, SOVIET = 0, 1
AMBUSH = {"101": 3012, "102": 5012, "201": 4008, "202": 4109, "611": 3120, "612": 2920, "211": 2405}
EXITS = {"exits": [{"area": "north edge"}]}
NORTH = " ".join(f"35{row:02d}" for row in range(13, 0, -1))


def raid():
    play = StockGame("21.7", set_up=False)
    play.give(SOVIET, "place 901 3514", *(f"place {id} {hex}" for id, hex in AMBUSH.items()), "done")
    return play


@pytest.fixture
def play():
    play = raid()
    play.turn()
    return play


@pytest.fixture
def wrecked(play):
    """The HQ has been shot up, with infantry beside it and an empty helicopter near by."""
    play.stand(US, {"701": 3513, "101": 3515, "711": 3614})
    play.turn({US: ["plot 701 DF 3514"]}, dice=[6, 6])
    return play


def test_the_hq_stands_in_3514_in_plain_view_and_never_moves():
    play = StockGame("21.7", set_up=False)
    assert play.refused(SOVIET, "place 901 3515") == "20.41"
    assert play.refused(SOVIET, "load 901 611") == "9.0"
    play.to(SOVIET, "plot")

    assert play.seen(US, SOVIET) == {3514: "901"}
    assert play.refused(SOVIET, "plot 901 MV") == "21.7"


def test_only_units_in_the_open_appear_after_the_first_us_move():
    play = raid()
    play.to(US, "move")
    assert play.seen(US, SOVIET) == {3514: "901"}
    play.to(SOVIET, "move")

    assert play.seen(US, SOVIET) == {3514: "901", 5012: "102"}


def test_flying_past_a_unit_in_the_open_does_not_show_it_before_the_first_move_is_over():
    play = raid()
    play.to(US, "deploy")
    play.give(US, "place 721 5001", "place 722 4001")
    play.to(US, "move")
    play.give(US, "move 721 " + " ".join(f"50{row:02d}" for row in range(1, 14)))
    play.give(US, "move 722 " + " ".join(f"40{row:02d}" for row in range(1, 8)))
    assert play.seen(US, SOVIET) == {3514: "901", 4008: "201"}
    play.to(SOVIET, "move")

    assert play.seen(US, SOVIET)[5012] == "102"


def test_all_us_units_enter_by_the_edge_that_the_first_one_used():
    play = raid()
    play.to(US, "deploy")
    assert {"2001", "2034", "0120", "5820"} <= set(play.game.decision(US).choices(["place", "701"]))
    play.give(US, "place 701 2034")

    assert {hex[2:] for hex in play.game.decision(US).choices(["place", "702"])} == {"34"}
    assert play.refused(US, "place 702 2001") == "21.7"
    play.give(US, "place 701 0101", "place 702 0120")  # a corner is on two edges
    assert play.refused(US, "place 703 2001") == "21.7"
    play.to(US, "move")
    assert play.game.decision(US).choices(["move", "702"]) == ["0120"]
    play.turn()
    assert {unit.hex // 100 for unit in play.game.on_map(US)} <= {1, 2}


def test_a_unit_in_cover_is_found_from_the_next_hex_but_not_from_two_away(play):
    play.stand(US, {"721": 2714})
    play.turn({US: ["move 721 2813"]})
    assert 3012 not in play.seen(US, SOVIET)
    play.turn({US: ["move 721 2913"]})

    assert play.seen(US, SOVIET)[3012] == "101"
    assert {each.cites() for each in play.events(Revealed)} == {"21.7"}


def test_a_hidden_unit_appears_when_it_moves_or_fires_even_indirectly(play):
    play.turn({SOVIET: ["move 201 4007", "plot 211 IF 3516 S"]}, dice=[1])

    assert {"201", "211"} <= set(play.seen(US, SOVIET).values())
    assert "202" not in play.seen(US, SOVIET).values()


def test_a_t55_enters_by_the_south_edge_on_each_even_turn(play):
    rows = []
    for _ in range(4):
        play.turn()
        rows.append([unit.hex % 100 for unit in play.game.on_map(SOVIET) if unit.type == "T55"])

    assert rows == [[34], [34], [34, 34], [34, 34]]


def test_soviet_panic_falls_from_30_to_10_and_the_us_draws_only_after_a_shot(play):
    play.until(5)
    assert [(each.side, len(each.chits)) for each in play.events(ChitsDrawn)] == [
        ("Soviet", n) for n in (3, 2, 2, 1)
    ]

    assert play.panic_levels() == (10, 10)


def test_the_us_wins_by_destroying_the_hq_walking_on_to_it_and_flying_it_out(wrecked):
    stages = [wrecked.standing(US)[0]]
    wrecked.turn({US: ["move 101 3514"]})
    stages.append(wrecked.standing(US)[0])
    wrecked.turn({US: ["mount 711 101", "move 701 3413"]})
    stages.append(wrecked.standing(US)[0])
    wrecked.turn({US: [f"move 711 {NORTH} off"]})

    assert [line.split(": ")[1] for line in stages] == ["destroyed, not taken.", "captured.", "it is aboard."]
    assert wrecked.verdict.startswith("U.S. victory: it has met its goal")
    assert wrecked.state.turn == 5


def test_infantry_may_not_be_landed_on_the_hq_and_does_not_capture_it_from_the_air(wrecked):
    wrecked.stand(US, {"712": 3613})
    wrecked.turn({US: ["move 712 3514"]})
    wrecked.to(US, "move", "712")

    assert wrecked.refused(US, "dismount 712 3613") == "21.7"
    assert not wrecked.state.prize.captured


def test_once_the_hq_is_captured_another_platoon_may_be_landed_on_it_and_fly_it_out(wrecked):
    wrecked.stand(US, {"712": 3613})
    wrecked.turn({US: ["move 101 3514", "move 712 3514", "move 701 3413"]})
    wrecked.turn({US: ["move 101 3515", "dismount 712 3613"]})
    wrecked.turn({US: ["mount 711 102"]})
    wrecked.turn({US: [f"move 711 {NORTH} off"]})

    assert wrecked.state.verdict.winner == US


def test_a_helicopter_that_leaves_without_the_hq_wins_nothing(wrecked):
    wrecked.turn({US: ["move 101 3514", "move 701 3413"]})
    wrecked.turn({US: ["move 101 3513"]})
    wrecked.stand(US, {"711": 3512})
    wrecked.turn({US: ["mount 711 101"]})
    wrecked.turn({US: [f"move 711 {NORTH[5:]} off"]})

    assert wrecked.finish().startswith("Soviet victory")


def test_disrupted_infantry_is_shifted_off_the_hq_and_another_platoon_carries_it_away(wrecked):
    wrecked.stand(US, {"102": 3414})
    wrecked.turn({US: ["move 101 3514", "move 701 3413"]})
    wrecked.mark(US, "101", disruption=1)
    wrecked.turn({US: ["shift 101 3515", "move 102 3514"]}, dice=[1])
    wrecked.turn({US: ["mount 711 102"]})
    wrecked.turn({US: [f"move 711 {NORTH} off"]})

    assert wrecked.state.verdict.winner == US


def test_sound_infantry_may_not_be_shifted(wrecked):
    wrecked.turn({US: ["move 101 3514"]})
    wrecked.to(US, "move")

    assert wrecked.refused(US, "shift 101 3515") == "21.7"


def test_the_hq_falls_where_its_helicopter_is_shot_down(wrecked):
    wrecked.turn({US: ["move 101 3514", "move 701 3413"]})
    wrecked.turn({US: ["mount 711 101"]})
    wrecked.turn({US: ["move 711 3513 3512"]})
    wrecked.stand(SOVIET, {"201": 3511})
    wrecked.turn({SOVIET: ["plot 201 DF 3512"]}, dice=[6])

    prize = wrecked.state.prize
    assert (prize.hex, prize.captured, prize.bearer) == (3512, True, "")


def test_the_raid_fails_at_once_when_no_transport_helicopter_is_left(play):
    play.lose(US, *(f"71{n}" for n in range(1, 7)))

    assert (play.finish().startswith("Soviet victory"), play.state.turn) == (True, 2)


def hq_destroyed(raiders, defenders="T62 3030", **setting):
    """Turn 2 of a small raid, in which a tank in 1009 has destroyed the HQ in 1010."""
    field = position(f"M60 1009, {raiders}", f"HQ 1010, {defenders}", **setting)
    field.turn(["301 DF 1010"], dice=[1])
    return field


def test_infantry_that_is_stopped_short_of_the_hq_does_not_capture_it():
    field = hq_destroyed("Inf 1012", "T62 3030, mine 1011")
    field.plot(["101 MV"])
    field.give(US, "move 101 1011", dice=[1])

    assert not field.game.state.prize.captured


def test_a_dummy_does_not_capture_the_hq():
    forces = [{"units": "M60", "area": "anywhere", "dummies": 1, "dummies_as": ["Inf"]}]
    field = hq_destroyed("dummy 1011", armies=({"forces": forces, "counters": "stay down"}, {}))
    field.plot(["D1 MV"])
    field.give(US, "move D1 1010")

    assert (field.unit(US, "D1").hex, field.game.state.prize.captured) == (1010, False)


def test_a_pinned_passenger_may_not_be_shifted_out_of_its_carrier():
    field = hq_destroyed("M113+Inf 1011", "Scp 1013")
    field.plot(["601 MV"], ["501 OF 1010"])
    field.give(US, "move 601 1010", dice=[3])

    assert field.unit(US, "101").pinned
    assert field.refused(US, "shift 101 1011") == "21.7"


def test_the_defenders_may_not_shift_their_own_infantry_off_the_hq():
    field = hq_destroyed("M114 1013", "Inf 1011")
    field.plot(["511 OF 1010"], ["101 MV"])
    field.give(US, "done")
    field.give(SOVIET, "move 101 1010", dice=[3])

    assert field.unit(SOVIET, "101").pinned
    assert field.refused(SOVIET, "shift 101 1011") == "21.7"


def taken(raiders="UH1d 1110", defenders="T62 3030", **setting):
    """Turn 3, with platoon 101 standing on the HQ that it has captured."""
    field = hq_destroyed(f"Inf 1011, {raiders}", defenders, **setting)
    field.plot(["101 MV"])
    field.give(US, "move 101 1010")
    field.end_movement()
    return field


def moved(field, first=(), second=()):
    """A turn of these moves, each plotted for the units that it names."""
    plots = [
        [f"{id} MV" for order in orders for id in order.split()[1:] if len(id) == 3 and id.isdigit()]
        for orders in (first, second)
    ]
    field.plot(*plots)
    for side, orders in enumerate((first, second)):
        if orders:
            field.give(side, *orders, "done")
        elif field.game.state.phase == "Movement":
            field.give(side, "done")
    return field


def flown_away(raiders="M113 3001", defenders="T62 3030", **setting):
    """Turn 5, with the HQ aboard helicopter 711 in 1111."""
    field = taken(f"UH1d 1110, {raiders}", defenders, **setting)
    return moved(moved(field, ["mount 711 101"]), ["move 711 1111"])


def test_the_hq_is_captured_only_once():
    field = moved(taken("Inf 1110"), ["move 101 1011", "move 102 1010"])

    assert log(field, US).count("captures") == 1


def test_the_defenders_neither_capture_their_own_hq_nor_are_kept_from_dismounting_on_it():
    field = moved(hq_destroyed("M113 3001", "Inf 1011, Bmp+Inf 1110"), [], ["move 101 1010"])
    assert not field.game.state.prize.captured

    moved(field, [], ["move 101 1011", "move 601 1010"])
    moved(field, [], ["dismount 601 1110"])
    assert (field.unit(SOVIET, "102").hex, field.unit(SOVIET, "102").carrier) == (1010, "")


def test_the_defenders_cannot_fly_the_captured_hq_away():
    field = moved(taken("M113 3001", "Inf 1110, UH 1111"), ["move 101 1011"], ["move 101 1010"])
    moved(field, [], ["mount 711 101"])

    assert not field.game.state.prize.bearer


def test_the_hq_stays_aboard_when_another_platoon_is_picked_up_where_it_lay():
    field = moved(flown_away("Inf 0910, UH1d 0911"), ["move 102 1010"])
    moved(field, ["mount 712 102"])

    assert field.game.state.prize.bearer == "101"


@pytest.mark.parametrize(
    ("first", "second"),
    [(["move 601 off"], []), (["move 602 off"], []), ([], ["move 601 off"])],
    ids=["an empty carrier", "another platoon", "an enemy platoon of the same number"],
)
def test_the_hq_leaves_the_map_only_with_the_platoon_that_bears_it(first, second):
    field = flown_away("M113 3001, M113+Inf 2901", "Bmp+Inf 2001", armies=(EXITS, EXITS))

    assert not moved(field, first, second).game.state.prize.carried_off


def test_an_empty_helicopter_does_not_carry_off_an_hq_that_lies_on_the_ground():
    field = moved(taken("UH1d 1001", armies=(EXITS, {})), ["move 711 off"])

    assert not field.game.state.prize.carried_off


def test_infantry_may_dismount_away_from_the_hq_and_where_it_lay_once_it_is_aboard():
    field = moved(hq_destroyed("M113+Inf 2020"), ["dismount 601 2021"])
    assert not field.unit(US, "101").carrier

    field = moved(moved(flown_away("M113+Inf 0910"), ["move 601 1010"]), ["dismount 601 0910"])
    assert (field.unit(US, "102").hex, field.unit(US, "102").carrier) == (1010, "")


def test_pinned_infantry_is_shifted_one_hex_and_not_on_to_a_friend():
    field = taken("M113 3001", "Scp 1013")
    field.plot(["601 MV"], ["501 DF 1010"], dice=[3])

    assert field.refused(US, "shift 101 1012") == "21.7"
    assert field.refused(US, "shift 101 1009") == "8.0"
    field.give(US, "shift 101 1011")
    assert field.unit(US, "101").hex == 1011


def test_steady_infantry_that_is_plotted_to_move_may_not_be_shifted():
    field = taken()
    field.plot(["101 MV"])

    assert field.refused(US, "shift 101 1011") == "21.7"


def test_a_pinned_vehicle_may_not_be_shifted_off_the_hq():
    field = moved(hq_destroyed("M113 1011", "Rcp 1013"), ["move 601 1010"])
    field.plot(["301 MV"], ["511 DF 1010"], dice=[1])

    assert field.unit(US, "601").pinned
    assert field.refused(US, "shift 601 1011") == "21.7"


def test_pinned_infantry_may_not_be_shifted_unless_the_hq_lies_under_it():
    beside = hq_destroyed("Inf 1011", "Scp 1013")
    too_late = moved(flown_away("Inf 0910", "Scp 1013"), ["move 102 1010"])
    for field, id, hex in ((beside, "101", 1011), (too_late, "102", 1010)):
        field.plot(["301 MV"], [f"501 DF {hex}"], dice=[3])

        assert field.unit(US, id).pinned
        assert field.refused(US, f"shift {id} 0911") == "21.7"
