"""Positions of the Advanced Game, with combat support. Hexes of one row are as far apart as their numbers."""

from engine.air_and_armor.events import Fired
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position

NIGHT = 7  # a turn


def supported(pact, nato, theirs=None, ours=None, terrain=None, later=((), ()), **extra):
    """`theirs` is the Pact's support, `ours` NATO's, and `later` what reaches each on other turns."""
    usual = (
        {"command": 4, "helicopters": {"Mi-24": 6}, "air": {"WP": 6}},
        {"command": 4, "helicopters": {"AH-64": 6, "PAH-1": 4}, "air": {"US": 4, "WG": 2}},
    )
    added = extra.pop("armies", ({}, {}))
    armies = [
        {"support": [start | (given or {}), *more], **army}
        for start, given, more, army in zip(usual, (theirs, ours), later, added, strict=True)
    ]
    ground = extra.pop("ground", {"terrain": terrain or {}})
    return position(pact, nato, armies=armies, ground=ground, rules="advanced", **extra)


def striking(pact, nato, formation="39g", *plots, **extra):
    """At the Strike Segment of a formation."""
    field = supported(pact, nato, **extra)
    field.activate(formation, *plots)
    assert field.asked()[1] == "strikes"
    return field


def attacking(pact, nato, *standing, objective="3010", **extra):
    """The 112th has been given a hasty attack, and is to move. NATO has these standing orders."""
    field = striking(pact, nato, "39g", "112 hasty", **extra)
    field.give(NATO, *(f"standing {order}" for order in standing))
    field.give(PACT, "done", f"hasty 112a {objective}")
    return field


def fires(field, mode):
    return [event for event in field.events(Fired) if event.mode == mode]


def log(field, eye):
    return "\n".join(event.text() for event in field.events(eye=eye))
