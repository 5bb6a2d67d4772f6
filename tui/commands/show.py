"""`show`: a game as one eye knows it."""

from pathlib import Path
from typing import Any

from engine.core.decisions import Decision, Menu
from engine.core.events import log_of
from engine.core.eyes import SIDES, SPECTATOR, Eye, Side, hears
from engine.core.hexes import NOWHERE, label
from engine.core.views import View
from saves.table import Table
from tui.commands.arguments import read_side
from tui.commands.guarding import guarded
from tui.commands.output import columns, say, say_json

LAST_EVENTS = 12


def show_game(save: Path, side_name: str | None, as_json: bool, look: str | None, ascii: bool) -> None:
    with guarded(Table.open(save)) as table:
        game = table.game
        eye = SPECTATOR if side_name is None else read_side(side_name, game.sides)
        table.check_eye(eye)
        view, decision = game.view(eye), table.decision(eye)
        if as_json:
            say_json(_facts(view, decision, table.waiting_for()))
            return
        # Only a map needs Rich, which is slow to import.
        from tui.commands.drawing import chosen_look, print_game

        chosen = chosen_look(look, ascii)
        viewer = game.sides[eye] if eye in SIDES else "a spectator"
        say(
            f"{game.title}: {game.briefing(game.kit).title}, as seen by {viewer}", status_line(table, eye), ""
        )
        print_game(game, view.picture(), chosen)
        _section("Units", _unit_lines(view))
        _section("Orders so far", view.draft_lines())
        _section("Victory", view.standing_lines())
        _section("Last events", event_lines(table, eye)[-LAST_EVENTS:])
        if decision:
            _section(f"{decision.prompt} [{decision.case}]".removesuffix(" []"), _usage(decision))


def status_line(table: Table, eye: Eye = SPECTATOR) -> str:
    state, request = table.game.state, table.wanted_die()
    by_mail = f" By mail: {table.status()}." * (table.owner is not None)
    if state.verdict:
        return f"Game over on turn {state.turn}. {state.verdict.summary}{by_mail}"
    awaited = " and ".join(table.game.sides[side] for side in table.waiting_for())
    if request:
        awaited = f"a die: {request.purpose}" if hears(eye, request.audience) else "a die"
    return f"Turn {state.turn}, {state.phase}: waiting for {awaited.rstrip('.')}.{by_mail}"


def event_lines(table: Table, eye: Eye, since: int = 0) -> list[str]:
    return [event.line() for event in log_of(event for _, event in table.events(eye, since))]


def _facts(view: View, decision: Decision | None, awaited: list[Side]) -> dict[str, Any]:
    progress, verdict = view.progress, view.progress.verdict
    return {
        "turn": progress.turn,
        "phase": progress.phase,
        "over": verdict is not None,
        "winner": view.sides[verdict.winner] if verdict and verdict.winner is not None else None,
        "waiting_for": [view.sides[side] for side in awaited],
        "legal": list(decision.orders()) if decision else [],
        "units": [
            {
                "id": row.id,
                "side": view.sides[row.side],
                "hex": None if row.hex == NOWHERE else label(row.hex),
            }
            for row in view.unit_rows()
        ],
    }


def _unit_lines(view: View) -> list[str]:
    return columns(
        (view.sides[side], id, kind, "off map" if hex == NOWHERE else label(hex), ", ".join(marks))
        for id, side, hex, kind, marks in view.unit_rows()
    )


def _usage(decision: Decision) -> list[str]:
    return columns(decision.answers.items()) if isinstance(decision, Menu) else list(decision.usage)


def _section(title: str, lines: list[str]) -> None:
    if lines:
        say("", title, *(f"  {line}" for line in lines))
