"""A scenario of each game, between two user folders, by files alone."""

import re

import pytest

from benchmarks.mail import files
from engine.core.dice import Request
from engine.core.eyes import EVERYONE, hears, only
from saves.mail import post
from saves.mail.dice import MailDice
from saves.mail.own import decides
from saves.table import Table

SHORTEST = ["mechwar77/22.1", "air-and-armor/20.1", "fifth-corps/rhein-main-raid"]


@pytest.mark.parametrize("dice", ["quick", "strict"])
@pytest.mark.parametrize("scenario", SHORTEST)
def test_a_game_is_played_to_its_verdict_and_no_file_shows_a_secret(tmp_path, scenario, dice):
    turns, shapes, known = [], [], 1
    for table in files(scenario, tmp_path, dice, "random", careful=False, dice_wanted=4):
        turns.append(table.game.state.turn)
        shapes.append(
            "".join("o" if entry.order else "d" for entry in table.history[known : len(table.lines)])
        )
        known = len(table.lines)
        if table.letter.head.number <= 2:
            assert all(entry.die is None for entry in table.history)
        text = (tmp_path / table.letter.file_name()).read_text()
        clear = re.sub(r"(?ms)^\[+kit.*?(?=^\[encrypted\])", "", text)
        told = (pair for entry in table.history[-40:] for pair in entry.told)
        unheard = {event.text() for audience, event in told if not hears(1 - table.owner, audience)}
        orders = {entry.order for entry in table.history if decides(entry.order) and " " in entry.order}
        assert not [secret for secret in {*unheard, *orders} - {""} if secret in clear]
        assert set(table.letter.tables) & {"state", "history", "dice", "seats"} == set()
        assert not re.search("entries|revealed", clear), "a count of orders takes in the secret ones"
    assert table.game.state.verdict
    assert any(entry.die for entry in table.history)
    other = Table.open(post.games()[0].path)
    assert (other.owner, other.history) == (1 - table.owner, table.history)
    assert other.verify()
    if scenario.startswith("mechwar77") and dice == "quick":
        assert max(turns.count(turn) for turn in set(turns) - {1, turns[-1]}) <= 4
    elif scenario.startswith("mechwar77"):
        assert not any("od" in shape for shape in shapes), "no open die follows an order of the same file"
        assert any("dd" in shape for shape in shapes), "rolls with no decision between share one exchange"


def test_with_strict_dice_a_hidden_roll_causes_no_exchange():
    dice = MailDice(strict=True, quick_key=b"key", exchange_key=b"", start=1)
    assert dice.face(Request("", "", audience=EVERYONE), [], 1) is None
    assert dice.face(Request("", "", audience=only(0)), [], 1) in range(1, 7)
