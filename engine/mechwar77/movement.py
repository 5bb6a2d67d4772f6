"""Where a unit can move (7.0), on what its side knows."""

from collections.abc import Iterable, Iterator, Sequence

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.core.paths import Reach, reach
from engine.mechwar77 import entry
from engine.mechwar77.situation import Situation
from engine.mechwar77.stacking import contested, stack_refusal, way_refusal
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import IMPASSABLE, Price, points

OFF = "off"
_NO_WAY = Price(IMPASSABLE, IMPASSABLE)


def price_of(at: Situation, unit: Unit, start: Hex, to: Hex) -> Price:
    """What this unit pays for one step now, wrecks and its own overrun considered."""
    if not start:
        return entry.entry_price(at, unit, to)
    price = at.theatre.ground.prices(at.type(unit).mobility, start).get(to, _NO_WAY)
    wrecks = at.state.wrecks
    return Price(price.off_road, price.off_road) if unit.overran or start in wrecks or to in wrecks else price


def is_mined(at: Situation, unit: Unit, hex: Hex) -> bool:
    return bool(at.state.mines) and not at.type(unit).helicopter and at.minefield(hex) is not None


def turn_refusal(at: Situation, unit: Unit) -> Refusal | None:
    """Why a unit can take no part in this Movement Phase, panic aside."""
    name = at.name_of
    if unit.carrier:
        return Refusal("9.4", f"{name(unit)} is mounted on {unit.carrier}.")
    if not unit.hex:
        if not entry.is_due(at, unit):
            case = {"exited": "7.23", "waiting": "20.42"}.get(unit.status, "6.82")
            return Refusal(case, f"{name(unit)} is not in play.")
        if ahead := entry.column_ahead(at, unit):
            return Refusal(
                "20.63", f"{name(unit)} must wait for {ahead[0]}, which is ahead of it in the column."
            )
        return None
    if unit.pinned or unit.disruption:
        return Refusal("6.82", f"{name(unit)} is {'disrupted' if unit.disruption else 'pinned'}.")
    if unit.stage == "moved":
        return Refusal("7.0", f"{name(unit)} has finished its move.")
    if not at.plotted(unit, "MV"):
        return Refusal("5.3", f"{name(unit)} was not plotted to move.")
    return None


def mover_refusal(at: Situation, unit: Unit) -> Refusal | None:
    """Why its owner cannot direct a unit now."""
    if refusal := turn_refusal(at, unit):
        return refusal
    if unit.panicked:
        return Refusal("14.11", f"{at.name_of(unit)} has panicked, and can only scatter.")
    return None


def march_refusal(at: Situation, unit: Unit) -> Refusal | None:
    """Why a unit cannot leave its hex."""
    if refusal := mover_refusal(at, unit):
        return refusal
    if unit.inside:
        return Refusal("12.4", f"{at.name_of(unit)} must first spend a turn climbing out of its position.")
    return None


class Routes:
    """The paths open to one unit that is free to march."""

    def __init__(self, at: Situation, unit: Unit) -> None:
        self.at, self.unit = at, unit
        kind = at.type(unit)
        self.allowance, self._mobility = kind.allowance, kind.mobility
        self._contested, self._wrecks = contested(at, unit.side), frozenset(at.state.wrecks)
        self._passable: dict[Hex, bool] = {}

    def steps(self, hex: Hex, entered: bool = True) -> Iterable[tuple[Hex, int]]:
        """The hexes one step on, with their costs. `entered`: it came into `hex` during this order."""
        at, unit, wrecks = self.at, self.unit, self._wrecks
        if entered and at.state.mines and is_mined(at, unit, hex):
            return ()  # 17.13
        if not hex:
            costs = {to: price_of(at, unit, hex, to).usual for to in entry.entry_hexes(at, unit)}
        else:
            costs = at.theatre.ground.usual(self._mobility, hex)
            if unit.overran or hex in wrecks or not wrecks.isdisjoint(costs):
                costs = {to: price_of(at, unit, hex, to).usual for to in costs}
        if self._contested.isdisjoint(costs):
            return costs.items()
        return [step for step in costs.items() if step[0] not in self._contested or self._can_pass(step[0])]

    def _can_pass(self, hex: Hex) -> bool:
        if hex not in self._passable:
            self._passable[hex] = not way_refusal(self.at, self.unit, hex)
        return self._passable[hex]

    def stop_refusal(self, hex: Hex) -> Refusal | None:
        return stack_refusal(self.at, self.unit, hex, for_now=True)

    def off_refusal(self, hex: Hex, spent: int, entered: bool = True) -> Refusal | None:
        if refusal := entry.exit_refusal(self.at, self.unit, hex):
            return refusal
        if entered and is_mined(self.at, self.unit, hex):
            return Refusal("17.13", f"The move must end in the mines in {label(hex)}.")
        cost = entry.exit_cost(self.at, self.unit, hex)
        if spent + cost > self.allowance:
            return Refusal("20.5", f"Leaving the map costs {points(cost)}, and {self._left(spent)}")
        return None

    def onward(self, hex: Hex, spent: int, entered: bool = True) -> Iterator[Hex]:
        """The next hexes from which the move can still come to a legal end."""
        for to, cost in self.steps(hex, entered):
            if spent + cost <= self.allowance and (
                to not in self._contested or self._can_end(to, spent + cost, {})
            ):
                yield to

    def _can_end(self, hex: Hex, spent: int, tried: dict[Hex, int]) -> bool:
        if not self.stop_refusal(hex) or not self.off_refusal(hex, spent):
            return True
        tried[hex] = spent
        return any(
            spent + cost <= self.allowance
            and spent + cost < tried.get(to, IMPASSABLE)
            and self._can_end(to, spent + cost, tried)
            for to, cost in self.steps(hex)
        )

    def cost(self, path: Sequence[Hex]) -> int | Refusal:
        """The half points spent after `path`, which does not include the unit's own hex."""
        at, unit = self.at, self.unit
        here, spent = unit.hex, unit.spent
        for count, to in enumerate(path):
            if to not in at.board.hexes:
                return Refusal("7.23", f"{label(to)} is not a hex in play.")
            if count and is_mined(at, unit, here):
                return Refusal("17.13", f"The move must end in the mines in {label(here)}.")
            if here and at.grid.distance(here, to) != 1:
                return Refusal("7.0", f"{label(to)} is not next to {label(here)}.")
            if to in self._contested and (refusal := way_refusal(at, unit, to)):
                return refusal
            if not here and to not in entry.entry_hexes(at, unit):
                return Refusal("20.42", f"{at.name_of(unit)} cannot enter the map at {label(to)}.")
            cost = price_of(at, unit, here, to).usual
            if cost >= IMPASSABLE:
                return Refusal("7.21", f"{at.name_of(unit)} cannot cross the terrain into {label(to)}.")
            if spent + cost > self.allowance:
                return Refusal("7.13", f"{label(to)} costs {points(cost)}, and {self._left(spent)}")
            here, spent = to, spent + cost
        return spent

    def refusal(self, path: Sequence[Hex], off: bool = False) -> Refusal | None:
        spent = self.cost(path)
        if isinstance(spent, Refusal):
            return spent
        if off:
            return self.off_refusal(path[-1] if path else self.unit.hex, spent, entered=bool(path))
        return self.stop_refusal(path[-1]) if path else Refusal("7.12", "A move is at least one hex.")

    def reach(self) -> Reach:
        """Every hex that it can enter, and at what cost in all. Its own hex counts only if it comes back."""
        first = {to: self.unit.spent + cost for to, cost in self.steps(self.unit.hex, entered=False)}
        return reach(
            {to: cost for to, cost in first.items() if cost <= self.allowance}, self.steps, self.allowance
        )

    def has_move(self) -> bool:
        """Whether it can move and stay on the map: nobody is forced off it."""
        first = (to for to, cost in self.steps(self.unit.hex, entered=False) if cost <= self.allowance)
        return any(not self.stop_refusal(to) for to in first) or bool(self.least_move())

    def least_move(self) -> list[Hex]:
        """The move that changes least: out and back if it can (7.12), else the cheapest."""
        found = self.reach()
        ends = [hex for hex in found.costs if not self.stop_refusal(hex)]
        if not ends:
            return []
        here = self.unit.hex

        def drawbacks(hex: Hex) -> tuple[bool, bool, bool, int, Hex]:
            crowded = stack_refusal(self.at, self.unit, hex) is not None
            return is_mined(self.at, self.unit, hex), crowded, hex != here, found.costs[hex], hex

        return found.path(min(ends, key=drawbacks))

    def _left(self, spent: int) -> str:
        return f"{self.at.name_of(self.unit)} has {points(self.allowance - spent)} left."
