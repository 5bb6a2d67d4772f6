"""Checking that a state read from a file fits its kit, so that no rule trips over it later."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from engine.air_and_armor import aviation, support
from engine.air_and_armor.movement import EXIT
from engine.air_and_armor.play import Play
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import OFF_MAP, Unit
from engine.air_and_armor.step_validation import step_faults
from engine.core.bridges import bridge_at, ends
from engine.core.decisions import word
from engine.core.eyes import SIDES
from engine.core.fields import refuse_faults, values_in
from engine.core.hexes import NOWHERE, label


def validate(play: Play) -> None:
    refuse_faults(chain(_units(play), _places(play), _names(play), _forces(play), step_faults(play)))


def _units(play: Play) -> Iterator[str]:
    """It comes first, since the other checks look units up."""
    state = play.state
    for unit in state.units:
        if unit.id not in play.theatre.type_of:
            yield f"there is no counter {unit.id[:20]!r}"
        if not _is_whole(play, unit):
            yield f"unit {unit.id} is not in a possible condition"
    if len(play.units) < len(state.units):
        yield "a counter is in play twice"
    if any(unit.hex and not play.held_by(unit.hex, unit.side) for unit in state.units):
        yield "a hex holds units of both sides"


def _is_whole(play: Play, unit: Unit) -> bool:
    kind, forces = play.type(unit), play.theatre.contingents
    return (
        unit.side == kind.side
        and not unit.veiled
        and unit.dummy == (not unit.steps)
        and unit.steps <= kind.most_steps
        and unit.force < len(forces)
        and (unit.hex in play.board.hexes if unit.hex else forces[unit.force].side == unit.side)
        and (not unit.flown_from or unit.flown_from in play.board.hexes)
        and unit.id not in play.state.fallen
    )


def _places(play: Play) -> Iterator[str]:
    state, mission = play.state, play.state.mission
    rest = (replace(state, units=[], rosters=[]), play.stack)
    hexes = [
        *values_in(rest, ("objective", "loose", "exposed", "struck", "acquired", "hexes", "laid")),
        *state.pact_cities, *state.positions, *state.obstacles, *state.gas, *state.persistent_gas,
        *(each.hex for each in state.mines), *(each.hex for each in state.interdictions),
        *values_in(play.stack, ("hex", "to")),
        *(hex for hex in values_in(play.stack, ("target",)) if isinstance(hex, int)),
        *(hex for hex in values_in((state.secrets, state.flights), ("hex", "start", "to")) if hex != NOWHERE),
        *(hex for each in state.secrets for hex in each.path if hex != EXIT),
        *(hex for each in state.secrets for hex in each.landings.values() if hex != NOWHERE),
        *(mission.entries.values() if mission else ()),
    ]  # fmt: skip
    for hex in hexes:
        if hex not in play.board.hexes:
            yield f"{hex} is not a hex in play"
    if not play.theatre.cities.issuperset(state.pact_cities):
        yield "the Pact controls a hex that is no city"
    bridges = {*state.blown, *state.military, *state.disarmed, *values_in(play.stack, ("bridge",))}
    if mission and len(mission.objective) > 1:
        bridges.add("/".join(map(label, mission.objective)))
    for bridge in sorted(bridges - play.ground.bridges.keys()):
        pair = ends(bridge)
        if not (pair and bridge == bridge_at(*pair) and play.ground.river(*pair)):
            yield f"{bridge[:20]!r} is not a river hexside"


def _names(play: Play) -> Iterator[str]:
    state, theatre = play.state, play.theatre
    counters, hqs = theatre.type_of.keys(), set(chain(*theatre.hq_ids))
    helicopters = theatre.kit.counters.helicopters
    aims = [aim for secrets in state.secrets for aim in secrets.aims]
    rosters = [state.secrets[PACT].plots, *(roster.plots for roster in state.rosters)]
    for what, names, known in (
        ("formation", [*state.activated, *filter(None, [state.acting])], theatre.majors.keys()),
        (
            "regiment",
            chain(state.committed, state.revealed, state.shattered, *rosters),
            theatre.parents.keys(),
        ),
        ("HQ", chain(state.fallen, state.ew, state.jams, (aim.hq for aim in aims if aim.hq)), hqs),
        ("source of command", chain(state.command_spent, values_in(rosters, ("paid",))), hqs | {OFF_MAP}),
        ("firer", (aim.unit for aim in aims), counters | set(map(word, helicopters))),
        ("counter", values_in(play.stack, ("units", "busy", "barred")), counters),
        ("unit in play", values_in(play.stack, ("unit", "hq", "engineer")), play.units.keys()),
        ("type of unit", values_in((state.secrets, state.tallies), ("type", "lost")), theatre.types.keys()),
        ("helicopter", values_in(state.tallies, ("rearming", "helicopters_lost")), helicopters.keys()),
    ):
        for name in names:
            if name not in known:
                yield f"there is no {what} {name[:20]!r}"
    if not aviation.fits(play):
        yield "a strike, a sortie or a jamming attempt is not possible"
    if any(each.ready < 0 for side in SIDES for each in support.helicopters(play, side).values()):
        yield "more helicopter steps are in use than there are"


def _forces(play: Play) -> Iterator[str]:
    state, theatre = play.state, play.theatre
    if not theatre.scenario.first_turn <= state.turn <= theatre.scenario.last_turn:
        yield f"it has no turn {state.turn}"
    for side in SIDES:
        tally, pool = state.tallies[side], state.secrets[side].pool
        own = {each.number for each in theatre.contingents if each.side == side}
        if not own.issuperset([*tally.released, *tally.taken, *(batch.force for batch in pool)]):
            yield f"{play.sides[side]} has a force that is not its own"
        if any(theatre.types[batch.type].side != side for batch in pool):
            yield f"{play.sides[side]} is waiting for the enemy's units"
