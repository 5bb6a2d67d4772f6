"""Victory points, lines of communication and the standing (19.3)."""

import pytest

from engine.air_and_armor import communications, victory
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position
from tests.air_and_armor.stock_games import Stock

ROAD = {"roads": {"road": "1010 1110 1210 1310 1410 1510"}}
HOLD = {"side": "NATO", "of": "NATO", "count": "hexes held", "line": "north edge", "points": 6}


def town(pact, nato="1hq 3010", **ground):
    """A city in 1510 at the end of a road from the north edge."""
    ground = {**ROAD, "terrain": {"city": "1510"}, **ground}
    return position(pact, nato, ground=ground, turns=1, victory={"awards": [HOLD]})


def winner(field):
    field.skip_to("Planning")
    return field.game.state.verdict.winner


@pytest.mark.rule("19.31")
@pytest.mark.parametrize(
    ("lead", "level"),
    [(5, "draw"), (6, "marginal"), (10, "marginal"), (11, "tactical"), (15, "tactical"), (16, "decisive")],
)
def test_the_difference_in_points_is_read_on_the_standard_scale(lead, level):
    game = Stock("20.1").start(2).lose("35", 1)
    for step in range(lead - 5):  # NATO starts with the six for the Main
        game.lose(("55", "57", "60")[step % 3], 1)
    assert game.end() == (None if level == "draw" else NATO, 1, 1 + lead, level)


@pytest.mark.rule("19.32")
def test_each_step_lost_to_fire_scores_and_so_does_an_hq_each_time():
    field = position("112a:9 2010", "1hq 2012, 1m1:2 2014")
    for turn, hex in enumerate((2012, 2014), 1):
        field.activate("39g", "112 hasty")
        field.give(PACT, f"hasty 112a {hex}", f"move 112a {hex - 1}", "done", dice=[1, 10][2 - turn :])
        field.skip_to("Planning")
    assert victory.points(field.game, PACT) == 1 + 1 + 2


@pytest.mark.rule("19.32", "25.31")
def test_air_and_helicopter_steps_score_and_overspent_air_points_cost():
    game = Stock("31.2").start()
    pact, nato = game.state.tallies
    pact.air_hits, pact.helicopters_lost, pact.overspent, nato.overspent = 2, {"Mi-24": 3}, 2, 1
    assert game.put(6325, "55a").end() == (NATO, -2, 4, "marginal")


@pytest.mark.rule("19.33")
def test_an_exit_costs_the_edge_hex_again_is_only_where_it_scores_and_is_for_good():
    field = position(
        "112a:3 2029, 112b:2 2030, 39mn 1234", "1hq 5010", armies=({"exit": "west edge and rows 20-30"}, {})
    )
    field.activate("39g", "112 march")
    field.give(PACT, "march 39mn")
    assert field.refused(PACT, "move 39mn exit") == "8.11"
    field.give(PACT, "done", "march 112b")
    assert field.refused(PACT, "move 112b 2031 2131 2132 2032 2033 2034 exit") == "8.11"
    field.give(PACT, "move 112a 2034 exit")
    assert "112a" not in field.game.units
    assert [each.steps for each in field.game.state.tallies[PACT].exited] == [3]


@pytest.mark.rule("19.34")
@pytest.mark.parametrize(
    ("pact", "nato", "joined"),
    [
        ("112a 1212", "1hq 3010", True),
        ("112a 1210", "1hq 3010", False),
        ("112a 1211", "1hq 3010", False),
        ("112a 1211", "1m1 1110, 1m2 1210, 1m3 1310", False),
        ("112a 3020, 39mn 1211", "1hq 3010", True),
    ],
)
def test_a_line_is_cut_by_enemy_units_and_zones_even_where_friends_stand(pact, nato, joined):
    assert winner(town(pact, nato)) == (NATO if joined else None)


@pytest.mark.rule("19.34")
def test_a_line_needs_road_all_the_way_and_a_bridge_that_stands():
    assert winner(town("112a 3020", roads={"a": "1010 1110 1210", "b": "1310 1410 1510"})) is None
    river = {"river": "1210/1310", "bridge": "1210/1310"}
    assert winner(town("112a 3020", hexsides=river)) == NATO
    field = town("112a 3020", hexsides=river)
    field.activate("1/3m")
    field.give(NATO, "march 1hq", "done", "blow 1210/1310", dice=[5])
    assert winner(field) is None


@pytest.mark.rule("19.34")
def test_airmobile_units_do_not_cut_a_line():
    ground = {**ROAD, "terrain": {"city": "1510"}}
    field = position(
        "112a 3020, 207a 1210",
        "1hq 3010",
        ground=ground,
        turns=1,
        rules="advanced",
        victory={"awards": [HOLD]},
    )
    assert winner(field) == NATO


def test_the_lines_that_count_can_be_drawn():
    (line,) = communications.lines(town("112a 3020").game.view(PACT))
    assert line == (NATO, "north edge", {1510: [1010, 1110, 1210, 1310, 1410, 1510]})
    assert communications.lines(town("112a 1211").game)[0].paths == {1510: None}


def test_the_standing_says_who_would_win_and_what_each_award_is_worth():
    game = Stock("20.1").start().lose("35", 2)
    assert game.standing(NATO) == [
        "If the game ended now: A draw, at 6 points to 2.",
        "Pact: 2 victory points.",
        "- 1 point for each NATO step that is eliminated: 2.",
        "- 1 point for each Pact step that exits: 0.",
        "NATO: 6 victory points.",
        "- 1 point for each Pact step that is eliminated: 0.",
        "- 1 point for each Pact regiment that ends the game shattered: 0.",
        "- 6 points if no Pact unit crosses the Main between 6019 and 4634: met.",
        "On points, a lead of less than 6 is a draw, 6 to 10 a marginal victory, 11 to 15 a tactical victory "
        "and 16 or more a decisive victory.",
    ]


def test_the_standing_is_an_estimate_where_steps_are_hidden_and_gives_none_away():
    games = [Stock("31.1", seed=seed).start().withdraw(NATO) for seed in (0, 1)]
    games[1].unit("120a").steps -= 2
    assert games[0].standing(PACT) != games[1].standing(PACT)
    assert games[0].standing(NATO) == games[1].standing(NATO)
    assert "as far as you know" in games[0].standing(NATO)[0]
    assert games[0].standing(NATO)[1].startswith("Pact: about ")
    assert "about" not in " ".join(games[0].standing(PACT))


def regiments_south(pact, **more):
    awards = [{"side": "Pact", "of": "Pact", "count": "regiments in", "area": "rows 41-70"}]
    return position(pact, "1hq 3030", victory={"awards": awards}, **more)


@pytest.mark.rule("31.67")
def test_a_regiment_with_steps_yet_to_arrive_is_in_no_area():
    later = ([{"formation": "39G", "only": {"112": 3}, "enter": "1010", "turn": 4}], ())
    field = regiments_south("112a:4 5010, 117a:4 5012", later=later, ground=ROAD)
    assert [field.game.view(eye).score().points[PACT] for eye in (PACT, NATO)] == [1, 1]


@pytest.mark.parametrize(
    ("pact", "points"),
    [
        ("112a:4 5010", "1 victory point"),
        ("112a:4 2010", "0 victory points"),
        ("112a:4 5010, 112b 2010", "about 0 victory points"),
    ],
)
def test_the_enemy_is_unsure_of_a_regiment_only_if_what_holds_it_back_may_be_a_dummy(pact, points):
    field = regiments_south(pact)
    assert field.game.view(NATO).standing_lines()[1] == f"Pact: {points}."
    assert "about" not in field.game.view(PACT).standing_lines()[1]


@pytest.mark.rule("31.67")
def test_a_dummy_left_behind_does_not_hold_its_regiment_back():
    assert regiments_south("112a:4 5010, 112b:0 2010").game.view(PACT).score().points[PACT] == 1


@pytest.mark.rule("19.34")
@pytest.mark.parametrize(("nato", "joined"), [("1hq 3010", True), ("1hq 1210", False)])
def test_a_nato_city_cuts_a_pact_line_only_if_a_unit_is_in_it(nato, joined):
    award = HOLD | {"side": "Pact", "of": "Pact"}
    ground = {**ROAD, "terrain": {"city": "1210 1510"}}
    field = position("112a 1510", nato, ground=ground, turns=1, victory={"awards": [award]})
    assert field.game.nato_city(1210)
    assert winner(field) == (PACT if joined else None)


@pytest.mark.rule("19.34")
def test_a_zone_that_an_airmobile_unit_shares_with_another_cuts_a_line():
    more = {"ground": {**ROAD, "terrain": {"city": "1510"}}, "victory": {"awards": [HOLD]}}
    assert winner(position("112a 1211, 207a 1211", "1hq 3010", turns=1, rules="advanced", **more)) is None


def test_the_enemy_is_sure_that_a_regiment_is_held_back_once_he_sees_one_of_its_stragglers():
    field = regiments_south("112a:4 5010, 112b 3029, 112c 2010")
    assert field.game.view(NATO).standing_lines()[1] == "Pact: 0 victory points."


@pytest.mark.rule("6.42")
@pytest.mark.parametrize(("movers", "points"), [("112b", 0), ("112b with 112a", 1)])
def test_a_dummy_makes_no_crossing_of_its_own_and_spoils_none_that_it_shares(movers, points):
    awards = [{"side": "Pact", "of": "Pact", "count": "crossings"}]
    ground = {"hexsides": {"river": "2010/2011"}}
    field = position("112a 2010, 112b:0 2010", "1hq 5010", ground=ground, victory={"awards": awards})
    field.activate("39g", "112 march")
    field.give(PACT, "march 112a", f"move {movers.replace('112b', '112b 2011')}")
    assert field.game.view(PACT).score().points[PACT] == points


def test_both_sides_can_count_the_steps_lost_by_kind():
    field = position("112a:9 2010", "1t1 2011, 1m1:2 2011")
    field.give(NATO, "standing defense hold")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2011", "done", dice=[5])
    assert [field.game.view(eye).casualties(NATO) for eye in (PACT, NATO)] == [{"armor": 1, "mech": 2}] * 2
