"""Sitting down at a position of Fifth Corps."""

from engine.fifth_corps.scenario import NATO
from tests.tui.terminal import Terminal


def sit(field, *standing, open=True):
    """At 80x24 with typed dice, after NATO's standing orders."""
    field.give(NATO, *standing)
    return Terminal.at(field.game, typed_dice=True, open=open)


def where(terminal, id):
    return terminal.game.units[id].hex


def levels(terminal, ids):
    return [terminal.game.units[id].level for id in ids.split()]


def orders(terminal):
    return [entry.order for entry in terminal.table.history if entry.order and not entry.auto]
