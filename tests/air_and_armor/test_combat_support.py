"""Combat support tracks, and random play through jamming, helicopters and strikes (21 to 25)."""

from collections import Counter
from random import Random

import pytest

from engine.air_and_armor import support
from engine.air_and_armor.scenario import NATO, PACT
from engine.core.errors import DataError
from engine.core.eyes import SIDES
from tests.air_and_armor.supported import log, striking, supported
from tests.contract import promises
from tests.contract.playthrough import any_order

KINDS = {
    "maneuver jamming", "combat jamming", "strikes", "aircraft", "helicopter", "defensive helicopter",
    "strike helicopter", "flak", "disruption", "own losses",
}  # fmt: skip


def test_points_add_and_levels_are_replaced_on_their_turn():
    more = [{"turn": 2, "sam": 4, "air": {"US": 2}, "adm": {"WG": 3}}]
    field = supported("112a 3020", "1t1 3010, 35t1 3005", ours={"sam": 3}, later=((), more))
    before = dict(support.summary(field.game.view(PACT), NATO))
    field.skip_to("Planning")
    after = dict(support.summary(field.game.view(PACT), NATO))
    assert (before["SAM"], after["SAM"]) == ("3", "4")
    assert (before["U.S. air points"][0], after["U.S. air points"][0]) == ("4", "6")
    assert "West German ADM points" not in before
    assert after["West German ADM points"] == "3"


def test_a_nationality_spends_its_own_mines_before_the_shared_ones():
    game = supported("112a 3020", "1t1 3010", ours={"mines": {"US": 1, "NATO": 2}}).game
    support.spend(game, NATO, "mines", "US", 2)
    assert [support.points_left(game, NATO, "mines", nation) for nation in ("US", "WG")] == [1, 1]


def test_a_saved_strike_by_an_unknown_aircraft_is_refused():
    field = striking("112a 3020", "1t1 3010")
    field.give(PACT, "strike 3010 air", dice=[1])
    snapshot = field.game.snapshot()
    snapshot["strike"]["aircraft"] = "Zeppelin"
    with pytest.raises(DataError, match="does not fit"):
        field.game.restore(snapshot)


def fighting(game, side, rng):
    """An order that keeps the two sides at each other, or else any at all."""
    decision = game.decision(side)
    wishes = {
        "plan": ["plot 112 hasty"] * (not game.state.secrets[PACT].plots) + ["done"],
        "activate": ["activate 39g", "activate 1/3m", "pass"],
        "missions": ["hasty 112a 3010", "hasty 1t1 3011", "done"],
        "strikes": ["done"] * (rng.random() < 0.3),
    }.get(decision.kind, ["done"] * (decision.kind not in KINDS and rng.random() < 0.8))
    return next((order for order in wishes if not game.refusal(side, order)), None) or any_order(
        decision, rng
    )


def test_random_fights_lose_no_helicopter_and_leak_nothing_at_any_new_kind_of_decision():
    pact = "112a:9 3011, 112b:1 3111, 39mn 3015, 39fwd 3016, 39art1:3 3017, 117a:4 3215, 117b:0 3215"
    nato = "1t1:4 3010, 1m1:4 3008, 1m2:0 3008, 1hq 3005, 3mn 3004, 3art1:3 3006"
    met, woods = Counter(), {"light woods": "3005 3006 3008 3015 3016 3017 3215"}
    for seed in range(12):
        rng, levels = Random(seed), {"sam": 4, "intelligence": 0}
        game = supported(pact, nato, levels, levels, ew=["39mn", "39fwd", "3mn"], turns=2, terrain=woods).game
        for side in SIDES:
            for name in ("jamming", "helicopters", "flak", "disruption", "casualties", "defense", "retreat"):
                game.give(side, f"standing {name} ask")
        while not game.state.verdict:
            if request := game.request():
                game.roll(rng.choice(request.faces))
                continue
            (side,) = game.waiting_for()
            kind, order = game.decision(side).kind, fighting(game, side, rng)
            met[kind] += 1
            if kind in KINDS and met[kind] == 1:
                game.take_told()
                promises.listed_orders_are_accepted(game, side, rng, 5)
                promises.a_refused_order_changes_nothing(game, side, rng)
                promises.silence_leaks_nothing(game, side, order)
                for eye in SIDES:
                    promises.a_guess_changes_nothing(game, eye, rng)
            if kind == "activate":
                state = game.state
                assert not (state.sorties)
                assert not (state.strike)
                assert not (state.acquired)
                assert not (state.jams)
                assert not (state.exposed)
            game.give(side, order)
            assert all(min(each) >= 0 for side in SIDES for each in support.helicopters(game, side).values())
    assert set(met) >= KINDS


def test_both_sides_are_told_of_the_support_that_a_turn_brings():
    more = [{"turn": 2, "sam": 4, "air": {"US": 2}, "persistent_gas": 1}]
    field = supported("112a 3020", "1t1 3010", later=((), more), options={"gas": "on"})
    field.skip_to("Planning")
    assert "NATO combat support: SAM 4, U.S. air points +2, persistent gas points +1" in log(field, PACT)


@pytest.mark.rule("25.31")
def test_air_points_beyond_the_allowance_show_on_the_tracks_and_in_the_standing():
    field = striking("112a 3020", "1t1:4 3010", theirs={"air": {"WP": 0}})
    field.give(PACT, "strike 3010 air", "aircraft bombing high", dice=[1, 1, 1])
    view = field.game.view(NATO)
    assert dict(support.summary(view, PACT))["Air points overspent"] == "1"
    assert "- Air points spent beyond the allowance: -1." in view.standing_lines()
