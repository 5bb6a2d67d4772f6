"""Orders that random play seldom gives, each in a small position that is reached by orders alone."""

from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.skies import NATO_SKY, new_turn, position, skies
from tests.fifth_corps.test_bridges import FAR, NEAR, river


def test_spare_all_ends_every_standing_attempt_on_a_bridge():
    field = river()
    field.give(PACT, f"blow {NEAR} {FAR} again", dice=[2, 2])
    field.give(PACT, "spare all")
    assert not field.game.state.secrets[PACT].demolitions


def test_the_defender_may_release_chemicals_from_the_air():
    field = skies("R29 2021", "G134 2020", NATO_SKY, armies=({}, {"chemicals": [1]}))
    field.give(NATO, "standing air ask")
    field.give(PACT, "attack 2020 prepared R29", "done")
    field.give(NATO, "chemicals air", "done", dice=[1])
    assert [term.value for term in field.events(Fought)[0].shifts] == [-1]
    assert field.game.state.sky.points == 11


def test_a_turn_of_chemicals_that_is_passed_over_is_offered_again():
    field = position("R29 2030", "U236 1010", armies=({}, {"chemicals": [0, 1], "chemicals_once": True}))
    field.give(NATO, "standing chemical-turn ask")
    field.next_turn()
    field.next_turn()
    field.give(NATO, "declare")
    assert field.game.state.tallies[NATO].chemical_turn == 3


def test_the_phasing_player_picks_which_of_two_regiments_is_lost():
    field = position("R29 2030, R67 2031", "U236 1010")
    field.give(PACT, "move R29 2031", "done", "lose R67")
    assert field.game.state.tallies[PACT].lost == ["R67"]


def test_a_marker_of_1_costs_one_air_point():
    field = skies("R29 2030", "U236 1010", NATO_SKY)
    field.give(NATO, "standing interdiction ask")
    new_turn(field, NATO_SKY)
    field.give(NATO, "interdict 2029 1", "done")
    assert (field.game.state.sky.interdiction, field.game.state.sky.points) == ({"2029": 1}, 11)
