"""A stretch of the edge by which a whole Pact division must enter (35.3)."""

from collections.abc import Iterator, Sequence
from itertools import product

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.core.wording import area_text
from engine.fifth_corps import columns
from engine.fifth_corps.scenario import PACT, Approach
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Column


def _divisions(at: Situation) -> list[list[Column]]:
    found: dict[str, list[Column]] = {}
    for column in at.state.columns:
        if column.division and columns.still_to_come(at, column):
            found.setdefault(column.division, []).append(column)
    return list(found.values())


def _ways(at: Situation, approach: Approach) -> Iterator[dict[str, Hex]]:
    """Entry hexes for the columns of one division that would meet it."""
    area = at.theatre.area(approach.area)
    for division in _divisions(at):
        gates = (columns.open_entries(at, columns.still_to_come(at, column)[0]) for column in division)
        for hexes in product(*([hex for hex in each if hex in area] for each in gates)):
            if at.grid.distance(hexes[0], hexes[-1]) <= columns.SPREAD:
                yield {column.name: hex for column, hex in zip(division, hexes, strict=True)}


def unmet(at: Situation, planned: Sequence[Column] = ()) -> list[Approach]:
    """Those of this turn that could be met, and that the columns' entry hexes do not meet."""
    entries = {column.name: column.entry for column in (*at.state.columns, *planned)}
    gates = [{entries[column.name] for column in division} for division in _divisions(at)]
    return [
        approach
        for approach in at.theatre.armies[PACT].approaches
        if approach.turn == at.state.turn and any(_ways(at, approach))
        if not any(each <= at.theatre.area(approach.area) for each in gates)
    ]


def mending(at: Situation, planned: Sequence[Column]) -> list[str]:
    """Orders that send a division round by the right way, once every column has an entry hex."""
    ways = (next(_ways(at, approach)) for approach in unmet(at, planned))
    return [f"assign {name} {label(hex)}" for way in ways for name, hex in way.items()]


def refusal(at: Situation) -> Refusal | None:
    for approach in unmet(at):
        where = approach.where or area_text(approach.area)
        return Refusal("35.3", f"Both columns of one division must enter {where}.")
    return None
