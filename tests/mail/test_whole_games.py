"""A scenario of each game, between two user folders, by files alone."""

import re
from itertools import islice

import pytest

from benchmarks.mail import files
from engine.core.dice import Request
from engine.core.eyes import EVERYONE, hears, only
from saves.mail import post
from saves.mail.dice import MailDice
from saves.mail.own import decides
from saves.table import Table
from tests.mail.pen_pals import joined, play_until

SHORTEST = ["mechwar77/22.1", "air-and-armor/20.1", "fifth-corps/rhein-main-raid"]


@pytest.mark.parametrize("dice", ["quick", "strict"])
@pytest.mark.parametrize("scenario", SHORTEST)
def test_a_game_is_played_to_its_verdict_and_no_file_shows_a_secret(tmp_path, scenario, dice):
    for table in files(scenario, tmp_path, dice, "random", careful=False):
        if table.letter.head.number <= 2:
            assert all(entry.die is None for entry in table.history)
        text = (tmp_path / table.letter.file_name()).read_text()
        clear = re.sub(r"(?ms)^\[+kit.*?(?=^\[encrypted\])", "", text)
        told = (pair for entry in table.history[-40:] for pair in entry.told)
        unheard = {event.text() for audience, event in told if not hears(1 - table.owner, audience)}
        orders = {entry.order for entry in table.history if decides(entry.order) and " " in entry.order}
        assert not [secret for secret in {*unheard, *orders} - {""} if secret in clear]
        assert set(table.letter.tables) & {"state", "history", "dice", "seats"} == set()
    assert table.game.state.verdict
    assert any(entry.die for entry in table.history)
    other = Table.open(post.games()[0].path)
    assert (other.owner, other.history) == (1 - table.owner, table.history)
    assert other.verify()


def test_a_mechwar_turn_takes_four_files_with_quick_dice(tmp_path):
    turns = [
        table.game.state.turn
        for table in islice(files("mechwar77/22.1", tmp_path, "quick", "random", False), 18)
    ]
    assert max(turns.count(turn) for turn in set(turns) - {1, turns[-1]}) <= 4


def test_with_strict_dice_no_open_die_is_rolled_after_an_order_of_the_same_file(tmp_path):
    most, known = 0, 1
    for table in islice(files("mechwar77/22.1", tmp_path, "strict", "random", False), 16):
        new = table.history[known : len(table.lines)]
        first_order = next((at for at, entry in enumerate(new) if entry.order), len(new))
        assert all(entry.die is None for entry in new[first_order:])
        most, known = max(most, first_order), len(table.lines)
    assert most > 1, "rolls with no decision between them share one exchange"


def test_with_strict_dice_a_hidden_roll_causes_no_exchange(tmp_path):
    first, _ = joined(tmp_path, "mechwar77/22.1", ("Israeli", "Egyptian"), "--dice", "strict")
    table = first.table()
    dice = MailDice.answering(table.letter, "00" * 32, "00" * 32, 1)
    assert dice.face(Request("", "", audience=EVERYONE), table.history, 1) is None
    assert dice.face(Request("", "", audience=only(0)), table.history, 1) in range(1, 7)


def test_the_commands_carry_a_game_to_its_end(tmp_path):
    mover, other = play_until(*joined(tmp_path), lambda table: table.game.state.verdict, "idle")
    if mover.table().must_send:
        other.receive(mover.send())
    assert mover.shown()["over"]
    assert mover.shown() == other.shown()
    assert "as seen by" in mover.run("show", mover.save, "--side", other.side)
