"""What every game promises at any decision. Nothing here knows a game."""

import re
from itertools import islice

import pytest
import tomli
import tomli_w

from engine.core.decisions import split
from engine.core.errors import IllegalOrder
from engine.core.events import redraw
from engine.core.eyes import EYES, REFEREE, SIDES, SPECTATOR, hears
from engine.core.hexes import label
from engine.core.players import IdlePlayer, RandomPlayer
from tests.contract.playthrough import LONGEST_GAME, any_order

WATCHERS = (*SIDES, SPECTATOR)


def twin(game, snapshot=None):
    other = type(game)(game.kit, game.options)
    other.restore(snapshot or game.snapshot())
    return other


def reloaded(game):
    return twin(game, tomli.loads(tomli_w.dumps(game.snapshot())))


def heard(told, eye):
    return [event for audience, event in told if hears(eye, audience)]


def play_on(game, rng, players, limit=LONGEST_GAME):
    for _ in range(limit):
        if game.state.verdict:
            return
        if request := game.request():
            game.roll(rng.choice(request.faces))
            continue
        side = game.waiting_for()[0]
        for order in players[side].orders(game.decision(side)):
            if side in game.waiting_for():
                game.give(side, order)
        game.take_told()


def idle_to_the_end(game, rng):
    game.drawing = False
    play_on(game, rng, [IdlePlayer(rng)] * 2)
    assert game.state.verdict


# Orders


def listed_orders_are_accepted(game, side, rng, most):
    """Some from the head of the list that `show` prints, and some from anywhere among the choices."""
    decision = game.decision(side)
    listed = list(islice(decision.orders(), most))
    assert listed, "there is no legal order"
    drawn = [any_order(decision, rng) for _ in range(12)]
    for order in listed + drawn:
        assert not game.refusal(side, order), f"{order!r} is offered, but: {game.refusal(side, order)}"
    for order in dict.fromkeys(drawn[:2]):
        other = twin(game)
        other.give(side, order)
        reloaded(other)
    other = twin(game)
    for order in decision.passive(rng):
        other.give(side, order)


def garbled_orders(game, side, rng, count=20):
    """Legal orders with a word dropped, added or changed. The new words include the enemy's secrets."""
    truth, decision = game.view(REFEREE).unit_rows(), game.decision(side)
    words = [word for row in truth for word in (row.id, label(row.hex))]
    words += [word for form in decision.usage for word in re.findall(r"\w+", form)]
    words += ["9999", "-1", "?", "٣٣٣٣", "ß"]
    for _ in range(count):
        order, at = any_order(decision, rng).split(), rng.randrange(5)
        order[at : at + rng.randrange(2)] = rng.sample(words, rng.randrange(2))
        yield " ".join(order)


def a_refused_order_changes_nothing(game, side, rng):
    before, accepted = game.snapshot(), []
    for order in garbled_orders(game, side, rng):
        if not game.refusal(side, order):
            accepted.append(order)
            continue
        with pytest.raises(IllegalOrder):
            game.give(side, order)
    assert game.snapshot() == before
    assert not game.take_told()
    for order in accepted[:1]:
        other = twin(game)
        other.give(side, order)
        reloaded(other)


# Secrets


def shown(game, eye, orders):
    """All that an eye can get from a game without changing it."""
    view = game.view(eye)
    got = {
        "view": view.dump().decode().split("},{"),
        "picture": view.picture(),
        "units": view.unit_rows(),
        "victory": view.standing_lines(),
        "score": view.score(),
        "drafts": view.draft_lines(),
    }
    if eye in SIDES:
        got["refusals"] = [game.refusal(eye, order) for order in orders]
        got["standing"] = view.standing_orders().choices(["standing", "", ""])
    if eye in game.waiting_for():
        decision = game.decision(eye)
        legal = [split(order) for order in orders if not game.refusal(eye, order)][:4]
        got["decision"] = decision.kind, decision.prompt, decision.forfeits(), decision.standing()
        got["choices"] = [decision.choices(words[:n]) for words in legal for n in range(len(words) + 1)]
    return got


def a_guess_changes_nothing(game, eye, rng):
    """Returns whether the guess had other secrets than the truth."""
    guess = type(game).guess(game.view(eye), rng)
    differs = guess.view(REFEREE).dump() != game.view(REFEREE).dump()
    side = eye if eye in game.waiting_for() else game.waiting_for()[0]
    legal = [any_order(game.decision(side), rng) for _ in range(4)]
    orders = [*legal, *garbled_orders(game, side, rng, 10)]
    truly, guessed = shown(game, eye, orders), shown(guess, eye, orders)
    for what in truly:
        assert guessed[what] == truly[what], f"a guess changes the {what} of eye {eye}"
    guess = reloaded(guess)
    for order in legal[:2] * (side == eye):
        _what_cannot_meet_a_secret_ends_alike(twin(game), twin(guess), eye, order)
    guess.drawing = False
    play_on(guess, rng, [RandomPlayer(rng, guess.impulses) for _ in SIDES], limit=10)
    reloaded(guess)
    return differs


def _what_cannot_meet_a_secret_ends_alike(truth, guess, side, order):
    """An order may be taken back only if it would have gone the same way whatever the secrets are."""
    reversible = [truth.give(side, order), guess.give(side, order)]
    truly, guessed = heard(truth.take_told(), side), heard(guess.take_told(), side)
    if any(reversible) and not any(event.reveals for event in truly + guessed):
        assert guessed == truly, f"the events of {order!r} depend on a secret"
        assert shown(guess, side, []) == shown(truth, side, []), (
            f"the result of {order!r} depends on a secret"
        )


class Watch:
    """Follows a game's events as each eye hears them."""

    def __init__(self):
        self.pictures = {eye: {} for eye in EYES}
        self._known = {eye: set() for eye in EYES}  # the names, such as "T62 311", that it has been shown
        self._read = 0

    def follow(self, table):
        """No event names a unit before a reveal or the map has shown it to that eye."""
        told = [pair for entry in table.history[self._read :] for pair in entry.told]
        self._read = len(table.history)
        for eye in reversed(EYES):
            events = heard(told, eye)
            self.pictures[eye] = redraw(self.pictures[eye], events)
            drawn = (piece for event in events for stack in redraw({}, [event]).values() for piece in stack)
            self._known[eye] |= {f"{piece.kind} {piece.id}" for piece in drawn if piece.id}
            for event in filter(lambda event: event.text(), events):
                named = {name for name in self._known[REFEREE] - self._known[eye] if name in event.text()}
                assert event.reveals or not named, f"eye {eye} is told: {event.text()}"
                self._known[eye] |= named

    def events_redraw_the_map(self, game):
        for eye in EYES:
            assert self.pictures[eye] == game.view(eye).picture()


def silence_leaks_nothing(game, side, order):
    """An order that an eye hears nothing of, and that closes no decision, leaves that eye's view alone."""
    other = twin(game)
    before = {eye: other.view(eye).dump() for eye in WATCHERS if eye != side}
    other.give(side, order)
    told = other.take_told()
    for eye, dump in before.items():
        if not heard(told, eye) and other.stack == game.stack:
            now = other.view(eye).dump()
            assert now.split(b"},{") == dump.split(b"},{"), f"{order!r} shows in the view of eye {eye}"
