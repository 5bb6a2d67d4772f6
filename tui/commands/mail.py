"""`mail`: a game by email from a script."""

from pathlib import Path

from engine.core.errors import DataError
from engine.core.names import match
from saves.errors import SaveError
from saves.mail import keys, post, terms
from saves.mail.table import MailTable
from saves.table import Table
from tui.commands.arguments import read_options
from tui.commands.output import columns, say
from tui.commands.show import event_lines, status_line


def start(scenario: str, save: Path, side: str, dice: str, options: list[str], data: Path | None) -> None:
    table = post.start(scenario, side, save, dice=dice, options=read_options(options), data=data)
    game = table.game
    say(
        f"Started {game.briefing(game.kit).title} in {save}. You play the {game.sides[table.owner]} side.",
        f"Your key: {keys.fingerprint(table.identity.signing_key)}",
        "Now invite your opponent with: hexfront mail send SAVE FILE",
    )


def send(save: Path, file: Path, note: str | None) -> None:
    table = _opened(save)
    undecided = table.owner in table.waiting_for()
    if note is not None:
        table.set_note(note)
    written = post.send(table, file)
    say(f"File {table.letter.head.number} is in {written}. Send it to your opponent.")
    if undecided:
        say("You still had something to decide, so the game will come back to you for that.")


def receive(file: Path, save: Path, recover: bool) -> None:
    letter = post.read_letter(file)
    if post.invites(letter):
        say(*terms.terms(letter))
    table = post.receive(letter, save, recover=recover)
    say(*event_lines(table, table.owner, table.seen[table.owner]), *terms.news(table), status_line(table))
    if letter.head.sender == table.owner:
        say("That file is one that you sent. Your opponent opens it on their machine, with their own key.")
    table.mark_seen(table.owner)


def offer(save: Path, what: str, to: int | None) -> None:
    table, kind = _opened(save), match("offer", what, ("draw", "rewind", "none"))
    if kind != "rewind":
        table.make_offer("draw" if kind == "draw" else "")
    elif not (points := list(table.rewind_points().items())):
        raise DataError("You have given no order that could be taken back.")
    elif to is None:
        say("Choose with --to N. The game would go back to your first order of:")
        say(*columns((f"  {number}", phase) for number, (_, phase) in enumerate(points, 1)))
        return
    elif 0 < to <= len(points):
        table.make_offer("rewind", points[to - 1][0])
    else:
        raise DataError(f"--to takes a number from 1 to {len(points)}.")
    say(f"Your next file will carry {'no offer' if kind == 'none' else f'the offer of a {kind}'}.")


def accept(save: Path) -> None:
    table = _opened(save)
    table.accept()
    say(*event_lines(table, table.owner)[-1:], status_line(table))


def identity() -> None:
    say(
        f"Your key: {keys.fingerprint(keys.Identity.load().signing_key)}",
        f"It is kept in {keys.identity_path()}",
    )


def _opened(save: Path) -> MailTable:
    table = Table.open(save)
    if not isinstance(table, MailTable):
        raise SaveError(f"{save} is not a game by mail. Start one with hexfront mail start.")
    return table
