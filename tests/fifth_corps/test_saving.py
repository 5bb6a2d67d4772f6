"""Guessing at secrets, checking a saved state, and the random player."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from engine.core.errors import DataError
from engine.core.eyes import SIDES, SPECTATOR
from engine.core.players import IdlePlayer, RandomPlayer
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT
from tests.contract.promises import play_on, twin
from tests.fifth_corps.damage import damaged
from tests.fifth_corps.kits import stock
from tests.fifth_corps.positions import position
from tests.fifth_corps.stock_games import CORPS, FULDA, Stock


def test_guesses_hide_the_static_battalions_in_different_legal_places():
    game = Stock(CORPS).until().game
    guesses = [Battle.guess(game.view(PACT), Random(seed)) for seed in range(5)]
    layouts = [{unit.id: unit.hex for unit in each.state.secrets[NATO].hidden} for each in guesses]
    assert len({tuple(layout.items()) for layout in layouts}) == 5
    for guess, layout in zip(guesses, layouts, strict=True):
        assert guess.view(PACT).dump() == game.view(PACT).dump()
        assert len(set(layout.values())) == 6
        assert all(hex in game.theatre.contingent_of[id].area for id, hex in layout.items())


def test_a_guess_puts_no_battalion_where_the_pact_would_have_found_it():
    later = [{"units": ["V1"], "area": "city"}]
    field = position("R29 2024", "U236 1010", ground={"terrain": {"city": "2020 3020"}}, later=((), later))
    field.game.give(NATO, "place V1 3020")
    field.give(NATO, "done")
    field.give(PACT, "move R29 2021")
    for seed in range(8):
        (unit,) = Battle.guess(field.game.view(PACT), Random(seed)).state.secrets[NATO].hidden
        assert unit.hex == 3020


def test_support_is_unseen_until_it_is_final_and_a_guess_still_rolls_for_the_combat():
    field = position("R29 2021, RG20 2021", "U236 2020, U23 2018")
    field.give(NATO, "standing guns ask")
    for side, opening, gun in ((PACT, "attack 2020 prepared R29", "RG20"), (NATO, "done", "U23")):
        field.give(PACT, opening)
        before = [field.game.view(eye).dump() for eye in (1 - side, SPECTATOR)]
        field.give(side, f"fire {gun}")
        assert [field.game.view(eye).dump() for eye in (1 - side, SPECTATOR)] == before
    guess = Battle.guess(field.game.view(NATO), Random(1))
    guess.give(NATO, "done")
    assert guess.request().case == "8.5"


@cache
def random_game():
    """A snapshot at each kind of decision and die, and all that was told."""
    game, rng = Battle(stock(FULDA), {"nuclear": "on", "atomic-demolitions": "on"}), Random(1)
    game.drawing = False
    game.begin()
    game.give(NATO, "standing retreat ask")
    game.give(NATO, "standing guns ask")
    players, snapshots, told = [RandomPlayer(rng, game.impulses) for _ in SIDES], {}, []
    for _ in range(3000):
        if game.state.turn > 2:
            break
        snapshots[type(game.stack[-1])] = game.snapshot()
        if request := game.request():
            game.roll(rng.choice(request.faces))
        else:
            (side,) = game.waiting_for()
            for order in players[side].orders(game.decision(side)):
                game.give(side, order)
        told += [event for _, event in game.take_told()]
    return game, list(snapshots.values()), told


def test_the_random_player_brings_its_army_on_marches_west_and_fights():
    game, _, told = random_game()
    assert len(game.state.tallies[PACT].missed) < 5
    assert game.state.tallies[PACT].exited or min(unit.hex % 100 for unit in game.on_map(PACT)) < 36
    assert sum(isinstance(event, Fought) for event in told) > 10


def test_a_damaged_state_is_refused_or_else_can_be_played():
    (game, snapshots, _), rng, outcomes = random_game(), Random(1), Counter()
    for snapshot in snapshots * 8:
        broken, what = damaged(snapshot, rng)
        try:
            other = twin(game, broken)
        except DataError:
            outcomes["refused"] += 1
            continue
        print(what)
        other.drawing = False
        assert all(other.view(side).standing_lines() for side in SIDES)
        play_on(other, rng, [IdlePlayer(rng)] * 2, limit=6)
        outcomes["played"] += 1
    assert min(outcomes["refused"], outcomes["played"]) > 10


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda state: state["units"][0].update(id="X9"), "there is no unit 'X9'"),
        (lambda state: state["units"][0].update(level=5), "not in a possible condition"),
        (lambda state: state["units"][0].update(hex=2021), "both sides are in 2021"),
        (lambda state: state["units"].append(state["units"][0]), "listed twice"),
        (lambda state: state.update(gassed=[4099]), "4099 is not a hex in play"),
        (lambda state: state.update(blown=["2020/2021"]), "no bridge '2020/2021'"),
        (lambda state: state.update(turn=10), "turn 10 is not played"),
        (lambda state: state.pop("combat"), "the combat in hand"),
        (lambda state: state["combat"].update(hex=1010), "the combat in hand"),
        (lambda state: state["stack"].pop(0), "not a sequence of play"),
        (lambda state: state["stack"][-1].update(sides=[NATO]), "the step 'support'"),
    ],
)
def test_the_message_names_the_damage(change, message):
    field = position("R29 2021", "U236 2020")
    field.give(PACT, "attack 2020 prepared R29")
    state = field.game.snapshot()
    change(state)
    with pytest.raises(DataError, match=message):
        twin(field.game, state)
