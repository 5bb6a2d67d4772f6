"""Positions with air power, for the tests of chapters 12 to 15 and 18."""

import re

from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps import positions

PACT_SKY, NATO_SKY, NATO_FOG, EMPTY_SKY = 1, 4, 5, 6  # dice on the Airpower Table


def position(pact, nato, **extra):
    """Without the rows north of those that it needs, since building the map is most of a test's time."""
    hexes = re.findall(r"\b[0-9]{4}\b", f"{pact} {nato}")
    parked = len(set(hexes)) < len(hexes)  # on the north edge, until they are stacked
    named = [*hexes, *re.findall(r"[0-9]{4}", str(extra.get("ground")))]
    rows = "anywhere" if parked else f"rows 1-{max(22, int(max(named)[:2]) + 1)}"
    return positions.position(pact, nato, **{"in_play": rows, **extra})


def skies(pact, nato, *dice, air=None, armies=({}, {}), **extra):
    """As `position`, with 8 and 12 Air Points and no initial supremacy. `dice` are the Airpower Segment's."""
    armies = ({"air": 8, **armies[PACT]}, {"air": 12, **armies[NATO]})
    return position(
        pact, nato, air={"supremacy": 0} if air is None else air, armies=armies, dice=dice, **extra
    )


def new_turn(field, *dice):
    """Both sides pass until the turn is over, and these dice are rolled in the next one's preparation."""
    turn = field.game.state.turn
    for _ in range(8):
        if field.game.state.turn == turn:
            field.game.give(field.asked()[0], "done")
    assert field.game.state.turn == turn + 1
    for die in dice:
        field.game.roll(die)
    assert not field.game.request()


def strengths(terms):
    return {term.what: term.value for term in terms}
