"""Positions with nuclear weapons."""

from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.positions import position

# A road across the map, so that artillery on or near row 20 is in supply.
HIGHWAY = {"across": " ".join(["edge", *(f"20{column:02d}" for column in range(1, 49)), "edge"])}


def atomic(
    pact="R29 2030", nato="U236 2010", *, stocks=("chart", "chart"), adm=0, points=0, ground=None, **extra
):
    """At the first decision of turn 1's Nuclear Attack Segment."""
    armies = {"nuclear": stocks[PACT], "air": points}, {"nuclear": stocks[NATO], "adm": adm}
    options = {"nuclear": "on"} if any(stocks) else {}
    options |= {"atomic-demolitions": "on"} if adm else {}
    ground = {"roads": HIGHWAY, **(ground or {})}
    return position(pact, nato, ground=ground, armies=armies, options=options, **extra)


def until(field, side, kind, turn, dice=()):
    """Everybody says done until this decision comes. The dice are those that fall on the way."""
    dice = list(dice)
    for _ in range(100):
        if field.game.request():
            field.game.roll(dice.pop(0))
        elif (*field.asked(), field.game.state.turn) == (side, kind, turn):
            assert not dice
            return field
        else:
            field.game.give(field.asked()[0], "done")
    raise AssertionError(f"no {kind} in turn {turn}")


def plotted(*orders, pact="R29 2030", nato="U236 2010", **extra):
    """Only NATO has the weapons. At the Pact's initial phase of turn 1."""
    field = atomic(pact, nato, **{"stocks": ({}, "chart")} | extra)
    field.give(NATO, *orders, "done")
    return field
