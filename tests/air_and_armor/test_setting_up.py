"""Deployment and the other stages before play (19.1)."""

from random import Random

import pytest

from engine.air_and_armor import set_up_limits, support
from engine.air_and_armor.options import STANDARD_RULES
from engine.air_and_armor.scenario import NATO, PACT
from engine.core.players import RandomPlayer
from tests.air_and_armor.kits import CASES, STANDARD_VERSIONS
from tests.air_and_armor.positions import position
from tests.air_and_armor.stock_games import Stock

VERSIONS = [(case,) for case in CASES] + [(case, STANDARD_RULES) for case in STANDARD_VERSIONS]


def deploying(case, side, *options, seed=0):
    return Stock(case, *options, seed=seed).until(side, "deploy")


@pytest.mark.parametrize(
    ("case", "stages"),
    [
        ("20.1", "N demolish, P plan, N deploy"),
        ("20.2", "N deploy, N demolish, P deploy, N missions"),
        ("20.3", "P deploy, P plan, N deploy"),
        ("20.4", "N demolish, P deploy, N deploy"),
        ("31.1", "N deploy, P deploy, N demolish"),
        ("31.2", "N deploy, N positions, N mines, N demolish"),
        ("31.3", "N deploy, N positions, N mines, N demolish, P missions"),
        ("31.4", "N deploy, P deploy"),
        ("31.5", "N deploy, P deploy, N demolish, P bridge, P plan, N deploy"),
        ("31.6", "P plan, N deploy, P pre-game strikes"),
    ],
)
def test_the_stages_come_in_order_and_an_early_plan_is_not_asked_again(case, stages):
    game = Stock(case)
    assert ", ".join(f"{'PN'[side]} {kind}" for side, kind in game.stages()) == stages
    assert [kind for *_, kind in game.met].count("plan") == 1


@pytest.mark.rule("19.12")
def test_every_counter_must_be_placed_in_its_area_with_at_most_ten_steps_in_a_hex():
    game = deploying("20.1", NATO)
    assert game.refused(NATO, "place 35t1 2610") == "19.12"
    assert game.refused(NATO, "place cat1 4523") == "19.12"
    game.give(NATO, "place 35t1 4523", "place 35m1 4523", "place 35hq 4523", "place 35at 4523")
    assert game.refused(NATO, "place 35art 4523") == "9.1"
    assert game.refused(NATO, "done") == "19.12"

    game.give(NATO, "place 35art 4522", "done")
    assert game.total("35 infantry") == 4


@pytest.mark.rule("19.11")
def test_nobody_sets_up_or_moves_outside_the_part_of_the_map_in_play():
    game = deploying("20.4", PACT)
    assert game.refused(PACT, "place 170a 3919") == "19.11"
    game.until(PACT, "plan").act("57g").do(PACT, "march 57mn")
    assert game.unit("57mn").hex == 4019
    assert game.refused(PACT, "move 57mn 3919") == "19.11"


@pytest.mark.rule("19.13")
@pytest.mark.parametrize("version", VERSIONS, ids=" ".join)
def test_engineers_are_in_the_advanced_game_only(version):
    game = Stock(*version).start().game
    engineers = [unit for unit in game.state.units if game.type(unit).engineer]
    assert bool(engineers) == (version[0].startswith("31") and len(version) == 1)


def test_a_placed_counter_can_be_moved_or_recalled_and_tells_nothing_until_done():
    game = deploying("20.4", NATO)
    assert game.game.give(NATO, "place 1t1 4219")
    assert game.game.view(NATO).units["170a"].veiled
    game.give(NATO, "recall all")
    assert not game.game.on_map(NATO)
    assert game.refused(NATO, "recall 1t1") == "19.12"

    game.do(NATO, "place 1t1 4219").suggest(NATO).do(NATO, "done")
    assert game.game.view(NATO).units["170a"].steps == 6


def test_forces_of_one_type_do_not_pool_their_steps_before_play():
    game = deploying("20.2", NATO)
    game.put(5923, "3art1", "3art2")
    assert game.refused(NATO, "merge 3art2 3art1") == "19.12"


@pytest.mark.rule("20.3")
def test_each_regiment_takes_a_whole_area_to_itself():
    game = deploying("20.3", PACT)
    game.give(PACT, "split 60a 4", "place 60a 4106")
    assert game.refused(PACT, "place 60b 4725") == "20.3"
    assert game.refused(PACT, "place 55a 4107") == "20.3"

    game.give(PACT, "recall 60a", "place 55a 4107", "place 60b 5025")
    assert 4106 not in set_up_limits.places(game.game.view(PACT), game.unit("60a"))


@pytest.mark.rule("20.3")
def test_where_areas_overlap_the_choice_stays_open_but_never_strands_a_regiment():
    game = deploying("20.3", PACT)
    game.give(PACT, "place 55a 4525", "place 57a 4524")  # each is within 5 of both 4224 and 4725
    assert game.refused(PACT, "place 60a 4526") == "20.3"
    game.suggest(PACT).do(PACT, "done")
    assert game.asked() == (PACT, "plan")


@pytest.mark.rule("31.5")
def test_a_west_german_brigade_goes_to_one_of_its_areas_and_not_both():
    game = Stock("31.5").until(PACT, "plan").until(NATO, "deploy")
    game.give(NATO, "place 36hq 5118")
    assert game.refused(NATO, "place 36t1 4224") == "31.5"
    game.give(NATO, "place 36t1 5119", "place 12mn 4224")


@pytest.mark.rule("31.1")
def test_the_pact_spreads_its_losses_as_it_likes_and_they_neither_show_nor_score():
    game = deploying("31.1", PACT)
    before = game.game.view(NATO).dump()
    assert game.refused(PACT, "delete 120a 1") == "19.12"
    assert game.refused(PACT, "delete 112a 6") == "19.12"
    game.give(PACT, "delete 112a 4", "delete 39dtb1 2")
    assert game.refused(PACT, "delete 117a 2") == "19.12"
    assert "1 step from 112 or 117" in game.game.refusal(PACT, "done").reason
    assert game.game.view(NATO).dump() == before

    game.do(PACT, "delete 117a 1").start()
    assert [game.total(id) for id in ("112", "117", "120", "39t", "39dtb")] == [5, 8, 5, 9, 3]
    assert game.state.tallies[PACT].lost == {}


@pytest.mark.rule("31.3")
def test_the_division_base_sets_up_within_ten_hexes_of_a_us_brigade_hq():
    game = deploying("31.3", NATO)
    game.give(NATO, "place hshq 4420")
    assert game.refused(NATO, "place 3mn 4315") == "31.3"
    game.give(NATO, "place 1hq 3315", "place 3mn 4315")
    assert game.refused(NATO, "place 3tac 4415") == "31.3"

    game.suggest(NATO).do(NATO, "place 1hq 3014")
    assert game.refused(NATO, "done") == "31.3"
    game.suggest(NATO).do(NATO, "done")


@pytest.mark.rule("31.6")
def test_peacetime_quarters_fix_the_size_of_each_unit_until_play_begins():
    game = deploying("31.6", NATO)
    assert [game.steps(id) for id in ("1t1", "1t2", "35m1", "35m2", "3art1", "3art2")] == [4, 4, 4, 4, 3, 3]
    for order in ("split 1t1 2", "merge 1t1 1t2", "transfer 35m1 35m2 1", "dummy 2m1", "split 3art1 1"):
        assert game.refused(NATO, order) == "31.6"
    game.do(NATO, "split 3eng1 2").until(NATO, "activate").do(NATO, "split 1t1 2")
    assert game.steps("1t3") == 2


@pytest.mark.rule("20.2", "15.1")
def test_the_pact_keeps_clear_of_nato_and_controls_the_city_hexes_that_it_could_have_had():
    game = deploying("20.2", NATO)
    game.give(NATO, "place 1m1 5821", *(f"place {id} 6122" for id in ("1hq", "1t1")))
    game.suggest(NATO).until(PACT, "deploy")
    assert game.refused(PACT, "place 112a 5721") == "20.2"
    assert game.refused(PACT, "place 112a 6321") == "19.12"
    game.start()
    assert 5622 in game.state.pact_cities
    assert {5721, 5821, 5922}.isdisjoint(game.state.pact_cities)


@pytest.mark.rule("31.4")
def test_the_air_assault_brigade_avoids_forest_cities_and_the_enemy_and_may_be_held_back():
    game = deploying("31.4", PACT)
    forest = min(game.game.theatre.area("heavy woods"))
    assert [game.refused(PACT, f"place sei1 {hex}") for hex in (forest, 2424, 3113)] == ["19.12"] * 2 + [
        "31.4"
    ]
    game.give(PACT, "place sei1 3617")
    assert "sem1" in game.game.decision(PACT).forfeits()[0]
    game.give(PACT, "done")
    assert "3616/3617" in game.state.disarmed
    assert not game.state.pact_cities


@pytest.mark.rule("31.2", "17.1")
def test_every_west_german_unit_may_start_in_an_improved_position():
    game = Stock("31.2").until(NATO, "positions")
    assert game.refused(NATO, "dig 5020") == "31.2"
    game.give(NATO, "dig all")
    assert set(game.state.positions) == {unit.hex for unit in game.game.on_map(NATO)}
    assert game.refused(NATO, "dig 5811") == "31.2"


@pytest.mark.rule("31.3", "17.1")
def test_twelve_positions_go_under_us_units_only():
    game = Stock("31.3").until(NATO, "positions")
    sites = game.game.decision(NATO).choices(["dig"])
    assert game.refused(NATO, f"dig {game.unit('hshq').hex}") == "31.3"
    assert game.refused(NATO, "dig all") == "31.3"
    game.give(NATO, f"dig {' '.join(sites[:12])}")
    assert game.refused(NATO, f"dig {sites[12]}") == "31.3"
    assert len(game.state.positions) == 12


@pytest.mark.rule("31.2", "29.11", "29.14")
def test_four_real_and_four_dummy_minefields_go_in_or_next_to_the_brigades_area():
    game = Stock("31.2").until(NATO, "mines")
    assert game.refused(NATO, "mine 5002") == "31.2"
    game.give(NATO, "mine 4711", *(f"mine {hex}" for hex in (5020, 5021, 5022)))
    assert game.refused(NATO, "mine 5023") == "31.2"
    assert game.refused(NATO, "mine 5020 dummy") == "29.14"
    game.give(NATO, *(f"mine {hex} dummy" for hex in range(5023, 5027)))
    assert game.refused(NATO, "mine 5027 dummy") == "31.2"
    assert [field.dummy for field in game.state.mines] == [False] * 4 + [True] * 4


@pytest.mark.rule("31.2", "29.11")
def test_a_minefield_may_be_laid_under_a_unit_before_play_but_is_not_suggested_there():
    game = Stock("31.2").until(NATO, "mines")
    steps = sum(unit.steps for unit in game.game.at(5811))
    game.give(NATO, "mine 5811")
    assert sum(unit.steps for unit in game.game.at(5811)) == steps > 0
    game.suggest(NATO)
    assert [field.hex for field in game.state.mines if game.game.at(field.hex)] == [5811]


@pytest.mark.rule("31.3")
def test_no_minefield_goes_south_of_the_main_in_the_exposed_flank():
    game = Stock("31.3").until(NATO, "mines")
    assert game.refused(NATO, "mine 3514") == "31.3"
    game.suggest(NATO)
    assert sorted(field.dummy for field in game.state.mines) == [False] * 5 + [True] * 5


@pytest.mark.rule("29.13")
def test_the_pact_cannot_tell_a_dummy_minefield_from_a_real_one():
    def heard(order):
        game = Stock("31.2", drawing=True).until(NATO, "mines").do(NATO, order)
        return game.events(eye=PACT), game.game.view(PACT).dump()

    assert heard("mine 4711") == heard("mine 4711 dummy")


@pytest.mark.rule("20.1")
def test_only_bridges_on_one_stretch_of_the_main_are_blown_before_the_race():
    game = Stock("20.1")
    assert game.refused(NATO, "blow 5722/5823") == "20.1"
    game.give(NATO, "blow 3314/3215", "blow all", "done")
    assert {"3215/3314", "5810/5811"} <= set(game.state.blown)
    assert game.game.spanned("5722/5823")


@pytest.mark.rule("31.5", "28.23")
def test_the_pact_puts_three_military_bridges_over_the_main_near_schweinfurt():
    game = Stock("31.5").until(PACT, "bridge")
    for hexside in ("3215/3314", "5210/5211", "3020/3021"):  # bridged, too far, and dry
        assert game.refused(PACT, f"bridge {hexside}") == "31.5"
    game.give(PACT, "bridge 3111/3211 3012/3112", "bridge 3516/3515")
    assert game.refused(PACT, "bridge 3616/3716") == "31.5"
    assert game.state.military == ["3111/3211", "3012/3112", "3515/3516"]


@pytest.mark.rule("20.2")
def test_the_west_germans_alone_march_on_before_play_and_are_fresh_for_the_first_turn():
    game = Stock("20.2").until(NATO, "missions")
    for order in ("march 1hq", "hasty 35t1"):
        assert game.refused(NATO, order) == "20.2"
    game.give(NATO, "march 35t1 36t1")
    assert game.refused(NATO, "move 35t1 4634") == "19.27"
    game.give(NATO, "move 35t1 2531", "move 36t1 4634", "done")
    assert game.refused(NATO, "march 35t1") == "20.2"
    assert game.refused(NATO, "blow 5722/5823") == "16.1"

    game.act("35").do(NATO, "march 35t1 35art", "move 35art 2531")
    assert (game.state.turn, game.unit("35t1").hex, game.unit("35art").hex) == (1, 2531, 2531)


@pytest.mark.rule("31.3")
def test_the_heads_of_both_divisions_march_on_unplotted_and_the_rest_follow():
    game = Stock("31.3").until(PACT, "missions")
    assert "117a" not in game.game.units
    game.do(PACT, "march 216a 79mn", "move 216a 5001", "done", "march 112a", "move 112a 2001", "done")
    game.act("79g").do(PACT, "march 216a")
    assert (game.unit("216a").active, game.unit("112a").hex, game.steps("117a")) == (True, 2001, 9)


@pytest.mark.rule("31.3")
def test_the_207th_may_land_before_play_and_its_helicopters_are_back_for_the_first_turn():
    game = Stock("31.3").until(PACT, "missions").do(PACT, "march 207a", "fly 207a 4505")
    assert (game.unit("207a").hex, support.transport_left(game.game, PACT)) == (4505, 0)
    assert support.transport_left(game.start().game, PACT) == 3


@pytest.mark.parametrize("version", VERSIONS, ids=" ".join)
def test_the_suggestion_uses_the_scenarios_hexes_whatever_it_draws(version):
    game = Stock(*version, seed=len(version)).start().game
    for contingent in game.theatre.contingents:
        for key, posts in contingent.posts.items():
            units = [u for u in set_up_limits.members(game, contingent) if game.type(u).key == key]
            assert sorted(unit.hex for unit in units) == sorted(posts), key


def test_the_secret_parts_of_the_suggestion_are_drawn_afresh_and_do_not_show():
    games = [Stock("31.2", seed=seed, drawing=True).until(NATO, "positions") for seed in range(12)]
    assert len({repr([(unit.id, unit.steps) for unit in each.game.of(NATO)]) for each in games}) > 6
    assert len({unit.id for each in games for unit in each.game.of(NATO) if unit.dummy}) > 2
    assert len({repr(each.events(eye=PACT)) for each in games}) == 1
    laid = {repr(each.until(NATO, "demolish").state.mines) for each in games}
    assert len(laid) == len(games)
    assert len({Stock("31.1", seed=seed).until(NATO, "demolish").total("112") for seed in range(6)}) > 1


@pytest.mark.parametrize("case", CASES)
def test_the_suggestion_finishes_any_deployment_however_it_was_begun(case):
    game, rng = Stock(case), Random(case)
    for side in [game.game.theatre.side(s.side) for s in game.game.theatre.setup if s.do == "deploy"]:
        game.until(side, "deploy")
        player = RandomPlayer(rng, game.game.impulses)
        for _ in range(25):
            decision = game.game.decision(side)
            words = [rng.choice([verb for verb in decision.choices([]) if verb != "done"])]
            while word := player.pick(decision, words):
                words.append(word)
            game.do(side, " ".join(words))
        game.suggest(side)
        assert not game.game.refusal(side, "done")
        game.do(side, "done")


def test_forces_that_must_each_have_an_area_to_themselves_compete_only_within_their_side():
    def force(formation, unit):
        areas = ["within 2 of 4010", "within 2 of 5010"]
        return {"formation": formation, "only": {unit: 4}, "areas": areas, "alone": True, "stage": "last"}

    later = ([force("57G", "170")], [force("2/3M", "armor")])
    setup = [{"side": side, "do": "deploy", "name": "last"} for side in ("NATO", "Pact")]
    field = position("112a 2010", "1t1 6010", later=later, setup=setup)
    field.give(NATO, "place 2t1 4008", "done")
    field.give(PACT, "place 170a 4012")
    assert field.unit("170a").hex == 4012


def test_there_is_nothing_to_recall_until_a_counter_is_placed():
    assert deploying("20.1", NATO).refused(NATO, "recall all") == "19.12"


@pytest.mark.rule("6.15")
def test_steps_pass_freely_between_the_counters_of_one_force_before_play():
    game = deploying("20.1", NATO)
    game.give(NATO, "split 35m1 1", "transfer 35m1 35m2 1")
    assert (game.steps("35m1"), game.steps("35m2")) == (2, 2)


def pact_deploys_last(nato=()):
    later = ([{"formation": "57G", "only": {"170": 1}, "area": "within 2 of 6010", "stage": "last"}], nato)
    return position(
        "112a 2010", "1t1 6010", later=later, setup=[{"side": "Pact", "do": "deploy", "name": "last"}]
    )


@pytest.mark.rule("8.16")
def test_nobody_sets_up_on_the_enemy():
    assert pact_deploys_last().refused(PACT, "place 170a 6010") == "8.16"


@pytest.mark.parametrize(("turn", "kept"), [(1, True), (2, False)])
def test_a_hex_is_kept_clear_of_the_enemy_only_for_a_force_that_appears_there_on_the_first_turn(turn, kept):
    field = pact_deploys_last([{"formation": "4CMBG", "only": {"armor": 1}, "appear": "6012", "turn": turn}])
    assert bool(field.game.refusal(PACT, "place 170a 6012")) == kept


@pytest.mark.rule("29.11")
def test_minefields_go_anywhere_if_the_scenario_names_no_area():
    field = position(
        "112a 2010", "1t1 6010", rules="advanced", setup=[{"side": "NATO", "do": "mines", "count": 1}]
    )
    field.give(NATO, "mine 1001")
    assert [each.hex for each in field.game.state.mines] == [1001]


@pytest.mark.rule("19.12")
def test_a_counter_whose_steps_are_all_deleted_is_out_of_play():
    game = deploying("31.1", PACT)
    game.give(PACT, "transfer 112a 112b 2", "delete 112b 2")
    assert "112b" not in game.game.units


@pytest.mark.parametrize(("case", "side", "id"), [("20.2", PACT, "112a"), ("20.3", NATO, "1t1")])
def test_the_hexes_offered_at_set_up_are_those_that_the_enemy_and_full_stacks_leave_open(case, side, id):
    game = deploying(case, side)
    area = game.game.decision(side).choices(["place", id])
    game.put(int(area[0]), game.game.on_map(1 - side)[0].id)
    game.give(side, f"place {'117a' if side == PACT else '1m1'} {area[-1]}")
    legal = [hex for hex in area if not game.game.refusal(side, f"place {id} {hex}")]
    assert {area[0], area[-1]}.isdisjoint(legal)
    assert game.game.decision(side).choices(["place", id]) == legal
