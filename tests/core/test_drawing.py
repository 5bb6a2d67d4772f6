from random import Random

import pytest

from engine.core.events import redraw
from engine.core.eyes import EYES, hears
from engine.core.players import RandomPlayer
from scenarios import catalogue


@pytest.mark.parametrize("scenario", ["mechwar77/21.7", "air-and-armor/20.2", "fifth-corps/rhein-main-raid"])
def test_redrawing_only_what_changed_keeps_every_picture_whole_after_each_order(scenario):
    game_type, kit = catalogue.load(scenario)
    game, rng, pictures = game_type(kit, {}), Random(3), {eye: {} for eye in EYES}
    players = [RandomPlayer(rng, game_type.impulses) for _ in range(2)]
    game.begin()
    for _ in range(120):
        while request := game.request():
            game.roll(rng.choice(request.faces))
        told = game.take_told()
        for eye in EYES:
            pictures[eye] = redraw(pictures[eye], (event for to, event in told if hears(eye, to)))
            assert pictures[eye] == game.view(eye).picture()
        for side in game.waiting_for()[:1]:
            for order in players[side].orders(game.decision(side)):
                game.give(side, order)
    assert any(pictures.values())
