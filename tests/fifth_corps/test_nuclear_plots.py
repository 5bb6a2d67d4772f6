"""NATO's plots (24.4), atomic demolitions (24.7), and keeping them and hidden battalions secret."""

from random import Random

import pytest

from engine.core.errors import DataError
from engine.core.eyes import REFEREE, SPECTATOR
from engine.core.news import Disclosed
from engine.core.players import RandomPlayer
from engine.fifth_corps import arsenal
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.events import Blasted
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.supply import traces_supply
from tests.fifth_corps.atomic import atomic, plotted, until

CITY = {"terrain": {"city": "2028 3020"}}


def outcomes(field):
    return ["cancelled" if shot.cancelled else shot.hex for shot in field.game.state.tallies[NATO].shots]


def outside(field):
    """All that the Pact and a spectator have."""
    views = {eye: field.game.view(eye) for eye in (PACT, SPECTATOR)}
    seen = [
        (view.dump(), view.picture(), view.draft_lines(), field.events(eye=eye))
        for eye, view in views.items()
    ]
    decision = field.game.decision(PACT)
    return seen, arsenal.stock(views[PACT], NATO), decision and (decision.prompt, decision.choices([]))


@pytest.mark.rule("nato-nuclear-assignment")
def test_a_plot_falls_next_turn_on_its_hex_or_wherever_its_unit_has_gone():
    field = plotted("plot bomb-10 R29", "plot bomb-10 2032", pact="R29 2030, T1 2032")
    field.give(PACT, "move R29 2025", "move T1 2034")
    assert not outcomes(field)
    until(field, NATO, "nuclear plot", 2, dice=[1])
    assert (outcomes(field), field.level("R29"), field.level("T1")) == ([2025, 2032], 2, 0)


@pytest.mark.rule("nato-nuclear-assignment")
def test_a_unit_may_be_the_target_before_it_comes_on():
    coming = {"units": ["R29"], "enter": "east edge"}
    field = plotted("plot bomb-10 R29", pact="", later=((coming,), ()))
    field.give(PACT, "assign 20g-a 2048", "done", "move R29 2040")
    assert outcomes(until(field, NATO, "nuclear plot", 2, dice=[1])) == [2040]


@pytest.mark.rule("nato-nuclear-assignment", "24.42")
@pytest.mark.parametrize(
    ("plot", "move"),
    [
        ("bomb-10 R29", "2023"),  # next to a NATO unit
        ("bomb-10 R29", "2028"),  # into a city
        ("cannon-2 U140 R29", "2029"),  # out of range
    ],
)
def test_a_plot_that_cannot_be_carried_out_is_shown_and_spends_its_weapon(plot, move):
    field = plotted(f"plot {plot}", pact="R29 2026", nato="U140 2022", ground=CITY)
    weapon = plot.split()[0]
    before = arsenal.stock(field.game.view(PACT), NATO)[weapon]
    field.give(PACT, f"move R29 {move}")
    until(field, NATO, "nuclear plot", 2)
    assert outcomes(field) == ["cancelled"]
    assert [arsenal.stock(field.game.view(eye), NATO)[weapon] for eye in (PACT, NATO)] == [before - 1] * 2
    assert field.events(Disclosed, PACT)[-1].case == "24.42"


@pytest.mark.rule("nato-nuclear-assignment", "24.12")
@pytest.mark.parametrize(("die", "outcome"), [(1, "cancelled"), (4, 505), (6, 505)])
def test_a_plotted_bomb_needs_a_sky_that_is_not_the_pact_s(die, outcome):
    field = plotted("plot bomb-3 0505", air={"supremacy": 1, "fog": False})
    assert outcomes(until(field, NATO, "nuclear plot", 2, dice=[die])) == [outcome]


@pytest.mark.rule("nato-nuclear-assignment")
def test_the_pact_fires_first_and_may_destroy_the_firer():
    field = until(atomic(nato="U140:4 2010"), NATO, "nuclear plot", 1)
    field.give(NATO, "plot missile-10 U140 R29")
    until(field, PACT, "nuclear fire", 2).give(PACT, "nuke bomb-100 2010", "done", dice=[1])
    assert (outcomes(field), field.asked()) == (["cancelled"], (NATO, "nuclear plot"))


@pytest.mark.rule("pact-nuclear-assignment")
def test_the_pact_may_reply_in_the_segment_of_nato_s_first_use_only():
    field = atomic()
    for turn, asked in ((1, (PACT, "nuclear fire")), (2, (NATO, "nuclear plot"))):
        until(field, NATO, "nuclear plot", turn).give(NATO, "plot bomb-3 0505")
        until(field, PACT, "nuclear fire", turn + 1).give(PACT, "done")
        assert (len(outcomes(field)), field.asked()) == (turn, asked)


@pytest.mark.rule("pact-nuclear-assignment")
@pytest.mark.parametrize("turn", [1, 2])
def test_the_pact_has_no_reply_if_it_has_fired_before_nato(turn):
    field = atomic()
    field.give(PACT, *["nuke bomb-10 0510"] * (turn == 1), "done")
    field.give(NATO, "plot bomb-3 0505")
    until(field, PACT, "nuclear fire", 2).give(PACT, *["nuke bomb-10 0510"] * (turn == 2), "done")
    assert (outcomes(field), field.asked()) == ([505], (NATO, "nuclear plot"))


@pytest.mark.rule("pact-nuclear-assignment")
def test_a_cancelled_plot_is_no_first_use_and_allows_no_reply():
    field = until(atomic("R29 2014", "U236 2010, U336 1010"), NATO, "nuclear plot", 1)
    field.give(NATO, "plot bomb-3 R29", "done")
    field.give(PACT, "move R29 2011")
    until(field, PACT, "nuclear fire", 2).give(PACT, "done")
    assert (outcomes(field), field.asked()) == (["cancelled"], (NATO, "nuclear plot"))


@pytest.mark.rule("pact-nuclear-assignment")
@pytest.mark.parametrize(("pact", "means"), [("R29 2011", ["bomb-10"]), ("DG20 2040", ["missile-5", "DG20"])])
def test_the_pact_may_fire_on_an_empty_hex_with_no_nato_unit_to_hit(pact, means):
    field = atomic(pact, stocks=({means[0]: 1}, {}))
    assert field.asked() == (PACT, "nuclear fire")
    assert "2030" in field.game.decision(PACT).choices(["nuke", *means])
    field.give(PACT, f"nuke {' '.join(means)} 2030")
    assert field.game.state.blasted == [2030]


def test_the_pact_is_not_asked_when_it_can_deliver_nothing():
    assert atomic(stocks=({"missile-5": 1}, {})).asked() == (PACT, "operate")


@pytest.mark.rule("24.41")
def test_nato_plots_on_no_city_and_nowhere_near_its_own_units():
    field = atomic("T1 2009", "U236 2010, V1 3020", stocks=({}, "chart"), ground=CITY)
    for target in ("2028", "2010", "2011", "U236", "3021", "0000"):
        assert field.refused(NATO, f"plot bomb-3 {target}") == "24.41"


@pytest.mark.rule("nato-nuclear-assignment")
@pytest.mark.parametrize(
    ("orders", "dice", "outcome"), [(["move R29 2029"], [6], 2029), ([], [], "cancelled")]
)
def test_a_unit_in_a_city_may_be_named_and_is_hit_if_it_comes_out(orders, dice, outcome):
    field = plotted("plot bomb-3 R29", pact="R29 2028", ground=CITY)
    assert "2028 is a city hex" in field.game.view(NATO).draft_lines()[0]
    field.give(PACT, *orders)
    assert outcomes(until(field, NATO, "nuclear plot", 2, dice=dice)) == [outcome]


@pytest.mark.rule("nato-nuclear-assignment")
@pytest.mark.parametrize(("hex", "dice", "level"), [(2011, [], 0), (2012, [1], 2)])
def test_a_plot_on_a_hex_falls_though_nato_has_since_come_near_or_into_it(hex, dice, level):
    field = until(plotted("plot bomb-3 2012"), NATO, "operate", 1)
    field.give(NATO, f"move U236 {hex}")
    assert ("It will hit U236" in field.game.view(NATO).draft_lines()[0]) == bool(level)
    until(field, NATO, "nuclear plot", 2, dice=dice)
    assert (outcomes(field), field.level("U236")) == ([2012], level)


@pytest.mark.rule("nato-nuclear-assignment")
def test_a_plot_on_a_substitute_does_not_pass_to_the_next_troops_to_use_its_counter():
    field = plotted(pact="R29 2030, R67 2040")
    field.give(PACT, "convert R29")
    until(field, NATO, "nuclear plot", 2).give(NATO, "plot bomb-3 AM1", "done")
    field.give(PACT, "reconvert R29", "convert R67")
    assert field.unit("AM1").hex == 2040
    field.game.restore(field.game.snapshot())
    assert outcomes(until(field, NATO, "nuclear plot", 3)) == ["cancelled"]
    assert "The troops that AM1 stood for are gone" in field.events(Disclosed)[-1].text()


@pytest.mark.rule("24.41")
def test_an_east_german_city_may_be_a_target():
    field = plotted("plot bomb-3 3020", ground=CITY, pact_territory="3020")
    assert outcomes(until(field, NATO, "nuclear plot", 2)) == [3020]


@pytest.mark.rule("24.43", "24.11")
def test_nato_may_plot_its_whole_stock_at_once_but_each_gun_only_once():
    field = atomic(nato="U23 2026", stocks=({}, {"bomb-3": 40, "cannon-1": 2}))
    field.give(NATO, *["plot bomb-3 0505"] * 40, "plot cannon-1 U23 R29")
    assert field.refused(NATO, "plot bomb-3 0505") == "24.6"
    assert field.refused(NATO, "plot cannon-1 U23 0505") == "24.11"
    assert outcomes(until(field, NATO, "nuclear plot", 2, dice=[6])) == [505] * 40 + [2030]


def test_the_sheet_numbers_the_plots_warns_of_a_doubtful_one_and_lets_one_be_struck_out():
    field = atomic(nato="U23 2010", stocks=({}, "chart"))
    field.give(NATO, "plot bomb-3 0505", "plot CANNON-0.2 u23 r29", "unplot 1")
    assert field.game.view(NATO).draft_lines() == [
        "1. Turn 2: 0.2KT cannon round from U23 on R29. U23 is 20 hexes off, and the weapon's range is 5."
    ]
    assert field.refused(NATO, "unplot 2") == field.refused(NATO, "plot bomb-3 T1") == "24.4"


def test_nothing_is_plotted_in_the_last_turn():
    assert atomic(stocks=({}, "chart"), turns=1).asked() == (PACT, "operate")


def test_the_pact_cannot_tell_a_full_sheet_from_an_empty_one():
    fields = [atomic(stocks=({"bomb-10": 1}, {"bomb-3": 1}), adm=1) for _ in range(2)]
    for field, orders in zip(fields, ([], ["plot bomb-3 R29", "arm U236"]), strict=True):
        until(field, NATO, "nuclear plot", 1).give(NATO, *orders)
        assert field.game.decision(NATO).forced() is None
    for _ in range(4):
        assert outside(fields[0]) == outside(fields[1])
        for field in fields[: 2 * (fields[0].game.state.turn == 1)]:
            field.give(field.asked()[0], "done")
    assert fields[0].asked() == (PACT, "nuclear fire")


def hidden_under_fire(hex, die, **extra):
    area = {"units": ["V1"], "area": "city"}
    field = atomic("R29 2040", stocks=({"bomb-100": 2}, {}), ground=CITY, later=((), (area,)), **extra)
    field.give(NATO, f"place V1 {hex}", "done")
    field.give(PACT, "nuke bomb-100 2028", dice=[die])
    return field


def test_a_nuclear_attack_hits_a_hidden_battalion_and_only_nato_learns_of_it():
    hurt, killed, missed = hidden_under_fire(2028, 6), hidden_under_fire(2028, 1), hidden_under_fire(3020, 1)
    assert [[unit.level for unit in each.game.view(NATO).secrets.hidden] for each in (hurt, killed)] == [
        [4],
        [],
    ]
    assert [len(each.events(Blasted, NATO)) for each in (hurt, killed, missed)] == [1, 1, 0]
    assert outside(hurt) == outside(killed) == outside(missed)


def test_a_battalion_destroyed_unseen_is_counted_when_the_game_ends():
    field = hidden_under_fire(2028, 1, turns=1)
    field.next_turn()
    assert field.game.view(PACT).state.tallies[NATO].lost == ["V1"]


def holding(pact="R29 2030", nato="U236 2010", **extra):
    """U236 has its charge, and NATO's initial phase of turn 2 has come."""
    field = plotted("arm U236", pact=pact, nato=nato, stocks=({}, {}), adm=2, **extra)
    return until(field, NATO, "operate", 2)


@pytest.mark.rule("24.71")
def test_a_charge_goes_to_a_nato_unit_in_the_nuclear_segment_of_the_turn_before():
    field = atomic(nato="U236 2010, U336 2012", stocks=({}, {}), adm=1)
    assert field.refused(NATO, "arm R29") == "24.71"
    field.give(NATO, "arm U336", "disarm U336", "arm U236")
    assert field.refused(NATO, "arm U336") == "24.7"
    until(field, NATO, "operate", 1)
    assert field.refused(NATO, "detonate U236") == "24.72"
    assert field.refused(NATO, "arm U336") == "5.1"
    until(field, NATO, "nuclear plot", 2)
    assert field.refused(NATO, "disarm U236") == "24.71"
    until(field, NATO, "operate", 2)
    assert field.refused(NATO, "detonate U336") == "24.72"
    field.give(NATO, "detonate U236")
    assert (field.game.view(PACT).state.craters, field.level("U236")) == ([2010], 0)


@pytest.mark.rule("24.71", "24.72")
def test_a_reinforcement_may_be_given_a_charge_if_it_enters_in_time_to_use_it():
    turns = {"G131": 1, "G133": 2, "G134": 3}
    coming = [{"units": [id], "enter": "west edge", "turn": turn} for id, turn in turns.items()]
    field = atomic(stocks=({}, {}), adm=2, later=((), coming))
    assert field.game.decision(NATO).choices(["arm"]) == ["U236", "G131", "G133"]
    assert field.refused(NATO, "arm G134") == "24.71"
    field.give(NATO, "arm G133")
    until(field, NATO, "operate", 2)
    assert field.game.refusal(NATO, "detonate G133").reason == "G133 has yet to enter."
    field.give(NATO, "move G133 2001 2004")
    field.game.restore(field.game.snapshot())
    field.give(NATO, "detonate G133 2002")
    assert field.game.state.craters == [2002]


@pytest.mark.rule("24.72")
@pytest.mark.parametrize("hex", [2010, 2008, 2007])
def test_the_holder_sets_it_off_in_one_hex_of_its_move(hex):
    field = holding()
    field.give(NATO, "move U236 2007")
    assert field.refused(NATO, "detonate U236 2006") == "24.72"
    field.give(NATO, f"detonate U236 {hex}")
    assert field.game.state.craters == [hex]
    assert field.refused(NATO, "detonate U236 2009") == "24.72"


def test_an_order_to_detonate_in_something_that_is_no_hex_is_refused_as_notation():
    assert holding().refused(NATO, "detonate U236 here") == ""


@pytest.mark.rule("24.72")
def test_a_charge_that_is_not_used_in_the_initial_phase_is_lost():
    field = holding()
    field.give(NATO, "flip U236")
    assert "24.72" in field.game.decision(NATO).forfeits()[0]
    field.give(NATO, "done")
    field.give(PACT, "done")
    assert field.refused(NATO, "detonate U236") == "24.72"
    assert field.game.view(PACT).state.tallies[NATO].adms == 1


def test_a_charge_stays_with_a_battalion_that_turns_airmobile():
    field = holding()
    field.give(NATO, "convert U236", "detonate UA1")
    assert field.game.state.craters == [2010]


@pytest.mark.rule("24.72")
def test_a_holder_that_converts_in_the_middle_of_its_move_may_still_wreck_a_hex_behind_it():
    field = holding()
    field.give(NATO, "move U236 2007", "convert U236", "detonate UA1 2008")
    assert field.game.state.craters == [2008]


def test_a_charge_does_not_pass_to_another_battalion_that_turns_airmobile():
    field = holding(nato="U236 2010, U336 2014")
    field.give(NATO, "convert U336")
    assert field.refused(NATO, "detonate UA1") == "24.72"
    field.give(NATO, "detonate U236")
    assert field.game.state.craters == [2010]


@pytest.mark.rule("24.72")
def test_a_charge_is_lost_with_its_substitute_though_the_counter_is_used_again():
    field = until(
        atomic(nato="U236:3 2010, U336 2014", stocks=({"bomb-100": 1}, {}), adm=1), NATO, "operate", 1
    )
    field.give(NATO, "convert U236")
    until(field, NATO, "nuclear plot", 2).give(NATO, "arm UA1")
    until(field, PACT, "nuclear fire", 3).give(PACT, "nuke bomb-100 2010", dice=[1])
    until(field, NATO, "operate", 3).give(NATO, "convert U336")
    assert (field.unit("UA1").hex, field.refused(NATO, "detonate UA1")) == (2014, "24.72")
    field.give(NATO, "reconvert U336")
    assert field.refused(NATO, "detonate U336") == "24.72"
    field.give(NATO, "done")
    assert (field.game.view(NATO).secrets.charges, field.game.state.tallies[NATO].adms) == ([], 1)
    assert field.events(Disclosed)[-1].text() == "UA1's atomic demolition is lost, unused"


def test_nato_is_asked_for_its_initial_phase_whether_or_not_anybody_holds_a_charge():
    field = until(plotted(nato="U232:4 3510", stocks=({}, {}), adm=1), NATO, "operate", 2)
    assert list(field.game.decision(NATO).orders()) == ["done"]
    assert field.game.decision(NATO).forced() is None


def cratered(pact):
    """A crater on broken ground at 2010, in the Pact's initial phase of turn 3."""
    field = holding(pact, ground={"terrain": {"broken": "2010"}})
    field.give(NATO, "detonate U236", "move U236 2003")
    return until(field, PACT, "operate", 3)


@pytest.mark.rule("24.73")
def test_the_hex_costs_twice_its_terrain_and_its_road_is_gone_for_good():
    field = until(cratered("R29 2012"), PACT, "operate", 5)
    field.give(PACT, "move R29 2011 2010")
    assert field.unit("R29").spent == 1 + 2 * 4


@pytest.mark.rule("24.73")
def test_a_crater_cuts_a_road_for_supply():
    field = holding(nato="U236 2010, U336 2025")
    assert traces_supply(field.game, field.unit("U336"))
    field.give(NATO, "detonate U236")
    assert not traces_supply(field.game, field.unit("U336"))


@pytest.mark.rule("24.73")
@pytest.mark.parametrize(("hex", "supplied"), [(2015, True), (2016, False)])
def test_the_way_to_the_road_pays_for_a_crater_at_twice_its_terrain(hex, supplied):
    ground = {"terrain": {"broken": "2010", "rough": "2110 2111 1910 1911"}}
    field = holding(nato=f"U236 2010, U336 {hex}", ground=ground)
    field.give(NATO, "detonate U236")
    assert traces_supply(field.game, field.unit("U336")) == supplied


@pytest.mark.rule("24.73", "8.83")
def test_a_retreat_no_longer_takes_the_road_through_a_crater():
    field = holding("R29 2013, TB20 2013", "U236 2010, G134 2011")
    field.give(NATO, "standing retreat ask", "detonate U236", "move U236 2003")
    until(field, PACT, "operate", 3).give(PACT, "move R29 TB20 2012")
    field.attack(PACT, "2011 prepared", die=1)
    assert field.refused(NATO, "retreat 2010") == "8.83"
    field.give(NATO, "retreat 2111")
    assert field.unit("G134").hex == 2111


def test_a_second_charge_is_not_wasted_on_a_crater():
    field = until(plotted("arm U236", "arm U236", stocks=({}, {}), adm=2), NATO, "operate", 2)
    field.give(NATO, "detonate U236")
    assert field.refused(NATO, "detonate U236") == "24.73"


@pytest.mark.rule("24.74")
def test_an_engineer_that_enters_the_hex_restores_it():
    field = cratered("R29 2013, EN27 2012")
    field.give(PACT, "move EN27 2011 2010 2110", "move R29 2012 2011 2010")
    assert (field.unit("EN27").spent, field.unit("R29").spent) == (1 + 8 + 2, 3)


@pytest.mark.parametrize(
    "fault", [{"weapon": "laser"}, {"weapon": "bomb-3", "hex": 9898}, {"weapon": "bomb-3", "firer": "X9"}]
)
def test_a_save_with_an_impossible_plot_is_refused(fault):
    game = plotted().game
    snapshot = game.snapshot()
    snapshot["secrets"][NATO]["plots"] = [fault]
    with pytest.raises(DataError):
        game.restore(snapshot)


def test_random_nuclear_play_can_be_saved_and_guessed_at_every_decision():
    rng, differs = Random(1), False
    game = atomic("R29 2030, LG8 2034, EN27 2031", "U236 2020, U140 2018, V1 2028", adm=2, ground=CITY).game
    players, game.drawing = [RandomPlayer(rng) for _ in range(2)], False
    for _ in range(60):
        if request := game.request():
            game.roll(rng.choice(request.faces))
        elif not game.state.verdict:
            guess = Battle.guess(game.view(PACT), rng)
            assert guess.view(PACT).dump() == game.view(PACT).dump()
            guess.restore(guess.snapshot())
            differs |= guess.view(REFEREE).state.secrets[NATO].plots != game.state.secrets[NATO].plots
            side = game.waiting_for()[0]
            for order in players[side].orders(game.decision(side)):
                game.give(side, order)
        game.restore(game.snapshot())
    assert differs


@pytest.mark.rule("24.21", "24.22")
def test_every_weapon_plotted_on_a_unit_hits_its_hex_though_the_first_destroys_it():
    field = plotted("plot bomb-10 R29", "plot bomb-10 R29", pact="R29:5 2030, RG20 2030")
    until(field, NATO, "nuclear plot", 2, dice=[1, 1, 1])
    assert [event.unit for event in field.events(Blasted)] == ["R29", "RG20", "RG20"]
    assert outcomes(field) == [2030, 2030]


def kinds(field, hex):
    return [piece.kind for piece in field.game.view(PACT).picture().get(hex, ())]


def test_the_enemy_sees_a_crater_on_the_map():
    field = holding()
    field.give(NATO, "move U236 2009", "detonate U236 2010")
    assert kinds(field, 2010) == ["crater"]


@pytest.mark.rule("24.34")
def test_ground_zero_is_marked_and_costs_double_even_on_a_way_that_has_been_taken_before():
    field = plotted("plot bomb-3 1527", pact="R29 1530")
    field.give(PACT, "move R29 1529 1528 1527 1528 1529 1530")
    until(field, PACT, "operate", 2).give(PACT, "move R29 1529 1528 1527 1526")
    assert (field.unit("R29").spent, kinds(field, 1527)) == (10, ["ground zero"])


@pytest.mark.rule("24.32")
def test_a_regiment_reforms_stunned_if_any_of_its_substitutes_has_been_under_nuclear_attack():
    field = plotted("plot bomb-3 2030")
    field.give(PACT, "convert R29", "move AM1 AM2 2029")
    until(field, PACT, "operate", 2, dice=[6]).give(PACT, "move AM1 AM2 2030", "reconvert R29")
    assert "stunned" in field.game.view(PACT).marks(field.unit("R29"))


def test_a_battalion_that_is_destroyed_unseen_is_counted_once_when_the_game_ends():
    field = atomic(nato="U236 2010, V1 3020", stocks=({"bomb-100": 1}, {}), ground=CITY, turns=1)
    field.give(PACT, "nuke bomb-100 3020", dice=[1])
    assert field.game.view(PACT).casualties(NATO).total() == 0
    field.next_turn()
    assert [field.game.view(eye).casualties(NATO).total() for eye in (PACT, NATO)] == [1, 1]
