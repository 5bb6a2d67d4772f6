"""Headquarters and command points (5)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations_with_replacement, product

from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import LIMIT
from engine.air_and_armor.state import NAMES, OFF_MAP, PRE_GAME_PHASE, Activity, Unit
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label

Point = list[str]  # a command point that is owed, as the sources that may pay it, the likeliest first


def headquarters(at: Situation, side: Side) -> list[Unit]:
    return [at.units[id] for id in at.theatre.hq_ids[side] if id in at.units]


def superior(at: Situation, hq: str, unit: str) -> bool:
    """5.21, 5.31. Either counter may be out of play."""
    over, under = at.theatre.type_of[hq], at.theatre.type_of[unit]
    if over.nation != under.nation:
        return False
    if over.formation == under.formation:
        return True
    return over.side == NATO and (over.division_hq or under.independent)


def in_range(at: Situation, hq: Unit, unit: Unit) -> bool:
    """5.14. An HQ off the map reaches all that is off it, and nothing that is on (19.24)."""
    if hq.hex and unit.hex:
        return at.grid.distance(hq.hex, unit.hex) <= at.type(hq).range
    return not hq.hex and not unit.hex


def commands(at: Situation, hq: Unit, unit: Unit) -> bool:
    return superior(at, hq.id, unit.id) and in_range(at, hq, unit)


def in_command(at: Situation, unit: Unit) -> bool:
    return any(commands(at, hq, unit) for hq in headquarters(at, unit.side))


def allowances(at: Situation, side: Side) -> dict[str, int]:
    """Each source's points for the turn, those that serve the fewest units first."""
    able = [hq for hq in headquarters(at, side) if not hq.disrupted]  # 25.63
    able.sort(key=lambda hq: (at.type(hq).division_hq, at.type(hq).range))
    off_map = at.theatre.level(side, at.state.turn, "command")
    return {hq.id: at.type(hq).command for hq in able} | {OFF_MAP: off_map}


def points_left(at: Situation, side: Side) -> dict[str, int]:
    plots = at.state.secrets[PACT].plots.values()
    spent = at.state.command_spent if side == NATO else Counter(chain(*(plot.paid for plot in plots)))
    return {source: max(0, points - spent.get(source, 0)) for source, points in allowances(at, side).items()}


def price(at: Situation, activity: Activity, shattered: bool = False) -> int | Refusal:
    """4.7: for a Pact regiment, or a NATO hex."""
    if at.state.phase == PRE_GAME_PHASE:
        return 0
    if shattered and activity != "march":
        return Refusal("14.21", "Shattered units may only march.")
    row = at.theatre.charts.activities["shattered march" if shattered else NAMES[activity]]
    cost = row.night if at.night else row.day
    return Refusal("14.24", "Shattered units may not march at night.") if cost == "no" else cost


def settle(owed: Sequence[Point], funds: dict[str, int]) -> list[str] | None:
    """A source for each point, if there is any way to pay them all."""
    paying: dict[str, list[int]] = {source: [] for source in funds}

    def pay(point: int, tried: set[str]) -> bool:
        sources = [source for source in owed[point] if source not in tried]
        tried.update(sources)
        for source in sources:
            if len(paying[source]) < funds[source]:
                paying[source].append(point)
                return True
        for source in sources:  # one that is paid already may be moved to another source
            for place, other in enumerate(paying[source]):
                if pay(other, tried):
                    paying[source][place] = point
                    return True
        return False

    if not all(pay(point, set()) for point in range(len(owed))):
        return None
    paid = {point: source for source, points in paying.items() for point in points}
    return [paid[point] for point in range(len(owed))]


class Purse:
    """What NATO has left to spend, and who can pay for what (5.33, 5.34)."""

    def __init__(self, at: Situation) -> None:
        self.at, self.funds = at, points_left(at, NATO)
        first = [source for source in at.state.secrets[NATO].payers if source in self.funds]
        self.sources = [source for source in dict.fromkeys([*first, *self.funds]) if self.funds[source]]

    def payers(self, units: Iterable[Unit]) -> Point:
        at, units = self.at, list(units)
        return [
            source
            for source in self.sources
            if source == OFF_MAP or all(commands(at, at.units[source], unit) for unit in units)
        ]

    def bill(self, units: Sequence[Unit], activity: Activity) -> list[str] | Refusal:
        """The source of each point that these units cost for an activity."""
        hexes: dict[Hex, list[tuple[int, Unit]]] = {}
        for unit in units:
            cost = price(self.at, activity, self.at.is_shattered(unit))
            if isinstance(cost, Refusal):
                return cost
            if cost:
                hexes.setdefault(unit.hex, []).append((cost, unit))
        options, least = [], 0
        for hex, priced in hexes.items():
            cost, stack = max(each for each, _ in priced), [unit for _, unit in priced]
            ways = self._ways(stack)
            if not ways:
                where = label(hex) if hex else "the units off the map"
                return Refusal("5.33", f"No command point is left that can be spent on {where}.")
            options.append([list(chain(*each)) for each in combinations_with_replacement(ways, cost)])
            least += cost * _lots(stack)
        if (paid := self._cheapest(options)) is not None:
            return paid
        return Refusal("5.33", f"That takes {least} or more command points, and too few are left in range.")

    def _cheapest(self, options: list[list[list[Point]]]) -> list[str] | None:
        """The fewest points that meet one of the ways of paying for each hex."""
        spare = sum(self.funds.values()) - sum(min(map(len, ways)) for ways in options)
        bills: list[list[Point]] = [[]]
        for ways in options:  # hopeless and equivalent bills are dropped as we go, or they would multiply
            spare += min(map(len, ways))
            longer = (sorted(bill + way) for bill in bills for way in ways if len(bill + way) <= spare)
            distinct = {tuple(map(tuple, bill)): bill for bill in longer}
            bills = [bill for bill in distinct.values() if settle(bill, self.funds) is not None]
        return settle(min(bills, key=len), self.funds) if bills else None

    def _ways(self, stack: list[Unit]) -> list[list[Point]]:
        """One source for the whole stack; or for each nationality, one source or one for each brigade."""
        kind = self.at.type
        divided = []
        for national in _parts(stack, [kind(unit).nation for unit in stack]):
            host = max(kind(unit).parent for unit in national)  # any brigade's point serves independents
            brigades = _parts(national, [kind(unit).parent or host for unit in national])
            divided.append([[national], brigades])
        ways: list[list[Point]] = []
        for parts in ([stack], *(chain(*each) for each in product(*divided))):
            way = [self.payers(part) for part in parts for _ in range(_lots(part))]
            if all(way) and way not in ways:
                ways.append(way)
        return ways


def _parts(units: list[Unit], names: list[str]) -> list[list[Unit]]:
    """The units, sorted by the name that each has been given."""
    named = list(zip(units, names, strict=True))
    return [[unit for unit, its in named if its == name] for name in dict.fromkeys(names)]


def _lots(stack: Sequence[Unit]) -> int:
    """19.23: off the map, each ten steps count as a hex."""
    return 1 if stack[0].hex else max(1, -(-sum(unit.steps for unit in stack) // LIMIT))


def spend(at: Situation, sources: Iterable[str]) -> None:
    for source in sources:
        at.state.command_spent[source] = at.state.command_spent.get(source, 0) + 1
