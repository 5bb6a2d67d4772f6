"""Writing the letter that answers the opponent's."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from engine.core.eyes import Side
from engine.core.game import AnyGame
from saves import history
from saves.format import MIXED_RULES
from saves.history import Entry
from saves.mail import keys
from saves.mail.dice import QUICK, STRICT, needs_exchange, owed, quick_number
from saves.mail.keys import Identity
from saves.mail.letter import Content, Draft, Head, Letter, Player
from saves.mail.own import decides

if TYPE_CHECKING:
    from saves.mail.table import MailTable


class Answer(NamedTuple):
    letter: Letter
    lines: list[str]  # its history
    history: list[Entry]  # the same, followed by the draft that it holds back


def first_player(side: Side, game: str, identity: Identity) -> Player:
    quick, strict = (identity.share(game, chain, 0) for chain in (QUICK, STRICT))
    return Player(side, identity.signing_key, identity.exchange_key, quick, strict)


def answer(table: MailTable) -> Answer:
    parent, own, game = table.letter, table.own, table.game
    theirs = parent.sender if own.kept == len(table.lines) else parent.sender.without_draft()
    # Once the opponent's plot is fixed, a finished one has nothing to hide from.
    openly = game.state.verdict or (theirs.binds(game) and table.owner not in game.waiting_for())
    draft = [] if openly else own.draft(table.history)
    shared, entries = _without_draft(table) if draft else (game, table.history)
    upgraded = own.played != game.revision and len(table.history) > own.kept
    played = MIXED_RULES if upgraded else game.revision
    mine = _player(table, shared, [entry.order for entry in draft], played)
    head = Head(
        id=parent.head.id,
        number=parent.head.number + 1,
        sender=table.owner,
        dice=parent.head.dice,
        program=game.revision,
        played=played,
        fresh=os.urandom(32).hex(),
        players=sorted([mine, theirs], key=lambda player: player.side),
        parent=parent.digest,
        salt=own.salt * bool(own.revealed),
        note=own.note,
        offer="" if game.state.verdict else own.offer,
        back_to=own.back_to,
        recovered=own.recovered,
    )
    lines = [*table.lines[: own.kept], *(history.encode(entry, game.sides) for entry in entries[own.kept :])]
    content, kit = Content(shared.snapshot(), lines, own.revealed), parent.document.kit
    letter = Letter.write(shared, table.scenario_id, table.rules, kit, head, content, table.identity)
    return Answer(letter, lines, [*entries, *draft])


def _player(table: MailTable, shared: AnyGame, orders: list[str], played: int) -> Player:
    parent, own, identity, id = table.letter, table.own, table.identity, table.letter.head.id
    before = parent.players.get(table.owner) or first_player(table.owner, id, identity)
    exchanges = before.exchanges + owed(parent) + needs_exchange(parent, shared)
    # A draft that is held back for a second time keeps its salt, and so its commitment.
    draft = Draft(own.salt if own.salt and not own.revealed else os.urandom(32).hex(), orders)
    finished = bool(orders) and table.owner not in table.game.waiting_for()
    return replace(
        before,
        quick_share=identity.share(id, QUICK, quick_number(parent.head.number + 1)),
        strict_share=identity.share(id, STRICT, exchanges),
        exchanges=exchanges,
        draft=keys.lock(identity.private(id, "draft"), draft) if orders else [],
        commitment=draft.commitment * finished,
        plotted=played * finished,
    )


def _without_draft(table: MailTable) -> tuple[AnyGame, list[Entry]]:
    game, at = table.game, table.own.draft_at
    shared, entries = type(game)(game.kit, game.options), table.history[:at]
    shared.restore(table.own.before_draft)
    for entry in table.history[at:]:
        if not decides(entry.order):
            shared.give(table.owner, entry.order)
            entries.append(entry._replace(told=shared.take_told()))
    return shared, entries
