"""What is kept between orders, or read off a mask, equals what the plain rule gives."""

from copy import deepcopy
from random import Random

import pytest

from engine.core.commander import roll_on
from engine.core.decisions import END
from engine.core.eyes import EYES, SIDES
from engine.core.hexes import label
from engine.core.players import RandomPlayer
from engine.mechwar77.battle import Battle
from tests.contract.promises import twin
from tests.mechwar77.fire import supported
from tests.mechwar77.positions import position, stock


def moments(scenario, options, orders, every):
    rng, game = Random(1), Battle(stock(scenario), dict.fromkeys(options, "on"))
    game.drawing, player = False, RandomPlayer(rng, Battle.impulses)
    game.begin()
    for count in range(orders):
        roll_on(game, rng)
        if not (waiting := game.waiting_for()):
            return
        side = rng.choice(waiting)
        if count % every == 0:
            yield game, side, rng
        for order in player.orders(game.decision(side)):
            game.give(side, order)


@pytest.mark.parametrize("options", [(), ("combined-arms", "mounted-fire", "limited-intelligence")])
def test_a_game_played_on_offers_what_the_same_game_freshly_opened_does(options):
    for game, side, _ in moments("22.1", options, orders=150, every=4):
        fresh = twin(game)
        assert [game.view(eye).dump() for eye in SIDES] == [fresh.view(eye).dump() for eye in SIDES]
        kept, anew = game.decision(side), fresh.decision(side)
        if kept.kind == "plot":
            assert kept.choices(["plot"]) == anew.choices(["plot"])
            for id in kept.choices(["plot"]):
                assert kept.choices(["plot", id]) == anew.choices(["plot", id])


@pytest.mark.parametrize("scenario", ["21.1", "21.7", "22.2"])
def test_a_view_that_is_amended_unit_by_unit_is_the_view_made_afresh(scenario):
    for game, _, rng in moments(scenario, (), orders=250, every=3):
        eye = rng.choice(EYES)  # so that an eye has several orders to catch up on
        kept, anew = game.view(eye), twin(game).view(eye)
        assert kept.dump() == anew.dump()
        assert {h: kept.at(h) for h in kept.occupied()} == {h: anew.at(h) for h in anew.occupied()}


def test_a_deep_copy_of_a_game_follows_its_own_units():
    game = position("M60 1010", "T62 2010").game
    game.view(0)
    other = deepcopy(game, {id(game.theatre): game.theatre})
    other.view(0)
    other.put(other.at(1010)[0], 1011)
    assert set(other.view(0).occupied()) == {1011, 2010}
    assert set(game.view(0).occupied()) == {1010, 2010}


@pytest.mark.parametrize("scenario", ["21.3", "21.6"])
def test_the_places_offered_are_exactly_the_ones_accepted(scenario):
    asked = 0
    for game, side, rng in moments(scenario, (), orders=30, every=4):
        layout = game.decision(side)
        if layout.kind == "deploy":
            id, asked = rng.choice(list(layout.units)), asked + 1
            hexes = map(label, sorted(game.board.hexes))
            assert layout.choices(["place", id]) == [h for h in hexes if not layout.refusal(["place", id, h])]
    assert asked


def test_a_sheet_lists_the_orders_that_its_choices_spell():
    field = position("M125 1010, M150 1110", "Bmp 1013, Inf 1213", armies=supported(7), visibility=[5])
    for side in SIDES:
        sheet = field.game.decision(side)
        assert list(sheet.orders()) == list(spelt(sheet, []))


def spelt(sheet, words):
    choices = sheet.choices(words)
    if END in choices:
        yield " ".join(words)
    else:
        for choice in choices:
            yield from spelt(sheet, [*words, choice])
