"""Air power, drops and electronic warfare in the three scenarios, and random play of all of them."""

from random import Random

import pytest

from engine.core.decisions import END
from engine.core.errors import DataError
from engine.fifth_corps import airborne, sky
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.kits import stock
from tests.fifth_corps.positions import Field
from tests.fifth_corps.skies import PACT_SKY, skies


def idle(field, die=1):
    """Both sides do as little as they may, and every die is alike. Gives each decision as it comes."""
    game, rng = field.game, Random(1)
    for _ in range(400):
        if game.request():
            game.roll(die)
        elif not game.state.verdict:
            side, kind = field.asked()
            yield kind
            for order in game.decision(side).passive(rng):
                game.give(side, order)
    assert game.state.verdict


def until(name, wanted):
    field = Field(stock(name))
    assert wanted in idle(field)
    return field


def ew_by_turn(name):
    field, found = Field(stock(name)), {}
    field.game.drawing = False
    for kind in idle(field):
        if kind == "operate":
            found[field.game.state.turn] = tuple(sky.ew_points(field.game, side) for side in (PACT, NATO))
    return list(found.values())


@pytest.mark.rule("35.63", "35.64")
def test_the_ew_points_of_the_battle_for_fulda():
    assert ew_by_turn("battle-for-fulda") == [(4, 4), (5, 4), (8, 4), (8, 4)]


@pytest.mark.rule("ew-point-chart", "18.11", "36.53", "36.54")
def test_the_ew_points_of_fifth_corps_are_read_off_the_chart_by_turn():
    assert ew_by_turn("fifth-corps") == [(4, 4), (5, 4), *[(8, 4)] * 7]


@pytest.mark.rule("34.41", "34.44")
def test_the_raid_has_no_airpower_roll_no_fog_and_no_electronic_or_nuclear_warfare():
    field = Field(stock("rhein-main-raid"))
    for _ in idle(field):
        view = field.game.view(PACT)
        assert (view.state.sky.superior, view.state.fog) == (None, False)
        assert sky.ew_points(view, PACT) == sky.ew_points(view, NATO) == 0
    assert not [event for event in field.events() if event.cites().startswith("14.")]
    assert "nuclear" not in [option.key for option in field.game.briefing(field.game.kit).options]


@pytest.mark.rule("35.51", "pre-emptive-airstrike")
@pytest.mark.parametrize(
    ("name", "count", "units"), [("battle-for-fulda", 6, True), ("fifth-corps", 9, False)]
)
def test_the_strike_is_on_six_units_at_fulda_and_on_nine_groups_in_fifth_corps(name, count, units):
    field = until(name, "strike")
    assert field.game.state.sky.points == 8
    field.give(PACT, *field.game.decision(PACT).suggestion(Random(1)))
    assert [target in field.game.units for target in field.game.state.sky.targets] == [units] * count
    assert "strike" not in field.game.decision(PACT).choices([])
    field.game.give(PACT, "done")
    assert field.game.state.sky.points == 0


@pytest.mark.rule("35.31", "36.21")
@pytest.mark.parametrize(("name", "count"), [("battle-for-fulda", 3), ("fifth-corps", 10)])
def test_the_first_drop_is_on_turn_2_and_the_suggestion_plans_all_of_it(name, count):
    field = until(name, "drop")
    assert (field.game.state.turn, len(airborne.awaiting(field.game, PACT))) == (2, count)
    field.give(PACT, *field.game.decision(PACT).suggestion(Random(1)), "done", dice=[1] * count)
    assert len(field.game.state.sky.dropped) == count


@pytest.mark.parametrize("name", ["battle-for-fulda", "fifth-corps"])
def test_the_scenarios_allow_no_drop_in_fog_even_during_the_pacts_supremacy(name):
    field = Field(stock(name))
    turns = [field.game.state.turn for kind in idle(field, die=6) if kind == "drop"]
    assert turns[:2] == [2, 4]


AIR_WORDS = {"lift", "convert", "reconvert", "deliver", "drop", "interdict", "air", "jam", "attack", "fire"}


def busy_sky():
    later = (
        [
            {"units": ["PB1", "PB2", "PB3", "PG103"], "drop": True, "drop_within": 3},
            {"units": ["LG8", "AH39"], "enter": "east edge", "off_map": True, "turn": 2},
        ],
        (),
    )
    pact, nato = "R29 2032, R67 2133, PA1 1931, AH20 2036", "U236 2030, U336 2129, G134 1930, AH11 2026"
    armies = ({"ew": [2], "chemicals": [1]}, {"ew": [2], "chemicals": [1]})
    extra = {"ground": {"terrain": {"airfield": "2032 2026"}}, "in_play": "rows 1-23"}
    field = skies(pact, nato, PACT_SKY, later=later, armies=armies, turns=4, **extra)
    for side in (PACT, NATO):
        field.give(
            side, *(f"standing {what} ask" for what in ("air", "helicopters", "interdiction", "retreat"))
        )
    return field


@pytest.mark.parametrize("seed", range(2))
def test_every_word_offered_leads_to_a_legal_order_and_to_a_game_that_can_be_saved(seed):
    game, rng, given = busy_sky().game, Random(seed), set()
    for _ in range(90):
        if game.request():
            game.roll(rng.randint(1, 6))
        elif not game.state.verdict:
            side = game.waiting_for()[0]
            decision = game.decision(side)
            verbs = decision.choices([])
            words = rng.choices(verbs, [3 if verb in AIR_WORDS or verb == "done" else 0.5 for verb in verbs])
            while (word := rng.choice(decision.choices(words))) != END:
                words.append(word)
            game.give(side, " ".join(words))
            given.add(words[0])
        snapshot = game.snapshot()
        game.restore(snapshot)
        assert game.snapshot() == snapshot
        assert sky.lines(game.view(PACT))
    assert len(given & AIR_WORDS) >= 4


@pytest.mark.parametrize(
    ("kind", "order"), [("strike", "strike G3"), ("interdict", "interdict 2030 2"), ("drop", "drop PA1 2630")]
)
def test_the_enemy_sees_nothing_of_a_draft(kind, order):
    field = Field(stock("battle-for-fulda"))
    field.game.give(PACT, "standing interdiction ask")
    assert kind in idle(field)
    before = field.game.view(NATO).dump(), field.events(eye=NATO)
    field.give(PACT, order)
    assert (field.game.view(NATO).dump(), field.events(eye=NATO)) == before


@pytest.mark.parametrize(
    "damage",
    [
        {"interdiction": {"x": 1}},
        {"targets": ["Z9"]},
        {"conversions": [{"parent": "R29", "substitutes": ["AM1"]}]},
    ],
)
def test_a_save_whose_air_state_does_not_fit_is_refused(damage):
    game = busy_sky().game
    snapshot = game.snapshot()
    with pytest.raises(DataError):
        game.restore(snapshot | {"sky": snapshot["sky"] | damage})
