"""Orders that random play seldom gives."""

from engine.mechwar77.artillery import multiples_left
from tests.mechwar77.positions import US, Field, position, stock


def test_remove_takes_back_one_minefield_or_position():
    field = Field(stock("21.5"))
    side = field.game.sides.index("U.S.")
    field.give(side, "mine 2127", "mine 2128", "position 3029", "place 101 3029")
    assert field.unit(side, "101").inside
    field.give(side, "remove 2127", "remove 3029")
    assert ([mine.hex for mine in field.game.state.mines], field.game.state.positions) == ([2128], [])
    assert not field.unit(side, "101").inside
    assert field.refused(side, "remove 2127")


def test_planned_smoke_falls_on_its_turn():
    kit = position("M60 0101", "T62 3030", armies=({"artillery": [7], "preplanned": 2}, {})).game.kit
    field = Field(kit)
    field.give(US, "plan 2 A1 1010 S", "done", "place 301 0101", "done")
    field.give(1 - US, "place 311 3030", "done")
    field.turn()
    assert field.game.state.smoke == []
    field.turn(later=[1])
    assert field.game.state.smoke == [1010]


def test_a_multiple_that_is_declined_is_kept():
    field = position("M60 0101", "T62 3030", armies=({"artillery": [7], "multiples": 2}, {}))
    assert field.game.decision(US).kind == "multiple"
    field.give(US, "done")
    assert (field.game.decision(US).kind, multiples_left(field.game, US)) == ("plot", 2)
