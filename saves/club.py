"""A host's state folder: one small file for each player, invitation and game.

The host and its owner's commands both work on these files, so neither needs to know of the other.
"""

import os
import re
import secrets
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from engine.core.errors import DataError, HexfrontError, unknown
from engine.core.eyes import SIDES, Side
from saves import folder
from saves.disk import SaveFile
from saves.errors import SaveError
from saves.format import blaming, builtins, toml
from saves.seats import HUMAN
from scenarios.files import plain, read_toml

LONGEST_NAME, LONGEST_REMARK, REMARKS_KEPT = 40, 300, 200
_ID = re.compile("[0-9a-f]{6}")
R = TypeVar("R", bound="Record")


class Record(Struct, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1] = 1


class Member(Record):
    name: str
    keys: list[str] = []  # those admitted by invitation, as in an authorized_keys file
    settings: dict[str, Any] = {}
    barred: bool = False  # removed, though the authorized keys file may still name them


class Invitation(Record):
    name: str


class Fixture(Record):
    """Who plays a game. It is a challenge for as long as a person's seat has no name, and then has a save."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{6}\Z")]
    scenario: str
    title: str
    sides: tuple[str, str]
    players: tuple[str, str]
    names: tuple[str, str]
    options: dict[str, str] = {}
    chat: list[tuple[str, str]] = []
    draw_offered_by: str = ""

    @property
    def empty_seat(self) -> Side | None:
        return next((side for side in SIDES if self.players[side] == HUMAN and not self.names[side]), None)

    def side_of(self, name: str) -> Side | None:
        return next((side for side in SIDES if same_name(self.names[side], name)), None)

    def seated(self, side: Side) -> str:
        return self.names[side] or (
            "anyone" if self.players[side] == HUMAN else f"the computer ({self.players[side]})"
        )

    def line(self) -> str:
        first, second = (f"{self.seated(side)} as {self.sides[side]}" for side in SIDES)
        return f"{self.title}: {first}, {second}"


def tidy_name(text: str) -> str:
    return " ".join(plain(text).split())[:LONGEST_NAME]


def same_name(one: str, other: str) -> bool:
    return bool(one) and one.casefold() == other.casefold()


class Club:
    def __init__(self, path: Path, complain: Callable[[str], object] = lambda _: None) -> None:
        """`complain` is told of each damaged file."""
        self.path, self._complain = path, complain
        self._read: dict[Path, tuple[object, Any]] = {}

    def create(self) -> None:
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)  # the saves hold every secret
            for name in ("players", "invitations", "fixtures", "saves"):
                (self.path / name).mkdir(0o700, exist_ok=True)
        except OSError as error:
            raise SaveError(f"Cannot make the state folder {self.path}: {error.strerror}.") from None

    # Players

    def members(self) -> list[Member]:
        return sorted(self._all("players", Member), key=lambda member: member.name.casefold())

    def member(self, name: str) -> Member | None:
        """A damaged record might have said that they were removed, so it bars that one player."""
        path = self._hashed("players", name.casefold())
        return (self._load(path, Member) or Member(name, barred=True)) if path.exists() else None

    def store_member(self, member: Member) -> None:
        self._store(self._hashed("players", member.name.casefold()), member)

    def invite(self, name: str) -> str:
        """A code that admits one key under that name, which may be a member's who needs another key."""
        if not (name := tidy_name(name)):
            raise DataError("A player needs a name.")
        code = f"join-{secrets.token_hex(10)}"
        self._store(self._hashed("invitations", code), Invitation(name))
        return code

    def invitations(self) -> list[Invitation]:
        return self._all("invitations", Invitation)

    def invited(self, code: str) -> str | None:
        invitation = self._load(self._hashed("invitations", code.strip().lower()), Invitation)
        return invitation.name if invitation else None

    def redeem(self, code: str, key: str) -> str | None:
        if (name := self.invited(code)) is None:
            return None
        member = self.member(name) or Member(name)
        self.store_member(Member(member.name, [*member.keys, key], member.settings))
        self._hashed("invitations", code.strip().lower()).unlink()
        return member.name

    def remove_member(self, name: str) -> None:
        name = tidy_name(name)
        member = self.member(name)
        invitations = [
            path
            for path in (self.path / "invitations").glob("*.toml")
            if (each := self._load(path, Invitation)) and same_name(each.name, name)
        ]
        if member is None and not invitations:
            raise unknown("player", name, [each.name for each in self.members()])
        for path in invitations:
            path.unlink()
        if member:
            self.store_member(Member(member.name, barred=True))
        for fixture in self.fixtures():
            if fixture.empty_seat is not None and fixture.side_of(name) is not None:
                self.remove_game(fixture.id)

    # Games

    def fixtures(self) -> list[Fixture]:
        return self._all("fixtures", Fixture)

    def fixture(self, id: str) -> Fixture | None:
        return self._load(self._fixture_path(id), Fixture) if _ID.fullmatch(id) else None

    def new_id(self) -> str:
        ids = iter(lambda: secrets.token_hex(3), None)
        return next(id for id in ids if not self._fixture_path(id).exists())

    def store_fixture(self, fixture: Fixture) -> None:
        self._store(self._fixture_path(fixture.id), fixture)

    def save_path(self, id: str) -> Path:
        return self.path / "saves" / f"{id}.toml"

    def progress(self, fixture: Fixture) -> folder.SaveSummary | None:
        """None for a challenge, or a game whose save is missing or damaged."""
        path = self.save_path(fixture.id)
        try:
            mark = _mark(path)
        except OSError:
            return None
        if self._read.get(path, (None,))[0] != mark:
            self._read[path] = mark, next(iter(folder.summaries([path])), None)
        summary: folder.SaveSummary | None = self._read[path][1]
        return summary

    def remove_game(self, id: str) -> None:
        id = id.strip().lower()
        if not (_ID.fullmatch(id) and self._fixture_path(id).exists()):
            raise unknown("game", id, [each.id for each in self.fixtures()])
        self._fixture_path(id).unlink()
        self.save_path(id).unlink(missing_ok=True)

    # Files

    def _fixture_path(self, id: str) -> Path:
        return self.path / "fixtures" / f"{id}.toml"

    def _hashed(self, kind: str, text: str) -> Path:
        """Neither a name nor a code is fit to be a file's name."""
        return self.path / kind / f"{sha256(text.encode(errors='replace')).hexdigest()[:32]}.toml"

    def _all(self, kind: str, record: type[R]) -> list[R]:
        found = (self._load(path, record) for path in sorted((self.path / kind).glob("*.toml")))
        return [each for each in found if each]

    def _load(self, path: Path, record: type[R]) -> R | None:
        """One damaged file must not shut everybody out: it is reported once, and passed over."""
        try:
            mark = _mark(path)
        except OSError:
            return None
        if self._read.get(path, (None,))[0] != mark:
            self._read[path] = mark, None
            try:
                self._read[path] = mark, self._checked(path, record)
            except HexfrontError as error:
                self._complain(str(error))
        found: R | None = self._read[path][1]
        return found

    def _checked(self, path: Path, kind: type[R]) -> R:
        tables = read_toml(path)
        with blaming(path):
            record = msgspec.convert(tables, kind)
            # A copy that a backup or an editor left must not bring a removed player or game back.
            if (isinstance(record, Fixture) and path != self._fixture_path(record.id)) or (
                isinstance(record, Member) and path != self._hashed("players", record.name.casefold())
            ):
                raise DataError("its name does not go with what it holds")
        return record

    def _store(self, path: Path, record: Record) -> None:
        SaveFile(path, force=True).write(toml(**{"format": 1} | builtins(record)))


def _mark(path: Path) -> object:
    status = os.stat(path)
    return status.st_ino, status.st_mtime_ns, status.st_size
