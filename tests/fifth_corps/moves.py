"""What the tests of movement share. Hexes with the same first two digits lie in a line, east to west."""

from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.positions import position


def line(first, last):
    """A road's hexes, along one row."""
    step = 1 if last > first else -1
    return " ".join(f"{hex:04d}" for hex in range(first, last + step, step))


def spent(field, id):
    """In Operation Points."""
    return field.unit(id).spent / 2


def cost(field, side, words):
    """What `move WORDS` leaves its first unit having spent."""
    field.give(side, f"move {words}")
    return spent(field, words.split()[0])


def natos_phase(pact, nato, **keys):
    field = position(pact, nato, **keys)
    field.give(PACT, "done")
    return field


def second_phase(pact, nato="U236 1010", **keys):
    """The Pact's, with all of its units flipped."""
    field = position(pact, nato, **keys)
    field.give(PACT, "flip all", "done")
    field.give(NATO, "done")
    return field
