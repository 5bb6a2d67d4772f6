"""Places where a game's own screen could mislead a newcomer."""

from tests.learn.pupil import Pupil


def _at(game, title):
    pupil = Pupil(game)
    pupil.obey_until(title)
    return pupil


def test_a_mechwar_unit_with_a_destination_says_which_key_sends_it_on():
    assert "a: on toward 3011." in _at("mechwar77", "Your move").text


def test_a_march_declared_with_the_cursor_on_a_destination_keeps_it_there():
    pupil = _at("air-and-armor", "March")
    assert "Enter: march by 36t1" in pupil.text  # not by the guns, whose id comes first
    assert "or press d" in pupil.text
    assert "Enter: to 4225" in pupil.press("4225 enter").text
    assert "Before you end this group's move" in pupil.press("d").text


def test_the_forecast_of_an_attack_is_from_the_hex_that_closing_in_takes():
    pupil = _at("air-and-armor", "The objective")
    assert "Fire: strength 24" in pupil.text
    assert "Before defensive fire, strength 24" in pupil.press("enter a d").text


def test_a_long_question_keeps_its_case_and_its_answers_say_how_they_differ():
    text = _at("air-and-armor", "You fire first").text
    assert "3 to 9 hits. [11.82]" in text
    assert "Add 36art at 4223, and go on" in text
    assert "Add 36art at 4223, then ask again" in text


def test_fifth_corps_says_whose_friction_points_a_forecast_gives():
    assert "(FP: yours/theirs)" in _at("fifth-corps", "Attack").press("t").text
