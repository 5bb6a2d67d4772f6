"""Shorthand for the tests of combat. The hexes around 2020 are 2019, 2120, 2121, 2021, 1921 and 1920."""

from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.positions import position

GASSING = ({"chemicals": [2]}, {"chemicals": [1]})


def nato_phase(*args, **keys):
    """A position at NATO's initial phase."""
    field = position(*args, **keys)
    field.give(PACT, "done")
    return field


def declared(words, *args, **keys):
    """A position in which the Pact has declared an attack, and is choosing its support."""
    field = position(*args, **keys)
    field.give(PACT, f"attack {words}")
    return field


def defending(words, *args, **keys):
    """A position in which NATO is choosing its support against an attack."""
    field = position(*args, **keys)
    field.give(NATO, "standing guns ask", "standing chemicals ask")
    field.give(PACT, f"attack {words}", "done")
    return field


def beaten(pact, nato, die, **keys):
    """The first Pact unit has made a prepared attack on 2020. If NATO can retreat, it is being asked."""
    field = position(pact, nato, **keys)
    field.give(NATO, "standing retreat ask")
    field.attack(PACT, f"2020 prepared {pact.split()[0].partition(':')[0]}", die=die)
    return field


def terms(listed):
    return {term.what: term.value for term in listed}


def levels(field, ids):
    return [field.level(id) for id in ids.split()]


def terrain(**kinds):
    return {"terrain": kinds}
