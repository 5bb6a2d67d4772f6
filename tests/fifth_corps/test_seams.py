"""Places where the rules of two chapters meet."""

from random import Random

import pytest

from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.atomic import atomic, until
from tests.fifth_corps.skies import PACT_SKY, new_turn, position, skies


@pytest.mark.rule("15.41", "soviet-doctrine")
@pytest.mark.parametrize(("gun", "bound"), [("PG103", False), ("LG8", True)])
def test_doctrine_binds_an_airborne_attacker_that_is_stacked_with_ground_artillery(gun, bound):
    field = skies(f"PA1 2021, {gun} 2021", "D11 2020", PACT_SKY)
    field.give(NATO, "standing retreat always")
    field.attack(PACT, "2020 prepared PA1", "air 8", die=1)
    assert field.asked() == (PACT, "advance")
    assert bool(field.game.refusal(PACT, "done")) == bound


@pytest.mark.rule("15.41")
def test_doctrine_does_not_fall_on_airborne_units_because_another_hex_joined_the_attack():
    field = skies("PA1 2021, EN27 2019", "D11:3 2020", PACT_SKY)
    field.give(PACT, "attack 2020 prepared PA1 EN27", "air 8", "done", dice=[1])
    assert field.game.decision(PACT).suggestion(Random(1)) == ["advance EN27 2020"]


@pytest.mark.rule("13.32", "airmobile-conversion")
def test_a_substitute_counter_that_is_used_again_has_not_been_flown():
    field = position("PA1 2030, PA2 2032, AH20 2035, AH39 2036", "U236 1010")
    field.give(PACT, "convert PA1", "lift AH20 AM1 2029", "move AM1 2030", "reconvert PA1", "convert PA2")
    field.give(PACT, "lift AH39 AM1 2025")
    assert field.unit("AM1").hex == 2025


@pytest.mark.rule("air-interdiction", "hsk-infantry")
def test_last_turns_interdiction_does_not_strike_a_unit_that_is_called_up():
    hsk = {"units": ["161/16"], "turn": 3, "enter": "west edge", "call_up": True}
    field = skies("R29 2030", "U236 1010", PACT_SKY, ground={"terrain": {"city": "2020"}}, later=((), (hsk,)))
    field.give(PACT, "standing interdiction ask")
    new_turn(field, PACT_SKY)
    field.give(PACT, "interdict 2020 3", "done")
    new_turn(field)
    field.give(NATO, "raise G161 2020")
    assert field.level("G161") == 0


@pytest.mark.rule("nato-nuclear-assignment", "35.66")
@pytest.mark.parametrize(("orders", "cancelled"), [(["move GA5 2001"], False), ([], True)])
def test_nato_may_plot_a_weapon_for_artillery_that_enters_in_this_turn(orders, cancelled):
    """Otherwise nothing could ever fire the missiles that The Battle for Fulda gives it."""
    guns = {"units": ["5P Artillery"], "enter": "west edge"}
    field = atomic("R29 2020", "U236 1010", stocks=({}, "chart"), later=((), (guns,)))
    assert "GA5" in field.game.decision(NATO).choices(["plot", "missile-10"])
    field.give(NATO, "plot missile-10 GA5 R29", "done")
    field.game.validate()
    field.give(PACT, "done")
    field.give(NATO, *orders, "done")
    until(field, NATO, "nuclear plot", 2, dice=[] if cancelled else [1])
    assert [shot.cancelled for shot in field.game.state.tallies[NATO].shots] == [cancelled]
    assert field.level("R29") == (0 if cancelled else 2)


@pytest.mark.rule("24.11")
def test_artillery_that_enters_only_in_the_turn_of_the_attack_cannot_be_plotted():
    guns = {"units": ["5P Artillery"], "turn": 2, "enter": "west edge"}
    field = atomic("R29 2020", "U236 1010", stocks=({}, "chart"), later=((), (guns,)))
    assert field.refused(NATO, "plot missile-10 GA5 R29") == "24.11"
