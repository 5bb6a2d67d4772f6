"""Helicopters and air units on the map: their values, their places and their fire (23.3, 25.3)."""

from collections.abc import Iterable, Sequence

from engine.air_and_armor import antiair, sums, support
from engine.air_and_armor.events import Share
from engine.air_and_armor.kit import Altitude, Profile
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Mode, Sortie
from engine.core.decisions import word
from engine.core.eyes import Side
from engine.core.hexes import Hex


def _altitude(at: Situation, sortie: Sortie) -> Altitude:
    aircraft = at.theatre.kit.counters.aircraft[sortie.nation][sortie.type]
    return aircraft.high if sortie.altitude == "high" else aircraft.low


def profile(at: Situation, sortie: Sortie) -> Profile | None:
    """Its fire and range as it is flying. Many aircraft have no standoff mode at low altitude."""
    if sortie.altitude:
        return _altitude(at, sortie).standoff if sortie.standoff else _altitude(at, sortie).bombing
    helicopter = at.theatre.kit.counters.helicopters[sortie.type]
    return helicopter.standoff if sortie.standoff else helicopter.gunnery


def reach(at: Situation, sortie: Sortie) -> int:
    found = profile(at, sortie)
    return found.range if found else 0


def defense(at: Situation, sortie: Sortie) -> int:
    if sortie.altitude:
        return _altitude(at, sortie).defense
    return at.theatre.kit.counters.helicopters[sortie.type].defense


def in_range(at: Situation, sortie: Sortie, targets: Iterable[Hex]) -> bool:
    return any(at.grid.distance(sortie.hex, hex) <= reach(at, sortie) for hex in targets)  # 23.27


def stations(at: Situation, sortie: Sortie, targets: Iterable[Hex]) -> list[Hex]:
    """The hexes in which it could be placed (23.25), those with the least known flak first."""
    enemy, radius, centres = 1 - sortie.side, reach(at, sortie), tuple(targets)

    def danger(hex: Hex) -> tuple[int, Hex]:
        flak = antiair.flak_strength(at, enemy, hex)
        return antiair.NO_FIRE if flak is None else flak, hex

    def work_out() -> list[Hex]:
        hexes = {near for hex in centres for near in at.grid.within(hex, radius)} & at.board.hexes
        return sorted(hexes, key=danger)

    return at.recall(("stations", enemy, radius, centres), work_out)


def threat(at: Situation, sortie: Sortie) -> int | None:
    """The SAM or flak strength that it would meet, as far as is known. None if nothing could fire."""
    if sortie.altitude == "high":
        return support.level(at, 1 - sortie.side, "sam")  # 24.12
    return antiair.flak_strength(at, 1 - sortie.side, sortie.hex)


def share(at: Situation, sortie: Sortie, steps: int, target: Sequence[Hex]) -> Share:
    flown, aircraft = profile(at, sortie), bool(sortie.altitude)
    cover = at.ground.cover[target[0]] if len(target) == 1 else ""
    dark = at.night and (aircraft or at.theatre.kit.counters.helicopters[sortie.type].halved_at_night)
    fire = flown.fire if flown else 0
    return sums.flying_share(at.theatre.charts, sortie.type, steps, fire, aircraft, cover, dark)


def expected_strength(at: Situation, sortie: Sortie, target: Sequence[Hex], opposed: bool = True) -> float:
    """What is left of its fire, on average, after SAM or flak."""
    aborted = antiair.odds(at, threat(at, sortie), defense(at, sortie)).aborted * opposed
    return share(at, sortie, sortie.steps, target).strength * max(0, 1 - aborted / sortie.steps)


def named(at: Situation, id: str) -> Sortie | None:
    """A helicopter on the map, which orders and aims call by its type."""
    return next((each for each in at.state.sorties if word(each.type) == id), None)


def controls(at: Situation, sortie: Sortie, hex: Hex) -> bool:
    """23.42."""
    return hex == sortie.hex or (at.grid.distance(sortie.hex, hex) == 1 and at.ground.row(hex).zone != "none")


def gunships(at: Situation, side: Side, mode: Mode, target: Sequence[Hex]) -> list[Sortie]:
    """The helicopter, if there is one, that may join a fire of a mission (23.31, 23.42)."""
    ours = [sortie for sortie in at.state.sorties if sortie.side == side]
    if mode == "retreat":
        return [sortie for sortie in ours if sortie.fired and controls(at, sortie, target[0])]
    return [sortie for sortie in ours if mode != "infiltration" and in_range(at, sortie, target)]


def fits(at: Situation) -> bool:
    """Whether the sorties, the strike and the jamming of a saved game name only what the scenario has."""
    state, counters, strike = at.state, at.theatre.kit.counters, at.state.strike
    aircraft = {name for types in counters.aircraft.values() for name in types}
    for sortie in state.sorties:
        types = counters.aircraft.get(sortie.nation, {}) if sortie.altitude else counters.helicopters
        if sortie.type not in types or sortie.hex not in at.board.hexes or not sortie.steps:
            return False
    return at.units.keys() >= state.jams.keys() and (
        strike is None
        or (
            strike.hex in at.board.hexes
            and at.units.keys() >= set(strike.guns)
            and strike.helicopter in ("", *counters.helicopters)
            and strike.aircraft in ("", *aircraft)
            and (strike.stage is None or strike.stage < len(at.theatre.setup))
        )
    )
