"""Who may come in: listed keys, invitations and guests."""

from __future__ import annotations

import logging
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import asyncssh

from engine.core.errors import DataError, HexfrontError
from saves.club import Club, Member, tidy_name
from scenarios.files import read_bytes
from tui.host.line import Line

if TYPE_CHECKING:
    from tui.host.server import Host

GUEST = "rules"
log = logging.getLogger("hexfront")


def key_text(key: asyncssh.SSHKey) -> str:
    return " ".join(key.export_public_key().decode(errors="replace").split()[:2])


def authorized_keys(path: Path) -> tuple[dict[str, str], list[str]]:
    """Each key's name, which is its comment; and what is wrong with any other line."""
    try:
        lines = read_bytes(path, 1_000_000).decode("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise DataError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    names, faults = {}, []
    for number, words in enumerate(map(str.split, lines), 1):
        if not words or words[0].startswith("#"):
            continue
        try:
            key = asyncssh.import_public_key(" ".join(words[:2]))
        except (asyncssh.KeyImportError, ValueError):
            faults.append(
                f"{path}, line {number}, is not a public key. Options before a key are not supported."
            )
        else:
            names[key_text(key)] = tidy_name(" ".join(words[2:])) or f"player {key.get_fingerprint()[7:13]}"
    return names, faults


class Roll:
    """The players, from the authorized keys file and the state folder, each read afresh when it changes."""

    def __init__(self, club: Club, listed: Path | None) -> None:
        self.club, self.listed = club, listed
        self._names: tuple[object, dict[str, str]] = None, {}

    def enrol(self) -> dict[str, str]:
        """The listed keys' names. Each gets a record, so that the host's owner can see and remove it."""
        try:
            status = self.listed.stat() if self.listed else None
            if self.listed and status and self._names[0] != (mark := (status.st_mtime_ns, status.st_size)):
                names, faults = authorized_keys(self.listed)
                for fault in faults:
                    log.warning(fault)
                for name in names.values():
                    if not self.club.member(name):
                        self.club.store_member(Member(name))
                self._names = mark, names
        except (OSError, HexfrontError) as error:
            if self._names[0] is not None:
                log.warning("The authorized keys admit nobody for now: %s", error)
            self._names = None, {}
        return self._names[1]

    def name_of(self, key: str) -> str | None:
        listed = self.enrol().get(key)
        member = self.club.member(listed) if listed else None
        if member is None or member.barred:
            member = next((each for each in self.club.members() if key in each.keys), None)
        return member.name if member and not member.barred else None


class Door(asyncssh.SSHServer):
    """One connection. All that is not allowed here, asyncssh refuses: forwarding, agents and passwords."""

    def __init__(self, host: Host) -> None:
        self.host, self.name, self.key = host, "", ""
        self.guest = self.admitted = False
        self.line: Line | None = None
        self._offered, self.heard = 0, monotonic()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, (conn.get_extra_info("peername") or ("",))[0]
        if reason := self.host.turns_away(self.address):
            conn.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        else:
            self.host.doors.append(self)

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self.host.doors:
            self.host.doors.remove(self)
            if not self.admitted and self._offered:
                self.host.note_failure(self.address)

    def begin_auth(self, username: str) -> bool:
        self.key, self.guest = "", username.lower() == GUEST and self.host.guests
        return not self.guest

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """The client has yet to prove that the key is its own, so nothing is recorded here."""
        self._offered, self.key = self._offered + 1, key_text(key)
        if self._offered > 2 * self.host.limits.keys_offered:  # a client asks about a key before it signs
            self.connection.disconnect(
                asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "Too many keys were tried."
            )
            return False
        return bool(self.host.club.invited(username) or self.host.roll.name_of(self.key))

    def auth_completed(self) -> None:
        host, code = self.host, self.connection.get_extra_info("username")
        if not self.guest:
            self.name = host.roll.name_of(self.key) or host.club.redeem(code, self.key) or ""
        self.admitted = bool(self.name) or (
            self.guest and sum(d.guest for d in host.doors) <= host.limits.guests
        )
        if not self.admitted:
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, "There is no room for you just now.")
        elif self.name:
            for oldest in [door for door in host.doors if door.name == self.name][: -host.limits.screens]:
                oldest.dismiss("You have logged in elsewhere.")

    def session_requested(self) -> Line | bool:
        if self.line or not self.admitted:
            return False
        self.line = Line(self)
        return self.line

    def dismiss(self, farewell: str) -> None:
        if self.line:
            self.line.hang_up(farewell)
        else:
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, farewell)
