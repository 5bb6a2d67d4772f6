"""Positions of the Advanced Game, with combat support in hand and markers on the map."""

from engine.air_and_armor import hazards
from engine.air_and_armor.events import Fired
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.state import Interdiction
from engine.core.eyes import REFEREE
from tests.air_and_armor.positions import EVEN, ODD, position

GAS = {"persistent_gas": 2, "non_persistent_gas": 2}


def advanced(pact, nato, *, support=({}, {}), armies=({}, {}), **more):
    """Nobody fires in defense until a standing order says so."""
    armies = [
        {"support": [{"command": 3, **each}], **army} for each, army in zip(support, armies, strict=True)
    ]
    field = position(pact, nato, rules="advanced", armies=armies, **more)
    for side in (PACT, NATO):
        field.give(side, "standing defense hold")
    return field


def mark(field, *, mines=(), dummies=(), by=PACT, interdicted=None, contaminated=(), **hexes):
    """Put markers down as if on an earlier turn. `hexes` are lists of the state, such as `obstacles`."""
    state = field.game.state
    for hex in (*mines, *dummies):
        hazards.lay(state, hex, by, hex in dummies)
    state.interdictions += [Interdiction(hex, by, value) for hex, value in (interdicted or {}).items()]
    for id in contaminated:
        field.unit(id).contaminated = True
    for name, listed in hexes.items():
        getattr(state, name).extend(listed)
    field.game.restore(field.game.snapshot())
    return field


def until(field, side, kind, first=None):
    """Pass and say done until that side has that decision."""
    while field.game.request() or field.asked() != (side, kind):
        if request := field.game.request():
            assert request.purpose.startswith("Initiative"), request.purpose
            field.game.roll(ODD if (side if first is None else first) == PACT else EVEN)
        else:
            asked, what = field.asked()
            field.game.give(asked, "pass" if what == "activate" else "done")
    return field


def next_turn(field):
    field.skip_to("Planning")
    return field


def strikes(field, formation, *plots):
    """From the Planning Phase to a formation's Strike Segment."""
    field.activate(formation, *plots)
    return until(field, field.game.theatre.majors[formation].side, "strikes")


def mission(field, formation, order, *plots):
    """From the Planning Phase to the Movement Step of one mission."""
    side = field.game.theatre.majors[formation.split()[0]].side
    field.plan(*plots, first=side)
    field.give(side, f"activate {formation}")
    until(field, side, "missions").give(side, order)
    return field


def spent(field, id):
    return field.unit(id).spent / 4


def last_fire(field):
    return field.events(Fired)[-1]


def log(field, eye=REFEREE):
    return [event.line() for event in field.events(eye=eye) if event.text()]


def markers(field, eye, hex):
    return [
        (piece.kind, *piece.marks) for piece in field.game.view(eye).picture().get(hex, ()) if not piece.id
    ]
