"""Every chart of Fifth Corps, for the rules lookup."""

from rich.text import Text

from engine.fifth_corps.kit import Charts, Counter, Counters, Weapon
from tui.fifth_corps.charts import named_charts
from tui.tables import TableRow, row_cell, table
from tui.text import HEADING, QUIET, line

_ORDER_OF_BATTLE = (
    "Each unit's designation, its id in orders, and its type of counter. The ids and types are ours."
)


def chart_book(charts: Charts, counters: Counters, width: int) -> dict[str, list[Text]]:
    limits = charts.nuclear_schedule
    schedule = (
        TableRow([f"{at}{'+' * (at == len(limits.values))}", row_cell(limits, "values", most)])
        for at, most in enumerate(limits.values, 1)
    )
    types = (
        TableRow(
            [
                key,
                *(
                    row_cell(each, name) if getattr(each, name) else "-"
                    for name in ("attack", "defense", "mobile", "range")
                ),
                _about(each),
            ]
        )
        for key, each in counters.types.items()
    )
    return {
        **named_charts(charts, width),
        "nuclear-weapons": _weapons(charts, width),
        "nuclear-schedule": table(
            "Pact nuclear schedule [24.5]", ["segment from first use", "most"], schedule
        ),
        "counters": table("Counters [3.41]", ["", "att", "def", "mob", "rng", ""], types, width),
        "order-of-battle": _formations(counters),
    }


def _about(counter: Counter) -> str:
    target = row_cell(counter, "soft", "soft" if counter.soft else "hard")
    return ", ".join([f"{counter.kind} {row_cell(counter, 'size')}", target, *counter.traits])


def _weapons(charts: Charts, width: int) -> list[Text]:
    """With the stocks and launchers, for which the side pane has no room."""

    def row(key: str, weapon: Weapon) -> TableRow:
        figures = [
            row_cell(weapon, name) if getattr(weapon, name) else "-"
            for name in ("count", "soft", "hard", "range")
        ]
        by = row_cell(weapon, "fired_by", ", ".join(weapon.fired_by) or "air")
        return TableRow([key, *figures, f"{weapon.name}, by {by}"])

    lines = [line("Nuclear weapons [24.6]", HEADING)]
    for side, weapons in charts.weapons.items():
        lines += table(
            side, ["", "stock", "soft", "hard", "range", ""], map(row, weapons, weapons.values()), width
        )
    return lines


def _formations(counters: Counters) -> list[Text]:
    lines = [line("Order of battle", HEADING), line(_ORDER_OF_BATTLE, QUIET), line()]
    for key, formation in counters.formations.items():
        rows = (
            TableRow([row_cell(unit, "designation", name), unit.id, unit.counter])
            for name, unit in formation.units.items()
        )
        lines += table(f"{key}: {formation.name} ({formation.nation})", [], rows)
    return lines
