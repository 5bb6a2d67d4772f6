"""One player's end of a game by mail: the newest letter, and what they have done since."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.core.dice import Request, SeededDice
from engine.core.errors import DataError
from engine.core.eyes import Side
from engine.core.game import REWIND
from saves import format, history
from saves.disk import SaveFile
from saves.errors import SaveError
from saves.format import MIXED_RULES, Saved, Summary
from saves.mail import checking, keys
from saves.mail.answer import answer
from saves.mail.dice import QUICK, STRICT, MailDice, quick_number
from saves.mail.keys import Identity
from saves.mail.letter import LONGEST_NOTE, Draft, Letter, Offer
from saves.mail.own import Own, decides
from saves.seats import HUMAN, Seats
from saves.table import Table
from scenarios.files import plain


class MailTable(Table):
    """Each change goes first to the journal in the user folder, and then to the player's save, if any."""

    owner: Side

    def __init__(self, letter: Letter, own: Own | None, identity: Identity) -> None:
        side = letter.side_of(identity)
        assert side is not None
        content, game = letter.content(identity), letter.unstarted()
        own = own or Own(len(content.history), game.revision)
        game.restore(own.state or content.state)
        entries = history.decode([*content.history[: own.kept], *own.entries], game)
        seen = min(own.seen, len(entries))
        seats = Seats((HUMAN, HUMAN), seen=(seen, seen), memos=(dict(own.memos), dict(own.memos)))
        # It seeds suggestions and computer players. The dice come from the shares.
        seed = int.from_bytes(identity.private(letter.head.id, "seed")[:7])
        rules = MIXED_RULES if own.entries and own.played != letter.document.rules else letter.document.rules
        super().__init__(Saved(game, letter.document.scenario, rules, seats, SeededDice(seed), entries))
        self.owner, self.identity, self.letter, self.own = side, identity, letter, own
        self.lines = content.history
        self._journal: SaveFile | None = None
        self._unmirrored = b""
        self._title = game.briefing(game.kit).title
        self._nested: tuple[Letter, bytes] | None = None

    @property
    def path(self) -> Path | None:
        file = self._file or self._journal
        return file.path if file else None

    @property
    def holding(self) -> bool:
        """Whether the next letter is this player's to write."""
        return self.letter.head.sender != self.owner

    @property
    def must_send(self) -> bool:
        """Whether all that is left to do here is to send."""
        expected = self.holding and not self.letter.document.summary.over
        return self.own.unsent or (expected and self.owner not in self.waiting_for())

    def waiting_for(self) -> list[Side]:
        if self.game.state.verdict:
            return []
        return [self.owner if self.holding and self.owner in self.game.waiting_for() else 1 - self.owner]

    def status(self) -> str:
        number = self.letter.head.number
        if self.must_send:
            return f"file {number + self.holding} is ready to send"
        if self.game.state.verdict:
            return "finished"
        return "your move" if self.holding else f"waiting for file {number + 1}"

    # What a game by mail does not allow

    def reseat(self, players: Sequence[str], open: bool, typed_dice: bool | None = None) -> None:
        if tuple(players) != self.players or open or typed_dice:
            raise SaveError("A game by mail keeps its two players, its secrets and its shared dice.")

    def enter_die(self, value: int) -> None:
        raise SaveError("A game by mail takes no typed dice.")

    def wanted_die(self) -> Request | None:
        return None

    def give(self, side: Side, *orders: str, stop_at: Callable[[int], bool] | None = None) -> None:
        self._check_mine(side)
        if not self.holding:
            raise SaveError(f"It is not your turn: {self.status()}.")
        if self.game.request() and any(map(decides, orders)):
            raise SaveError("The next die needs your opponent's share: send the file first.")
        super().give(side, *orders, stop_at=stop_at)

    def play_out(self, side: Side, player: str | None = None) -> None:
        self._check_mine(side)
        super().play_out(side, player)

    def play_computer(self, side: Side, player: str | None = None) -> None:
        self._check_mine(side)
        if side in self.waiting_for():
            super().play_computer(side, player)

    def _check_mine(self, side: Side) -> None:
        if side != self.owner:
            raise SaveError(f"This is a game by mail, and you play the {self.game.sides[self.owner]} side.")
        if self.next_dice:
            self.enter_die(self.next_dice.pop())

    # Dice and drafts

    def take_up(self) -> None:
        """Begin on a letter: give the orders that were held back, and roll what is due."""
        mine = self.letter.players.get(self.owner)
        if mine and mine.draft and not self.game.state.verdict:
            draft = keys.unlock(self.identity.private(self.letter.head.id, "draft"), mine.draft, Draft)
            revealing = mine.binds(self.game) and self.game.waiting_for() == [self.owner]
            self.own = replace(self.own, salt=draft.salt, revealed=len(draft.orders) * revealing)
            # Only after an upgrade can one be refused. The player then plots on from there.
            for order in takewhile(lambda each: not self.game.refusal(self.owner, each), draft.orders):
                self._apply(self.owner, order, auto=True)
        self._roll()

    def _roll(self) -> None:
        if not (self.holding and self.game.request()):
            return
        letter, id = self.letter, self.letter.head.id
        quick = self.identity.share(id, QUICK, quick_number(letter.head.number + 1))
        strict = self.identity.share(id, STRICT, letter.sender.exchanges)
        dice = MailDice.answering(letter, quick, strict, self.own.kept)
        while request := self.game.request():
            if (face := dice.face(request, self.history, len(self.history))) is None:
                return
            self._die(face, typed=True)

    def _apply(self, side: Side, order: str, *, joined: bool = True, auto: bool = False) -> None:
        if decides(order) and len(self.game.waiting_for()) == 2 and not self.own.draft_at:
            self.own = replace(self.own, draft_at=len(self.history), before_draft=self.game.snapshot())
        super()._apply(side, order, joined=joined, auto=auto)

    def _take_back_since(self, at: int) -> None:
        super()._take_back_since(at)
        if not self.own.draft(self.history):
            self.own = replace(self.own, draft_at=0, before_draft={})
        if self.own.back_to >= len(self.history):
            self.own = replace(self.own, offer="", back_to=0)  # the opponent would refuse the file

    # Notes and offers

    def set_note(self, text: str) -> None:
        if len(text) > LONGEST_NOTE:
            raise DataError(f"A note has at most {LONGEST_NOTE:,} characters.")
        note = plain(text).strip()
        if self.holding or self.own.unsent or note != self.letter.head.note:
            self._prepare(note=note)

    def make_offer(self, offer: Offer, back_to: int = 0) -> None:
        if offer and (self.game.state.verdict or not self.holding):
            raise SaveError("An offer goes with your next file, so it needs to be your turn.")
        if offer == "rewind" and back_to not in self.rewind_points():
            raise SaveError("The game cannot be taken back to there.")
        self._prepare(offer=offer, back_to=back_to * (offer == "rewind"))

    def _prepare(self, **changes: Any) -> None:
        if not (self.holding or self.own.unsent):
            raise SaveError(f"File {self.letter.head.number} has been written already, and cannot change.")
        with self._change():
            self.own = replace(self.own, **changes)
            self._save()

    def rewind_points(self) -> dict[int, str]:
        """The history index of this player's first order of each phase, the latest first."""
        if self.rules != self.game.revision:
            raise SaveError("A rewind re-runs the game, and this one was begun under other rules.")
        points: dict[str, int] = {}
        for index, phase in enumerate(self.phases()[: self.own.draft_at or None]):
            if self.history[index].side == self.owner and decides(self.history[index].order):
                points.setdefault(phase, index)
        return {index: phase for phase, index in reversed(points.items())}

    def phases(self) -> list[str]:
        """For each history entry, the turn and phase in which it was given."""
        found = ["Set-up"]
        for entry in self.history:
            found.append([found[-1], *(event.text() for _, event in entry.told if event.heading)][-1])
        return found[:-1]

    @property
    def offer(self) -> Offer:
        """The opponent's. It lapses with the first order given after it."""
        since = self.history[self.own.kept :]
        lapsed = any(e.order == REWIND or (not e.auto and decides(e.order)) for e in since)
        return "" if lapsed or not self.holding or self.game.state.verdict else self.letter.head.offer

    def agree_draw(self, side: Side) -> None:
        if self.offer != "draw":
            raise SaveError("Your opponent has not offered a draw.")
        super().agree_draw(self.owner)

    def accept(self) -> None:
        if not self.offer:
            raise SaveError("There is no offer to accept. One lapses when you give an order.")
        if self.offer == "draw":
            self.agree_draw(self.owner)
            return
        back_to, own = self.letter.head.back_to, self.own
        earlier = checking.replayed(self.game, self.history[:back_to])
        with self._change():
            self.game.restore(earlier.snapshot())
            del self.history[back_to:]
            self.own = Own(back_to, own.played, note=own.note, recovered=own.recovered)
            self._seats = replace(self._seats, seen=(back_to, back_to))
            self._agree(self.owner, REWIND)
            self._roll()

    # The next letter

    def post(self) -> Letter:
        """The letter to send. Once it is written, the same one is given until the answer comes."""
        with self._change():
            if self.own.unsent:
                head = replace(self.letter.head, note=self.own.note, program=self.game.revision)
                kit, content = self.letter.document.kit, self.letter.content(self.identity)
                self.letter = Letter.write(
                    self.game, self.scenario_id, self.rules, kit, head, content, self.identity
                )
                self.own = replace(self.own, unsent=False, note="")
            elif self.holding:
                self.letter, self.lines, self.history[:] = answer(self)
                self.own, self._steps = Own(len(self.lines), self.letter.head.played), []
            elif self.letter.head.program != self.game.revision:
                self.letter = self.letter.reissued(self.game.revision, self.identity)
            self._save()
        return self.letter

    # The save

    def encoded(self) -> bytes:
        game, letter = self.game, self.letter
        own = replace(
            self.own,
            state=game.snapshot(),
            entries=[history.encode(entry, game.sides) for entry in self.history[self.own.kept :]],
            seen=self.seen[self.owner],
            memos=self.memos(self.owner),
        )
        if self._nested is None or self._nested[0] is not letter:
            self._nested = letter, f"[letter]\ntables = '{history.quotable(letter.tables)}'\n".encode()
        summary = replace(Summary.of(game, self._title, self.waiting_for()), mail=self.status())
        head = format.toml(
            format=format.FORMAT,
            game=game.name,
            rules=self.rules,
            scenario=self.scenario_id,
            summary=format.builtins(summary),
            options=game.options,
            own={"lines": keys.lock(self.identity.private(letter.head.id, "own"), own)},
        )
        return b"\n".join([head, self._nested[1], format.toml(end={"file": letter.head.number})])

    def attach(self, journal: SaveFile, save: SaveFile | None) -> None:
        self._journal, self._file = journal, save

    def save_as(self, path: Path, *, force: bool = False) -> None:
        """A copy is no way back: whichever is opened, the game goes on from the journal."""
        if not (self._journal and self._journal.is_at(Path(path))):
            super().save_as(path, force=force)

    def store(self) -> None:
        with self._change():
            self._save()

    def _save(self) -> None:
        if self._journal:
            data = self.encoded()
            self._journal.write(data)
            self._unmirrored = data

    @contextmanager
    def _change(self) -> Iterator[None]:
        before = self.letter, self.lines, self.own
        try:
            with super()._change():
                yield
        except BaseException:
            self.letter, self.lines, self.own = before
            raise
        # What the journal holds can be seen, and so stands even if the save cannot be written.
        data, self._unmirrored = self._unmirrored, b""
        if data and self._file:
            try:
                self._file.write(data)
            except SaveError as error:
                self._file = None
                raise SaveError(f"{error} The game has gone on, in its journal {self.path}") from None
