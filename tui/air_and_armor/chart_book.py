"""Every chart of Air & Armor, for the rules lookup."""

from rich.text import Text

from engine.air_and_armor.kit import Charts, Counters, Profile
from engine.core.origins import Piece
from tui.air_and_armor.charts import named_charts
from tui.tables import TableRow, row_cell, table
from tui.text import HEADING, QUIET, line

_KEY = "Values are fire-defense; for artillery fire-range-defense; for an HQ allowance-range-defense."
_TERRAIN = (
    "off.: added to the defense against offensive fire; else: against any other. "
    "Z: I, only some units' zones reach in [7.1]; N, none do. H: fire is halved; 1: it is 1 a step."
)
_MODES = "The figures of each mode are fire/range."


def chart_book(charts: Charts, counters: Counters, width: int) -> dict[str, list[Text]]:
    track = (
        TableRow(
            [
                turn,
                row_cell(box, "day"),
                row_cell(box, "hour", f"{box.hour:02d}00"),
                row_cell(box, "night", "night" if box.night else "day"),
            ]
        )
        for turn, box in enumerate(charts.track, 1)
    )
    named = named_charts(charts, width)
    return {
        **named,
        "terrain": [*named["terrain"], line(_TERRAIN, QUIET)],
        "turn-track": table("Game-Turn Track [18.1]", ["turn", "day", "hour", "light"], track),
        "counters": _formations(counters, width),
        "helicopters": _helicopters(counters, width),
        "aircraft": _aircraft(counters, width),
    }


def _formations(counters: Counters, width: int) -> list[Text]:
    lines = [line("Counters: the TO&Es [6.1]", HEADING), line(_KEY, QUIET), line()]
    for designation, formation in counters.formations.items():
        rows = (
            TableRow(
                [name, *(row_cell(unit, key) for key in ("values", "steps", "counters")), unit.equipment]
            )
            for name, unit in formation.units.items()
        )
        title = f"{designation} {formation.name} ({formation.nation})"
        lines += table(title, ["", "values", "steps", "ctrs", ""], rows, width)
    return lines


def _mode(piece: Piece, name: str, profile: Profile | None) -> str:
    return row_cell(piece, name, f"{profile.fire}/{profile.range}") if profile else "-"


def _helicopters(counters: Counters, width: int) -> list[Text]:
    rows = (
        TableRow(
            [
                key,
                _mode(each, "gunnery", each.gunnery),
                _mode(each, "standoff", each.standoff),
                row_cell(each, "defense"),
                f"{each.nation}, "
                + row_cell(
                    each, "halved_at_night", "halved at night" if each.halved_at_night else "whole at night"
                ),
            ]
        )
        for key, each in counters.helicopters.items()
    )
    return [*table("Helicopters", ["", "gunnery", "standoff", "def", ""], rows, width), line(_MODES, QUIET)]


def _aircraft(counters: Counters, width: int) -> list[Text]:
    rows = (
        TableRow(
            [
                f"{nation} {key}" * (height == "high"),
                height,
                _mode(each, height, altitude.bombing),
                _mode(each, height, altitude.standoff),
                row_cell(each, height, altitude.defense),
            ]
        )
        for nation, types in counters.aircraft.items()
        for key, each in types.items()
        for height, altitude in (("high", each.high), ("low", each.low))
    )
    return [*table("Aircraft", ["", "", "bomb", "standoff", "def"], rows), line(_MODES, QUIET)]
