"""What the tests of the fire rules ask of a position."""

from engine.core.eyes import REFEREE
from engine.mechwar77.events import Attacked, FireLanded, PlotVoided
from tests.mechwar77.positions import SOVIET, US, position

MISS = 6  # an ammunition die that depletes nobody
ON_TARGET = 1


def attacks(field, eye=REFEREE):
    return field.events(Attacked, eye)


def victims(field):
    """The numbers of the units attacked, in order."""
    return [attack.target.split()[-1] for attack in attacks(field)]


def impacts(field, eye=REFEREE):
    return [event.impact for event in field.events(FireLanded, eye)]


def voided(field, eye=REFEREE):
    return [event.case for event in field.events(PlotVoided, eye)]


def heard(field, eye):
    """Everything that an eye has been told, and what it sees now."""
    return field.events(eye=eye), field.game.view(eye).dump()


def working(first, second, plot, by=US, dice=(1,), **setting):
    """The arithmetic of the first attack that one plot of direct fire makes."""
    field = position(first, second, **setting)
    field.plot(*(([plot], []) if by == US else ([], [plot])), dice=dice)
    return attacks(field)[0].working


def may_plot(field, side, plot):
    return field.game.refusal(side, f"plot {plot}") is None


def soviet_moves(field, *orders, dice=()):
    """Pass the U.S. move, if it is still open, and give Soviet orders."""
    if field.game.waiting_for() == [US]:
        field.give(US, "done")
    field.give(SOVIET, *orders, dice=dice)


def supported(*artillery, **keys):
    """`armies` for a position in which the U.S. has off-board fire."""
    return {"artillery": artillery, **keys}, {}


FACE_DOWN = ({}, {"counters": "face down"})
