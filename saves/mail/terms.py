"""What a player should know before joining a game, and when a letter comes."""

from collections.abc import Iterator
from typing import Any

import msgspec

from engine.core.game import REWIND
from saves import format
from saves.mail.keys import fingerprint
from saves.mail.letter import Letter
from saves.mail.table import MailTable
from scenarios import catalogue

DICE = {
    "quick": "quick: rolled on the mover's machine, from a share of each player's",
    "strict": "strict: each roll waits for both players' shares, which takes many more files",
}


def terms(letter: Letter) -> list[str]:
    """Every way in which the game of a first letter is not the stock one."""
    with format.blaming(letter.path):
        game = letter.unstarted()
    briefing, stock = game.briefing(game.kit), catalogue.stock_parts(type(game), letter.document.scenario)
    options = [
        f"{o.key} = {game.options[o.key]}: {o.text}" for o in briefing.options if o.key in game.options
    ]
    sent = format.builtins(game.kit)
    changes = [
        line for part in stock for line in _differences(part, format.builtins(stock[part]), sent[part])
    ]
    if "scenario" not in stock:
        changes.insert(0, "The scenario is your opponent's own: read its briefing.")
    return [
        f"{game.title}: {briefing.title}. You would play the {game.sides[1 - letter.head.sender]} side.",
        f"Your opponent's key: {fingerprint(letter.sender.signing_key)}",
        f"Dice are {DICE[letter.head.dice]}.",
        *_section("Optional rules", options),
        *_section("Changes to the stock scenario, map, counters and charts", changes),
    ]


def described(letter: Letter) -> str:
    summary, key = letter.document.summary, fingerprint(letter.sender.signing_key)
    return (
        f"File {letter.head.number} of a game by mail: {summary.scenario}, turn {summary.turn}. It is as the"
        f" key {key} signed it. Its orders are re-run when it is received."
    )


def news(table: MailTable) -> list[str]:
    """What came with the opponent's letter, apart from the moves."""
    head, key = table.letter.head, fingerprint(table.letter.sender.signing_key)
    offer = "Your opponent offers a draw."
    if table.offer == "rewind":
        offer = f"Your opponent asks to go back to their first order of {table.phases()[head.back_to]}."
    unseen = table.history[table.seen[table.owner] : table.own.kept]
    told = {
        f"Your opponent has joined, with the key {key}": head.number == 2,
        "Your opponent recovered this game from a file, without its journal.": head.recovered,
        "This game was recovered without its journal. Your next file will say so.": table.own.recovered,
        "This file was played under other rules, so it was taken as signed, not re-run.": table.own.unchecked,
        "A plot that was made under other rules is no longer binding, and may be changed.": any(
            each.commitment and not each.binds(table.game) for each in head.players
        ),
        "Your opponent has accepted the rewind.": any(each.order == REWIND for each in unseen),
        f"Your opponent's note: {head.note}": head.note,
        offer: table.offer,
    }
    return [text for text, shown in told.items() if shown] if table.holding else []


def _section(title: str, lines: list[str]) -> list[str]:
    return [f"{title}:" + " none" * (not lines), *(f"  {line}" for line in lines)]


def _differences(key: str, stock: Any, sent: Any) -> Iterator[str]:
    if isinstance(stock, dict) and isinstance(sent, dict):
        for name in {**stock, **sent}:
            yield from _differences(f"{key}.{name}", stock.get(name), sent.get(name))
    elif isinstance(stock, list) and isinstance(sent, list) and len(stock) == len(sent):
        for number, pair in enumerate(zip(stock, sent, strict=True), 1):
            yield from _differences(f"{key}[{number}]", *pair)
    elif stock != sent:
        yield f"{key}: {_shown(sent)}, in place of {_shown(stock)}"


def _shown(value: Any) -> str:
    return "nothing" if value is None else msgspec.json.encode(value).decode()
