"""`replay` and `report`."""

from pathlib import Path

from engine.core.eyes import Eye
from saves.chronicle import default_eye
from saves.table import Table
from tui.commands.arguments import read_side
from tui.commands.guarding import guarded
from tui.commands.output import say


def _eye(table: Table, side: str | None) -> Eye:
    eye = default_eye(table) if side is None else read_side(side, table.game.sides)
    table.check_eye(eye)
    return eye


def replay_game(save: Path, side: str | None, look: str | None, ascii: bool) -> None:
    from tui.commands.drawing import chosen_look
    from tui.commands.play import open_screen
    from tui.replay.screen import replay_alone

    with guarded(Table.open(save)) as table:
        eye = _eye(table, side)
        open_screen(lambda shell: replay_alone(shell, table, eye, shell.quit), chosen_look(look, ascii))


def report_game(save: Path, file: Path | None, side: str | None, format: str | None, force: bool) -> None:
    from tui.report.files import report_text, write_report

    with guarded(Table.open(save)) as table:
        if file is None:
            say(report_text(table, _eye(table, side), format or "markdown").removesuffix("\n"))
        else:
            write_report(table, _eye(table, side), file, format, force=force)
            say(f"The report is in {file}")
