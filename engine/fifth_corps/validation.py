"""Checking that a state read from a file fits its kit, so that no rule trips over it later."""

from collections.abc import Callable, Iterator
from itertools import pairwise, starmap

from msgspec.structs import replace

from engine.core.bridges import bridge_at
from engine.core.fields import refuse_faults, values_in
from engine.core.hexes import label
from engine.fifth_corps import adm, arsenal, columns, sky, step_checks
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.nuclear import Blast
from engine.fifth_corps.play import Play
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.sequence import GameTurn, Release
from engine.fifth_corps.state import AIR, Unit
from engine.fifth_corps.territorials import OpenCallUp

# The fields of the state and of the steps that hold these things, singly, in a list or as a table's keys.
HEX_FIELDS = {"vacated", "entered", "pact_cities", "overrun", "blasted", "craters", "trail", "gassed"}
UNIT_FIELDS = {
    "id", "units", "attached", "attackers", "company", "fires", "direct", "advancing", "lost", "missed",
    "buried",
}  # fmt: skip
BRIDGE_FIELDS = {"blown", "newly_blown", "bridge", "close_tries", "long_tries", "repaired", "demolitions"}
# These may also be empty.
LOOSE_HEX_FIELDS = {"hex", "entry"}
LOOSE_UNIT_FIELDS = {"target", "chemicals", "smoke", "firer", "unit"}


def validate(play: Play) -> None:
    refuse_faults(fault for check in _CHECKS for fault in check(play))


def _names(play: Play) -> Iterator[str]:
    tree, theatre = (replace(play.state, units=[]), play.stack), play.theatre  # `_units` sees to those
    hexes = {*values_in(tree, HEX_FIELDS), *filter(None, values_in(tree, LOOSE_HEX_FIELDS))}
    for hex in sorted(hexes.union(set(values_in(tree, {"path"})) - {EXIT}) - play.board.hexes):
        yield f"{hex} is not a hex in play"
    ids = set(values_in(tree, LOOSE_UNIT_FIELDS)).difference(["", AIR]).union(values_in(tree, UNIT_FIELDS))
    for id in sorted(ids - theatre.members.keys()):
        yield f"there is no unit {id[:20]!r}"
    for bridge in sorted(
        set(values_in(tree, BRIDGE_FIELDS)).difference(starmap(bridge_at, play.board.bridges))
    ):
        yield f"there is no bridge {bridge[:20]!r}"


def _units(play: Play) -> Iterator[str]:
    state, members = play.state, play.theatre.members
    hidden = [unit for secrets in state.secrets for unit in secrets.hidden]
    if len({unit.id for unit in (*state.units, *hidden)}) < len(state.units) + len(hidden):
        yield "a unit is listed twice"
    for unit in (*state.units, *hidden):
        if unit.id not in members:
            yield f"there is no unit {unit.id[:20]!r}"
        if not _is_whole(play, unit):
            yield f"unit {unit.id} is not in a possible condition"
    if state.secrets[PACT].hidden or not all(play.type(unit).static for unit in hidden):
        yield "a unit that is no static battalion is hidden"
    for hex, stack in play.stacks.items():
        if len({unit.side for unit in stack}) > 1:
            yield f"both sides are in {label(hex)}"
    if state.turn > play.theatre.scenario.turns:
        yield f"turn {state.turn} is not played"
    if not all(each.hex for tally in state.tallies for each in tally.exited):
        yield "an exit is not possible"


def _is_whole(play: Play, unit: Unit) -> bool:
    hexes = play.board.hexes
    return (
        unit.side == play.member(unit).side
        and play.room(unit) >= 0
        and (unit.hex in hexes if unit.hex else unit.id in play.theatre.contingent_of)
        and (not unit.party or unit.party in hexes)
        and (unit.stage != "active" or (unit.side == play.phasing and bool(unit.hex)))
        and (not unit.off_map or (play.type(unit).helicopter and not unit.hex))
    )


def _arrivals(play: Play) -> Iterator[str]:
    """A unit that has yet to come into play would then be there twice."""
    state, steps = play.state, set(map(type, play.stack))
    awaited = [*state.sky.drops, *(each.parent for each in state.sky.conversions)]
    for each in play.theatre.contingents:
        force = each.force
        if force.drop:
            awaited += [id for id in each.units if id not in state.sky.landed]
        elif force.call_up or each.entries:
            due = steps & {GameTurn, OpenCallUp if force.call_up else Release}
            awaited += each.units if force.turn > state.turn or (force.turn == state.turn and due) else ()
    for id in awaited:
        if id in play.units:
            yield f"unit {id} is in play before its time"


def _columns(play: Play) -> Iterator[str]:
    theatre, links = play.theatre, play.ground.links
    for column in play.state.columns:
        ids = [*column.units, *column.attached]
        known = all(id in theatre.contingent_of and theatre.members[id].side == PACT for id in ids)
        joined = all(hex in links for hex in column.path) and all(
            b in links[a] for a, b in pairwise(column.path)
        )
        if not (known and joined) or (column.division and column.name not in theatre.columns):
            yield f"the column {column.name[:20]!r} is not possible"
    for unit in play.state.units:
        if unit.column:
            own = columns.column_of(play, unit)
            if own is None or own.path[: unit.along][-1:] != [unit.hex] * bool(unit.hex):
                yield f"unit {unit.id} is not on the route of its column"


def _weapons(play: Play) -> Iterator[str]:
    for side, secrets in enumerate(play.state.secrets):
        blasts = (step for step in play.stack if isinstance(step, Blast) and step.side == side)
        named = {each.weapon for each in (*secrets.plots, *play.state.tallies[side].shots)}
        for key in sorted(named.union(step.weapon for step in blasts) - play.theatre.arsenals[side].keys()):
            yield f"there is no nuclear weapon {key[:20]!r}"
        if min(arsenal.stock(play, side).values(), default=0) < 0 or adm.left(play) < 0:
            yield "more nuclear weapons are used than there are"


# Each may rely on those before it.
_CHECKS: tuple[Callable[[Play], Iterator[str]], ...] = (
    _names,
    _units,
    _arrivals,
    _columns,
    _weapons,
    sky.faults,
    step_checks.faults,
)
