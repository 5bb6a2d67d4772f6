"""A state folder as an earlier version left it (tools/freeze_mail_and_host.py), and one that is damaged."""

import shutil
import tarfile
from pathlib import Path

import asyncssh
import pytest

from saves.club import Club, Fixture
from tests.host.conftest import Player
from tests.tui.commands import as_json, attempt, hexfront
from tui.host.door import Roll, key_text


@pytest.mark.parametrize("frozen", sorted(Path(__file__).parent.glob("frozen/*.xz")), ids=lambda f: f.name)
async def test_a_frozen_state_folder_is_served_and_its_game_goes_on(club, frozen):
    with tarfile.open(frozen) as tar:
        tar.extractall(club.folder, filter="data")
    (club.folder / "keys").write_bytes(club.keys["Cy"].export_public_key())
    club.keys["Ann"] = asyncssh.read_private_key(club.folder / "ann")
    await club.open()
    assert club.host.key.get_fingerprint() == (club.folder / "fingerprint").read_text()
    assert club.host.roll.name_of(key_text(club.keys["Cy"])) is None
    ann = await club.player("Ann")
    assert "Mouse: off" in ann.text
    assert "Open challenges (1)" in ann.text
    await ann.sees("Bob: Good luck", after="1")
    code = (club.folder / "invitation").read_text()
    bob = await (await Player.of(club.port, club.keys["Bob"], code)).sees("Welcome to Hexfront, Bob")
    ann.send("a:done\r")
    await bob.sees("YOUR TURN")


def test_a_damaged_record_shuts_out_nobody_else_and_is_named_and_can_be_removed(club):
    state = Club(club.state)
    state.create()
    Roll(state, club.folder / "keys").enrol()
    code = state.invite("Dee")
    state.store_fixture(Fixture("00000a", "", "", ("", ""), ("human", "human"), ("Cy", "")))
    anns = next(path for path in club.state.glob("players/*") if "Ann" in path.read_text())
    for path in (anns, *club.state.glob("invitations/*"), *club.state.glob("fixtures/*")):
        path.write_bytes(path.read_bytes()[:14])
    roll = Roll(Club(club.state), club.folder / "keys")
    assert [roll.name_of(key_text(key)) for key in club.keys.values()] == [None, "Bob", "Cy"]
    assert roll.club.invited(code) is None
    assert anns.name in attempt("host", "players", "--state", club.state).err
    assert "00000a.toml" in attempt("host", "games", "--state", club.state).err
    assert attempt("host", "remove-player", "Ann", "--state", club.state).status == 0
    hexfront("host", "remove-game", "00000a", "--state", club.state)
    assert as_json("host", "games", "--state", club.state) == []


def test_a_stray_copy_of_a_record_does_not_bring_a_removed_player_back(club):
    state, key = Club(club.state), key_text(club.keys["Ann"])
    state.create()
    state.redeem(state.invite("Ann"), key)
    shutil.copy(next(club.state.glob("players/*")), club.state / "players" / "copy.toml")
    state.remove_member("Ann")
    assert Roll(state, None).name_of(key) is None


def test_a_removed_player_who_is_still_listed_can_be_invited_under_a_new_name(club):
    state, key = Club(club.state), key_text(club.keys["Ann"])
    state.create()
    roll = Roll(state, club.folder / "keys")
    roll.enrol()
    state.remove_member("Ann")
    state.redeem(state.invite("Anna"), key)
    assert roll.name_of(key) == "Anna"
    assert "takes over" in hexfront("host", "invite", "anna", "--state", club.state)
