"""No run of keys gives a traceback or a game that cannot be re-run."""

import os
from random import Random

import pytest

from scenarios.catalogue import listings
from tests.tui.terminal import Terminal
from tui.frame import Geometry

ROUNDS = int(os.environ.get("HEXFRONT_KEY_ROUNDS", "1"))
SEATINGS = [
    {},
    {"open": True},
    {"players": ("human", "random")},
    {"players": ("idle", "human"), "typed_dice": True},
]
ANY = [
    *"abcdefghijklmnoprstuvwxyzMXSFCVLKHBROADNP/*#[]:?+-0123456789é",
    "tab",
    "space",
    "backspace",
    "escape",
]
ARROWS = ["up", "down", "left", "right", "shift+up", "shift+down", "shift+left", "shift+right"]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    """Stray keys can write a report."""
    monkeypatch.chdir(tmp_path)


def _keys(terminal, rng):
    """Mostly keys that mean something now, with enough of `a` and `d` to keep the game moving."""
    sitting, chance = terminal.sitting, rng.random()
    if terminal.shell.dialog:
        return [rng.choice(["enter", "enter", "d", "escape", "escape", "down", "tab", rng.choice(ANY)])]
    if chance < 0.12:
        return [rng.choice(["a", "d", "d", "escape", "M"])]
    if chance < 0.25 and sitting.picture:
        return [f"hex {rng.choice(sorted(sitting.picture))}"]
    if chance < 0.4:
        return rng.choices(ARROWS, k=2)
    keys = sitting.desk.keys()
    own = [key.names.split()[0] for key in keys]
    return [rng.choice(own if own and chance < 0.85 else ANY)]


@pytest.mark.parametrize("round", range(ROUNDS))
@pytest.mark.parametrize("scenario", [listing.id for listing in listings()][:: 2 if ROUNDS == 1 else 1])
def test_random_keys_never_break_the_game(scenario, round):
    rng = Random(f"{scenario} {round}")
    _hammer(Terminal.of(scenario, seed=round, **rng.choice(SEATINGS)), rng)


@pytest.mark.parametrize("round", range(ROUNDS))
def test_random_keys_never_break_fifth_corps_with_its_optional_rules(round):
    options = dict.fromkeys(("nuclear", "atomic-demolitions", "averaging", "german-doctrine"), "on")
    rng = Random(round)
    _hammer(Terminal.of("fifth-corps/battle-for-fulda", seed=round, options=options, open=True), rng)


def _hammer(terminal, rng):
    table = terminal.table
    for _ in range(200 if ROUNDS == 1 else 1200):
        if rng.random() < 0.01:
            terminal.size = Geometry(rng.randint(20, 200), rng.randint(8, 60))
        for key in _keys(terminal, rng):
            terminal.send(key)
    assert len(table.history) > 1
    assert table.verify()
