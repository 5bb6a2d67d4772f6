"""Damaged mail files, emails and journals; and files that a faulty program has signed."""

from copy import deepcopy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec
import tomli_w

from saves.mail import envelope, keys, post, terms
from saves.mail.keys import Identity
from saves.mail.letter import Letter, _canonical, _game_key
from saves.table import Table
from scenarios.folders import user_folder
from tools.freeze_mail_and_host import BY_MAIL
from tools.fuzz.case import Case, at_home, seeded
from tools.fuzz.damage import damage, damage_lines, damaged_toml, scrambled
from tools.fuzz.use import use

LETTERS = 7


class Sent(NamedTuple):
    letter: Letter
    sender: Identity
    home: dict[Path, bytes]  # the recipient's files, just before it comes


def _files(home: Path) -> dict[Path, bytes]:
    return {path.relative_to(home): path.read_bytes() for path in sorted(home.rglob("*.toml"))}


@cache
def _correspondence(scenario: str) -> list[Sent]:
    with TemporaryDirectory() as folder, seeded(scenario):
        homes, found = [Path(folder, name) for name in "ab"], []
        with at_home(homes[0]):
            side = Table.new(scenario).game.sides[0]
            table = post.start(scenario, side, dice=BY_MAIL[scenario])
        for number in range(1, LETTERS + 1):
            if table.holding:
                table.play_out(table.owner, "idle" if number < 5 else "random")
                table.set_note("Your move")
            letter, sender = table.post(), table.identity
            with at_home(homes[number % 2]):
                Identity.load()
                found.append(Sent(letter, sender, _files(homes[number % 2])))
                table = post.receive(letter)
    return found


def _some_letter(case: Case) -> Sent:
    """The case's user folder becomes its recipient's."""
    scenario = case.rng.choice(list(BY_MAIL))
    letters = _correspondence(scenario)
    sent = case.rng.choice([letters[0], *letters])
    case.notes.append(f"from file {sent.letter.head.number} of {scenario}")
    for name, data in sent.home.items():
        case.write(case.folder / "home" / name, data)
    return sent


def awaiting(case: Case) -> Path:
    return case.write(case.folder / "letter.toml", _some_letter(case).letter.encoded())


def _signed_again(case: Case, sent: Sent) -> bytes:
    rng, letter, chance = case.rng, sent.letter, case.rng.random()
    tables = deepcopy(letter.tables)
    if chance < 0.4:
        damage(case, tables["mail"], None)
        tables["mail"] |= rng.choice([{}, {}, {"offer": "rewind", "back_to": rng.choice([0, 1, 5, 9999])}])
    elif chance < 0.55:
        rest = {key: tables.pop(key) for key in ("mail", "kit", "encrypted")}
        damage(case, tables)
        tables |= rest
    elif chance < 0.65:
        damage(case, tables["kit"])
    else:
        content: Any = msgspec.to_builtins(letter.content(sent.sender))
        if chance < 0.75:
            damage(case, content)
        else:
            damage_lines(case, content["history"])
        tables["encrypted"]["lines"] = keys.lock(_game_key(letter.head, sent.sender), content)
    tables["mail"]["signature"] = sent.sender.sign(_canonical(tables, "signature"))
    return tomli_w.dumps(tables).encode()


def mail(case: Case) -> None:
    rng, sent, chance = case.rng, _some_letter(case), case.rng.random()
    if chance < 0.1:
        path = case.write(case.folder / "letter.toml", damaged_toml(case, sent.letter.encoded()))
    elif chance < 0.25:
        data = envelope.draft(sent.letter)
        cut = rng.choice([900, 900, len(data)])  # its headers are the part that has structure
        path = case.write(case.folder / "letter.eml", scrambled(case, data[:cut]) + data[cut:])
    else:
        path = case.write(case.folder / "letter.toml", _signed_again(case, sent))
    if rng.random() < 0.2:
        case.notes.append("with the journal lost")
        for journal in user_folder("mail").glob("*.toml"):
            journal.unlink()
    before, table = _files(case.folder / "home"), None
    with case.refusable():
        letter = post.read_letter(path)
        terms.described(letter)
        if post.invites(letter):
            terms.terms(letter)
        table = post.receive(letter, recover=rng.random() < 0.2)
    if table is None:
        assert _files(case.folder / "home") == before, "a file that was refused has changed the game"
        return
    terms.news(table)
    if table.offer and rng.random() < 0.5:
        with case.refusable():
            table.accept()
    use(case, table)
    post.send(table, case.folder, rng.choice([".toml", ".eml"]))
    Table.open(table.path)


def journals(case: Case) -> None:
    """A player's own files: the journal of a game, and the identity."""
    sent = _some_letter(case)
    name = case.rng.choice(list(sent.home))
    case.write(case.folder / "home" / name, damaged_toml(case, sent.home[name]))
    for game in post.games():
        with case.refusable():
            Table.open(game.path).status()
    with case.refusable():
        post.receive(sent.letter)
        case.counts["accepted"] += 1
