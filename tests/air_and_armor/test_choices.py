"""What is offered, and what is kept from one order to the next, against working it all out the long way."""

from random import Random

import pytest

from engine.air_and_armor.battle import Battle
from engine.air_and_armor.missions import Declare
from engine.air_and_armor.movement import Going
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import TASKS
from engine.core import paths
from engine.core.commander import carry_out, roll_on
from engine.core.decisions import END
from engine.core.hexes import label
from engine.core.players import RandomPlayer
from tests.air_and_armor.kits import stock


def moments(scenario, orders):
    rng, game = Random(scenario), Battle(stock(scenario), {})
    game.drawing = False
    players = [RandomPlayer(rng, game.impulses) for _ in range(2)]
    game.begin()
    for _ in range(orders):
        roll_on(game, rng)
        if not game.waiting_for():
            return
        side = game.waiting_for()[0]
        yield game, game.decision(side), rng
        given = players[side].orders(game.decision(side))
        carry_out(game, side, given, lambda order, side=side: game.give(side, order))


def agrees(decision, words, tried, endings=((),)):
    """Of the words tried, just those are offered that make a legal order with one of the endings."""
    legal = {each for each in tried if any(not decision.refusal([*words, each, *end]) for end in endings)}
    offered = decision.choices(words)
    assert legal == set(tried).intersection(offered), words
    return [each for each in offered if each != END]


def check_choices(decision, rng):
    view = decision.view
    ours = [unit.id for unit in view.of(view.eye)]
    some = rng.sample(ours, min(8, len(ours)))
    counters = [id for id, kind in view.theatre.type_of.items() if kind.side == view.eye]
    guns = [[id] for id in ours if view.theatre.type_of[id].artillery]
    hexes = [label(hex) for hex in (*view.stacks, *rng.sample(sorted(view.board.hexes), 25))]
    for word, verb in decision.verbs.items():
        assert (word in decision.choices([])) == bool(decision.choices([word]))
        if isinstance(verb, Declare):
            words, unused = [word], [id for id in ours if not view.units[id].used]
            while len(words) < 5 and (more := set(agrees(decision, words, unused)).intersection(ours)):
                words.append(rng.choice(sorted(more)))
        elif word in ("dummy", "top"):
            agrees(decision, [word], ours)
        elif word == "split":
            agrees(decision, [word], ours, [["1"]])
        elif word == "merge":
            agrees(decision, [word], some, [[id] for id in ours])
        elif word == "transfer":
            for id in some[:3]:
                own = view.theatre.type_of[id].ids  # to pass steps to a spare one of these is to split
                takers = [each for each in counters if each in view.units or each not in own]
                assert bool(agrees(decision, [word, id], takers, [["1"]])) == (id in decision.choices([word]))
        elif word == "plot":
            agrees(decision, [word, rng.choice(decision.choices([word]))], [*TASKS, "none"])
        elif word == "place":
            agrees(decision, [word, rng.choice(list(verb.units))], hexes)
        elif word in ("interdict", "adm"):
            agrees(decision, [word], rng.sample(hexes, 12), guns)
        elif word == "strike":
            agrees(decision, [word], rng.sample(hexes, 12), [*guns, ["air"], *zip(verb.helicopters)])
        elif word == "fly" and decision.kind == "move":
            for id in decision.choices([word])[:1]:
                agrees(decision, [word, id], hexes)


def check_tables(at):
    fresh = Situation(at.theatre, at.options, at.state)
    assert (at.units, at.stacks) == (fresh.units, fresh.stacks)
    for side in (0, 1):
        assert (at.of(side), at.front(side)) == (fresh.of(side), fresh.front(side))
        assert at.front(side).zone == at.zone(side).keys()


def check_search(view, unit):
    going = Going(view, [unit], view.mission.task)

    def steps(hex):
        spent = going.spent or int(hex != going.start)
        open_to = {} if spent and going.halts(hex) else going.ways(hex)
        return [(to, going.price(to, way, spent)) for to, way in open_to.items() if not going.bar(to)]

    costs = paths.reach({going.start: going.spent}, steps, going.allowance).costs
    del costs[going.start]
    assert going.reach(going.start, going.spent).costs == costs


@pytest.mark.parametrize(("scenario", "orders"), [("20.1", 250), ("31.3", 300), ("31.6", 300)])
def test_the_short_cuts_give_what_the_long_way_gives(scenario, orders):
    checked = set()
    for game, decision, rng in moments(scenario, orders):
        if decision.kind not in checked or rng.random() < 0.1:
            check_choices(decision, rng)
            check_tables(game)
            check_tables(decision.view)
            checked.add(decision.kind)
        if decision.kind == "move" and game.group():
            check_search(decision.view, rng.choice(decision.view.group()))
    assert checked >= {"deploy", "plan", "missions", "move"}
