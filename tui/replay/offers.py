"""What a player may make of a game's past: a replay, a report, or a new game."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.eyes import SIDES, Eye
from engine.core.players import VETERAN
from saves.seats import HUMAN
from tui.dialogs import Choice, Hint, Item, Question
from tui.text import Key
from tui.typed_paths import typed_path

if TYPE_CHECKING:
    from saves.chronicle import Episode
    from tui.sitting import Sitting


def looking_back(sitting: Sitting) -> list[Key]:
    """For the game's menu and its end. Only a player at this machine may name a file."""
    writing = Key("w", "report", "Write a report...", lambda: report(sitting, sitting.eye))
    return [Key("p", "replay", "Replay the game", partial(replay, sitting)), *[writing] * sitting.shell.local]


def menu_items(sitting: Sitting) -> list[Item]:
    return [Item(key.help, key.act, key.names) for key in looking_back(sitting)]


def replay(sitting: Sitting) -> None:
    from tui.replay.screen import replay_over  # it builds on the sitting

    replay_over(sitting)


def report(sitting: Sitting, eye: Eye) -> None:
    from saves.chronicle import eye_text
    from tui.report.files import suggested_name, write_report

    def write(path: Path, force: bool) -> None:
        write_report(sitting.table, eye, path, force=force)
        sitting.say(f"The report is in {path.absolute()}")

    def named(text: str) -> None:
        if not os.path.isfile(path := typed_path(text)):
            write(path, False)
            return
        answers = [Item("No", lambda: None, "n"), Item("Yes", partial(write, path, True), "y")]
        sitting.shell.open(Choice(f"Replace {path}?", answers))

    title = f"The file for a report, {eye_text(sitting.table, eye)}"
    hint = Hint("End it with .html for a web page, or with .md for Markdown.")
    sitting.shell.open(Question(title, named, lambda _: hint, suggested_name(sitting.table)))


def branch(sitting: Sitting, episode: Episode) -> None:
    from saves import branch
    from tui.learn.script import UNDERSTUDY

    shell, table = sitting.shell, sitting.table

    def begin(players: list[str], open: bool) -> None:
        branched = branch.branch(table, episode.entry, players, open)
        shell.sit_at(branched)
        if shell.sitting:
            shell.sitting.say(f"A new game, saved in {branched.path}")

    # A guided battle's enemy does nothing without its script, which a branch leaves behind.
    level = next((player for player in table.players if player not in (HUMAN, UNDERSTUDY)), VETERAN)
    items = [
        Item("Solitaire, with both sides open", partial(begin, [HUMAN, HUMAN], True), "s"),
        *(
            Item(
                f"Play the {sitting.sides[side]} side against the computer ({level})",
                partial(begin, [HUMAN if each == side else level for each in SIDES], False),
                str(side + 1),
            )
            for side in SIDES
        ),
        Item("Two people at this keyboard", partial(begin, [HUMAN, HUMAN], False), "t"),
    ]
    note = "It starts just after this event, with fresh dice, in a new save. This game stays as it is."
    shell.open(Choice(f"A new game from {episode.title}", items, [note]))
