"""The file that travels: a whole save, signed, with its secrets encrypted."""

from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta, Struct

from engine.core.errors import abridged
from engine.core.eyes import SIDES, Side
from engine.core.game import AnyGame
from engine.core.steps import SideField
from saves import format
from saves.errors import SaveError
from saves.folder import file_stem
from saves.format import Count, Summary
from saves.mail import keys
from saves.mail.keys import LINKS, Hex32, Identity, Locked

LONGEST_NOTE = 2000
Mode = Literal["quick", "strict"]
Offer = Literal["", "draw", "rewind"]
GameId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
Blank32 = Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]


class Part(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The base of every table of a letter."""


class Player(Part):
    """What a player last put on record. The other player's letters carry it along unchanged."""

    side: SideField
    signing_key: Hex32
    exchange_key: Hex32
    quick_share: Hex32
    strict_share: Hex32
    exchanges: Annotated[int, Meta(ge=0, lt=LINKS)] = 0  # the number of `strict_share`
    draft: Locked = []  # orders for a decision that both sides make at once, under the player's own key
    commitment: Blank32 = ""  # to that draft, once it is finished
    plotted: Count = 0  # the rules revision under which it was made

    def binds(self, game: AnyGame) -> bool:
        """A commitment lapses with an upgrade, since the new rules may refuse the plot."""
        return bool(self.commitment) and self.plotted == game.revision

    def without_draft(self) -> Self:
        return msgspec.structs.replace(self, draft=[], commitment="", plotted=0)


class Head(Part):
    id: GameId
    number: Annotated[int, Meta(ge=1, lt=LINKS)]
    sender: SideField
    dice: Mode
    program: Count  # the sender's rules revision
    played: Count  # the revision under which the new orders were given
    fresh: Hex32  # goes into the dice of the next letter
    players: Annotated[list[Player], Meta(min_length=1, max_length=2)]
    parent: Blank32 = ""
    salt: Blank32 = ""  # opens the sender's last commitment
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""
    offer: Offer = ""
    back_to: Count = 0  # the length of the history that an offered rewind would keep
    recovered: bool = False
    signature: str = ""


class Document(Part):
    format: int
    game: str
    rules: Count
    scenario: str
    summary: Summary
    options: dict[str, str]
    mail: Head
    kit: dict[str, Any]
    encrypted: dict[Literal["lines"], Locked]
    end: dict[Literal["file"], Count]  # not a save's count of entries, which takes in secret orders


class Content(Part):
    state: dict[str, Any]
    history: Annotated[list[str], Meta(min_length=1)]
    revealed: Count = 0  # how many of the new orders the sender's last commitment was to


class Draft(Part):
    salt: Hex32
    orders: list[str]

    @property
    def commitment(self) -> str:
        return sha256(msgspec.json.encode(["hexfront draft", self.salt, self.orders])).hexdigest()


def _canonical(tables: dict[str, Any], *left_out: str) -> bytes:
    head = {key: value for key, value in tables["mail"].items() if key not in left_out}
    return b"hexfront mail\n" + msgspec.json.encode(tables | {"mail": head}, order="sorted")


def _game_key(head: Head, identity: Identity) -> bytes:
    if head.number == 1:
        # Nobody has joined, and nothing has been ordered or rolled that would need hiding.
        return keys.derive(head.id.encode(), "invitation")
    theirs = next(each for each in head.players if each.signing_key != identity.signing_key)
    return identity.game_key(head.id, theirs.exchange_key)


@lru_cache(1)
def _kit_text(kit: bytes) -> bytes:
    """It is most of the work of writing a letter, and the same in every one of a game."""
    return format.toml(kit=msgspec.json.decode(kit))


class Letter:
    """Its signature is that of the key which it names as the sender's."""

    def __init__(self, tables: dict[str, Any], path: Path) -> None:
        self.tables, self.path = tables, path
        try:
            self.document = msgspec.convert(tables, Document)
        except msgspec.ValidationError as error:
            raise SaveError(
                f"{path} has been edited or damaged since it was signed: {abridged(error)}."
            ) from None
        head = self.head = self.document.mail
        self.players = {player.side: player for player in head.players}
        distinct = {
            len(head.players),
            len(self.players),
            len({player.signing_key for player in head.players}),
        }
        if distinct != {min(head.number, 2)} or not (
            head.sender in self.players
            and keys.is_signed(self.sender.signing_key, _canonical(tables, "signature"), head.signature)
        ):
            raise SaveError(f"{path} has been edited or damaged since it was signed.")

    @classmethod
    def write(
        cls,
        game: AnyGame,
        scenario: str,
        rules: int,
        kit: dict[str, Any],
        head: Head,
        content: Content,
        identity: Identity,
    ) -> Self:
        """The recipient is always the one awaited, if only to send a file back.

        `kit` is the first letter's, to the letter: a later version might spell the same kit otherwise.
        """
        summary = Summary.of(
            game, game.briefing(game.kit).title, [1 - head.sender] * (not game.state.verdict)
        )
        encrypted = keys.lock(_game_key(head, identity), content)
        document = Document(
            *(format.FORMAT, game.name, rules, scenario, summary, game.options, head),
            kit=kit,
            encrypted={"lines": encrypted},
            end={"file": head.number},
        )
        return cls._signed(format.builtins(document), identity)

    @classmethod
    def _signed(cls, tables: dict[str, Any], identity: Identity) -> Self:
        signature = identity.sign(_canonical(tables, "signature"))
        return cls(tables | {"mail": tables["mail"] | {"signature": signature}}, Path("The new file"))

    def reissued(self, program: int, identity: Identity) -> Self:
        """The same letter from a program that has been upgraded since."""
        return self._signed(self.tables | {"mail": self.tables["mail"] | {"program": program}}, identity)

    @property
    def sender(self) -> Player:
        return self.players[self.head.sender]

    @cached_property
    def digest(self) -> str:
        """A letter that is reissued keeps this, so that an answer to either issue fits."""
        return sha256(_canonical(self.tables, "signature", "program")).hexdigest()

    def side_of(self, identity: Identity) -> Side | None:
        """The first letter is for whoever takes the empty seat."""
        for side, player in self.players.items():
            if player.signing_key == identity.signing_key:
                return side
        return next((side for side in SIDES if side not in self.players), None)

    def terms(self) -> object:
        """What must be the same in every letter of a game."""
        document = self.document
        return document.game, document.scenario, document.options, self.head.dice, document.kit

    def unstarted(self) -> AnyGame:
        return format.unstarted(self.document.game, self.document.kit, self.document.options)

    def content(self, identity: Identity) -> Content:
        return keys.unlock(_game_key(self.head, identity), self.document.encrypted.get("lines", []), Content)

    def encoded(self) -> bytes:
        kit = msgspec.json.encode(self.tables["kit"])
        head = {key: value for key, value in self.tables.items() if key not in ("kit", "encrypted", "end")}
        tail = format.toml(encrypted=self.tables["encrypted"], end=self.tables["end"])
        return b"\n".join([format.toml(**head), _kit_text(kit), tail])

    def file_name(self, suffix: str = ".toml") -> str:
        summary = self.document.summary
        whose = f"{file_stem(summary.waiting_for[0])}-to-play" if summary.waiting_for else "game-over"
        return f"{file_stem(self.document.scenario)}-{self.head.id[:6]}-{self.head.number:03}-{whose}{suffix}"
