"""Checking that a state read from a file fits its kit, so that no rule trips over it later."""

from collections.abc import Iterator

from engine.core.eyes import SIDES
from engine.core.fields import refuse_faults, values_in
from engine.mechwar77.artillery import batteries
from engine.mechwar77.counters import muster
from engine.mechwar77.play import Play
from engine.mechwar77.state import PATTERNS, Plot, Unit
from engine.mechwar77.step_checks import step_faults

_HEX_FIELDS = ("hex", "hexes", "aim", "origin", "left", "start", "exit", "came_from", "triggered", "path")


def validate(play: Play) -> None:
    refuse_faults(_faults(play))


def _faults(play: Play) -> Iterator[str]:
    state, theatre = play.state, play.theatre
    roster = [
        unit
        for side in SIDES
        for unit in muster(side, theatre.armies[side], theatre.types[side], play.options)
    ]
    if [(u.side, u.id, u.force, u.dummy) for u in roster] != [
        (u.side, u.id, u.force, u.dummy) for u in state.units
    ]:
        yield "the units are not those of the orders of battle"
    for hex in (*values_in((state, play.stack), _HEX_FIELDS), *state.smoke, *state.wrecks):
        if hex and hex not in play.board.hexes:
            yield f"{hex} is not a hex in play"
    for unit in state.units:
        if not _is_whole(play, unit):
            yield f"unit {unit.id} is not in a possible condition"
    for side in SIDES:
        secrets = state.secrets[side]
        for id, plot in secrets.plots.items():
            if not _can_plot(play, side, id, plot):
                yield f"the plot of {id[:20]!r} is not possible"
        if any(m.battery not in batteries(play, side) or m.pattern not in PATTERNS for m in secrets.plan):
            yield "the fire plan is not possible"
        if any(
            id not in play.units[side] for id in (*dict(secrets.columns), *filter(None, [secrets.partner]))
        ):
            yield "an order names a unit that does not exist"
        if secrets.town and all(secrets.town not in force.towns for force in theatre.armies[side].forces):
            yield "the chosen town is not on offer"
    if any(field.kind not in theatre.charts.mines for field in state.mines):
        yield "a minefield is of no known kind"
    if len(state.goals_met) != len(theatre.scenario.victory.goals):
        yield "the goals are not the scenario's"
    ids = {"", *play.units[0], *play.units[1]}
    if any(getattr(step, field, "") not in ids for step in play.stack for field in ("unit", "target")):
        yield "a step names a unit that does not exist"
    yield from step_faults(play)


def _is_whole(play: Play, unit: Unit) -> bool:
    own = play.units[unit.side]
    carrier, passenger = own.get(unit.carrier), own.get(unit.passenger)
    return (
        unit.type in play.theatre.types[unit.side]
        and unit.status != "unlocated"
        and bool(unit.hex) == (unit.status == "on map")
        and (
            not unit.carrier
            or (carrier is not None and (carrier.passenger, carrier.hex) == (unit.id, unit.hex))
        )
        and (not unit.passenger or (passenger is not None and passenger.carrier == unit.id))
        and not (unit.carrier and unit.passenger)
    )


def _can_plot(play: Play, side: int, id: str, plot: Plot) -> bool:
    unit = play.units[side].get(id)
    if plot.task not in ("MV", "CB") and not plot.hex:
        return False
    if unit is None:
        return id in batteries(play, side) and plot.task == "IF" and plot.weapon in PATTERNS
    kind = play.type(unit)
    if plot.task == "MV" or (kind.indirect and plot.weapon in PATTERNS):
        return True
    return plot.task not in ("IF", "CB") and plot.weapon in [
        w.cls[0] for w in (kind.weapon, kind.missile) if w
    ]
