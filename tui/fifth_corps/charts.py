"""The charts, from the data that the rules use, with the cells in use lit."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain
from math import ceil
from typing import NamedTuple

from rich.text import Text

from engine.core.dice import D6
from engine.fifth_corps.attacks import Prospect
from engine.fifth_corps.combat_table import CombatTable
from engine.fifth_corps.events import Fought
from engine.fifth_corps.kit import COLUMNS, Charts
from engine.fifth_corps.scenario import SIDE_NAMES
from engine.fifth_corps.state import KINDS, Kind, points
from engine.fifth_corps.theatre import Theatre
from tui.fifth_corps.workings import terms_text, working_text
from tui.tables import FOOTNOTE, TableRow, cell, row_cell, table, value_table
from tui.text import HEADING, LIT, QUIET, Page, line, wrapped

_ROW_NAMES = {"rough woods": "r+woods"}
_LABEL, _CELL = 8, 5
_NOTES = (
    "P, H, M: the die of a prepared, hasty or march attack. The attacker's FP come first.",
    "The broken row is also for flat ground with woods. The rough row is also for marsh, for broken ground "
    "with woods, and for a city that an engineer attacks.",
)


class Compared(NamedTuple):
    """The kinds of one attack, side by side."""

    prospects: dict[Kind, Prospect]
    chosen: Kind


class _Lit(NamedTuple):
    row: str = ""
    column: int = 0
    lines: tuple[int, ...] = ()


def chart_page(theatre: Theatre, in_use: object, row: str, terrain: Collection[str], width: int) -> Page:
    """`row` and `terrain` are those of the hex under the cursor."""
    top: list[Text] = []
    lit, crt = _Lit(row), theatre.table
    if isinstance(in_use, Compared):
        sums = in_use.prospects[in_use.chosen].working
        lit = _Lit(sums.row, sums.column, tuple(crt.line(in_use.chosen, die) for die in D6))
        told = [
            working_text(sums),
            f"Attack: {terms_text(sums.attack)}",
            f"Defense: {terms_text(sums.defense)}",
        ]
        top = [*_side_by_side(theatre, in_use), *wrapped(map(line, told), width, 2), line()]
    elif isinstance(in_use, Fought):
        kind = next((kind for kind in KINDS if in_use.what.lower().startswith(kind)), KINDS[0])
        lit = _Lit(in_use.row, in_use.column, (crt.line(kind, in_use.die),))
    return Page([*top, *_pane_results(theatre, lit, width), *_pane_others(theatre, tuple(terrain))])


def named_charts(charts: Charts, width: int) -> dict[str, list[Text]]:
    return {"combat-results": _results(charts, CombatTable(charts), _Lit(), width), **_others(charts, ())}


@lru_cache(maxsize=64)
def _pane_results(theatre: Theatre, lit: _Lit, width: int) -> list[Text]:
    return [
        *_results(theatre.charts, theatre.table, lit, width),
        *wrapped([line(FOOTNOTE, QUIET), line()], width),
    ]


@lru_cache(maxsize=64)
def _pane_others(theatre: Theatre, terrain: tuple[str, ...]) -> list[Text]:
    return list(chain(*_others(theatre.charts, terrain).values()))


def _result(charts: Charts, number: int, column: int, figures: str = "") -> str:
    row = charts.results[str(number)]
    return cell(figures or row.results.split()[column - 1], row.origin(str(column)))


def _side_by_side(theatre: Theatre, compared: Compared) -> list[Text]:
    def result(kind: Kind, each: Prospect, die: int) -> str:
        figures = "{}/{}".format(*each.working.losses[die - 1])
        return (
            "-"
            if each.refusal
            else _result(theatre.charts, theatre.table.line(kind, die), each.working.column, figures)
        )

    def across(title: object, cells: list[str], style: str = "") -> Text:
        kinds = zip(compared.prospects, cells, strict=True)
        parts = (
            line(f"{text:<{len(kind) + 1}}", LIT if kind == compared.chosen else style)
            for kind, text in kinds
        )
        return Text(" ").join([line(f"{title:<6}", style), *parts])

    prospects = compared.prospects
    return [
        across("[8.6]", [kind + "<" * (kind == compared.chosen) for kind in prospects], HEADING),
        across("OP", [points(each.cost) for each in prospects.values()]),
        across("column", [str(each.working.column) for each in prospects.values()]),
        *(across(f"die {die}", [result(*each, die) for each in prospects.items()]) for die in D6),
    ]


def _results(charts: Charts, crt: CombatTable, lit: _Lit, width: int) -> list[Text]:
    """As many columns as fit, block by block. The block in use comes first, with its own row of ratios."""
    most = ceil(COLUMNS / ceil(COLUMNS / max(1, (width - _LABEL + 1) // _CELL)))
    blocks = [range(start, min(start + most, COLUMNS + 1)) for start in range(1, COLUMNS + 1, most)]
    lines = [line("Combat Results [8.6]", HEADING)]
    for block in sorted(blocks, key=lambda block: lit.column not in block):
        lines += [*_block(charts, crt, lit, block), line()]
    return [*lines, *wrapped((line(note, QUIET) for note in _NOTES), width)]


def _block(charts: Charts, crt: CombatTable, lit: _Lit, block: range) -> list[Text]:
    def across(title: str, cells: list[str], in_use: bool, style: str = "") -> Text:
        text = line(f"{title:<{_LABEL}}", LIT if in_use else style)
        for column, figures in zip(block, cells, strict=True):
            shown = in_use and column == lit.column
            text.append(f"{figures + '<' * shown:<{_CELL}}", LIT if shown else style)
        return text

    ratios = {
        name: across(
            cell(_ROW_NAMES.get(name, name), charts.ratios[name].origin("column")),
            [labels.get(column, "") for column in block],
            name == lit.row,
        )
        for name, labels in crt.labels.items()
    }
    results = []
    for number in map(int, charts.results):
        dice = [next((str(die) for die in D6 if crt.line(kind, die) == number), "-") for kind in KINDS]
        cells = [_result(charts, number, column) for column in block]
        results.append(across(" ".join(dice), cells, number in lit.lines))
    own = [ratios.pop(lit.row)] if lit.row in ratios else []
    return [across("P H M", list(map(str, block)), False, HEADING), *own, *results, *ratios.values()]


def _others(charts: Charts, terrain: Collection[str]) -> dict[str, list[Text]]:
    costs = (
        TableRow(
            [
                name,
                row_cell(row, "cost", f"{row.cost:g}"),
                "" if row.pact_cost is None else row_cell(row, "pact_cost", f"{row.pact_cost:g}"),
                row_cell(row, "drop", f"{row.drop:+d}") if row.drop else "",
            ],
            name in terrain,
        )
        for name, row in charts.terrain.items()
    )
    prices = (TableRow([name, row_cell(row, "cost", f"{row.cost:g}")]) for name, row in charts.costs.items())
    weather = (
        TableRow([die, row_cell(row, "superiority"), f"{row.thirds}/3" * (row.thirds < 3), "fog" * row.fog])
        for die, row in charts.airpower.items()
    )
    ew = (
        TableRow([name, row_cell(row, "values", " ".join(map(str, row.values)))])
        for name, row in charts.ew.items()
    )
    nuclear: list[Text] = []
    for side in SIDE_NAMES:
        weapons = (
            TableRow(
                [
                    key,
                    row_cell(row, "soft"),
                    row_cell(row, "hard"),
                    row_cell(row, "range") if row.range else "",
                ]
            )
            for key, row in charts.weapons[side].items()
        )
        nuclear += table(f"{side} nuclear weapons [24.6]", ["", "soft", "hard", "range"], weapons)
    advances = (
        TableRow([turn, *(row_cell(row, name) for name in ("marginal", "substantive", "strategic"))])
        for turn, row in charts.doctrinal.items()
    )
    return {
        "column-shifts": value_table("Column shifts [8.6]", charts.shifts),
        "terrain": table("Operation Points [5.5]", ["", "OP", "Pact", "drop"], costs),
        "other-costs": table("Other costs [5.5]", [], prices),
        "maximum-friction": value_table("Maximum FP level [9.1]", charts.maximum),
        "recovery": value_table("FP removed each turn [9.3]", charts.recovery),
        "die-rolls": value_table("The highest die that succeeds", charts.rolls),
        "airpower": table("Airpower [14.4]", ["die", "superior", "A.M.", ""], weather),
        "airdrop": value_table("Airdrop: FP by die [15.6]", charts.airdrop)
        + value_table("Airdrop modifier", charts.airdrop_modifiers),
        "electronic-warfare": table("EW Points by turn [18.3]", [], ew),
        "nuclear-weapons": nuclear,
        "polish-unreliability": value_table("Polish units attack on, by FP", charts.unreliability),
        "doctrinal-victory": table(
            "Doctrinal victory: map column", ["turn", "marg.", "subst.", "strat."], advances
        ),
    }
