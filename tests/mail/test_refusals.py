"""Files that are not the honest next one. Each refusal is checked to leave the save and the journal alone."""

import json
import re
import shutil

import pytest
import tomli
import tomli_w

from saves.mail import post
from tests.mail.pen_pals import Pal, joined


@pytest.fixture
def revealed(revealing):
    """A file that reveals a plot and holds dice, with its sender and its recipient."""
    mover, other = revealing
    mover.play()
    return mover.send(), mover, other


def leaves(table, path=()):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield from leaves(value, (*path, key)) if isinstance(value, dict | list) else [(*path, key)]


def test_an_edit_to_any_table_is_refused(pals):
    first, second = pals
    first.play()
    file = first.send("--note", "Good luck")
    text = file.read_text()
    paths = list(leaves(tomli.loads(text)))
    bulky = [path for path in paths if path[0] in ("kit", "encrypted")]
    for path in [*(path for path in paths if path[0] not in ("kit", "encrypted", "format")), *bulky[::1800]]:
        holder = tables = tomli.loads(text)
        for key in path[:-1]:
            holder = holder[key]
        old = holder[path[-1]]
        holder[path[-1]] = not old if isinstance(old, bool) else old + ("0" if isinstance(old, str) else 1)
        file.write_text(tomli_w.dumps(tables))
        with pytest.raises(post.SaveError, match="edited or damaged"):
            post.read_letter(file)
    complaint = second.refuses(file)
    assert "edited" in complaint
    assert "waiting for file 3" in complaint


def test_a_stale_file_is_refused_and_the_newest_resumes(pals):
    first, second = pals
    second.receive(first.send())
    second.send()
    assert "is stale: it is file 1. Expected: file 5" in second.refuses(first.sent[0])
    assert "waiting for file 5" in second.receive(first.sent[1])


def test_a_file_that_skips_one_is_refused_unless_the_game_is_to_be_recovered(pals, tmp_path):
    first, second = pals
    laptop = Pal(tmp_path / "laptop", second.side)
    shutil.copytree(second.home, laptop.home)
    second.receive(first.send())
    first.receive(second.send())
    assert "skips a file: it is file 5. Expected: file 3" in laptop.refuses(first.send())
    laptop.run("mail", "receive", first.sent[-1], laptop.save, "--recover")
    assert "recovered this game" in first.receive(laptop.send())


def test_a_file_of_another_game_is_foreign(pals, tmp_path):
    (tmp_path / "others").mkdir()
    stranger, _ = joined(tmp_path / "others")
    file = stranger.send()
    assert "is foreign: it belongs to another game" in pals[1].refuses(file)
    assert "two other players" in pals[1].refused("mail", "receive", file, tmp_path / "new.toml")
    assert not (tmp_path / "new.toml").exists()


def test_a_second_player_who_answers_the_invitation_is_foreign(pals, tmp_path):
    late = Pal(tmp_path / "late", "Egyptian")
    late.receive(pals[0].sent[0])
    assert "a stranger's key signed it" in pals[0].refuses(late.send())
    far_on = late.forge(late.sent[0], lambda head, *_: setattr(head, "number", 8))
    assert "a stranger's key" in pals[0].refused("mail", "receive", far_on, pals[0].save, "--recover")


def test_a_forked_file_is_refused(pals, tmp_path):
    first, second = pals
    twin = Pal(tmp_path / "twin", first.side)
    shutil.copytree(first.home, twin.home)
    shutil.copy(first.save, twin.save)
    second.receive(first.send())
    assert "is forked" in second.refuses(twin.send())
    twin.save.unlink()
    assert re.search("is forked.*--recover", twin.refuses(second.send()))
    twin.run("mail", "receive", second.sent[-1], twin.save, "--recover")
    assert "recovered this game" in second.receive(twin.send())


def test_an_ordinary_save_is_neither_received_nor_overwritten(pals, tmp_path):
    first, second = pals
    file, plain = first.send(), tmp_path / "plain.toml"
    second.run("new", "mechwar77/22.1", plain)
    before = plain.read_bytes()
    assert "not a file of a game by mail" in second.refuses(plain)
    assert "own save" in second.refuses(first.save)
    assert "so it stays" in second.refused("mail", "receive", file, plain)
    assert "Choose another name" in first.refused("mail", "send", first.save, plain)
    assert "Choose another name" in first.refused("mail", "send", first.save, first.save)
    assert plain.read_bytes() == before


def edit_entry(lines, wanted, **changes):
    at = max(at for at, line in enumerate(lines) if wanted(json.loads(line)))
    entry = json.loads(lines[at])
    lines[at] = json.dumps(entry | {key: change(entry[key]) for key, change in changes.items()})


def stronger(head, game, lines):
    game.state.last_turn += 1


def other_die(head, game, lines):
    edit_entry(lines, lambda entry: "die" in entry, die=lambda die: die % 6 + 1)


def other_share(head, game, lines):
    head.players[head.sender].quick_share = "ab" * 32


def other_plot(head, game, lines):
    head.salt = "ab" * 32


def other_past(head, game, lines):
    lines[1] = json.dumps(json.loads(lines[1]) | {"events": [], "auto": True})


def other_options(head, game, lines):
    head.dice = "strict"


def other_keys(head, game, lines):
    head.players[1 - head.sender].quick_share = "ab" * 32


def enemy_resigns(head, game, lines):
    lines.append(json.dumps({"side": game.sides[1 - head.sender], "order": "resign"}))


def one_sided_draw(head, game, lines):
    lines.append(json.dumps({"side": game.sides[head.sender], "order": "agreed draw"}))


def loose_plot(head, game, lines):
    head.players[head.sender].commitment = "ab" * 32


def claims_other_rules(head, game, lines):
    head.played, game.state.last_turn = 0, 99


def test_a_signed_file_that_cheats_is_refused(revealed):
    file, cheat, victim = revealed
    for change, reason in {
        stronger: "not the one that its orders lead to",
        claims_other_rules: "not the one that its orders lead to",
        other_die: "a die that the two players' shares do not give",
        other_share: "share of the dice is not the one",
        other_plot: "plot is not the one that the sender committed to",
        loose_plot: "plot claims other rules",
        other_past: "changes the earlier history",
        other_options: "changes the scenario, the options or the data",
        other_keys: "changes your own keys",
        enemy_resigns: "not the sender's to give",
        one_sided_draw: "not the sender's to give",
    }.items():
        assert reason in victim.refuses(cheat.forge(file, change))
    victim.receive(file)


def test_a_plot_travels_as_a_commitment_until_the_other_is_fixed(plotting):
    first, second = plotting
    before = first.table().game.snapshot()
    first.play()
    mine = first.table().game.view(first.table().owner).draft_lines()
    second.receive(first.send())
    theirs = second.table()
    assert mine
    assert theirs.game.snapshot() == before
    assert theirs.letter.sender.commitment
    assert second.shown()["waiting_for"] == [second.side]
    assert first.table().game.view(first.table().owner).draft_lines() == mine
    # Sent back with no plot, the file does not draw the first plot out, nor let it be changed.
    first.receive(second.send())
    assert "nothing to decide" in first.refused("order", first.save, "--side", first.side, "done")
    second.receive(first.send())
    assert second.table().game.snapshot() == before
    second.play()
    first.receive(second.send())
    first.play()
    second.receive(first.send())
    assert set(mine) <= {entry.order for entry in second.table().history}


def test_an_unfinished_plot_is_held_back_too_and_then_the_other_is_the_one_that_is_committed(plotting):
    first, second = plotting
    order = next(order for order in first.shown()["legal"] if order.startswith("plot"))
    first.order(order)
    second.receive(first.send())
    assert order not in [entry.order for entry in second.table().history]
    second.play()
    first.receive(second.send())
    assert first.table().letter.sender.commitment
    assert order in first.table().game.view(first.table().owner).draft_lines()
    first.order("done")
    second.receive(first.send())
    assert second.table().own.revealed
