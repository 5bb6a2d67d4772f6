"""Whether a letter is the honest next one of its game."""

from engine.core.dice import SeededDice
from engine.core.errors import DataError
from engine.core.game import AGREEMENTS, DRAW, REWIND, AnyGame
from engine.core.steps import Ask
from saves import history
from saves.errors import SaveError
from saves.history import Entry
from saves.mail.dice import MailDice, needs_exchange, owed
from saves.mail.keys import Identity, fingerprint, hashed
from saves.mail.letter import Draft, Letter


def expectation(last: Letter, mine: bool) -> str:
    """The file that is wanted now. `mine` says who sent the last one."""
    head, title = last.head, f"{last.document.summary.scenario[:60]} ({last.head.id[:6]})"
    if mine:
        return (
            f"Expected: file {head.number + 1} of {title}, your opponent's answer to your file {head.number}."
        )
    return f"No file is expected: it is your turn to send file {head.number + 1} of {title}."


def check_order(letter: Letter, last: Letter, mine: bool) -> None:
    """Refuse a letter that is foreign, stale, skipped or forked."""
    head, known = letter.head, last.players.get(letter.head.sender)
    due = last.head.number + mine  # the number of the opponent's newest letter
    if head.id != last.head.id:
        fault = "belongs to another game"
    elif known and known.signing_key != letter.sender.signing_key:
        fault = f"is foreign: a stranger's key signed it ({fingerprint(letter.sender.signing_key)})"
    elif head.number < due:
        fault = f"is stale: it is file {head.number}"
    elif head.number > due:
        fault = f"skips a file: it is file {head.number}"
    elif not mine or head.parent != last.digest or head.sender == last.head.sender:
        fault = f"is forked: it is a file {head.number} from another line of play"
    else:
        return
    remedy = " If you played on elsewhere, take it with mail receive --recover." * overtakes(letter, last)
    raise SaveError(f"{letter.path} {fault}. {expectation(last, mine)}{remedy}")


def overtakes(letter: Letter, last: Letter) -> bool:
    """Whether it is a later letter of the same game and players."""
    return (
        letter.head.number > last.head.number
        and letter.terms() == last.terms()
        and all(letter.players[side].signing_key == each.signing_key for side, each in last.players.items())
    )


def check_program(letter: Letter, revision: int) -> None:
    if letter.head.program == revision:
        return
    remedy = (
        "Upgrade Hexfront, and open the file again."
        if letter.head.program > revision
        else "Ask your opponent to upgrade Hexfront and send the file again."
    )
    raise SaveError(
        f"{letter.path} was sent with revision {letter.head.program} of the rules, and you have revision"
        f" {revision}. {remedy}"
    )


def replayed(game: AnyGame, entries: list[Entry]) -> AnyGame:
    """A new game of the same kit, played as far as `entries` go."""
    again = type(game)(game.kit, game.options)
    for _ in history.rerun(again, SeededDice(0), entries):
        pass
    return again


def check_whole(game: AnyGame, entries: list[Entry]) -> None:
    """For an invitation, or a recovery: there is no earlier letter to start from."""
    _check_state(replayed(game, entries), game)


def check_answer(letter: Letter, parent: Letter, sent: AnyGame, entries: list[Entry], me: Identity) -> bool:
    """`sent` and `entries` are the letter's. False if other rules played them: it is then taken as signed."""
    revealed = letter.content(me).revealed if letter.head.salt else 0
    before, sender = parent.content(me), letter.head.sender
    past = history.decode(before.history, sent)
    back_to = parent.head.back_to
    rewound = parent.head.offer == "rewind" and entries[: back_to + 1] != past[: back_to + 1]
    start = back_to if rewound else len(past)
    if letter.terms() != parent.terms():
        raise DataError("it changes the scenario, the options or the data")
    if entries[:start] != past[:start] or (rewound and [e.order for e in entries[start:][:1]] != [REWIND]):
        raise DataError("it changes the earlier history")
    _check_players(letter, parent, rewound)
    _check_exchanges(letter, parent, sent)
    if sent.revision not in (letter.head.played, parent.head.played):
        return False
    if letter.sender.commitment and letter.sender.plotted != sent.revision:
        raise DataError("its plot claims other rules than its orders")
    if rewound:
        game = replayed(sent, past[:start])
    else:
        game = type(sent)(sent.kit, sent.options)
        game.restore(before.state)
    revealing = not rewound and _check_commitment(letter, parent, game, entries[start : start + revealed])
    step, answered = game.stack[-1:], letter.sender.exchanges - parent.sender.exchanges
    dice = MailDice.answering(
        parent, letter.sender.quick_share, hashed(letter.sender.strict_share, max(answered, 0)), start
    )
    for index in history.rerun(game, SeededDice(0), entries, start):
        entry, request = entries[index], game.request()
        agreed = (entry.order == DRAW and parent.head.offer == "draw") or (rewound and index == start)
        if entry.order and (entry.side != sender or (entry.order in AGREEMENTS and not agreed)):
            raise DataError("it gives an order that was not the sender's to give")
        if request and (entry.die != dice.face(request, entries, index) or entry.typed == bool(entry.order)):
            raise DataError("it holds a die that the two players' shares do not give")
        if revealing and index == start + revealed:
            _check_closed(game, step[0])
    if revealing and len(entries) == start + revealed:
        _check_closed(game, step[0])
    if (request := game.request()) and dice.face(request, entries, len(entries)) is not None:
        raise DataError("it stops short of a die that was the sender's to roll")
    _check_state(game, sent)
    return True


def _check_state(found: AnyGame, sent: AnyGame) -> None:
    if found.snapshot() != sent.snapshot():
        raise DataError("its state is not the one that its orders lead to")


def _check_players(letter: Letter, parent: Letter, rewound: bool) -> None:
    now, then = letter.sender, parent.players.get(letter.head.sender)
    if letter.players[parent.head.sender] != (parent.sender.without_draft() if rewound else parent.sender):
        raise DataError("it changes your own keys or commitments")
    if then is None:
        return
    if now.exchange_key != then.exchange_key:
        raise DataError("it changes the sender's key")
    shown = now.exchanges - then.exchanges
    if hashed(now.quick_share) != then.quick_share or hashed(now.strict_share, shown) != then.strict_share:
        raise DataError("its share of the dice is not the one that the sender committed to")


def _check_exchanges(letter: Letter, parent: Letter, sent: AnyGame) -> None:
    then = parent.players.get(letter.head.sender)
    due = (then.exchanges if then else 0) + owed(parent) + needs_exchange(parent, sent)
    if letter.sender.exchanges != due:
        raise DataError("it withholds a share of the dice, or shows one out of turn")


def _check_commitment(letter: Letter, parent: Letter, game: AnyGame, revealed: list[Entry]) -> bool:
    """Whether `revealed` is a draft that the sender had committed to."""
    head, then = letter.head, parent.players.get(letter.head.sender)
    if then is None or not then.binds(game) or game.state.verdict:
        return False
    if parent.head.sender in game.waiting_for():
        kept = letter.sender.commitment == then.commitment or letter.document.summary.over
    else:
        kept = Draft(head.salt, [entry.order for entry in revealed]).commitment == then.commitment
    if not kept:
        raise DataError("its plot is not the one that the sender committed to")
    return parent.head.sender not in game.waiting_for()


def _check_closed(game: AnyGame, step: object) -> None:
    if isinstance(step, Ask) and step.sides:
        raise DataError("the plot that the sender committed to was not finished")
