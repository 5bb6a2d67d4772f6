import lzma
from random import Random

import pytest

from saves.format import FORMAT
from saves.table import Table
from scenarios.catalogue import GAMES
from tests.contract.promises import idle_to_the_end
from tests.saves.frozen import FROZEN, moment_of, moments
from tests.tui.terminal import Terminal


def name_of(frozen):
    return frozen.name.removesuffix(".toml.xz")


@pytest.mark.parametrize("game", list(GAMES))
def test_every_kind_of_decision_is_frozen_in_the_present_format(game):
    frozen = set(map(name_of, (FROZEN / f"format-{FORMAT}" / game).glob("*.xz")))
    assert frozen >= moments(GAMES[game]), "run: python -m tools.freeze_saves"


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*/*/*.xz")), ids=lambda f: "/".join(f.parts[-3:]))
def test_a_frozen_save_opens_is_drawn_and_plays_on_to_a_verdict(frozen, path):
    path.write_bytes(lzma.decompress(frozen.read_bytes()))
    table = Table.open(path)
    assert moment_of(table.game) == name_of(frozen)
    assert Terminal(table).skip().sitting.desk.prompt()
    length = len(table.history)
    if request := table.wanted_die():
        table.enter_die(request.faces[0])
    else:
        table.play_computer(table.game.waiting_for()[0], "idle")
    table = Table.open(path)
    assert len(table.history) > length
    idle_to_the_end(table.game, Random(1))
