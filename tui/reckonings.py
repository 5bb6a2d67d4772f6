"""A game's kinds of attack, and their workings as lines. The command and the calculator screen share them."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

from rich.text import Text

from engine.core.reckoning import Attack, Field, Line, Spread
from tui.text import HEADING, QUIET, line, wrapped


def attacks_of(game: str, kit: Any) -> dict[str, Attack]:
    module = import_module(f"engine.{game.replace('-', '_')}.calculator.attacks")
    return {attack.name: attack for attack in module.attacks(kit.counters, kit.charts)}


def field_help(field: Field) -> str:
    listed = bool(field.choices) and not field.is_switch and len(field.choices) < 10
    usual = f" (default {field.default})" * bool(field.default and not field.choices)
    return (
        field.help + f": {', '.join(field.choices)}" * listed + usual + " (needed)" * (field.default is None)
    )


def working_lines(steps: Iterable[Line], width: int) -> list[Text]:
    return wrapped(
        (Text.assemble(line(step.text), line(f" [{step.case}]", QUIET)) for step in steps), width, 2
    )


def spread_lines(spread: Spread, width: int) -> list[Text]:
    """Side by side if there is room, if need be without the percentages; or else one under another."""
    for percent in (True, False):
        lines = _table(spread, percent)
        if all(text.cell_len <= width for text in lines) or (len(spread.columns) == 1 and not percent):
            return [*wrapped([line(spread.title, HEADING)], width), *lines]
    alone = (
        spread._replace(title=f"{spread.title}: {name}", columns={name: ways})
        for name, ways in spread.columns.items()
    )
    return [text for each in alone for text in spread_lines(each, width)]


def _table(spread: Spread, percent: bool) -> list[Text]:
    columns, results = spread.columns, spread.results()
    cells = [[name, *(_chance(ways, each, percent) for each in results)] for name, ways in columns.items()]
    first = max(map(len, results))
    rows = [
        line(f"{result:<{first}}" + "".join(f"  {column[at]:>{max(map(len, column))}}" for column in cells))
        for at, result in enumerate(["", *results])
    ]
    rows[0].stylize(QUIET)
    return rows[list(columns) == ["chance"] :]


def _chance(ways: Mapping[str, int], result: str, percent: bool) -> str:
    if result not in ways:
        return "-"
    count, total = ways[result], sum(ways.values())
    share = round(100 * count / total)
    shown = "<1" if share == 0 else ">99" if share == 100 and count < total else share
    return f"{count}/{total}" + f" {shown:>3}%" * percent
