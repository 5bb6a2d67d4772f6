"""What a player may do out of turn: save elsewhere, change seats, leave standing orders, resign."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from engine.core.game import RESIGN
from engine.core.hexes import label
from engine.core.standing import STANDING, Interrupt
from tui.dialogs import Choice, Item, Question
from tui.menu import look_items
from tui.replay.offers import menu_items
from tui.typed_paths import typed_path

if TYPE_CHECKING:
    from tui.sitting import Sitting


def game_menu(sitting: Sitting) -> Choice:
    shell, table = sitting.shell, sitting.table

    def save_as(text: str) -> None:
        path = typed_path(text)
        table.save_as(path if path.suffix else path.with_name(f"{path.name}.toml") if path.name else path)
        sitting.say(f"From now on the game is saved in {table.path}")

    def change_dice() -> None:
        table.reseat(table.players, table.is_open, not table.typed_dice)
        sitting.advance()

    def by_mail() -> None:
        from saves.mail.table import MailTable
        from tui import mail

        assert isinstance(table, MailTable)
        shell.open(mail.sending(sitting, table))

    def items() -> list[Item]:
        playing = playing_items(sitting)
        if playing and table.owner is None:
            playing.append(
                Item(f"Dice: {'typed in' if table.typed_dice else 'rolled for you'}", change_dice, "d")
            )
        return [
            Item("Back to the game", lambda: None, "b"),
            Item("Save as...", lambda: shell.open(Question("Save from now on in the file", save_as)), "s"),
            *[Item("Send the file, with a note or an offer...", by_mail, "e")] * (table.owner is not None),
            Item("Look up a rule", shell.open_rules, "l"),
            *menu_items(sitting),
            *look_items(shell),
            *playing,
            Item("Main menu", shell.show_menu, "m"),
            Item("Quit", shell.quit, "q"),
        ]

    return Choice("Game", items, [f"Every order is saved at once, in {table.path}"] * bool(table.path))


def playing_items(sitting: Sitting) -> list[Item]:
    """For as long as there is a game to play, and a side to play it for."""

    def resign() -> None:
        answers = [
            Item("No, play on", lambda: None, "n"),
            Item("Yes", partial(sitting.orders.give, RESIGN), "y"),
        ]
        sitting.shell.open(Choice(f"Resign the game for the {sitting.sides[sitting.side]} side?", answers))

    if sitting.seat is None or sitting.view.progress.verdict:
        return []
    orders = Item("Standing orders", lambda: sitting.shell.open(standing_orders(sitting)), "o")
    return [orders, Item("Resign", resign, "r")]


def standing_orders(sitting: Sitting) -> Choice:
    side = sitting.side
    here = [
        row.id for row in sitting.own_view().unit_rows() if row.side == side and row.hex == sitting.cursor
    ]
    subjects = {
        "": "",
        **{id: f"unit {id}" for id in here},
        label(sitting.cursor): f"hex {label(sitting.cursor)}",
    }
    scope = [*subjects]

    def choose(interrupt: Interrupt) -> None:
        answers = [
            Item(
                meaning,
                partial(sitting.orders.give, f"{STANDING} {interrupt.name} {policy} {scope[0]}"),
                str(number),
            )
            for number, (policy, meaning) in enumerate(interrupt.policies.items(), 1)
        ]
        sitting.shell.open(Choice(f"{interrupt.question} [{interrupt.case}]", answers))

    def items() -> list[Item]:
        if sitting.view.progress.verdict:
            return []
        standing = sitting.own_view().standing_orders()
        rows = [
            Item(
                f"{each.question}: {each.policies[standing.policy(name, *filter(None, scope[:1]))]}",
                partial(choose, each),
                str(number) * (number < 10),
                stays=True,
            )
            for number, (name, each) in enumerate(standing.interrupts.items(), 1)
        ]
        whom = subjects[scope[0]] or "all units and hexes"
        return [*rows, Item(f"These are for: {whom}", lambda: scope.append(scope.pop(0)), "f", stays=True)]

    note = "They answer for you, so that you are not called to the keyboard. The enemy cannot see them."
    return Choice("Standing orders", items, [note])
