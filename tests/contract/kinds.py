"""The kinds of decision, order, die and event that a game has, and which of them some play has reached."""

import re
from collections import defaultdict
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from msgspec.inspect import LiteralType, type_info

from engine.core.decisions import Menu, split, word
from engine.core.events import CORE_EVENTS
from engine.core.game import Game
from engine.core.steps import Ask, Roll
from tests.contract.games import any_time
from tests.contract.promises import twin


def _tag(struct):
    return struct.__struct_config__.tag


def _variants(event_type):
    """The fields that hold one of a few fixed words, such as the mode of an attack."""
    fields = type_info(event_type).fields
    return {field.name: field.type.values for field in fields if isinstance(field.type, LiteralType)}


def declared(game_type):
    """Orders are not among these: their forms are learnt from the decisions that are met."""
    steps = [step for step in game_type.step_types if _tag(step)]
    kinds = {f"decision: {_tag(step)}" for step in steps if issubclass(step, Ask)}
    kinds |= {f"die: {_tag(step)}" for step in steps if issubclass(step, Roll)}
    for event in CORE_EVENTS + game_type.event_types:
        kinds.add(f"event: {_tag(event)}")
        kinds |= {f"event: {_tag(event)}, {value}" for each in _variants(event).values() for value in each}
    return kinds


def decision_kind(game):
    return f"decision: {_tag(game.stack[-1])}"


def _order_kinds(game, decision, words, keywords):
    verb = f"order: {'any' if words[0] in any_time(game.name) else decision.kind}, {words[0]}"
    return {verb, *(f"{verb} {each}" for each in words[1:] if each in keywords and each != words[0])}


class Stop(NamedTuple):
    """A copy of a game at a decision, the order given there, and the script that led to it."""

    game: Game
    side: int
    order: str
    script: list


class Record:
    def __init__(self, keep):
        self.offered, self.reached = set(), set()
        self.kept = {}  # a Stop for each kind of decision in `keep`
        self.scripts = defaultdict(list)  # each game's orders so far, and its dice as (None, die)
        self._keep, self._variants = keep, {}

    def order(self, game, side, order):
        decision = game.decision(side)
        if decision is None or game.refusal(side, order) or split(order)[0] in ("standing", "resign"):
            return
        forms = [re.findall(r"\w[\w-]*", re.sub(r"\(.*\)", "", form)) for form in decision.usage]
        if isinstance(decision, Menu):
            forms = [answer.split()[:1] for answer in decision.answers]
        keywords = {each for form in forms for each in form if word(each) == each != "HQ"}  # not UNIT or HEX
        self.offered.update(*(_order_kinds(game, decision, form, keywords) for form in forms))
        asked = decision_kind(game)
        self.reached |= {asked, *_order_kinds(game, decision, split(order), keywords)}
        if asked in self._keep:
            self.kept[asked] = Stop(twin(game), side, order, list(self.scripts[game]))

    def events(self, told):
        for _, event in told:
            kind = f"event: {_tag(event)}"
            if kind not in self._variants:
                self._variants[kind] = _variants(type(event))
            self.reached |= {kind, *(f"{kind}, {getattr(event, name)}" for name in self._variants[kind])}


@contextmanager
def recording(keep=()):
    """Notes all that any game reaches meanwhile."""
    record, give, roll = Record(keep), Game.give, Game.roll

    def giving(game, side, order):
        record.order(game, side, order)
        reversible = give(game, side, order)
        record.scripts[game].append((side, order))
        record.events(game._told)
        return reversible

    def rolling(game, die):
        record.reached |= {f"die: {_tag(step)}" for step in game.stack[-1:] if game.request()}
        roll(game, die)
        record.scripts[game].append((None, die))
        record.events(game._told)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Game, "give", giving)
        patch.setattr(Game, "roll", rolling)
        yield record
