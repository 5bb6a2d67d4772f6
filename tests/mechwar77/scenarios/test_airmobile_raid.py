import pytest

from engine.mechwar77.events import ChitsDrawn, Revealed
from tests.mechwar77.positions import position
from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("21.7")
US, SOVIET = 0, 1
AMBUSH = {"101": 3012, "102": 5012, "201": 4008, "202": 4109, "611": 3120, "612": 2920, "211": 2405}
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


def test_all_us_units_enter_by_the_edge_that_the_first_one_used():
    play = raid()
    play.to(US, "move")
    assert {"2001", "2034", "0120", "5820"} <= set(play.game.decision(US).choices(["move", "701"]))
    play.give(US, "move 701 2034")

    assert {hex[2:] for hex in play.game.decision(US).choices(["move", "702"])} == {"34"}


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
