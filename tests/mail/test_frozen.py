"""Games by mail of each format, which must always go on. tools/freeze_mail_and_host.py makes them."""

import shutil
import tarfile
from pathlib import Path

import pytest

from saves.format import FORMAT
from saves.mail import post
from scenarios.catalogue import GAMES
from tests.mail.pen_pals import Pal

FROZEN = Path(__file__).parent / "frozen"


def test_each_game_is_frozen_in_the_present_format():
    frozen = {path.name.removesuffix(".tar.xz") for path in (FROZEN / f"format-{FORMAT}").iterdir()}
    assert frozen == set(GAMES), "run: python -m tools.freeze_mail_and_host"


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*/*.xz")), ids=lambda f: "/".join(f.parts[-2:]))
def test_a_frozen_letter_is_received_and_answered(frozen, tmp_path):
    with tarfile.open(frozen) as tar:
        tar.extractall(tmp_path, filter="data")
    file = tmp_path / "letter.toml"
    letter = post.read_letter(file)
    game = letter.unstarted()
    sender = Pal(tmp_path / "sender", game.sides[letter.head.sender])
    recipient = Pal(tmp_path / "recipient", game.sides[1 - letter.head.sender])
    shutil.copy(next(sender.home.glob("mail/*.toml")), sender.save)
    if letter.head.program != game.revision:
        file = sender.send()  # as after any upgrade
    assert "note: Your move" in recipient.receive(file)
    before = len(sender.table().history)
    recipient.play("idle")
    assert "recovered" not in sender.receive(recipient.send())
    table = sender.table()
    assert (table.letter.head.number, table.own.unchecked) == (letter.head.number + 1, False)
    assert len(table.history) > before
