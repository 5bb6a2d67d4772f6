"""The special rules and victory conditions of the Advanced scenarios (31), and their Standard versions."""

import pytest

from engine.air_and_armor import support
from engine.air_and_armor.artillery import coordinators
from engine.air_and_armor.events import Fired, InitiativeWon
from engine.air_and_armor.options import STANDARD_RULES
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.kits import STANDARD_VERSIONS, theatre
from tests.air_and_armor.stock_games import Stock

SCHWEINFURT = sorted(theatre("31.5").area("Schweinfurt"))
WURZBURG = sorted(theatre("31.2").area("Würzburg"))


def given_initiative(game, turns):
    """Who had it without a roll, in every phase of each of the first turns."""
    found = []
    for turn in range(game.state.turn, game.state.turn + turns):
        before = len(game.events(InitiativeWon))
        game.until(PACT, "plan", turn + 1)
        found.append({None if each.die else each.side for each in game.events(InitiativeWon)[before:]})
    return found


def with_ew(game):
    return {id for id in game.game.units if support.ew(game.game, id)}


@pytest.mark.parametrize(
    ("case", "sides"),
    [
        ("31.1", [NATO, None]),
        ("31.2", [PACT, None]),
        ("31.4", [PACT] * 3 + [None]),
        ("31.6", [PACT] * 3 + [None]),
    ],
)
def test_who_has_the_initiative_in_the_first_turns(case, sides):
    assert given_initiative(Stock(case), len(sides)) == [{side} for side in sides]


@pytest.mark.rule("22.11")
@pytest.mark.parametrize(
    ("case", "assets"),
    [
        ("31.1", "3mn 12mn 39mn 57mn"),
        ("31.2", "20mn 20fwd"),
        ("31.3", "3mn 39mn 39fwd 79mn 79fwd"),
        ("31.4", "12mn sehq 79mn 79fwd"),
        ("31.5", "3tac 12mn 39mn 57mn"),
        ("31.6", "3mn 12mn 39mn 39fwd"),
    ],
)
def test_the_hqs_that_start_with_ew_assets(case, assets):
    assert with_ew(Stock(case).start()) == set(assets.split())


# 31.1 The Wolf's Jaws


@pytest.mark.rule("31.1", "19.33")
def test_one_step_off_the_south_edge_wins_the_wolfs_jaws_at_once():
    game = Stock("31.1").act("39g").lose("39t", 5).put(7018, "39fwd")
    game.do(PACT, "march 39fwd", "move 39fwd exit")
    assert (game.state.verdict.winner, game.state.turn) == (PACT, 1)
    assert "decisive" in game.state.verdict.summary


@pytest.mark.rule("31.1")
def test_an_airmobile_unit_that_exits_wins_nothing():
    game = Stock("31.1").start().put(7018, "207a").do(PACT, "activate 39g 207").until(PACT, "missions")
    game.do(PACT, "march 207a", "move 207a exit")
    assert "207a" not in game.game.units
    assert game.state.verdict is None


@pytest.mark.rule("31.1")
def test_nato_wins_outright_unless_some_pact_unit_is_south_of_the_autobahn_and_the_saale():
    assert Stock("31.1").start().withdraw(PACT).put(2010, "39mn").end() == (NATO, 0, 0, "decisive")
    assert Stock("31.1").start().withdraw(PACT).put(4505, "207a").end() == (None, 0, 0, "draw")


@pytest.mark.rule("31.1")
def test_the_wolfs_jaws_scores_steps_by_how_far_south_they_end():
    game = Stock("31.1").start(2).withdraw(PACT).lose("2/3m", 1).lose("170", 2)
    game.put(4505, "120a").put(4506, "172a")  # only the 39th scores between the two autobahns
    game.put(6605, "39mn").put(6606, "170a", "8how1").put(6607, "207a")
    assert game.end() == (PACT, 1 + 5 + 2 * (1 + 7 + 1), 2, "decisive")


@pytest.mark.rule("31.1")
def test_the_army_guns_of_the_wolfs_jaws_belong_to_the_57th():
    game = Stock("31.1").act("39g", 2)
    assert game.refused(PACT, "march 8gun1") == "4.53"
    game.act("57g").do(PACT, "march 8gun1", "move 8gun1 1021")
    assert game.unit("8gun1").hex == 1021


# 31.2 Hasty Attack on a River Line


@pytest.mark.rule("31.2")
def test_the_paratroops_of_the_river_line_fly_in_as_independents():
    game = Stock("31.2").until(NATO, "activate", 3)
    assert game.refused(NATO, "activate 26ll") == "4.11"
    game.act("55hs").do(NATO, "march lli1 llat1", "fly lli1 llat1 6222")
    assert [(game.unit(id).hex, game.steps(id)) for id in ("lli1", "llat1")] == [(6222, 2)] * 2


@pytest.mark.rule("31.2")
def test_nato_holds_the_river_line_unless_ground_troops_get_west_of_the_highway():
    assert Stock("31.2").start().put(6528, "207a").lose("55hs", 7).end() == (NATO, 7, 0, "decisive")
    assert Stock("31.2").start().put(6528, "55a").lose("55hs", 7).end() == (PACT, 7, 0, "marginal")


@pytest.mark.rule("31.2", "19.31")
def test_cutting_wurzburg_off_wins_outright_unless_nato_has_met_its_condition_too():
    assert Stock("31.2").start().put(6528, "55a").seize(*WURZBURG).end() == (PACT, 0, 0, "decisive")
    game = Stock("31.2").start().seize(*WURZBURG)
    assert game.end() == (None, 0, 0, "draw")
    assert "Both sides" in game.state.verdict.summary


# 31.3 Attack on an Exposed Flank


@pytest.mark.rule("31.35", "4.63")
def test_a_unit_that_flak_turns_back_before_play_does_not_fly_again_in_that_phase():
    game = Stock("31.3").until(PACT, "missions").do(PACT, "split 207a 1", "march 207b")
    game.give(PACT, "fly 207b 3219", dice=[10, 1])
    game.do(PACT, "done")
    assert (game.unit("207b").hex, game.refused(PACT, "march 207b")) == (0, "4.63")


@pytest.mark.rule("31.3")
def test_the_exposed_flank_scores_city_hexes_taken_or_cut_off_from_the_west():
    assert Stock("31.3").start().mend_bridges().lose("112", 3).lose("55hs", 1).end() == (None, 1, 3, "draw")
    assert Stock("31.3").start().mend_bridges().withdraw(NATO).seize(5811, 2424).end()[1] == 2
    game = Stock("31.3").start().mend_bridges().withdraw(NATO)
    around = sorted(game.game.theatre.area("within 1 of Kitzingen and roads and not city"))
    for id, hex in zip(game.ids("79g"), around, strict=False):
        game.put(hex, id)
    assert game.end()[1] == 1


# 31.4 Operational Maneuver Group


@pytest.mark.rule("31.4")
def test_only_the_cavalry_is_awake_on_the_first_turn():
    game = Stock("31.4").act("1/3m")
    assert game.refused(NATO, "march 1t1") == "4.63"
    game.act("2/11c").do(NATO, "march cav1", "done")
    assert not [kind for _, _, side, kind in game.met if side == NATO and kind == "engineer"]
    game.act("1/3m", 5).do(NATO, "march 1t1")
    assert game.unit("1t1").active


@pytest.mark.rule("31.4")
@pytest.mark.parametrize(("turn", "id", "fires"), [(4, "35at", False), (4, "cavt", True), (5, "35at", True)])
def test_surprised_units_give_no_infiltration_fire(turn, id, fires):
    game = Stock("31.4").until(PACT, "plan", turn).do(PACT, "plot segf hasty").act("segf")
    game.withdraw(NATO).put(4505, id).put(4507, "sem1")
    game.do(PACT, "hasty sem1", "move sem1 4506 4507")
    assert bool(game.events(Fired)) == fires


@pytest.mark.rule("31.4")
def test_nato_neither_jams_nor_digs_on_the_first_turn():
    def asked(turn):
        game = Stock("31.4").until(PACT, "plan", turn).do(NATO, "standing jamming ask")
        game.met.clear()
        game.act("segf").until(PACT, "plan", turn + 1)
        return {kind for _, _, side, kind in game.met if side == NATO} & {"maneuver jamming", "engineer"}

    assert (asked(4), asked(5)) == (set(), {"maneuver jamming", "engineer"})


@pytest.mark.parametrize(("case", "first"), [("31.4", 6), ("31.6", 2)])
def test_set_charges_are_not_ready_at_first(case, first):
    game = Stock(case).act("2/11c", first - 1).do(NATO, "march cavt", "done")
    assert game.refused(NATO, "blow 5210/5211") == case
    game.act("2/11c", first).do(NATO, "march cavt", "done", "blow 5210/5211")
    assert "5210/5211" in game.state.blown


@pytest.mark.rule("31.4")
def test_the_air_assault_brigade_and_the_tank_division_share_their_guns():
    game = Stock("31.4").until(PACT, "plan", 6).do(PACT, "plot segf hasty").act("segf").withdraw(NATO)
    game.put(4505, "1hq").put(4506, "sem1").put(4508, "sehq").put(4509, "79art1").put(4510, "39art1")
    game.do(PACT, "hasty sem1 4505", "done").until(PACT, "support")
    assert game.refused(PACT, "support 39art1")
    game.do(PACT, "support 79art1 sehq", "done")
    assert game.unit("79art1").fired


@pytest.mark.rule("31.4")
def test_units_held_back_from_the_landing_fly_in_later():
    game = Stock("31.4").until(PACT, "deploy").do(PACT, "place sehq 4505", "done").act("segf", 5)
    game.do(PACT, "split sei1 3", "march sei2", "fly sei2 4506")
    assert game.unit("sei2").hex == 4506


@pytest.mark.rule("31.4")
def test_the_maneuver_group_scores_exits_and_nato_its_cities_and_all_that_is_left_in_the_north():
    game = Stock("31.4").act("79g").withdraw(NATO).put(5517, "216a").put(5520, "sem1").put(2010, "79mn")
    game.do(PACT, "march 216a", "move 216a exit").act("segf").do(PACT, "march sem1", "move sem1 exit")
    for id in game.ids("segf"):
        game.put(4505 + game.ids("segf").index(id), id)
    game.seize(2424).lose("35", 2).lose("220", 1)
    waiting = game.total("79g") - 1
    assert game.end()[1:3] == (9 + 2, 1 + (1 + waiting) + len(game.game.theatre.cities) - 1)


# 31.5 Attack to Relieve a Pocket


@pytest.mark.rule("31.5")
def test_the_canadians_appear_in_kitzingen_and_cannot_move_on_the_first_turn():
    game = Stock("31.5").until(PACT, "plan").until(NATO, "deploy")
    assert game.refused(NATO, "place 72art1 5811") == "31.5"
    game.do(NATO, "place 3mn 5811").act("4cmbg")
    assert {unit.id for unit in game.game.at(5811)} == {"3mn", "cahq", "cam1", "caart"}
    assert game.refused(NATO, "march cam1") == "4.63"
    game.act("4cmbg", 2).do(NATO, "march cam1")
    assert game.unit("cam1").active


@pytest.mark.rule("31.5")
def test_the_tank_division_is_sent_for_once_all_of_schweinfurt_is_held_at_the_end_of_a_turn():
    game = Stock("31.5").start().withdraw(NATO).seize(*SCHWEINFURT[1:])
    assert game.start(2).total("79g") == 0
    assert game.seize(*SCHWEINFURT).start(3).total("79g") == 27
    game.put(SCHWEINFURT[0], "1hq").state.pact_cities.clear()
    game.act("79g", 4).do(PACT, "march 227a", "move 227a 1021")
    assert (game.total("79g"), game.unit("227a").hex) == (45, 1021)


@pytest.mark.rule("31.5")
def test_us_guns_support_a_canadian_attack_and_not_a_canadian_defense():
    def placed(game):
        return game.put(4505, "cat1").put(4506, "120a").put(4705, "cahq").put(4805, "72art1")

    game = placed(Stock("31.5").act("4cmbg"))
    game.do(NATO, "hasty cat1 4506", "done").until(NATO, "support").do(NATO, "support 72art1 cahq", "done")
    assert game.unit("72art1").fired

    game = placed(Stock("31.5").until(PACT, "plan").do(PACT, "plot 120 hasty").act("39g"))
    game.do(NATO, "standing guns all").do(PACT, "hasty 120a 4505")
    assert not coordinators(game.game, game.unit("72art1"), [4506])
    game.do(PACT, "done").until(PACT, "missions")
    assert not game.unit("72art1").fired


@pytest.mark.rule("31.5")
def test_the_pocket_scores_each_hex_taken_and_ten_for_a_line_to_the_south():
    assert Stock("31.5").start().withdraw(PACT).seize(3114, 3115).end() == (NATO, 2, 10, "marginal")
    assert Stock("31.5").start().withdraw(NATO).seize(*SCHWEINFURT).lose("39g", 1).end() == (
        PACT,
        8,
        1,
        "marginal",
    )


@pytest.mark.rule("31.5")
def test_the_suggested_ring_round_schweinfurt_cuts_its_line():
    assert Stock("31.5").start().end() == (None, 0, 0, "draw")


# 31.6 Hammer & Anvil


@pytest.mark.rule("31.6")
def test_up_to_three_air_points_strike_the_barracks_before_play():
    game = Stock("31.6").until(PACT, "pre-game strikes")
    game.do(NATO, "standing disruption always")
    assert game.refused(PACT, "strike 3429 mi-24") == "31.6"
    game.do(PACT, "strike 3429 air extra").until(PACT, "pre-game strikes")
    assert game.refused(PACT, "strike 3328 air extra") == "31.6"

    game.until(NATO, "activate")
    assert game.unit("35t1").disrupted
    assert support.points_left(game.game, PACT, "air", "WP") == 4


@pytest.mark.rule("31.6")
def test_the_army_files_on_a_division_at_a_time_and_the_last_regiments_come_on_turn_ten():
    game = Stock("31.6")
    due = [sum(unit.steps for unit in game.start(turn).game.of(PACT)) for turn in range(1, 12)]
    assert due == [30, 53, 80, 105, 132, 155, 155, 155, 182, 205, 205]


@pytest.mark.rule("31.6")
@pytest.mark.parametrize(
    ("hexes", "result"),
    [
        ((4005, 4005), (NATO, 0, 20, "decisive")),
        ((4005, 6505), (NATO, 0, 20, "decisive")),
        ((4105, 6505), (NATO, 10, 20, "marginal")),
        ((5605, 6505), (None, 20, 20, "draw")),
    ],
)
def test_the_hammer_scores_by_its_southernmost_whole_regiment(hexes, result):
    game = Stock("31.6").start(2).do(PACT, "split 112a 1").put(hexes[0], "112b").put(hexes[1], "112a")
    assert game.put(6905, "39dtb1").put(6906, "207a").end() == result


@pytest.mark.rule("31.6")
def test_a_regiment_that_exits_scores_thirty_unless_it_is_shattered():
    def ended(losses):
        game = Stock("31.6").act("39g").lose("112", losses).put(7018, "112a")
        return game.do(PACT, "march 112a", "move 112a exit").end()

    assert ended(5) == (PACT, 30, 20, "marginal")
    assert ended(6) == (NATO, 0, 21, "decisive")


@pytest.mark.rule("31.6")
def test_nato_loses_three_for_a_shattered_brigade_and_five_for_calling_on_the_paratroops():
    game = Stock("31.6").act("26ll", 9).put(5605, "112a").lose("35", 11)
    assert "NATO: 20 victory points." in game.standing(PACT)
    game.do(NATO, "march llhq", "fly llhq 4823")
    assert game.end() == (PACT, 20, 12, "marginal")


# 20.5 The Standard versions


@pytest.mark.rule("20.5")
@pytest.mark.parametrize("case", STANDARD_VERSIONS)
def test_a_standard_version_is_played_with_nothing_of_the_advanced_game(case):
    game = Stock(case, STANDARD_RULES)
    game.act("39g").until(PACT, "plan", 3)
    standard = {
        "deploy",
        "positions",
        "demolish",
        "bridge",
        "plan",
        "activate",
        "missions",
        "reserves",
        "fortify",
    }
    assert {kind for *_, kind in game.met} <= standard
    assert not any(game.game.type(unit).advanced for unit in game.state.units)
    assert (with_ew(game), game.state.mines) == (set(), [])
    assert game.until().state.turn == game.game.theatre.scenario.last_turn


@pytest.mark.rule("20.5", "31.3")
def test_nato_puts_two_positions_a_turn_under_unused_units():
    game = Stock("31.3", STANDARD_RULES).act("55hs").do(NATO, "march hshq", "done").until(NATO, "fortify")
    assert game.refused(NATO, "dig 5620") == "31.3"
    game.do(NATO, "dig 5811 5213")
    assert game.refused(NATO, "dig 5622") == "31.3"
    assert {5811, 5213} <= set(game.state.positions)


@pytest.mark.rule("20.5", "31.6")
def test_the_anvil_has_two_positions_a_turn_on_the_first_day_and_three_on_the_second():
    game = Stock("31.6", STANDARD_RULES)
    assert [game.until(NATO, "fortify", turn).game.decision(NATO).step.left for turn in (8, 9)] == [2, 3]
    game.do(NATO, "standing fortify nearest").start(10)
    assert len(game.state.positions) == 3
    assert game.put(5605, "112a").end() == (None, 20, 20, "draw")


@pytest.mark.rule("20.5", "31.5")
def test_the_standard_pocket_has_a_shorter_scale():
    game = Stock("31.5", STANDARD_RULES).start().withdraw(PACT).seize(3114, 3115)
    assert game.end() == (NATO, 2, 10, "tactical")
