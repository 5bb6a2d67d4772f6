"""What a move will cost its force in rolls and friction, before it is ordered."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.names import listed
from engine.fifth_corps import sky, zones
from engine.fifth_corps.friction import averaging
from engine.fifth_corps.movement import EXIT, Route
from engine.fifth_corps.operations import points_left
from engine.fifth_corps.options import AVERAGING
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import excess, joined
from engine.fifth_corps.state import Unit


class Forecast(NamedTuple):
    left: int  # halves of an Operation Point, at its end
    levels: dict[str, int]  # once the force has finished; one above the maximum is destruction
    chances: int  # in six, of getting out of the hex that it starts in
    warnings: list[str]
    doomed: list[str]  # the units that the move would destroy
    endangered: list[str]  # those that it could, by overstacking

    @property
    def dangers(self) -> list[str]:
        """The warnings, if the move may destroy a unit."""
        return self.warnings if self.doomed or self.endangered else []


def _averaged(at: Situation, stack: Sequence[Unit], levels: dict[str, int]) -> list[str]:
    then = [replace(unit, level=levels.get(unit.id, unit.level + unit.owes), stage="") for unit in stack]
    if found := averaging(at, then, levels):
        return [f"If it stays, {listed(unit.id for unit in found.units)} average to {found.level} FP [7.3]"]
    return []


def forecast(at: Situation, units: Sequence[Unit], route: Route) -> Forecast:
    end = route.path[-1] if route.path else units[0].hex
    bombs = sky.interdiction(at, units[0].side, route.path)
    levels = {unit.id: unit.level + 1 + bombs for unit in units}
    room = {unit.id: at.type(unit).maximum - levels[unit.id] for unit in units}
    doomed = [id for id in room if room[id] < 0]
    warnings = [f"{listed(doomed)} will be destroyed"] if doomed else []
    warnings += [f"Air interdiction on the way gives {bombs} FP [14.2]"] * bool(bombs)
    if end != EXIT and (worn := [id for id in room if not room[id]]):
        warnings.append(
            f"{listed(worn)} will be at {'their' if worn[1:] else 'its'} maximum, and can do no more"
        )
    chances = zones.exit_chances(at, units) if route.path else 6
    if chances < 6:
        price = ", and gains the Friction Point either way" * (not warnings)  # a long line loses its end
        warnings.append(f"It breaks away on {chances} in 6{price} [6.21]")
    if end in at.zone(1 - units[0].side):
        warnings.append("It stops in an enemy ZOC [5.22]")
    stack = joined(at, units, end)
    if crowd := excess(at, stack):
        warnings.append(f"{crowd.reason} One will be destroyed if they stay")
    if AVERAGING in at.options and route.path and not doomed:
        warnings += _averaged(at, stack, levels)
    endangered = [unit.id for unit in stack if crowd and not at.type(unit).static]
    return Forecast(points_left(units) - route.cost, levels, chances, warnings, doomed, endangered)
