"""The search for where a stack can get to. `movement` says what each step costs."""

from collections.abc import Callable, Container, Hashable, Sequence
from functools import lru_cache

from engine.core import paths
from engine.core.hexes import Hex

TIES = 32  # a search counts in this fraction of a cost, and adds one for each fire drawn
TAINT = 100_000  # added to a hex, in a search, once the way to it has led through persistent gas
_KEPT = 24  # searches under one set of conditions

Steps = Sequence[tuple[Hex, int]]


class Reach:
    """Of the ways to a hex, one that keeps out of persistent gas comes first."""

    def __init__(self, start: Hex, totals: dict[Hex, int], previous: dict[Hex, Hex]) -> None:
        del totals[start]
        if totals and max(totals) >= TAINT:
            totals = {node % TAINT: totals.get(node % TAINT, total) for node, total in totals.items()}
            totals.pop(start, None)
        self.hexes, self._totals, self._previous = totals.keys(), totals, previous
        self._costs: dict[Hex, int] = {}

    @property
    def costs(self) -> dict[Hex, int]:
        """The points spent on reaching each hex."""
        self._costs = self._costs or {hex: total // TIES for hex, total in self._totals.items()}
        return self._costs

    def cost(self, to: Hex) -> int:
        return self._totals[to] // TIES

    def path(self, to: Hex) -> list[Hex]:
        """From the start to `to`, both included."""
        previous = self._previous
        node, path = to if to in previous else to + TAINT, [to]
        while node in previous:
            node = previous[node]
            path.append(node % TAINT)
        return path[::-1]


class Network:
    """The steps out of each hex under one set of conditions, priced when a search first comes to them."""

    def __init__(self) -> None:
        self.unusual: Container[Hex] = ()  # where those conditions matter
        self.plain: dict[Hex, Steps] = {}  # the steps elsewhere, which many networks may share
        self._steps: dict[Hex, Steps] = {}
        self._found: dict[Hashable, Reach] = {}

    def reach(
        self, start: Hex, spent: int, allowance: int, first: Steps, priced: Callable[[Hex], Steps]
    ) -> Reach:
        """The `first` steps are the stack's own. What `priced` gives must follow from the conditions."""
        key = (start, spent, allowance, *first)
        found = self._found.get(key)
        if found is None:
            if len(self._found) >= _KEPT:
                self._found = {}
            unusual, plain, special = self.unusual, self.plain, self._steps

            def steps(node: Hex) -> Steps:
                known = special if node in unusual else plain
                onward = first if node == start else known.get(node)
                if onward is None:
                    onward = known[node] = priced(node)
                return onward

            searched = paths.reach({start: spent * TIES}, steps, (allowance + 1) * TIES - 1)
            found = self._found[key] = Reach(start, *searched)
        return found


@lru_cache(maxsize=16)
def network(*conditions: Hashable) -> Network:
    return Network()
