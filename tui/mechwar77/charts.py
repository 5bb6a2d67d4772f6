"""The charts, from the data that the rules use, with the cells in use lit."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from math import ceil
from typing import NamedTuple

from rich.text import Text

from engine.core.dice import D6
from engine.core.origins import Row
from engine.mechwar77.events import Working
from engine.mechwar77.kit import Charts
from engine.mechwar77.theatre import Theatre
from tui.tables import FOOTNOTE, RECONSTRUCTED
from tui.text import HEADING, LIT, QUIET, Page, line, wrapped


class InUse(NamedTuple):
    working: Working | None = None
    die: int = 0  # as rolled; 0 lights every face
    terrain: tuple[str, ...] = ()


@lru_cache(maxsize=128)
def chart_page(theatre: Theatre, in_use: InUse, width: int) -> Page:
    charts = theatre.charts
    table, working = charts.results, in_use.working
    columns, room = _columns(charts), max((width - 4) // 4, 1)
    centre = (
        working.column - table.lowest_column if working and working.column in columns else len(columns) // 2
    )
    start = max(0, min(centre - room // 2, len(columns) - room))
    lines = [
        *_results(charts, in_use, columns[start : start + room]),
        *wrapped([line(FOOTNOTE, QUIET)], width),
    ]
    return Page([*lines, *chain(*_others(charts, in_use, width).values())])


def named_charts(charts: Charts, width: int) -> dict[str, list[Text]]:
    """The results table is whole, in as many blocks as it takes."""
    columns = _columns(charts)
    room = ceil(len(columns) / ceil(len(columns) / max((width - 4) // 4, 1)))
    results, *rest = (
        _results(charts, InUse(), columns[at : at + room]) for at in range(0, len(columns), room)
    )
    for _, *block in rest:
        results += [line(), *block]
    return {"combat-results": results, **_others(charts, InUse(), width)}


def _others(charts: Charts, in_use: InUse, width: int) -> dict[str, list[Text]]:
    working = in_use.working
    return {
        "terrain": _terrain(charts, {*in_use.terrain, working.cover if working else ""}, width),
        "range-attenuation": _attenuation(charts, working),
        "attack-procedure": _procedures(charts, working, width),
        "flak": _flak(charts, working),
        "minefields": [
            line(),
            line("Minefields: column [17.11]", HEADING),
            *(line(f"{kind:<12}{column:+d}") for kind, column in charts.mines.items()),
        ],
        "recovery": [
            line(),
            line("Recovery: die at most [6.83]", HEADING),
            line("  ".join(f"{state} {die}" for state, die in charts.recovery.items())),
        ],
    }


def _cell(value: object, row: Row, name: str, width: int) -> str:
    guessed = row.origin(name) == "reconstructed"
    return f"{value!s:>{width - 1}}{RECONSTRUCTED if guessed else ' '}"


def _row(cells: Iterable[str], lit: bool) -> Text:
    """The arrow is for a screen with no colour."""
    return line("".join(cells) + "<" * lit, LIT if lit else "")


def _columns(charts: Charts) -> range:
    table = charts.results
    return range(table.lowest_column, table.lowest_column + len(table.rows["1"].results))


def _results(charts: Charts, in_use: InUse, columns: Sequence[int]) -> list[Text]:
    table, working = charts.results, in_use.working
    rolls = (
        {max(-3, min(6, die + working.modifier)) for die in D6 if in_use.die in (0, die)}
        if working
        else set()
    )
    head = line("die ", HEADING)
    for column in columns:
        head.append(
            f"{column:+3d} " if column else "  0 ", LIT if working and column == working.column else ""
        )
    lines = [line("Combat Results [6.81]", HEADING), head]
    for roll, row in sorted(table.rows.items(), key=lambda item: int(item[0])):
        text = line(f"{roll:>2}{'>' if int(roll) in rolls else ' '} ")
        for column in columns:
            lit = working is not None and column == working.column and int(roll) in rolls
            name = f"{column:+d}" if column else "0"
            text.append(_cell(row.results[column - table.lowest_column], row, name, 4), LIT if lit else "")
        # Cells touch, so a faint sign is all that parts one result from the next.
        text.highlight_words([RECONSTRUCTED], QUIET)
        lines.append(text)
    return lines


def _terrain(charts: Charts, lit: Collection[str], width: int) -> list[Text]:
    names = min(18, max(width - 23, 6))
    lines = [
        line(),
        line("Terrain Effects [10.4]", HEADING),
        line(f"{'':{names}}hard trk foot die LOS", HEADING),
    ]
    for kind, row in charts.terrain.items():
        costs = {"hard": row.hard, "truck": row.truck, "foot": row.foot}
        cells = [
            _cell(cost if cost == "no" else f"{cost:g}" if cost else "-", row, name, 4 + (name != "truck"))
            for name, cost in costs.items()
        ]
        cells += [_cell(row.die or "-", row, "die", 4), _cell("blk" if row.blocks else "-", row, "blocks", 4)]
        lines.append(_row([f"{kind[:names]:<{names}}", *cells], kind in lit))
    return lines


def _attenuation(charts: Charts, working: Working | None) -> list[Text]:
    rows = sorted(charts.attenuation, key=lambda row: row.range)
    ranged = working and working.procedure in charts.procedures and charts.procedures[working.procedure].range
    lines = [line(), line("Range Attenuation [6.91]", HEADING)]
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        last = following.range - 1 if following else 999
        span = f"{row.range}+" if not following else f"{row.range}-{last}" if last > row.range else str(last)
        effect = f"x{row.times}" * (row.times != 1) + f"-{row.less}" * bool(row.less) or "none"
        lit = bool(working and ranged and row.range <= working.range <= last)
        lines.append(_row([f"{span:<7}", _cell(effect, row, "less", 6)], lit))
    return lines


def _procedures(charts: Charts, working: Working | None, width: int) -> list[Text]:
    wide = width >= 40
    lines = [line(), line("Attack Procedure [6.85]", HEADING)]
    lines.append(line(f"{'':12}" + (" range defense  terrain" if wide else " rng  def  ter"), HEADING))
    for name, row in charts.procedures.items():
        values = {"range": "yes" if row.range else "no", "defense": row.defense, "terrain": row.terrain}
        short = {"printed": "own", "hex only": "hex"}
        cells = [
            _cell(value if wide else short.get(str(value), value), row, key, size if wide else 5)
            for (key, value), size in zip(values.items(), (7, 8, 9), strict=True)
        ]
        shown = cells if row.allowed else [_cell("prohibited", row, "allowed", 12)]
        lines.append(_row([f"{name:<12}", *shown], bool(working and working.procedure == name)))
    return lines


def _flak(charts: Charts, working: Working | None) -> list[Text]:
    table = charts.flak
    band = next(
        (at for at, far in enumerate(table.ranges) if working and working.flak and working.range <= far), None
    )
    head = line("range to ", HEADING)
    for at, far in enumerate(table.ranges):
        head.append(f"{far:>4} ", LIT if at == band else "")
    lines = [line(), line("Flak [18.31]", HEADING), head]
    for name, row in table.rows.items():
        lines.append(
            line(f"{name:<9}" + "".join(_cell(each or "-", row, "strengths", 5) for each in row.strengths))
        )
    others = (max(table.other_at_most - less, 0) or "-" for less in table.other.strengths)
    return [*lines, line("at most  " + "".join(_cell(each, table.other, "strengths", 5) for each in others)),
            line("(the last: any other unit)", QUIET)]  # fmt: skip
