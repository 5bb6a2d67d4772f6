"""Checking that a state read from a file fits its kit, so that no rule trips over it later."""

from collections.abc import Callable, Iterator

from engine.core.errors import DataError
from engine.core.eyes import SIDES
from engine.core.fields import values_in
from engine.fifth_corps import adm, arsenal, sky
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.nuclear import Blast
from engine.fifth_corps.play import Play
from engine.fifth_corps.state import AIR
from engine.fifth_corps.terrain import bridge_at

# The fields of the state and of the steps that hold these things, singly, in a list or as a table's keys.
HEX_FIELDS = {
    "hex",
    "party",
    "entry",
    "path",
    "vacated",
    "entered",
    "pact_cities",
    "overrun",
    "blasted",
    "craters",
    "trail",
    "gassed",
}
UNIT_FIELDS = {
    "id", "units", "attached", "attackers", "company", "target", "fires", "chemicals", "smoke", "direct",
    "advancing", "lost", "missed", "buried", "firer", "unit",
}  # fmt: skip
BRIDGE_FIELDS = {"blown", "newly_blown", "bridge", "close_tries", "long_tries", "repaired", "demolitions"}


def validate(play: Play) -> None:
    for check in _CHECKS:
        for fault in check(play):
            raise DataError(f"its state does not fit its scenario: {fault}.")


def _names(play: Play) -> Iterator[str]:
    tree, theatre = (play.state, play.stack), play.theatre
    for hex in values_in(tree, HEX_FIELDS):
        if isinstance(hex, int) and hex and hex != EXIT and hex not in play.board.hexes:
            yield f"{hex} is not a hex in play"
    for id in values_in(tree, UNIT_FIELDS):
        if isinstance(id, str) and id not in theatre.members and id not in ("", AIR):
            yield f"there is no unit {id[:20]!r}"
    if named := {each for each in values_in(tree, BRIDGE_FIELDS) if isinstance(each, str) and each}:
        for bridge in sorted(named - {bridge_at(*pair) for pair in play.board.bridges}):
            yield f"there is no bridge {bridge[:20]!r}"


def _units(play: Play) -> Iterator[str]:
    state, members = play.state, play.theatre.members
    units = [*state.units, *(unit for side in SIDES for unit in state.secrets[side].hidden)]
    if len({unit.id for unit in units}) < len(units):
        yield "a unit is listed twice"
    for unit in units:
        known = unit.id in members and unit.side == members[unit.id].side
        if not known or unit.hex == EXIT or play.room(unit) < 0:
            yield f"unit {unit.id!r} is not in a possible condition"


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
    _weapons,
    sky.faults,
)
