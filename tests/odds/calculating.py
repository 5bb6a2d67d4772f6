"""Asking the calculator, for the tests that hold it to real games."""

from collections import Counter
from fractions import Fraction
from functools import cache

from scenarios.catalogue import load_figures
from tui.reckonings import attacks_of


@cache
def attacks(game):
    return attacks_of(game, load_figures(game))


def reckon(game, kind, **fields):
    typed = {
        name.rstrip("_").replace("_", "-"): ("no", "yes")[value] if isinstance(value, bool) else str(value)
        for name, value in fields.items()
    }
    return attacks(game)[kind].reckon(typed)


def chances(found, table=0, column=0):
    """Result -> its chance, in one column of one table."""
    return shares(list(found.spreads[table].columns.values())[column])


def shares(ways):
    return {result: Fraction(count, sum(ways.values())) for result, count in ways.items()}


def every_roll(game, outcome, until="", chance=Fraction(1)):
    """The chance of each `outcome()` over all the dice that the game asks for before its next decision.

    It also stops at a die of any case in `until`.
    """
    request = game.request()
    if not request or request.case in until.split():
        return Counter({outcome(): chance})
    start, found = game.snapshot(), Counter()
    for die in request.faces:
        game.restore(start)
        game.roll(die)
        found += every_roll(game, outcome, until, chance / len(request.faces))
    return found
