"""What the suite is told about each game. The game's module here holds the first two of these, or all.

OPTION_SETS: by scenario, the options that it is also played with: `{"31.1": [{"gas": "on"}]}`. An option that
is named there is set in those games alone; the game's other options are drawn at random.

DIRECT_TESTS: by module under tests/, the tests that cover what random play reaches seldom or never, each with
the kinds that it covers.

ANY_TIME: verbs that many decisions take and that do the same in each, so that each counts as one kind.

SHARE_CHECKED: a game with many long scenarios may have only this share of the usual stops checked in each. It
must then name a direct test for every kind of decision, so that each kind is still checked in every run.

LATER_SHARE: the first stop of each kind in a game is checked, and this share of the usual later ones.
"""

from importlib import import_module
from typing import NamedTuple

from scenarios.catalogue import listings


class Version(NamedTuple):
    """A scenario, and the options that it must be played with."""

    scenario: str
    options: dict[str, str]

    def __str__(self):
        return "+".join([self.scenario, *(f"{key}={value}" for key, value in self.options.items())])


def _tables(game):
    return import_module(f"{__name__}.{game.replace('-', '_')}")


def versions(game):
    """Each stock scenario as it is, then each of the option sets."""
    plain = [Version(listing.id, {}) for listing in listings() if listing.id.startswith(f"{game}/")]
    sets = _tables(game).OPTION_SETS
    return plain + [Version(f"{game}/{scenario}", options) for scenario in sets for options in sets[scenario]]


def declared_options(game):
    return {key for sets in _tables(game).OPTION_SETS.values() for options in sets for key in options}


def any_time(game):
    return getattr(_tables(game), "ANY_TIME", ())


def share_checked(game):
    return getattr(_tables(game), "SHARE_CHECKED", 1)


def direct_tests(game):
    """Each test as (module, name), with the kinds that it covers."""
    modules = _tables(game).DIRECT_TESTS
    return {(module, f"test_{name}"): kinds for module in modules for name, kinds in modules[module].items()}


def run_test(module, name):
    """With the first of its parameters, if it has any."""
    test, arguments = getattr(import_module(f"tests.{module}"), name), {}
    for mark in getattr(test, "pytestmark", []):
        if mark.name == "parametrize":
            names, (first, *_) = mark.args
            arguments |= {names: first} if isinstance(names, str) else dict(zip(names, first, strict=True))
    test(**arguments)


def later_share(game):
    return getattr(_tables(game), "LATER_SHARE", 1)
