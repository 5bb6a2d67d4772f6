"""Every chart of MechWar '77, for the rules lookup."""

from collections.abc import Mapping

from rich.text import Text

from engine.mechwar77.counters import UnitType
from engine.mechwar77.kit import Charts, Counter
from tui.mechwar77.charts import named_charts
from tui.tables import TableRow, cell, table
from tui.text import HEADING, QUIET, line

_KEY = (
    "Attack, class and range of each weapon / defense, in brackets if hard, and movement. "
    "dep: the Ammunition Depletion number. min: the least range."
)


def chart_book(
    charts: Charts, counters: Mapping[str, Mapping[str, Counter]], width: int
) -> dict[str, list[Text]]:
    lines = [line("Counters [3.22]", HEADING), line(_KEY, QUIET), line()]
    for army, types in counters.items():
        rows = [
            [name, cell(UnitType(name, each).figures(), each.origin), _about(each)]
            for name, each in types.items()
        ]
        lines += table(army, [], map(TableRow, rows), width)
    return {**named_charts(charts, width), "counters": lines}


def _about(counter: Counter) -> str:
    notes = [counter.name]
    for weapon in filter(None, (counter.missile, counter.weapon)):
        notes += [f"{weapon.cls} dep {weapon.depletion}"] * bool(weapon.depletion)
        notes += [f"{weapon.cls} min {weapon.minimum_range}"] * (weapon.minimum_range > 1)
        notes += ["one shot"] * weapon.one_shot
    return ", ".join(notes)
