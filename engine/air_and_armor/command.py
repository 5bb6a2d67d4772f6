"""Headquarters and command points (5)."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement, product
from typing import get_args

from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import LIMIT
from engine.air_and_armor.state import NAMES, OFF_MAP, PRE_GAME_PHASE, Activity, Unit
from engine.air_and_armor.theatre import Theatre
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Grid, Hex, label

Point = tuple[str, ...]  # a command point that is owed, as the sources that may pay it, the likeliest first
Bill = tuple[Point, ...]
Funds = tuple[tuple[str, int], ...]


def headquarters(at: Situation, side: Side) -> list[Unit]:
    return [at.units[id] for id in at.theatre.hq_ids[side] if id in at.units]


def superior(at: Situation, hq: str, unit: str) -> bool:
    """5.21, 5.31. Either counter may be out of play."""
    return _superior(at.theatre.type_of[hq], at.theatre.type_of[unit])


def _superior(over: UnitType, under: UnitType) -> bool:
    if over.nation != under.nation:
        return False
    if over.formation == under.formation:
        return True
    return over.side == NATO and (over.division_hq or under.independent)


def in_range(at: Situation, hq: Unit, unit: Unit) -> bool:
    return _in_range(at.grid, at.type(hq), hq.hex, unit.hex)


def _in_range(grid: Grid, hq: UnitType, post: Hex, hex: Hex) -> bool:
    """5.14. An HQ off the map reaches all that is off it, and nothing that is on (19.24)."""
    return grid.distance(post, hex) <= hq.range if post and hex else not post and not hex


def commands(at: Situation, hq: Unit, unit: Unit) -> bool:
    return superior(at, hq.id, unit.id) and in_range(at, hq, unit)


def in_command(at: Situation, unit: Unit) -> bool:
    return any(commands(at, hq, unit) for hq in headquarters(at, unit.side))


def allowances(at: Situation, side: Side) -> dict[str, int]:
    """Each source's points for the turn, those that serve the fewest units first."""
    units, theatre = at.units, at.theatre
    able = {id: points for id, points in theatre.sources[side] if id in units and not units[id].disrupted}
    able[OFF_MAP] = theatre.level(side, at.state.turn, "command")  # which no disruption stops (25.63)
    return able


def serving(at: Situation, sources: Iterable[str]) -> Callable[[UnitType, Hex], Point]:
    """Which of these sources may pay for a type of unit in a hex."""
    units = at.units
    return _serving(at.theatre, *[(id, id != OFF_MAP and units[id].hex) for id in sources])


@lru_cache(maxsize=16)
def _serving(theatre: Theatre, *posts: tuple[str, Hex]) -> Callable[[UnitType, Hex], Point]:
    @lru_cache(maxsize=512)
    def sources(kind: UnitType, hex: Hex) -> Point:
        found = []
        for id, post in posts:
            hq = theatre.type_of.get(id)
            if hq is None or (_superior(hq, kind) and _in_range(theatre.board.grid, hq, post, hex)):
                found.append(id)
        return tuple(found)

    return sources


def points_left(at: Situation, side: Side) -> dict[str, int]:
    left, plots = allowances(at, side), at.state.secrets[PACT].plots.values()
    spent = at.state.command_spent if side == NATO else Counter(chain(*(plot.paid for plot in plots)))
    for source, points in spent.items():
        if source in left:
            left[source] = max(0, left[source] - points)
    return left


def price(at: Situation, activity: Activity, shattered: bool = False) -> int | Refusal:
    """4.7: for a Pact regiment, or a NATO hex."""
    return prices(at)[activity, shattered]


def prices(at: Situation) -> Mapping[tuple[Activity, bool], int | Refusal]:
    """By activity, and by whether the units are shattered."""
    return _prices(at.theatre, at.state.turn, at.state.phase == PRE_GAME_PHASE)


@lru_cache(maxsize=16)
def _prices(theatre: Theatre, turn: int, before_play: bool) -> dict[tuple[Activity, bool], int | Refusal]:
    def cost(activity: Activity, shattered: bool) -> int | Refusal:
        if shattered and activity != "march":
            return Refusal("14.21", "Shattered units may only march.")
        row = theatre.charts.activities["shattered march" if shattered else NAMES[activity]]
        points = row.night if theatre.night(turn) else row.day
        return Refusal("14.24", "Shattered units may not march at night.") if points == "no" else points

    return {key: 0 if before_play else cost(*key) for key in product(get_args(Activity), (False, True))}


def settle(owed: Iterable[Sequence[str]], funds: dict[str, int]) -> list[str] | None:
    """A source for each point, if there is any way to pay them all."""
    paid = _settle(tuple(map(tuple, owed)), tuple(funds.items()))
    return None if paid is None else list(paid)


@lru_cache(maxsize=512)
def _settle(owed: Bill, funds: Funds) -> tuple[str, ...] | None:
    left, paid = dict(funds), [""] * len(owed)
    if len(owed) > sum(left.values()):
        return None
    paying: dict[str, list[int]] = {source: [] for source in left}

    def pay(point: int, sources: Sequence[str], tried: list[str]) -> bool:
        for source in sources:
            if left[source] > 0:
                left[source] -= 1
                paying[source].append(point)
                paid[point] = source
                return True
        tried += sources
        for source in sources:  # one that is paid already may be moved to another source
            for place, other in enumerate(paying[source]):
                if pay(other, [each for each in owed[other] if each not in tried], tried):
                    paying[source][place], paid[point] = point, source
                    return True
        return False

    for point, sources in enumerate(owed):
        if not pay(point, sources, []):
            return None
    return tuple(paid)


@lru_cache(maxsize=512)
def _cheapest(options: tuple[tuple[Bill, ...], ...], funds: Funds) -> tuple[str, ...] | None:
    """The fewest points that meet one of the ways of paying for each hex."""
    spare = sum(dict(funds).values()) - sum([min(map(len, ways)) for ways in options])
    bills: list[Bill] = [()]
    for ways in options:  # hopeless and equivalent bills are dropped as we go, or they would multiply
        spare += min(map(len, ways))
        longer = [tuple(sorted(bill + way)) for bill in bills for way in ways if len(bill + way) <= spare]
        bills = [bill for bill in dict.fromkeys(longer) if _settle(bill, funds) is not None]
    return _settle(min(bills, key=len), funds) if bills else None


@lru_cache(maxsize=512)
def _repeated(ways: tuple[Bill, ...], cost: int) -> tuple[Bill, ...]:
    return tuple(tuple(chain(*each)) for each in combinations_with_replacement(ways, cost))


def purse(at: Situation) -> "Purse":
    return at.recall("purse", lambda: Purse(at))


class Purse:
    """What NATO has left to spend, and who can pay for what (5.33, 5.34)."""

    def __init__(self, at: Situation) -> None:
        self.at, self.funds = at, points_left(at, NATO)
        order = dict.fromkeys([*at.state.secrets[NATO].payers, *self.funds])
        self.sources = [source for source in order if self.funds.get(source)]
        self.serving, self._funds = serving(at, self.sources), tuple(self.funds.items())

    def payers(self, units: Iterable[Unit]) -> Point:
        first, *others = {self.serving(self.at.theatre.type_of[unit.id], unit.hex) for unit in units}
        return (
            tuple([source for source in first if all(source in each for each in others)]) if others else first
        )

    def pay(self, point: Point, cost: int) -> tuple[str, ...] | None:
        return _settle((point,) * cost, self._funds)

    def bill(self, units: Sequence[Unit], activity: Activity) -> list[str] | Refusal:
        """The source of each point that these units cost for an activity."""
        hexes = self._priced(units, activity)
        if isinstance(hexes, Refusal):
            return hexes
        options = tuple([self._options(*each) for each in hexes.values()])
        if not all(options):
            hex = list(hexes)[options.index(())]
            where = label(hex) if hex else "the units off the map"
            return Refusal("5.33", f"No command point is left that can be spent on {where}.")
        for funds in self._in_turn():
            if (paid := _cheapest(options, funds)) is not None:
                return list(paid)
        least = sum(cost * _lots(stack) for cost, stack in hexes.values())
        return Refusal("5.33", f"That takes {least} or more command points, and too few are left in range.")

    def _in_turn(self) -> Iterator[Funds]:
        """5.34: the sources that the player has named pay if they can, though another would do with less."""
        named = self.at.state.secrets[NATO].payers
        for count in range(1, len(named) + 1):
            yield tuple([(source, points * (source in named[:count])) for source, points in self._funds])
        yield self._funds

    def affordable(self, units: Sequence[Unit], others: Iterable[Unit], activity: Activity) -> Iterator[Unit]:
        """Each of `others` for which there would still be a `bill`, if it joined units that have one."""
        at, hexes = self.at, self._priced(units, activity)
        verdicts: dict[Hashable, bool] = {}
        assert not isinstance(hexes, Refusal)
        options = {hex: self._options(*each) for hex, each in hexes.items()}
        spare = sum(self.funds.values()) - sum([min(map(len, ways)) for ways in options.values()])
        table, shattered = prices(at), at.state.shattered
        for unit in others:
            own = table[activity, bool(shattered) and at.is_shattered(unit)]
            if own == 0:
                yield unit
            elif not isinstance(own, Refusal) and (own <= spare or unit.hex in hexes):
                cost, stack = hexes.get(unit.hex) or (own, [])
                change = _, ways = options.get(unit.hex), self._options(max(cost, own), [*stack, unit])
                if change not in verdicts:
                    whole = tuple(sorted({**options, unit.hex: ways}.values()))
                    verdicts[change] = bool(ways) and _cheapest(whole, self._funds) is not None
                if verdicts[change]:
                    yield unit

    def _priced(
        self, units: Sequence[Unit], activity: Activity
    ) -> dict[Hex, tuple[int, list[Unit]]] | Refusal:
        """What each hex costs, and the units there that are not free."""
        hexes: dict[Hex, tuple[int, list[Unit]]] = {}
        for unit in units:
            own = price(self.at, activity, self.at.is_shattered(unit))
            if isinstance(own, Refusal):
                return own
            if own:
                cost, stack = hexes.get(unit.hex) or (own, [])
                hexes[unit.hex] = max(cost, own), [*stack, unit]
        return hexes

    def _options(self, cost: int, stack: list[Unit]) -> tuple[Bill, ...]:
        """One source for the whole stack; or for each nationality, one source or one for each brigade."""
        kind = self.at.type
        if len(stack) == 1 or len({(kind(unit).nation, kind(unit).parent) for unit in stack}) == 1:
            point = self.payers(stack)
            return ((point,) * (cost * _lots(stack)),) if point else ()
        divided = []
        for national in _parts(stack, [kind(unit).nation for unit in stack]):
            host = max(kind(unit).parent for unit in national)  # any brigade's point serves independents
            brigades = _parts(national, [kind(unit).parent or host for unit in national])
            divided.append([[national], brigades] if len(brigades) > 1 else [[national]])
        ways: list[Bill] = []
        for parts in ([stack], *(chain(*each) for each in product(*divided))):
            way = tuple([self.payers(part) for part in parts for _ in range(_lots(part))])
            if all(way) and way not in ways:
                ways.append(way)
        return _repeated(tuple(ways), cost)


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
