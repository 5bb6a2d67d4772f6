"""Each game's guided first battle: a small scenario, and the lesson that goes with it."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from engine.core.game import AnyGame
from engine.core.steps import SideField
from scenarios import catalogue
from scenarios.files import read_toml

REVIEW, VERDICT = "review", "verdict"  # in place of a kind of decision


class Condition(Struct, frozen=True, forbid_unknown_fields=True):
    """It holds if every key that is given does."""

    turn: int | None = None
    phase: str | None = None
    asked: str | None = None  # the kind of decision, REVIEW or VERDICT
    event: str | None = None  # the tag of one that the player has been shown this turn
    order: str | None = None  # the first words of one that the player has given this turn
    friend: int | None = None  # a hex that holds a counter of the player's
    enemy: int | None = None
    cursor: int | None = None
    prompt: str | None = None  # words in it, for a desk that has several stages
    told: str | None = None  # words in the lines under the prompt
    won: bool | None = None


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """In `text`, a key between backquotes is to be pressed now, and one in braces is only mentioned."""

    title: str
    text: str
    when: Condition
    until: tuple[Condition, ...] = ()  # any one ends it; with none, it lasts as long as `when` holds
    hex: int | None = None


class Cue(Struct, frozen=True, forbid_unknown_fields=True):
    """Orders for the enemy. One that the rules refuse is left out."""

    turn: int
    asked: str
    orders: tuple[str, ...]


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    teaches: str
    side: SideField  # the player's
    seed: int
    next: str  # the scenario to play afterwards
    script: tuple[Cue, ...]
    steps: tuple[Step, ...]
    asides: tuple[Step, ...]  # for moments that no step is about


def _folder(game: str) -> Path:
    return catalogue.STOCK / game.replace("-", "_") / "tutorial"


@cache
def lesson(game: str) -> Lesson:
    return msgspec.convert(read_toml(_folder(game) / "lesson.toml"), Lesson)


def battle(game: str) -> tuple[type[AnyGame], Any]:
    """With no overrides, since the lesson quotes the stock map and figures."""
    return catalogue.load_as_shipped(_folder(game) / "battle.toml")
