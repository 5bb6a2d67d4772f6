"""Starting a game by mail, receiving its letters, and finding it again."""

import os
from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.errors import DataError, abridged
from engine.core.names import match
from saves import folder, format, history
from saves.disk import SaveFile
from saves.errors import SaveError
from saves.mail import checking, envelope, keys
from saves.mail.answer import first_player
from saves.mail.dice import QUICK, STRICT
from saves.mail.keys import Identity, Locked
from saves.mail.letter import Content, Head, Letter, Mode
from saves.mail.own import Own
from saves.mail.table import MailTable
from scenarios import catalogue
from scenarios.folders import user_folder

MODES: dict[str, Mode] = {QUICK: "quick", STRICT: "strict"}


class _OwnSave(msgspec.Struct):
    own: dict[str, Locked]
    letter: dict[str, str]


class _OtherKey(SaveError):
    """The file is sound, so deleting it would only lose the orders in it."""


def start(
    scenario: str,
    side: str,
    save: Path | None = None,
    *,
    dice: str = QUICK,
    options: Mapping[str, str] = {},
    data: Path | None = None,
) -> MailTable:
    """The first letter only invites: no order can be kept secret until the opponent's key is known."""
    game_type, kit = catalogue.load(scenario, data)
    game, mode = game_type(kit, options), MODES[match("kind of dice", dice, MODES)]
    owner = game.sides.index(side if side in game.sides else match("side", side, game.sides))
    if save is not None and os.path.lexists(save):
        raise SaveError(f"{save} already exists. Choose another name.")
    game.begin()
    lines = [history.encode(history.Entry(game.take_told()), game.sides)]
    identity, id, revision = Identity.load(), os.urandom(8).hex(), game.revision
    head = Head(
        id, 1, owner, mode, revision, revision, os.urandom(32).hex(), [first_player(owner, id, identity)]
    )
    name, content = folder.scenario_name(scenario), Content(game.snapshot(), lines)
    letter = Letter.write(game, name, revision, format.builtins(game.kit), head, content, identity)
    return _kept(MailTable(letter, Own(1, revision, unsent=True), identity), _journal(letter), save)


def read_letter(path: Path) -> Letter:
    tables = format.parse(envelope.attachment(path), path)
    if "own" in tables:
        raise SaveError(f"{path} is a player's own save. The file to pass on is the one that sending writes.")
    if "mail" not in tables:
        raise SaveError(f"{path} is a save, but not a file of a game by mail.")
    try:
        return Letter(tables, path)
    except SaveError as error:
        id = tables["mail"].get("id") if isinstance(tables["mail"], dict) else None
        states = [f" Where your game stands: {game.mail}." for game in games() if game.path.stem == id]
        raise SaveError(f"{error} Ask for it again.{''.join(states)}") from None


def invites(letter: Letter) -> bool:
    """Whether receiving it would join a game."""
    mine = letter.sender.signing_key == Identity.load().signing_key
    return letter.head.number == 1 and not mine and not _journal(letter).path.exists()


def receive(letter: Letter, save: Path | None = None, *, recover: bool = False) -> MailTable:
    """Check a letter and bring its game up to date. One that was taken before resumes the game."""
    identity, journal = Identity.load(), _journal(letter)
    mirror = _mirror(save, journal, letter, identity)
    known = _newest(journal, mirror, identity)
    if known and letter.digest in (known.letter.digest, known.letter.head.parent * (not known.holding)):
        return _kept(known, journal, mirror)
    answers = known and not known.holding and letter.head.parent == known.letter.digest
    parent = None
    if known and (answers or not (recover and checking.overtakes(letter, known.letter))):
        checking.check_order(letter, parent := known.letter, not known.holding)
    if letter.side_of(identity) is None:
        raise SaveError(
            f"{letter.path} is foreign: it belongs to a game between two other players. If it is yours, put"
            f" the identity that you played it with in {keys.identity_path()}."
        )
    try:
        table = MailTable(letter, None, identity)
        checking.check_program(letter, table.game.revision)
        unchecked = not _check(table, parent)
    except (DataError, msgspec.ValidationError) as error:
        expected = f" {checking.expectation(known.letter, not known.holding)}" if known else ""
        raise SaveError(f"{letter.path} is signed, but {abridged(error).rstrip('.')}.{expected}") from None
    joining = letter.head.number == 1 and table.holding
    recovered = (parent is None and not joining) or bool(known and known.own.recovered)
    table.own = replace(table.own, recovered=recovered, unchecked=unchecked)
    if known:
        table.set_memos(table.owner, known.memos(table.owner))
        same = takewhile(lambda pair: pair[0] == pair[1], zip(known.lines, table.lines, strict=False))
        table.set_seen(table.owner, min(known.seen[table.owner], sum(1 for _ in same)))
    if table.holding:
        table.take_up()
    return _kept(table, journal, mirror)


def resume(file: SaveFile, tables: dict[str, Any]) -> MailTable:
    """The game of a player's own save, or of a letter that has been taken, as far as the journal has it."""
    identity = Identity.load()
    if "own" not in tables:
        letter = Letter(tables, file.path)
        journal = _journal(letter)
        known = _newest(journal, None, identity)
        if not known or letter.digest not in (known.letter.digest, known.letter.head.parent):
            raise SaveError(f"{file.path} came by mail. Open it with play, or with mail receive FILE SAVE.")
        known.attach(journal, None)
        return known
    table = _own_table(tables, file.path, identity)
    journal = _journal(table.letter)
    if journal.is_at(file.path):
        table.attach(file, None)
        return table
    if not journal.path.exists():
        table.own = replace(table.own, recovered=True)
        return _kept(table, journal, file)
    if not _same(journal, file):
        table = _newest(journal, file, identity) or table
    table.attach(journal, file)
    return table


def send(table: MailTable, path: Path, suffix: str = ".toml") -> Path:
    """Write the letter to `path`: as an email draft if that ends in .eml, and by its own name in a folder."""
    if not os.path.isdir(path):
        _check_folder(path)
        _check_replaceable(path, table)
    letter = table.post()
    if os.path.isdir(path):
        path /= letter.file_name(suffix)
        _check_replaceable(path, table)
    data = envelope.draft(letter) if format.is_email(path) else letter.encoded()
    SaveFile(path, force=True).write(data)
    return path


def games() -> list[folder.SaveSummary]:
    """Every game by mail on this machine, the one played last first."""
    return folder.summaries(user_folder("mail").glob("*.toml"))


def _check(table: MailTable, parent: Letter | None) -> bool:
    if table.letter.head.offer == "rewind" and not 0 < table.letter.head.back_to < len(table.history):
        raise DataError("it offers a rewind to no moment of the game")
    if parent:
        return checking.check_answer(table.letter, parent, table.game, table.history, table.identity)
    if table.letter.head.number == 1 and (len(table.history) > 1 or table.letter.sender.exchanges):
        raise DataError("it has orders or dice from before you joined")
    # An invitation is never taken on trust: if it no longer re-runs, a new one costs nothing.
    if table.rules != table.game.revision and table.letter.head.number > 1:
        return False
    checking.check_whole(table.game, table.history)
    return True


def _journal(letter: Letter) -> SaveFile:
    return SaveFile(user_folder("mail") / f"{letter.head.id}.toml")


def _kept(table: MailTable, journal: SaveFile, save: SaveFile | Path | None) -> MailTable:
    if isinstance(save, Path):
        save = SaveFile(save)
    if save:
        _check_folder(save.path)
    try:
        journal.path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"Cannot make the folder {journal.path.parent}: {error.strerror}.") from None
    table.attach(journal, None if save is None or save.is_at(journal.path) else save)
    table.store()
    return table


def _own_table(tables: dict[str, Any], path: Path, identity: Identity) -> MailTable:
    with format.blaming(path):
        save = msgspec.convert(tables, _OwnSave)
        try:
            letter = Letter(msgspec.json.decode(save.letter.get("tables", "")), path)
        except (msgspec.DecodeError, RecursionError):
            raise DataError("its copy of the last file cannot be read") from None
        try:
            own = keys.unlock(identity.private(letter.head.id, "own"), save.own.get("lines", []), Own)
        except DataError:
            fault = (
                f"{path} is a game by mail that does not open with the identity in {keys.identity_path()}."
            )
            if any(each.signing_key == identity.signing_key for each in letter.players.values()):
                raise SaveError(f"{fault} It is your opponent's save, or is damaged.") from None
            raise _OtherKey(
                f"{fault} If the game is yours, put back your copy of the identity that you played it with."
            ) from None
        return MailTable(letter, own, identity)


def _mirror(save: Path | None, journal: SaveFile, letter: Letter, identity: Identity) -> SaveFile | None:
    """A file that is there already must be a save of the letter's own game."""
    if save is None or not os.path.lexists(save):
        return None if save is None else SaveFile(save)
    file = SaveFile(save)
    if _same(journal, file):
        return file
    tables = format.parse(file.read(), save)
    if "own" not in tables:
        raise SaveError(f"{save} is not your save of a game by mail, so it stays. Choose another name.")
    table = _own_table(tables, save, identity)
    if table.letter.head.id != letter.head.id:
        expected = checking.expectation(table.letter, not table.holding)
        raise SaveError(f"{letter.path} is foreign: it belongs to another game than {save}. {expected}")
    return file


def _newest(journal: SaveFile, save: SaveFile | None, identity: Identity) -> MailTable | None:
    """The journal's game. A save counts only if it is further on, as after play on another machine."""
    found, save = [], None if save and _same(journal, save) else save
    for file in (file for file in (journal, save) if file and file.path.exists()):
        try:
            found.append(_own_table(format.parse(file.read(), file.path), file.path, identity))
        except _OtherKey:
            raise
        except SaveError as error:
            remedy = (
                " If it is beyond repair, delete it: your save or the newest file then recovers the game."
            )
            raise SaveError(f"{error}{remedy}") from None
    newest = max(found, key=lambda table: table.letter.head.number, default=None)
    if newest and not (journal.path.exists() and newest is found[0]):
        newest.own = replace(newest.own, recovered=True)
    return newest


def _same(journal: SaveFile, save: SaveFile) -> bool:
    return journal.path.exists() and save.path.exists() and journal.read() == save.read()


def _check_folder(path: Path) -> None:
    if not os.path.isdir(path.absolute().parent):
        raise SaveError(f"Cannot save {path}: there is no folder {path.absolute().parent}.")


def _check_replaceable(path: Path, table: MailTable) -> None:
    if not os.path.lexists(path):
        return
    try:
        ours = read_letter(path).head.id == table.letter.head.id
    except (SaveError, DataError):
        ours = path.is_file() and not path.stat().st_size
    if not ours:
        raise SaveError(f"{path} exists, and is not a file sent in this game. Choose another name.")
