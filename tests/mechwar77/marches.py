"""Short cuts for the tests of movement."""

from engine.core.hexes import label
from engine.mechwar77.movement import Routes
from tests.mechwar77.positions import US, position

FAR = "T62 3030"  # an enemy that takes no part


def underway(first, second=FAR, *, movers=None, enemy=(), dice=(), **setting):
    """A position at the first side's move. By default, each of its counters on the map is plotted MV."""
    field = position(first, second, **setting)
    plot_moves(field, movers, enemy, dice)
    return field


def plot_moves(field, movers=None, enemy=(), dice=()):
    ids = [unit.id for unit in field.game.on_map(US)] if movers is None else movers.split()
    field.plot([f"{id} MV" for id in ids], enemy, dice)


def reach(field, id, side=US):
    """The movement points that each hex in reach costs, as the side sees it."""
    view = field.game.view(side)
    return {hex: halves / 2 for hex, halves in Routes(view, view.own[id]).reach().costs.items()}


def spent(field, id, side=US):
    return field.unit(side, id).spent / 2


def hexes(*path):
    return " ".join(map(label, path))


def log(field, eye):
    return "\n".join(filter(None, (event.text() for event in field.events(eye=eye))))


def first_side(**keys):
    """The `armies` argument that changes only the first side."""
    return keys, {}
