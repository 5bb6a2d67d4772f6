"""Slips, damage and upgrades at awkward moments: none gives a roll back, and the game goes on."""

import pytest

from engine.core.errors import Refusal
from engine.mechwar77.battle import Battle
from saves import format
from saves.errors import SaveError


def a_plot(pal):
    return next(order for order in pal.shown()["legal"] if order.startswith("plot"))


def test_what_the_journal_holds_stands_even_if_the_save_cannot_be_written(pals):
    mover, _ = pals
    table = mover.table()
    before = len(table.history)
    mover.run("new", "mechwar77/22.1", mover.save, "--force")
    with pytest.raises(SaveError, match="has gone on, in its journal"):
        table.play_out(table.owner, "random")
    mover.save = table.path
    assert mover.table().history == table.history
    assert len(table.history) > before


def test_undoing_the_order_that_a_rewind_would_go_back_to_withdraws_the_offer(pals):
    mover, other = pals
    table = mover.table()
    table.give(table.owner, next(each for each in mover.shown()["legal"] if each.startswith("place")))
    table.make_offer("rewind", len(table.history) - 1)
    table.undo(table.owner)
    assert "go back" not in other.receive(mover.send())


def test_a_committed_plot_that_an_upgrade_forbids_is_plotted_again(plotting, monkeypatch):
    first, second = plotting
    order, refusal = a_plot(first), Battle.refusal
    first.order(order, "done")
    second.receive(first.send())
    second.play("idle")
    second.send()
    monkeypatch.setattr(Battle, "revision", Battle.revision + 1)
    monkeypatch.setattr(
        Battle, "refusal", lambda *given: Refusal("", "No more.") if given[2] == order else refusal(*given)
    )
    assert "no longer binding" in first.receive(second.send())
    assert first.shown()["phase"] == "Plot"
    first.play("idle")
    assert "taken as signed" not in second.receive(first.send())
    assert second.shown()["phase"] != "Plot"


def test_a_plot_is_not_shown_to_one_whose_commitment_has_lapsed(plotting, monkeypatch):
    first, second = plotting
    first.play("idle")
    second.receive(first.send())
    monkeypatch.setattr(Battle, "revision", Battle.revision + 1)
    order = a_plot(second)
    second.order(order, "done")
    first.receive(second.send())
    assert order not in [entry.order for entry in first.table().history]
    second.receive(first.send())
    first.receive(second.send())
    assert order in [entry.order for entry in first.table().history]


def test_a_version_that_spells_the_kit_otherwise_still_answers(pals, monkeypatch):
    def with_a_new_key(value):
        return builtins(value) | ({"new": 1} if isinstance(value, Battle.kit_type) else {})

    (first, second), builtins = pals, format.builtins
    monkeypatch.setattr(format, "builtins", with_a_new_key)
    second.receive(first.send())
    assert second.table().letter.head.number == 3


def test_a_damaged_journal_names_its_remedy(pals):
    first, second = pals
    journal = next(first.home.glob("mail/*.toml"))
    journal.write_bytes(journal.read_bytes()[:2000])
    assert "delete it" in first.refused("show", first.save)
    journal.unlink()
    assert "recovered this game" in second.receive(first.send())


def test_a_lost_key_is_asked_for_and_the_journal_is_not_blamed(pals):
    first, second = pals
    file, path = first.send(), second.home / "settings" / "identity.toml"
    copy = path.read_bytes()
    path.unlink()
    complaint = second.refused("mail", "receive", file, second.folder / "new.toml")
    assert "put back your copy of the identity" in complaint
    assert "delete" not in complaint
    path.write_bytes(copy)
    assert "file 4 is ready" in second.receive(file)


def test_a_send_to_no_folder_leaves_the_turn_open(pals, tmp_path):
    assert "no folder" in pals[0].refused("mail", "send", pals[0].save, tmp_path / "typo" / "turn.toml")


def test_an_identity_may_be_typed_back_in_from_paper(pals):
    path, key = pals[0].home / "settings" / "identity.toml", pals[0].run("mail", "identity")
    secret = path.read_text().split('"')[1]
    path.write_text(f'format = 1\nsecret = "{secret[:32].upper()} {secret[32:]} "\n')
    assert pals[0].run("mail", "identity") == key
    path.write_text(f'format = 1\nsecret = "{secret[1:]}"\n')
    assert "64 hexadecimal digits" in pals[0].refused("mail", "identity")
