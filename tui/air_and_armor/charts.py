"""The charts, from the data that the rules use, with the rows in use lit."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

from rich.text import Text

from engine.air_and_armor.kit import Band, Charts, band
from engine.air_and_armor.scenario import NATIONS
from engine.air_and_armor.theatre import Theatre
from tui.tables import FOOTNOTE, TableRow, row_cell, table, value_table
from tui.text import QUIET, Page, line, wrapped

B = TypeVar("B", bound=Band)


class InUse(NamedTuple):
    strength: int = 0  # of a fire
    die: int = 0
    terrain: tuple[str, ...] = ()
    activity: str = ""


_NOTHING = InUse()


@lru_cache(maxsize=128)
def chart_page(theatre: Theatre, in_use: InUse, width: int) -> Page:
    results, *others = named_charts(theatre.charts, width, theatre.advanced, in_use).values()
    return Page([*results, *wrapped([line(FOOTNOTE, QUIET), line()], width), *chain(*others)])


def named_charts(
    charts: Charts, width: int, advanced: bool = True, in_use: InUse = _NOTHING
) -> dict[str, list[Text]]:
    activities = (
        TableRow(
            [
                name[: max(width - 18, 12)],
                f"{row.day}/{row.night}",
                row.allowance,
                _yes(row.roads),
                _yes(row.zones),
            ],
            name == in_use.activity,
        )
        for name, row in charts.activities.items()
    )
    return {
        "combat-results": _results(charts, in_use),
        "terrain": _terrain(charts, in_use.terrain, max(width - 20, 11)),
        "activities": table("Activities [4.7]", ["", "CP", "MP", "rd", "ZOC"], activities),
        "retreat-priority": value_table("Retreat priority [11.92]", charts.retreat),
        "shatter": value_table("Shatter at [14.3]", charts.shatter),
        **(_advanced(charts, in_use) if advanced else {}),
    }


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"


def _spans(rows: Sequence[Band], last: int = 0) -> list[str]:
    """The rolls of each row. With no `last`, the first and last rows are open-ended."""
    tops = [*(row.roll - 1 for row in rows[1:]), last]
    spans = [
        f"{row.roll}-{top}" if top > row.roll else str(row.roll) for row, top in zip(rows, tops, strict=True)
    ]
    return spans if last else [f"to {tops[0]}", *spans[1:-1], f"{rows[-1].roll}+"][-len(rows) :]


def _banded(
    title: str, head: Sequence[str], rows: Sequence[B], cells: Callable[[B], Sequence[object]]
) -> list[Text]:
    return table(
        title,
        ["roll", *head],
        (TableRow([span, *cells(row)]) for span, row in zip(_spans(rows), rows, strict=True)),
    )


def _results(charts: Charts, in_use: InUse) -> list[Text]:
    strength, rolled = in_use.strength, band(charts.results, in_use.die) if in_use.die else None
    rows = (
        TableRow(
            [
                span,
                row_cell(row, "modifier", f"{row.modifier:+d}"),
                *[max(0, strength // 2 + row.modifier)] * bool(strength),
            ],
            row is rolled,
        )
        for span, row in zip(_spans(charts.results, 10), charts.results, strict=True)
    )
    head = ["die", "mod", *[f"hits from {strength}"] * bool(strength)]
    return [
        *table("Combat Results [11.91]", head, rows)[:-1],
        line("hits = strength / 2 + mod", QUIET),
        line(),
    ]


def _terrain(charts: Charts, lit: Collection[str], names: int) -> list[Text]:
    def rows(cells: Callable[[str], Sequence[str]]) -> list[TableRow]:
        return [TableRow([name[:names], *cells(name)], name in lit) for name in charts.terrain]

    def going(name: str) -> list[str]:
        row = charts.terrain[name]
        defenses = (
            row_cell(row, key, "/".join(map(str, getattr(row, key))))
            for key in ("offensive_defense", "other_defense")
        )
        return [row_cell(row, "cost", f"{row.cost:g}"), *defenses]

    def firing(name: str) -> list[str]:
        keys = ("infantry_fire", "other_fire", "air_fire", "helicopter_fire")
        row = charts.terrain[name]
        return [
            row_cell(row, "zone", {"all": "-", "none": "N"}.get(row.zone, row.zone)),
            *(row_cell(row, key) for key in keys),
        ]

    return [
        *table("MP and defense inf/other [8.8]", ["", "MP", "off.", "else"], rows(going)),
        *table("Terrain: zones and fire [8.8]", ["", "Z", "inf", "oth", "air", "hel"], rows(firing)),
    ]


def _advanced(charts: Charts, in_use: InUse) -> dict[str, list[Text]]:
    calls = (
        _banded(
            f"{NATIONS[nation]} air call [25.72]",
            ["steps", "type"],
            rows,
            lambda row: [row.steps, row.aircraft],
        )
        for nation, rows in charts.air_calls.items()
    )
    return {
        "maneuver-jamming": _banded(
            "Maneuver jamming [22.41]",
            [""],
            charts.maneuver_jamming,
            lambda row: ["used" if row.used else f"-{row.thirds}/3" if row.thirds else "-"],
        ),
        "combat-jamming": _banded(
            "Combat jamming leaves [22.42]",
            ["heli", "guns", "react"],
            charts.combat_jamming,
            lambda row: [
                _yes(row.helicopter),
                "all" if row.artillery == 99 else row.artillery,
                _yes(row.reaction),
            ],
        ),
        "jamming-modifiers": value_table("Jamming modifiers [22.43]", charts.jamming_modifiers),
        "flak": table(
            "Flak [24.13]",
            [],
            (
                TableRow([name, row_cell(row, "steps", f"{row.strength}/{row.steps}".removesuffix("/1"))])
                for name, row in charts.flak.items()
            ),
        ),
        "anti-aircraft": _banded(
            "Anti-aircraft [24.4]",
            ["aborted", "hit check"],
            charts.anti_aircraft,
            lambda row: [row.aborted or "-", _yes(row.hit_check)],
        )
        + value_table("Anti-aircraft modifiers", charts.anti_aircraft_modifiers),
        "acquisition": value_table("Acquired on [25.73]", charts.acquisition, in_use.terrain)
        + value_table("Acquisition modifiers", charts.acquisition_modifiers),
        "air-call": list(chain(*calls)),
        "chemical": _banded(
            "Chemical [27.5]",
            ["persistent", "other"],
            charts.chemical,
            lambda row: [row_cell(row, "persistent"), row_cell(row, "non_persistent")],
        )
        + value_table("Chemical modifiers", charts.chemical_modifiers),
    }
