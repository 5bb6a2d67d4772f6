"""Play by email on screen: opening a file, joining, and sending."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from saves.errors import SaveError
from saves.folder import remember
from saves.mail import keys, post, terms
from saves.mail.letter import Letter, Offer
from saves.mail.table import MailTable
from scenarios.folders import user_folder
from tui.desks import Desk, Preview
from tui.dialogs import Choice, Item, Question, Reader
from tui.game_menu import standing_orders
from tui.keymap import cap
from tui.menu import NewGame, after, briefing_lines, resume, scenario_list, summary_text
from tui.sitting import Sitting
from tui.text import HEADING, Key, Page, line, wrapped
from tui.typed_paths import PathQuestion

if TYPE_CHECKING:
    from tui.shell import Shell


def mail_menu(shell: Shell) -> Choice:
    def by_name() -> None:
        shell.open(PathQuestion("The path of the file, or of the saved email", partial(open_file, shell)))

    games = [Item(summary_text(game), partial(resume, shell, game.path), stays=True) for game in post.games()]
    notes = [
        f"Your key: {keys.fingerprint(keys.Identity.load().signing_key)}",
        f"To play on another machine, copy {keys.identity_path()} to the same place there.",
    ]
    invite = Item("Invite someone to a game", lambda: shell.open(scenario_list(shell, Invitation)), "n", True)
    items = [Item("Open a file that came...", by_name, "f", stays=True), invite, *games]
    return Choice("Play by email", items, notes, "whole")


class Invitation(NewGame):
    side, dice = 0, "quick"

    def items(self) -> list[Item]:
        def change_side() -> None:
            self.side = 1 - self.side

        def change_dice() -> None:
            self.dice = after(self.dice, list(terms.DICE))

        sides, dice = self.briefing.sides, [line(text.capitalize() + ".") for text in terms.DICE.values()]
        briefing = partial(briefing_lines, self.briefing)
        return [
            Item("Start", self._start, "s", True, briefing),
            Item(f"You play: {sides[self.side]}", change_side, "1", True, briefing),
            Item(f"Dice: {self.dice}", change_dice, "d", True, lambda: dice),
            *map(self.option_item, self.briefing.options),
        ]

    def _start(self) -> None:
        side, shell = self.briefing.sides[self.side], self.shell
        _sit_at(shell, post.start(self.scenario, side, dice=self.dice, options=self.options, data=shell.data))


def open_file(shell: Shell, path: Path) -> None:
    letter = post.read_letter(path)
    if not post.invites(letter):
        _take(shell, letter)
        return
    lines, game = [line(text) for text in terms.terms(letter)], letter.unstarted()
    items = [
        Item("Join", partial(_take, shell, letter), "j", True, lambda: lines),
        Item("Briefing", lambda: None, "b", True, partial(briefing_lines, game.briefing(game.kit))),
        Item("Not now", lambda: None, "n", detail=lambda: lines),
    ]
    shell.open(Choice("You are invited to a game by email", items, placing="whole"))


def _take(shell: Shell, letter: Letter) -> None:
    table = post.receive(letter)
    # The answer is most easily found beside the file that came.
    table.set_memos(
        table.owner, table.memos(table.owner) | {"mail folder": str(letter.path.absolute().parent)}
    )
    _sit_at(shell, table)
    if shell.sitting and not table.holding:
        number = letter.head.number
        shell.sitting.say(
            f"File {number} is one that you sent. Your opponent opens it on their machine."
            if letter.head.sender == table.owner
            else f"You have answered file {number} already, with file {number + 1}."
        )


def _sit_at(shell: Shell, table: MailTable) -> None:
    if table.path:
        remember(table.path)
    shell.sit_at(table)


def _accepting(sitting: Sitting, table: MailTable) -> list[Item]:
    def accept() -> None:
        table.accept()
        sitting.orders.taken_back()

    return [Item(f"Accept the {table.offer}", accept, "a")] if table.offer else []


def show_news(sitting: Sitting, table: MailTable) -> None:
    if not (news := terms.news(table)):
        return
    title, items = f"With file {table.letter.head.number}", [Item("Play on", lambda: None, "p")]
    items += _accepting(sitting, table)
    if sum(map(len, news)) > 500:
        page = [line(text) for each in news for text in each.splitlines()]
        whole = Reader(title, lambda width: Page(wrapped(page, width)))
        items.append(Item("Read all of it", partial(sitting.shell.open, whole), "r", stays=True))
    sitting.shell.open(Choice(title, items, [text for each in news for text in each.splitlines()]))


def sending(sitting: Sitting, table: MailTable) -> Choice:
    shell = sitting.shell

    def folder() -> Path:
        last = Path(table.memos(table.owner).get("mail folder", ""))
        return last if last.is_absolute() and os.path.isdir(last) else Path.cwd()

    def write(suffix: str) -> None:
        if table.holding:
            table.mark_seen(table.owner)
        written = post.send(table, folder(), suffix)
        sitting.advance()
        sitting.say(
            f"Attach {written} to an email." if suffix == ".toml" else f"Open {written}, and send it."
        )

    def set_folder(typed: Path) -> None:
        if not os.path.isdir(path := typed.absolute()) or path == user_folder("mail"):
            raise SaveError(f"{path} is not a folder that the file can go in.")
        table.set_memos(table.owner, table.memos(table.owner) | {"mail folder": str(path)})

    def ask_note() -> None:
        def keep(text: str) -> None:
            table.set_note("" if text == "-" else text)

        shell.open(Question("A note to your opponent; - for none", keep, text=table.own.note))

    def items() -> list[Item]:
        unwritten = table.holding or table.own.unsent
        playing = table.holding and not table.game.state.verdict
        return [
            Item(f"Write the file{' again' * (not unwritten)}", partial(write, ".toml"), "w"),
            Item("Write it as an email draft (.eml)", partial(write, ".eml"), "e"),
            Item(
                f"In the folder: {folder()}",
                lambda: shell.open(PathQuestion("The folder", set_folder)),
                "f",
                True,
            ),
            *[Item(f"Note: {table.own.note or 'none'}", ask_note, "n", True)] * unwritten,
            *[
                Item("Standing orders...", lambda: shell.open(standing_orders(sitting)), "o", True),
                Item(f"Offer: {table.own.offer or 'none'}", lambda: shell.open(_offers(table)), "d", True),
            ]
            * playing,
            *_accepting(sitting, table),
        ]

    notes = ["You still have something to decide: if you send now, the game comes back to you for that."]
    number = table.letter.head.number + table.holding
    return Choice(f"Send file {number}", items, notes * (table.owner in table.waiting_for()))


def _offers(table: MailTable) -> Choice:
    def item(text: str, offer: Offer, back_to: int = 0, key: str = "") -> Item:
        return Item(text, partial(table.make_offer, offer, back_to), key)

    points = table.rewind_points() if table.rules == table.game.revision else {}
    rewinds = [
        item(f"To go back to your first order of {at}", "rewind", index) for index, at in points.items()
    ]
    items = [item("Nothing", "", key="n"), item("A draw", "draw", key="d"), *rewinds]
    return Choice("Offer your opponent", items, ["It takes effect only if they accept."])


class MailSitting(Sitting):
    """It shows what came with the file, and offers to send when the time has come."""

    table: MailTable
    _greeted = False

    def _choose_desk(self) -> None:
        table, free = self.table, not self.opponent.busy
        if free and not self._greeted:
            self._greeted = True
            show_news(self, table)
        if free and (table.must_send or not (self.decision or table.game.state.verdict)):
            self.desk, self.tab = MailDesk(self, table), "S"
        else:
            super()._choose_desk()


class MailDesk(Desk):
    """The game needs the other player, or has ended and they have yet to hear."""

    sheet_title = "Mail"

    def __init__(self, sitting: Sitting, table: MailTable) -> None:
        super().__init__(sitting)
        self.table = table

    def prompt(self) -> str:
        status = self.table.status()
        return f"By email: {status}." + " Enter sends it." * self.table.must_send

    def keys(self) -> list[Key]:
        shell = self.sitting.shell

        def ask() -> None:
            shell.open(PathQuestion("The path of the answer", partial(open_file, shell)))

        label = "send" if self.table.must_send else "send again"
        send = Key("enter", label, "Write the file", lambda: shell.open(sending(self.sitting, self.table)))
        return [
            send,
            *[Key("f", "open the answer", "Open the file that came", ask)] * (not self.table.must_send),
        ]

    def preview(self) -> Preview:
        verdict = self.sitting.view.progress.verdict
        return Preview([line(verdict.summary, HEADING)] if verdict else [])

    def sheet(self, width: int) -> Page:
        """The standing orders, for a last look: they answer for this player until the file comes back."""
        if self.sitting.view.progress.verdict:
            return Page(wrapped(map(line, self.sitting.view.standing_lines()), width, 2))
        standing = self.sitting.own_view().standing_orders()
        lines: list[Text] = [line(f"Your standing orders ({cap('O')})", HEADING)]
        lines += [
            line(f"{each.question}: {each.policies[standing.policy(name)]}")
            for name, each in standing.interrupts.items()
        ]
        lines += [line(f"{key}: {policy}") for key, policy in standing.given.items() if " " in key]
        return Page(wrapped(lines, width, 2))
